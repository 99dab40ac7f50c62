#include <tactus/core/elementary.h>
#include <tactus/core/math.h>

#include <cmath>

#include "core/internal/checks.h"

namespace tactus {

Quat rotation_about(Vec3 axis, float angle) {
  require_finite("rotation_about: angle", angle);
  const Vec3 unit = require_direction("rotation_about: axis", axis);
  const float half = angle / 2;
  return {tactus::cos(half), unit * tactus::sin(half)};
}

Quat rotation_between(Vec3 from, Vec3 to) {
  const Vec3 a = require_direction("rotation_between: from", from);
  const Vec3 b = require_direction("rotation_between: to", to);
  const float cosine = glm::dot(a, b);
  if (cosine > -0.999999f) return glm::normalize(Quat(1 + cosine, glm::cross(a, b)));
  return {0, glm::normalize(glm::cross(a, std::abs(a.x) < 0.7f ? Vec3(1, 0, 0) : Vec3(0, 1, 0)))};
}

Quat looking_along(Vec3 direction, Vec3 up) {
  const Vec3 back = -require_direction("looking_along: direction", direction);
  Vec3 right = glm::cross(require_direction("looking_along: up", up), back);
  if (glm::dot(right, right) < 1e-10f)
    right = glm::cross(std::abs(back.z) < 0.7f ? Vec3(0, 0, -1) : Vec3(0, 1, 0), back);
  right = glm::normalize(right);
  return glm::normalize(glm::quat_cast(Mat3(right, glm::cross(back, right), back)));
}

}  // namespace tactus
