#pragma once

#include <array>
#include <cstdint>

namespace tactus::sim {

/// The simplex that a search of two convex things ended with, from which the next one starts. Each corner has the
/// number of a vertex of A in its low byte, and that of one of B in its high byte.
using Features = std::array<std::uint16_t, 3>;

/// Fills the places that a smaller simplex leaves.
inline constexpr std::uint16_t no_feature = UINT16_MAX;
inline constexpr Features no_features{no_feature, no_feature, no_feature};

}  // namespace tactus::sim
