#pragma once

#include <tactus/core/transform.h>

#include <array>
#include <cstdint>
#include <vector>

#include "core/internal/exact_math.h"
#include "physics/src/shapes/wide_tree.h"

namespace tactus {

/// One triangle of a mesh or height field, with what lies beyond its edges. Edge i runs from corner i to corner i + 1.
struct Triangle {
  std::array<Vec3, 3> corners;
  Vec3 normal;  ///< Unit length; the corners run anticlockwise about it.
  /// The normal of the triangle across each edge, as if it were wound like this one. Zero at an open edge.
  std::array<Vec3, 3> neighbor_normals;
};

/// Four triangles.
struct WideTriangle {
  std::array<WideVec, 3> corners;
  WideVec normal;
};

/// Unit length, or zero if the triangle has no area.
Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c);

/// Internal edge removal: the normal that a contact at `point` on `triangle` should have, so that nothing catches on an
/// edge that the neighbour covers. `normal` points away from the triangle, on either side, and comes back bit for bit
/// if it is fine. A point within `edge_width` of an edge is on it.
Vec3 smoothed_normal(const Triangle& triangle, Vec3 point, Vec3 normal, float edge_width);

/// The search for the first triangle that a ray meets. Of two at one distance, the lower index wins.
struct TriangleRay {
  glm::dvec3 origin;
  glm::dvec3 direction;  ///< Unit length.
  float reach;           ///< It shrinks to the hit.
  std::uint32_t hit = sim::none;
  double distance = HUGE_VAL;
  glm::dvec3 normal{0};  ///< Towards the ray, of any length.

  void test(std::uint32_t index, const std::array<Vec3, 3>& corners);
};

/// `box` with room for what floats lose in a test against something within `bounds`.
inline Bounds with_slack(const Bounds& box, const Bounds& bounds) {
  const Vec3 far = magnitude(box.min) + magnitude(box.max) + magnitude(bounds.min) + magnitude(bounds.max);
  return sim::grown(box, 3e-7f * (far.x + far.y + far.z));
}

/// The triangles of a mesh or a height field, in the leaf's space. None is degenerate.
class Triangles {
 public:
  virtual ~Triangles() = default;

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  [[nodiscard]] virtual std::array<Vec3, 3> corners(std::uint32_t index) const = 0;
  [[nodiscard]] virtual Triangle at(std::uint32_t index) const = 0;
  /// One to four of them. The last fills the lanes that are left.
  [[nodiscard]] virtual WideTriangle gather(std::span<const std::uint32_t> indices) const = 0;

  /// Replaces `out` with the triangles whose boxes overlap `box`, in rising order.
  virtual void find(const Bounds& box, std::vector<std::uint32_t>& out) const = 0;
  /// Replaces `out` with at least the triangles that `box` meets as it moves by `motion`, in rising order.
  virtual void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const = 0;
  virtual void cast(TriangleRay& ray) const = 0;
};

}  // namespace tactus
