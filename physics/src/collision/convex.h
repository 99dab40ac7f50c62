#pragma once

#include <array>

#include "core/internal/exact_math.h"
#include "physics/src/collision/features.h"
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
  /// The same as the number of a vertex. Only if it `has_vertices`.
  [[nodiscard]] std::uint32_t farthest_vertex(Vec3 direction) const;
  [[nodiscard]] Vec3 vertex(std::uint32_t number) const;
  /// Whether its core is a point, a segment, a triangle or a polyhedron.
  [[nodiscard]] bool has_vertices() const { return kind() != ShapeKind::cylinder && kind() != ShapeKind::cone; }
  /// Not for triangles.
  [[nodiscard]] Vec3 center() const { return origin + basis * geometry->center; }
};

inline std::uint32_t Convex::farthest_vertex(Vec3 direction) const {
  const Vec3 local = into(basis, direction);
  switch (kind()) {
    case ShapeKind::hull: return geometry->farthest_vertex(local);
    case ShapeKind::box: return lane_bits(packed(local) > 0);
    case ShapeKind::mesh: return local.x >= glm::max(local.y, local.z) ? 0 : (local.y >= local.z ? 1 : 2);
    default: return local.y < 0 || geometry->half_height == 0 ? 0 : 1;
  }
}

inline Vec3 Convex::vertex(std::uint32_t number) const {
  if (geometry == nullptr) return basis[static_cast<int>(number)];
  if (has_corners(kind())) return origin + basis * geometry->polyhedron.vertices[number];
  return origin + basis[1] * (number == 0 ? -geometry->half_height : geometry->half_height);
}

/// Where the last search of the same two things ended.
struct Hint {
  Vec3 normal{0};  ///< Zero if there was none.
  Features features = no_features;
};

/// How far apart two convex things are.
struct Gap {
  Vec3 normal{0};      ///< From B to A.
  float distance = 0;  ///< Along the normal; negative when they overlap.
  Vec3 point{0};       ///< On B.
  bool has_point = true;
  bool on_face = false;  ///< The normal is known to be that of a flat face.
  Features features = no_features;
};

/// The gap between `a`, which is a convex leaf, and `b`. Beyond `range` it may give less than the true distance, and
/// no point.
Gap gap_between(const Convex& a, const Convex& b, float range, const Hint& hint = {});

/// The same for two boxes, by the separating axis test (SAT). It gives no point.
Gap gap_of_boxes(const Convex& a, const Convex& b, float range);

/// The same for any two convex things but planes, from their support points alone (GJK, and EPA when they are deep).
Gap gap_by_supports(const Convex& a, const Convex& b, float range, const Hint& hint = {});

/// By conservative advancement, the fraction of `travel` after which `a` touches `b`; more than 1 if it never does.
float first_touch(Convex a, const Convex& b, Vec3 travel);

}  // namespace tactus::sim
