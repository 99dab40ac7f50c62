#include "core/internal/exact_math.h"

#include <cmath>

namespace tactus {

float arc_tangent(float y, float x) {
  const float low = glm::min(std::abs(x), std::abs(y));
  const float high = glm::max(std::abs(x), std::abs(y));
  if (high == 0) return 0;
  // Above tan(π/8) the angle is measured from the diagonal, so the series never sees more than that.
  const bool steep = low > 0.41421356f * high;
  const float t = steep ? (low - high) / (low + high) : low / high;
  const float s = t * t;
  const float tail = 1.0f / 9 - s * (1.0f / 11 - s * (1.0f / 13 - s * (1.0f / 15)));
  float angle = t * (1 - s * (1.0f / 3 - s * (1.0f / 5 - s * (1.0f / 7 - s * tail))));
  if (steep) angle += pi / 4;
  if (std::abs(y) > std::abs(x)) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

Quat rotation_by(Vec3 vector) {
  Vec3 half = vector * 0.5f;
  int halvings = 0;
  for (; squared(half) > 0.1f && halvings < 64; ++halvings) half *= 0.5f;
  const float s = squared(half);
  Quat rotation(1 - s * (1.0f / 2 - s * (1.0f / 24 - s * (1.0f / 720))),
                half * (1 - s * (1.0f / 6 - s * (1.0f / 120 - s * (1.0f / 5040)))));
  for (; halvings > 0; --halvings) rotation = glm::normalize(rotation * rotation);
  return rotation;
}

Vec3 rotation_vector(Quat rotation) {
  if (rotation.w < 0) rotation = -rotation;
  const Vec3 axis(rotation.x, rotation.y, rotation.z);
  const float sine = glm::length(axis);
  return sine < 1e-6f ? axis * 2.0f : axis * (2 * arc_tangent(sine, rotation.w) / sine);
}

}  // namespace tactus
