#pragma once

#include <optional>

#include "physics/src/collision/convex.h"

namespace tactus::sim {

/// The direction of the shortest move that takes `a` out of `b`, skins included. They must overlap. `guess` is a unit
/// vector, and `size` about that of the smaller. Nothing if both are flat.
std::optional<Vec3> penetration_normal(const Convex& a, const Convex& b, Vec3 guess, float size);

}  // namespace tactus::sim
