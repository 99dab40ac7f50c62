#include "core/internal/checks.h"

namespace tactus {

void require_finite(std::string_view field, float value) {
  if (!std::isfinite(value)) fail(field, " must be finite, not ", value);
}

void fail_not_finite(std::string_view field, Vec3 value) { fail(field, " must be finite, not ", value); }

void require_positive(std::string_view field, float value) {
  if (!std::isfinite(value) || value <= 0) fail(field, " must be positive and finite, not ", value);
}

void require_positive(std::string_view field, Vec3 value) {
  if (!is_finite(value) || value.x <= 0 || value.y <= 0 || value.z <= 0) {
    fail(field, " must be positive and finite, not ", value);
  }
}

void require_not_negative(std::string_view field, float value) {
  if (!std::isfinite(value) || value < 0) fail(field, " must be finite and not negative, not ", value);
}

void require_not_negative(std::string_view field, Vec3 value) {
  if (!is_finite(value) || value.x < 0 || value.y < 0 || value.z < 0) {
    fail(field, " must be finite and not negative, not ", value);
  }
}

void require_between(std::string_view field, float value, float low, float high) {
  if (!(value >= low && value <= high)) fail(field, " must be between ", low, " and ", high, ", not ", value);
}

Vec3 require_direction(std::string_view field, Vec3 value) {
  const float length = glm::length(value);
  if (!std::isfinite(length) || length < 1e-12f) fail(field, " must be a finite, non-zero direction, not ", value);
  return value / length;
}

void require_unit(std::string_view field, Quat value) {
  if (!(std::abs(glm::dot(value, value) - 1) < 0.01f)) fail(field, " is not of unit length");
}

Quat normalized_rotation(std::string_view field, Quat value) {
  const float squared = glm::dot(value, value);
  if (!std::isfinite(squared) || squared < 1e-12f) {
    fail(field, " must be a finite, non-zero quaternion; for none, use tactus::no_rotation");
  }
  return value / std::sqrt(squared);
}

}  // namespace tactus
