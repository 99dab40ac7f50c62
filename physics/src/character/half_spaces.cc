#include "physics/src/character/half_spaces.h"

#include <cmath>

namespace tactus {

// Seidel's incremental method: if the best answer so far breaks a new constraint, the next best is on that
// constraint's boundary, which leaves the same problem in one dimension fewer.
Vec3 nearest_within(std::span<const HalfSpace> spaces, Vec3 wish) {
  constexpr float parallel_sine = 1e-4f;
  const float rounding = 1e-6f * glm::length(wish);
  const auto shortfall = [](const HalfSpace& space, Vec3 v) { return space.least - glm::dot(space.normal, v); };
  Vec3 best = wish;
  for (std::size_t i = 0; i < spaces.size(); ++i) {
    if (shortfall(spaces[i], best) <= rounding) continue;
    const Vec3 on_plane = wish + spaces[i].normal * shortfall(spaces[i], wish);
    best = on_plane;
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 crease = glm::cross(spaces[i].normal, spaces[j].normal);
      const float sine = glm::length(crease);
      if (shortfall(spaces[j], best) <= rounding || sine < parallel_sine) continue;
      best = on_plane + glm::cross(crease, spaces[i].normal) * (shortfall(spaces[j], on_plane) / (sine * sine));
      for (std::size_t k = 0; k < j; ++k) {
        const float rate = glm::dot(spaces[k].normal, crease), lack = shortfall(spaces[k], best);
        if (lack > rounding && std::abs(rate) > parallel_sine * sine) best += crease * (lack / rate);
      }
    }
  }
  return best;
}

}  // namespace tactus
