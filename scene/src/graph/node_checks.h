#pragma once

#include <span>

#include "core/internal/checks.h"

// What is checked of a node or of decor before anything is changed.
namespace tactus {

/// Returns `transform` with its rotation at unit length.
inline Transform checked(const Transform& transform) {
  require_finite("position", transform.position);
  require_finite("scale", transform.scale);
  return {transform.position, require_rotation("rotation", transform.rotation), transform.scale};
}

inline void require_tint(Vec4 tint) {
  require_not_negative("tint", Vec3(tint));
  require_not_negative("tint.w", tint.w);
}

inline std::span<const float> checked_weights(std::span<const float> weights) {
  for (const float weight : weights) require_finite("a morph weight", weight);
  return weights;
}

}  // namespace tactus
