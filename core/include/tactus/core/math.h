#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

/// Everything in Tactus. Units are metres, kilograms, seconds and radians; space is right-handed with +Y up.
namespace tactus {

using Vec2 = glm::vec2;  ///< Two floats.
using Vec3 = glm::vec3;  ///< A point, a direction or a linear RGB colour.
using Vec4 = glm::vec4;  ///< Four floats.
using Quat = glm::quat;  ///< A rotation. Its constructor takes w first, and `Quat{}` is not the identity.
using Mat3 = glm::mat3;  ///< A column-major 3×3 matrix.
using Mat4 = glm::mat4;  ///< A column-major 4×4 matrix.

/// Half a turn.
inline constexpr float pi = 3.14159265358979323846f;

/// The rotation that changes nothing.
inline const Quat no_rotation{1, 0, 0, 0};

/// Radians from degrees.
constexpr float degrees(float angle) { return angle * (pi / 180); }

/// A turn of `angle` about `axis`, which may have any length but zero. The same bits everywhere.
Quat rotation_about(Vec3 axis, float angle);

/// The shortest turn that takes direction `from` to direction `to`.
Quat rotation_between(Vec3 from, Vec3 to);

/// The rotation that points -Z, which is where cameras and lights face, along `direction`.
Quat looking_along(Vec3 direction, Vec3 up = {0, 1, 0});

/// A half-line.
struct Ray {
  Vec3 origin{0};            ///< Where it starts.
  Vec3 direction{0, 0, -1};  ///< Where it points; unit length.

  /// The point `distance` along it.
  [[nodiscard]] Vec3 at(float distance) const { return origin + direction * distance; }
};

}  // namespace tactus
