#include "physics/src/decomposition/best_cut.h"

#include <algorithm>
#include <cmath>

#include "physics/src/decomposition/hull_volume.h"

namespace tactus::decomposition {
namespace {

constexpr std::size_t most_face_planes = 8;

/// One of each opposite pair of the directions whose coordinates are whole and at most `reach`.
std::vector<Vec3> lattice_directions(int reach) {
  std::vector<Vec3> directions;
  const int side = 2 * reach + 1;
  for (int i = 0; i < side * side * side / 2; ++i) {
    const glm::ivec3 direction = glm::ivec3(i / (side * side), i / side % side, i % side) - reach;
    if (direction % 2 != glm::ivec3(0)) directions.emplace_back(direction);
  }
  return directions;
}

/// Of many points, only the outermost in each of 98 directions count.
double rough_hull_volume(const std::vector<Vec3>& points) {
  static const std::vector<Vec3> directions = lattice_directions(2);
  if (points.size() <= 2 * directions.size()) return hull_volume(points);
  std::vector<Vec3> outermost;
  for (const Vec3 direction : directions) {
    Vec3 low = points[0], high = low;
    float least = glm::dot(low, direction), most = least;
    for (const Vec3& point : points) {
      const float along = glm::dot(point, direction);
      if (along < least) std::tie(least, low) = std::tie(along, point);
      if (along > most) std::tie(most, high) = std::tie(along, point);
    }
    outermost.insert(outermost.end(), {low, high});
  }
  return hull_volume(outermost);
}

double diagonal_of(const std::vector<Vec3>& points) {
  Bounds box;
  for (const Vec3 point : points) box.include(point);
  return glm::length(box.size());
}

/// How far the hull reaches on the side of the plane where it has less.
double lesser_reach(const Polyhedron& hull, const Plane& plane) {
  double above = 0, below = 0;
  for (const Vec3 vertex : hull.vertices) {
    above = std::max(above, plane.height_of(vertex));
    below = std::max(below, -plane.height_of(vertex));
  }
  return std::min(above, below);
}

/// The planes of the facets that are largest and most deeply buried, which cut a shape made of flat walls exactly.
std::vector<Plane> face_planes(const Piece& piece, const Polyhedron& hull) {
  std::vector<std::pair<double, const Facet*>> ranked;
  for (const Facet& facet : piece.facets()) {
    const double reach = lesser_reach(hull, Plane::through(facet.outline[0], facet.normal));
    if (reach > 10 * plane_thickness) ranked.emplace_back(facet.area() * std::sqrt(reach), &facet);
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Plane> planes;
  for (std::size_t i = 0; i < ranked.size() && planes.size() < most_face_planes; ++i) {
    const Facet& facet = *ranked[i].second;
    if (std::any_of(planes.begin(), planes.end(), [&](const Plane& plane) { return lies_in(facet, plane); })) continue;
    planes.push_back(Plane::through(facet.outline[0], facet.normal));
  }
  return planes;
}

/// Halves the hull's longest diagonal.
Plane waist_plane(const Polyhedron& hull) {
  Vec3 from = hull.vertices[0], to = from;
  for (const Vec3& a : hull.vertices) {
    for (const Vec3& b : hull.vertices) {
      if (glm::distance(a, b) > glm::distance(from, to)) std::tie(from, to) = std::tie(a, b);
    }
  }
  return Plane::through((from + to) / 2.0f, to - from);
}

}  // namespace

std::optional<std::array<Piece, 2>> best_cut(const Piece& piece, const Polyhedron& hull, const Hollow& hollow) {
  std::vector<Plane> planes = face_planes(piece, hull);
  planes.push_back(waist_plane(hull));
  for (const Vec3 direction : lattice_directions(1)) {
    if (glm::dot(direction, direction) < 3) planes.push_back(Plane::through(hollow.point, direction));
  }

  std::optional<std::array<Piece, 2>> best;
  double least_cost = HUGE_VAL;
  const double diagonal = diagonal_of(hull.vertices);
  for (const Plane& plane : planes) {
    if (lesser_reach(hull, plane) <= 10 * plane_thickness) continue;
    std::array<Piece, 2> sides = piece.cut(plane);
    if (sides[0].facets().empty() || sides[1].facets().empty()) continue;
    double bared = 0;
    for (const Facet& facet : piece.facets()) bared += lies_in(facet, plane) ? facet.area() : 0;
    // The first cuts of a ring or a tub save no volume. Those that lay a wall bare, or else leave short pieces, lead to
    // some.
    double cost = -0.15 * bared * hollow.depth;
    for (const Piece& side : sides) {
      const std::vector<Vec3> points = side.points();
      cost += rough_hull_volume(points) * (1 + diagonal_of(points) / diagonal);
    }
    if (cost < least_cost) {
      least_cost = cost;
      best = std::move(sides);
    }
  }
  return best;
}

}  // namespace tactus::decomposition
