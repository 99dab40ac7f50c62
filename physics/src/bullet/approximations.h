#pragma once

#include <bitset>

#include "physics/src/world/world.h"

namespace tactus::sim {

/// Bullet drops a row whose inverse mass is under a float's epsilon, so it is given no more; kg or kg·m².
inline constexpr float heaviest_in_bullet = 5e6f;
/// It stops a body whose box is over 1,000 km across; metres.
inline constexpr float largest_radius_in_bullet = 2.5e5f;

/// Tells the user, once each, of what Bullet does only roughly.
class Approximations {
 public:
  enum class Kind : std::uint8_t { chain, mass, inertia, size, spin };

  explicit Approximations(World& world) : world_(world) {}

  void note(Kind kind) {
    static constexpr std::array<std::string_view, 5> texts = {
        "Bullet cannot solve a rope or a chain of joints exactly: it gets more iterations, and may still stretch",
        "Bullet loses the contacts of a body of over 5,000 tonnes, so such a body is stepped with that mass",
        "Bullet cannot turn a joint against over 5,000,000 kg·m², so such a body is stepped with that inertia",
        "Bullet may not move a body that is over 500 km across",
        "Bullet turns a body by at most 45° a step, so a faster one lags behind its angular velocity"};
    const auto index = static_cast<std::size_t>(kind);
    if (!noted_[index]) world_.warnings.emplace_back(texts[index]);
    noted_[index] = true;
  }

 private:
  World& world_;
  std::bitset<8> noted_;
};

}  // namespace tactus::sim
