#pragma once

#include <array>

#include "core/internal/exact_math.h"
#include "physics/src/shapes/shape_data.h"

namespace tactus::sim {

/// A convex leaf, a plane or one triangle, in a space of the caller's choice.
struct Convex {
  const Geometry* geometry = nullptr;  ///< None for a triangle.
  Mat3 basis{1};                       ///< A triangle's corners.
  Vec3 origin{0};                      ///< A triangle's normal, about which its corners run anticlockwise.

  static Convex triangle(const std::array<Vec3, 3>& corners) {
    const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    return {nullptr, Mat3(corners[0], corners[1], corners[2]), normal};
  }

  [[nodiscard]] ShapeKind kind() const { return geometry != nullptr ? geometry->kind : ShapeKind::mesh; }
  [[nodiscard]] float skin() const { return geometry != nullptr ? geometry->skin() : 0; }
  /// The core's farthest point along `direction`. Not for planes.
  [[nodiscard]] Vec3 core_support(Vec3 direction) const;
  /// Not for triangles.
  [[nodiscard]] Vec3 center() const { return origin + basis * geometry->center; }
};

/// How far apart two convex things are.
struct Gap {
  Vec3 normal{0};      ///< From B to A.
  float distance = 0;  ///< Along the normal; negative when they overlap.
  Vec3 point{0};       ///< On B.
  bool has_point = true;
  bool on_face = false;  ///< The normal is known to be that of a flat face.
};

/// The gap between `a`, which is a convex leaf, and `b`. Beyond `range` it may give less than the true distance, and
/// no point. `hint` is their last normal, or zero.
Gap gap_between(const Convex& a, const Convex& b, float range, Vec3 hint);

/// The same for two boxes, by the separating axis test (SAT). It gives no point.
Gap gap_of_boxes(const Convex& a, const Convex& b, float range);

/// The same for any two convex things but planes, from their support points alone (GJK, and EPA when they are deep).
Gap gap_by_supports(const Convex& a, const Convex& b, float range, Vec3 hint);

/// By conservative advancement, the fraction of `travel` after which `a` touches `b`; more than 1 if it never does.
float first_touch(Convex a, const Convex& b, Vec3 travel);

}  // namespace tactus::sim
