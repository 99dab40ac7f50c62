#include "physics/src/shapes/triangles.h"

#include <algorithm>

namespace tactus {

Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
  const glm::dvec3 area = glm::cross(glm::dvec3(b) - glm::dvec3(a), glm::dvec3(c) - glm::dvec3(a));
  const double length = glm::length(area);
  return length > 0 ? Vec3(area * (1 / length)) : Vec3(0);
}

Vec3 smoothed_normal(const Triangle& triangle, Vec3 point, Vec3 normal, float edge_width) {
  constexpr float least_lean = 1e-4f;
  const Vec3 face = triangle.normal;
  bool on_edge = false;
  for (int i = 0; i < 3; ++i) {
    const Vec3 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
    if (glm::dot(normal, glm::cross(edge, face)) <= 0) continue;
    const float length = glm::length(edge);
    const Vec3 along = edge / length;
    const Vec3 outwards = glm::cross(along, face);
    const float inside = glm::dot(triangle.corners[i] - point, outwards);
    if (glm::dot(normal, outwards) < least_lean || inside > edge_width + 1e-6f * length) continue;
    on_edge = true;
    // A normal that leans over the neighbour belongs to no point of the surface. At an open edge none does.
    const Vec3 neighbor = triangle.neighbor_normals[i];
    if (glm::dot(normal, glm::cross(along, neighbor)) < least_lean) continue;
    const float side = glm::dot(normal, face + neighbor) < 0 ? -1 : 1;
    const bool ridge = side * glm::dot(neighbor, outwards) > least_lean;
    return (ridge ? neighbor : face) * side;
  }
  const float facing = glm::dot(normal, face);
  if (on_edge || std::abs(facing) > 0.999999f) return normal;
  return facing < 0 ? -face : face;
}

WideTriangle Triangles::gather(std::span<const std::uint32_t> indices) const {
  std::array<std::array<Vec3, 3>, 4> four;
  std::array<std::uint32_t, 4> numbers;
  for (std::size_t lane = 0; lane < 4; ++lane) {
    numbers[lane] = lane < indices.size() ? indices[lane] : sim::none;
    four[lane] = corners(indices[std::min(lane, indices.size() - 1)]);
  }
  const auto corner = [&](std::size_t i) { return each_lane([&](std::size_t lane) { return four[lane][i]; }); };
  return {{corner(0), corner(1), corner(2)}, numbers, each_lane([&](std::size_t lane) {
            return triangle_normal(four[lane][0], four[lane][1], four[lane][2]);
          })};
}

void TriangleRay::test(std::uint32_t index, const std::array<Vec3, 3>& corners) {
  using Point = glm::dvec3;
  const Point a = Point(corners[0]) - origin, b = Point(corners[1]) - origin, c = Point(corners[2]) - origin;
  // Scalar triple products. Neighbours work out the same number for the edge that they share, so no ray slips between.
  const Point sides = direction * glm::dmat3(glm::cross(a, b), glm::cross(b, c), glm::cross(c, a));
  if (std::min(sides.x, std::min(sides.y, sides.z)) < 0 && std::max(sides.x, std::max(sides.y, sides.z)) > 0) return;
  const Point area = glm::cross(b - a, c - a);
  const double facing = glm::dot(area, direction);
  if (facing == 0) return;
  const double along = glm::dot(area, a) / facing;
  if (!(along > 0) || static_cast<float>(along) > reach || along > distance || (along == distance && index > hit))
    return;
  hit = index;
  distance = along;
  reach = static_cast<float>(along);
  normal = facing < 0 ? area : -area;
}

}  // namespace tactus
