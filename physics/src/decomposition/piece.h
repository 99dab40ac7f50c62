#pragma once

#include "physics/src/decomposition/air_grid.h"

namespace tactus::decomposition {

struct Plane {
  glm::dvec3 normal{0};  // Unit length.
  double offset = 0;

  static Plane through(glm::dvec3 point, glm::dvec3 direction) {
    const glm::dvec3 normal = glm::normalize(direction);
    return {normal, glm::dot(normal, point)};
  }
  [[nodiscard]] double height_of(glm::dvec3 point) const { return glm::dot(normal, point) - offset; }
};

/// What cuts have left of one triangle.
struct Facet {
  std::vector<Vec3> outline;
  Vec3 normal{0};

  [[nodiscard]] float area() const;
};

/// One connected part of a mesh, which faces the air. All lengths are fractions of the whole mesh's diagonal.
struct Solid {
  std::vector<Facet> triangles{};
  const AirGrid* air = nullptr;

  [[nodiscard]] bool contains(Vec3 point) const;
};

/// What there is of a solid within a convex cell.
class Piece {
 public:
  /// All of it. The solid must outlast every piece.
  explicit Piece(const Solid& solid);

  /// What is behind the plane, and what is in front. A facet in the plane goes with the solid that it bounds.
  [[nodiscard]] std::array<Piece, 2> cut(const Plane& plane) const;
  /// Points whose hull is the piece's: those of its facets, and the cell's corners that are inside the solid.
  [[nodiscard]] std::vector<Vec3> points() const;
  [[nodiscard]] const std::vector<Facet>& facets() const { return facets_; }

 private:
  Piece() = default;
  void bound_cell(const Plane& plane);

  const Solid* solid_ = nullptr;
  std::vector<Facet> facets_;
  std::vector<Plane> walls_;  // The cell is behind them all.
  std::vector<glm::dvec3> corners_;
};

/// A point this near to a plane is in it.
inline constexpr double plane_thickness = 1e-4;

bool lies_in(const Facet& facet, const Plane& plane);

}  // namespace tactus::decomposition
