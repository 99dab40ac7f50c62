#pragma once

#include <tactus/core/transform.h>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace tactus {

/// One triangle of a mesh or height field, with what lies beyond its edges. Edge i runs from corner i to corner i + 1.
struct Triangle {
  std::array<Vec3, 3> corners;
  Vec3 normal;  ///< Unit length; the corners run anticlockwise about it.
  /// The normal of the triangle across each edge, as if it were wound like this one. Zero at an open edge.
  std::array<Vec3, 3> neighbor_normals;
};

/// The normal that a contact at `point` on `triangle` should have, so that nothing catches on an edge that the
/// neighbour covers. `normal` points away from the triangle, on either side, and comes back bit for bit if it is fine.
Vec3 smoothed_normal(const Triangle& triangle, Vec3 point, Vec3 normal);

/// The fractions of `motion`, within 0 to 1, between which the moving `box` overlaps `target`. The first is the
/// greater if it never does.
std::pair<float, float> overlap_span(const Bounds& box, Vec3 motion, const Bounds& target);

/// The triangles of a mesh or a height field, in the leaf's space. None is degenerate.
class Triangles {
 public:
  virtual ~Triangles() = default;

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  [[nodiscard]] virtual std::array<Vec3, 3> corners(std::uint32_t index) const = 0;
  [[nodiscard]] virtual Triangle at(std::uint32_t index) const = 0;

  /// Replaces `out` with the triangles whose boxes overlap `box`, in rising order.
  virtual void find(const Bounds& box, std::vector<std::uint32_t>& out) const = 0;
  /// Replaces `out` with at least the triangles that `box` meets as it moves by `motion`, in rising order.
  virtual void find_along(const Bounds& box, Vec3 motion, std::vector<std::uint32_t>& out) const = 0;
};

}  // namespace tactus
