#include "tests/bench/physics/rounded_hull.h"

#include <algorithm>
#include <limits>

namespace tactus::bench {
namespace {

using glm::dvec3;

double reach_along(const RoundedHull& hull, dvec3 direction) {
  double reach = -std::numeric_limits<double>::infinity();
  for (const dvec3 corner : hull.corners) reach = std::max(reach, glm::dot(corner, direction));
  return reach + hull.radius;
}

/// Finds faces by trying every three corners, and edges as the pairs of corners that two faces share.
RoundedHull polyhedron_of(std::vector<dvec3> corners) {
  constexpr double flat = 1e-6;
  RoundedHull hull{.corners = std::move(corners)};
  const std::vector<dvec3>& at = hull.corners;
  std::vector<std::vector<std::size_t>> faces;
  const auto try_plane = [&](dvec3 point, dvec3 normal) {
    const double offset = glm::dot(point, normal);
    const auto same = [&](dvec3 known) { return glm::distance(known, normal) < 10 * flat; };
    if (reach_along(hull, normal) > offset + flat || std::any_of(hull.normals.begin(), hull.normals.end(), same))
      return;
    hull.normals.push_back(normal);
    faces.emplace_back();
    for (std::size_t i = 0; i < at.size(); ++i) {
      if (glm::dot(at[i], normal) > offset - flat) faces.back().push_back(i);
    }
  };
  for (std::size_t i = 0; i < at.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const dvec3 normal = glm::normalize(glm::cross(at[j] - at[i], at[k] - at[i]));
        for (const double side : {-1.0, 1.0}) try_plane(at[i], normal * side);
      }
    }
  }

  for (std::size_t i = 0; i < at.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      RoundedHull::Edge edge{at[i], glm::normalize(at[j] - at[i])};
      int sides = 0;
      for (const std::vector<std::size_t>& face : faces) {
        if (!std::binary_search(face.begin(), face.end(), i) || !std::binary_search(face.begin(), face.end(), j))
          continue;
        dvec3 inward(0);
        for (const std::size_t corner : face) inward += at[corner] - at[i];
        edge.wings[sides++ % 2] = glm::normalize(inward);
      }
      if (sides >= 2) hull.edges.push_back(edge);
    }
  }
  return hull;
}

}  // namespace

RoundedHull RoundedHull::placed(const Pose& pose) const {
  const glm::dmat3 turn = glm::mat3_cast(glm::normalize(glm::dquat(pose.rotation)));
  const dvec3 shift(pose.position);
  RoundedHull hull = *this;
  for (dvec3& corner : hull.corners) corner = turn * corner + shift;
  for (dvec3& normal : hull.normals) normal = turn * normal;
  for (Edge& edge : hull.edges) {
    edge = {turn * edge.from + shift, turn * edge.direction, {turn * edge.wings[0], turn * edge.wings[1]}};
  }
  return hull;
}

Bounds RoundedHull::bounds() const {
  const auto reach = [&](double sign) {
    return Vec3(sign * dvec3(reach_along(*this, {sign, 0, 0}), reach_along(*this, {0, sign, 0}),
                             reach_along(*this, {0, 0, sign})));
  };
  return {reach(-1), reach(1)};
}

std::vector<RoundedHull> rounded_hulls(const ShapeSpec& shape) {
  std::vector<RoundedHull> hulls;
  for (const PartSpec& part : shape) {
    const dvec3 middle(part.position), half(part.size / 2.0f), cap(0, half.y - half.x, 0);
    std::vector<dvec3> points;
    points.reserve(part.points.size());
    for (const Vec3 point : part.points) points.push_back(middle + dvec3(point));
    switch (part.kind) {
      case PartSpec::Kind::sphere: hulls.push_back({.corners = {middle}, .radius = half.x}); break;
      case PartSpec::Kind::capsule:
        hulls.push_back({.corners = {middle - cap, middle + cap}, .edges = {{middle, {0, 1, 0}}}, .radius = half.x});
        break;
      case PartSpec::Kind::box:
        for (int i = 0; i < 8; ++i)
          points.push_back(middle + half * dvec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
        [[fallthrough]];
      case PartSpec::Kind::hull: hulls.push_back(polyhedron_of(points)); break;
      case PartSpec::Kind::mesh:
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
          hulls.push_back(
              polyhedron_of({points[part.indices[i]], points[part.indices[i + 1]], points[part.indices[i + 2]]}));
        }
        break;
    }
  }
  return hulls;
}

double penetration_depth(const RoundedHull& a, const RoundedHull& b) {
  double depth = std::numeric_limits<double>::infinity();
  const auto try_axis = [&](dvec3 from_a) {
    if (glm::dot(from_a, from_a) < 1e-18) return;
    const dvec3 axis = glm::normalize(from_a);
    depth = std::min(depth, reach_along(a, axis) + reach_along(b, -axis));
  };
  for (const dvec3 normal : a.normals) try_axis(normal);
  for (const dvec3 normal : b.normals) try_axis(-normal);
  if (depth <= 0) return 0;

  // Two edges make a face of the Minkowski difference only if each is its hull's outermost along their cross product.
  const auto outermost = [](const RoundedHull::Edge& edge, dvec3 axis) {
    return std::max(glm::dot(edge.wings[0], axis), glm::dot(edge.wings[1], axis)) < 1e-6;
  };
  for (const RoundedHull::Edge& on_a : a.edges) {
    for (const RoundedHull::Edge& on_b : b.edges) {
      const dvec3 axis = glm::cross(on_a.direction, on_b.direction);
      if (outermost(on_a, axis) && outermost(on_b, -axis)) try_axis(axis);
      if (outermost(on_a, -axis) && outermost(on_b, axis)) try_axis(-axis);
    }
  }

  // A rounded surface can also be parted along the line from a corner to a corner, or to an edge.
  if (a.radius + b.radius > 0) {
    const auto off_edge = [](const RoundedHull::Edge& edge, dvec3 point) {
      return point - edge.from - edge.direction * glm::dot(point - edge.from, edge.direction);
    };
    for (const dvec3 corner : a.corners) {
      for (const dvec3 other : b.corners) try_axis(other - corner);
      for (const RoundedHull::Edge& edge : b.edges) try_axis(-off_edge(edge, corner));
    }
    for (const dvec3 corner : b.corners) {
      for (const RoundedHull::Edge& edge : a.edges) try_axis(off_edge(edge, corner));
    }
    try_axis({1, 0, 0});  // Two balls with one centre have no other.
  }
  return std::max(depth, 0.0);
}

}  // namespace tactus::bench
