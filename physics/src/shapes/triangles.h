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

/// Up to four triangles. The last fills the lanes that are left.
struct WideTriangle {
  std::array<WideVec, 3> corners;
  std::array<std::uint32_t, 4> indices;  ///< `none` in those lanes.
  WideVec normal;

  [[nodiscard]] std::array<Vec3, 3> corners_in(std::uint32_t lane) const {
    return {corners[0].lane(lane), corners[1].lane(lane), corners[2].lane(lane)};
  }
  [[nodiscard]] sim::WideBox boxes() const {
    const auto& [a, b, c] = corners;
    return {smaller(a.x, smaller(b.x, c.x)), smaller(a.y, smaller(b.y, c.y)), smaller(a.z, smaller(b.z, c.z)),
            larger(a.x, larger(b.x, c.x)),   larger(a.y, larger(b.y, c.y)),   larger(a.z, larger(b.z, c.z))};
  }
  /// A bit for each triangle whose box overlaps `box`.
  [[nodiscard]] unsigned overlapping(const Bounds& box) const {
    const LaneFlags used = std::bit_cast<LaneFlags>(indices) >= 0;
    return lane_bits(sim::overlaps(boxes(), sim::in_every_lane(box.min), sim::in_every_lane(box.max)) & used);
  }
  /// A bit for each triangle whose box `cast` meets in one length of its direction. `way` is around all of that.
  [[nodiscard]] unsigned met_by(const sim::BoxCast& cast, const Bounds& way) const {
    Wide entry;
    return overlapping(way) & cast.meets(boxes(), 1, entry);
  }
};

/// What a search has found, four at a time.
struct WideTriangles {
  std::vector<const WideTriangle*> found;
  std::vector<WideTriangle> made;  ///< Room for those that the shape does not store.
  std::vector<std::uint32_t> indices;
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

  /// Replaces `out` with the triangles whose boxes overlap `box`, in no useful order.
  virtual void find(const Bounds& box, std::vector<std::uint32_t>& out) const = 0;
  /// Replaces `out` with at least the triangles that `box` meets as it moves by `motion`, likewise.
  virtual void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const = 0;
  /// Likewise, with their corners and normals.
  virtual void find_wide(const Bounds& box, Vec3 motion, WideTriangles& out) const = 0;
  virtual void cast(TriangleRay& ray) const = 0;

 protected:
  /// One to four of them.
  [[nodiscard]] WideTriangle gather(std::span<const std::uint32_t> indices) const;
};

}  // namespace tactus
