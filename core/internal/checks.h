#pragma once

#include <tactus/core/error.h>
#include <tactus/core/transform.h>

#include <cmath>
#include <string_view>

// Argument checks. Each throws an Error that names `field`, such as "body.mass must be positive, not -1".
namespace tactus {

inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
inline bool is_finite(Quat q) { return is_finite(Vec3(q.x, q.y, q.z)) && std::isfinite(q.w); }

void require_finite(std::string_view field, float value);
[[noreturn]] void fail_not_finite(std::string_view field, Vec3 value);
inline void require_finite(std::string_view field, Vec3 value) {
  if (!is_finite(value)) fail_not_finite(field, value);
}
void require_positive(std::string_view field, float value);
void require_positive(std::string_view field, Vec3 value);
void require_not_negative(std::string_view field, float value);
void require_not_negative(std::string_view field, Vec3 value);
void require_between(std::string_view field, float value, float low, float high);

/// Returns the vector at unit length. Zero is an error.
Vec3 require_direction(std::string_view field, Vec3 value);

/// For a rotation that has been stored, and must keep its bits.
void require_unit(std::string_view field, Quat value);

/// Returns the rotation at unit length. Zero is an error.
Quat normalized_rotation(std::string_view field, Quat value);
/// Likewise, but one that is at unit length already keeps its bits.
inline Quat require_rotation(std::string_view field, Quat value) {
  return std::abs(glm::dot(value, value) - 1) < 1e-6f ? value : normalized_rotation(field, value);
}

}  // namespace tactus
