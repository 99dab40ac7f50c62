#include "physics/src/decomposition/piece.h"

#include <algorithm>
#include <cmath>

namespace tactus::decomposition {
namespace {

/// Sutherland–Hodgman clipping, to both sides at once. A side that the facet only touches gets nothing.
void share_facet(const Facet& facet, const Plane& plane, std::vector<Facet>& behind, std::vector<Facet>& in_front) {
  const auto height_of = [&](Vec3 point) {
    const double height = plane.height_of(point);
    return std::abs(height) <= plane_thickness ? 0 : height;
  };
  bool below = false, above = false;
  for (const Vec3 point : facet.outline) {
    below = below || height_of(point) < 0;
    above = above || height_of(point) > 0;
  }
  if (!below || !above) {
    const bool goes_behind = below || (!above && glm::dot(glm::dvec3(facet.normal), plane.normal) > 0);
    return (goes_behind ? behind : in_front).push_back(facet);
  }
  std::vector<Vec3>& back = behind.emplace_back(Facet{{}, facet.normal}).outline;
  std::vector<Vec3>& front = in_front.emplace_back(Facet{{}, facet.normal}).outline;
  Vec3 from = facet.outline.back();
  for (const Vec3 to : facet.outline) {
    const double start = height_of(from), end = height_of(to);
    if (start * end < 0) {
      const Vec3 crossing = from + (to - from) * static_cast<float>(start / (start - end));
      back.push_back(crossing);
      front.push_back(crossing);
    }
    if (end <= 0) back.push_back(to);
    if (end >= 0) front.push_back(to);
    from = to;
  }
}

}  // namespace

float Facet::area() const {
  Vec3 doubled(0);
  for (std::size_t i = 2; i < outline.size(); ++i)
    doubled += glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
  return glm::length(doubled) / 2;
}

bool lies_in(const Facet& facet, const Plane& plane) {
  return std::all_of(facet.outline.begin(), facet.outline.end(),
                     [&](Vec3 point) { return std::abs(plane.height_of(point)) <= plane_thickness; });
}

// The winding number, along a line that no modeller would put an edge on. Both halves of the line must agree, or a
// point under an open sheet would count.
bool Solid::contains(Vec3 point) const {
  if (air->clearance(point) > 0) return false;
  const glm::dvec3 direction(0.5377, 0.7309, 0.4203);
  std::array<int, 2> windings{};
  for (const Facet& triangle : triangles) {
    const glm::dvec3 a = triangle.outline[0] - point, b = triangle.outline[1] - point, c = triangle.outline[2] - point;
    const glm::dvec3 across = glm::cross(a, b);
    const bool side = glm::dot(direction, across) > 0;
    if ((glm::dot(direction, glm::cross(b, c)) > 0) != side || (glm::dot(direction, glm::cross(c, a)) > 0) != side)
      continue;
    const bool faces_away = glm::dot(across, c) > 0;
    windings[faces_away == side ? 1 : 0] += faces_away ? 1 : -1;
  }
  return windings[0] != 0 && windings[1] != 0;
}

Piece::Piece(const Solid& solid) : solid_(&solid), facets_(solid.triangles) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const double sign : {-1.0, 1.0}) {
      Plane wall{.offset = 1};
      wall.normal[axis] = sign;
      bound_cell(wall);
    }
  }
}

void Piece::bound_cell(const Plane& plane) {
  constexpr double rounding = 1e-9;
  std::erase_if(corners_, [&](glm::dvec3 corner) { return plane.height_of(corner) > -rounding; });
  for (std::size_t i = 0; i < walls_.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const Plane &a = walls_[i], &b = walls_[k];
      const glm::dvec3 edge = glm::cross(a.normal, b.normal);
      const double determinant = glm::dot(edge, plane.normal);
      if (std::abs(determinant) < 1e-6) continue;
      const glm::dvec3 corner = (edge * plane.offset + glm::cross(b.normal, plane.normal) * a.offset +
                                 glm::cross(plane.normal, a.normal) * b.offset) /
                                determinant;
      const auto behind = [&](const Plane& wall) { return wall.height_of(corner) < rounding; };
      if (std::all_of(walls_.begin(), walls_.end(), behind)) corners_.push_back(corner);
    }
  }
  walls_.push_back(plane);
}

std::array<Piece, 2> Piece::cut(const Plane& plane) const {
  std::array<Piece, 2> sides{Piece(), Piece()};
  for (Piece& side : sides) {
    side.solid_ = solid_;
    side.walls_ = walls_;
    side.corners_ = corners_;
  }
  sides[0].bound_cell(plane);
  sides[1].bound_cell({-plane.normal, -plane.offset});
  for (const Facet& facet : facets_) share_facet(facet, plane, sides[0].facets_, sides[1].facets_);
  return sides;
}

std::vector<Vec3> Piece::points() const {
  std::vector<Vec3> points;
  for (const Facet& facet : facets_) points.insert(points.end(), facet.outline.begin(), facet.outline.end());
  glm::dvec3 middle(0);
  for (const glm::dvec3 corner : corners_) middle += corner / static_cast<double>(corners_.size());
  for (const glm::dvec3 corner : corners_) {
    // Cuts follow the mesh's faces, so a corner is often on one. What matters is the side that the cell is on.
    const double distance = glm::distance(corner, middle);
    const double share = distance > 10 * plane_thickness ? 10 * plane_thickness / distance : 1;
    if (solid_->contains(corner + (middle - corner) * share)) points.emplace_back(corner);
  }
  return points;
}

}  // namespace tactus::decomposition
