#pragma once

#include <tactus/core/math.h>

#include <cmath>

// Angles from the four basic operations and square roots alone, as in <tactus/core/elementary.h>. These trade a little
// precision for speed, for the solver's inner loops.
namespace tactus {

/// As tactus::atan2, to about 2e-7 and in half the time.
float arc_tangent(float y, float x);

/// The turn about `vector` by its length.
Quat rotation_by(Vec3 vector);

/// The shortest such vector for `rotation`.
Vec3 rotation_vector(Quat rotation);

inline float squared(Vec3 v) { return glm::dot(v, v); }

/// `v` in the axes that are the columns of `basis`.
inline Vec3 into(const Mat3& basis, Vec3 v) {
  return {glm::dot(basis[0], v), glm::dot(basis[1], v), glm::dot(basis[2], v)};
}

/// `value`, or zero if that is more. Compilers make a branch of the usual way to say it.
inline float positive_part(float value) { return (value + std::abs(value)) / 2; }

/// As glm::abs, which branches on each sign.
inline Vec3 magnitude(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

}  // namespace tactus
