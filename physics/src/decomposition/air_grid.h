#pragma once

#include "physics/src/shapes/geometry.h"

namespace tactus::decomposition {

/// Air that a hull has filled.
struct Hollow {
  float depth = 0;  // From the hull's surface or from the mesh, whichever is farther.
  Vec3 point{0};
};

/// The air around a mesh, in cubic cells: all that a flood fill reaches from outside. It asks nothing of the mesh,
/// which may be open, wound any way, or made of parts that overlap.
class AirGrid {
 public:
  AirGrid(const WeldedMesh& mesh, const Bounds& bounds, float cell);

  /// About how far a point is from the mesh. Zero inside it, or in a cell that it passes through.
  [[nodiscard]] float clearance(Vec3 point) const { return clearances_[index_of(cell_of(point))]; }
  /// The two-sided Hausdorff distance between a hull and the solid under it, judged at the centres of cells.
  [[nodiscard]] Hollow deepest_hollow(const Polyhedron& hull) const;

 private:
  [[nodiscard]] glm::ivec3 cell_of(Vec3 point) const;
  [[nodiscard]] int index_of(glm::ivec3 cell) const { return (cell.x * size_.y + cell.y) * size_.z + cell.z; }

  void mark_triangle(Vec3 a, Vec3 b, Vec3 c, std::vector<bool>& surface) const;
  void flood(const std::vector<bool>& surface);
  void measure_clearances();

  float cell_;
  Vec3 origin_;
  glm::ivec3 size_;
  std::vector<float> clearances_;
};

}  // namespace tactus::decomposition
