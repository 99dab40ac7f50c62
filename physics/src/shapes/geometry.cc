#include "physics/src/shapes/geometry.h"

#include <algorithm>
#include <cmath>

#include "core/internal/exact_math.h"

namespace tactus {
namespace {

Mat3 diagonal_matrix(Vec3 d) { return {d.x, 0, 0, 0, d.y, 0, 0, 0, d.z}; }

Vec3 rim_point(Vec3 direction, float radius, float y) {
  const float across = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  return across > 0 ? Vec3(direction.x / across * radius, y, direction.z / across * radius) : Vec3(0, y, 0);
}

Vec3 cone_support(Vec3 direction, float radius, float base, float tip) {
  const Vec3 rim = rim_point(direction, radius, base);
  return direction.y * tip > glm::dot(direction, rim) ? Vec3(0, tip, 0) : rim;
}

void fill_lanes(Geometry& geometry) {
  const std::vector<Vec3>& vertices = geometry.polyhedron.vertices;
  const std::vector<Polyhedron::Face>& faces = geometry.polyhedron.faces;
  const auto padded = [](const auto& items, std::size_t i) { return items[std::min(i, items.size() - 1)]; };
  for (std::size_t i = 0; i < vertices.size() && geometry.kind == ShapeKind::hull; i += 4) {
    geometry.wide_vertices.push_back(each_lane([&](std::size_t lane) { return padded(vertices, i + lane); }));
  }
  geometry.wide_faces.reserve((faces.size() + 3) / 4);
  for (std::size_t i = 0; i < faces.size(); i += 4) {
    const auto face = [&](std::size_t lane) { return padded(faces, i + lane); };
    geometry.wide_faces.push_back({each_lane([&](std::size_t lane) { return face(lane).normal; }),
                                   each_lane([&](std::size_t lane) { return face(lane).offset; })});
  }
}

void list_vertex_faces(Geometry& geometry) {
  const Polyhedron& hull = geometry.polyhedron;
  std::vector<std::pair<std::uint16_t, std::uint16_t>> corners;
  for (std::size_t face = 0; face < hull.faces.size(); ++face) {
    for (const std::uint16_t vertex : std::span(hull.loops).subspan(hull.faces[face].first, hull.faces[face].count)) {
      corners.emplace_back(vertex, face);
    }
  }
  std::sort(corners.begin(), corners.end());
  geometry.vertex_starts.resize(hull.vertices.size() + 1);
  for (const auto& [vertex, face] : corners) {
    geometry.vertex_faces.push_back(face);
    geometry.vertex_starts[vertex + 1] = static_cast<std::uint16_t>(geometry.vertex_faces.size());
  }
}

Bounds vertex_bounds(std::span<const WideVec> vertices, const Mat3& basis, Vec3 origin) {
  const WideMat turn{sim::in_every_lane(basis[0]), sim::in_every_lane(basis[1]), sim::in_every_lane(basis[2])};
  WideVec low = turn * vertices[0], high = low;
  for (const WideVec& four : vertices.subspan(1)) {
    const WideVec at = turn * four;
    low = {smaller(low.x, at.x), smaller(low.y, at.y), smaller(low.z, at.z)};
    high = {larger(high.x, at.x), larger(high.y, at.y), larger(high.z, at.z)};
  }
  return {origin + Vec3(sim::least_lane(low.x)[0], sim::least_lane(low.y)[0], sim::least_lane(low.z)[0]),
          origin + Vec3(sim::greatest_lane(high.x)[0], sim::greatest_lane(high.y)[0], sim::greatest_lane(high.z)[0])};
}

/// Sums the tetrahedra between an inner point and the faces.
void weigh_polyhedron(Geometry& geometry) {
  const Polyhedron& hull = geometry.polyhedron;
  const glm::dvec3 apex = hull.vertices[0];
  double volume = 0;
  glm::dvec3 moment(0);
  glm::dmat3 spread(0);
  for (const Polyhedron::Face& face : hull.faces) {
    const auto corner = [&](int i) { return glm::dvec3(hull.vertices[hull.loops[face.first + i]]) - apex; };
    for (int i = 2; i < face.count; ++i) {
      const glm::dvec3 a = corner(0), b = corner(i - 1), c = corner(i), sum = a + b + c;
      const double piece = glm::dot(a, glm::cross(b, c)) / 6;
      volume += piece;
      moment += sum * (piece / 4);
      spread +=
          (glm::outerProduct(a, a) + glm::outerProduct(b, b) + glm::outerProduct(c, c) + glm::outerProduct(sum, sum)) *
          (piece / 20);
    }
  }
  const glm::dvec3 center = moment / volume;
  spread = spread / volume - glm::outerProduct(center, center);
  geometry.volume = static_cast<float>(volume);
  geometry.center = apex + center;
  geometry.inertia = glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread;
}

GeometryPtr seal_geometry(Geometry geometry) {
  Hasher hasher;
  hasher.add(geometry.kind);
  hasher.add(geometry.hash);
  hasher.add(geometry.radius);
  hasher.add(geometry.half_height);
  hasher.add_all(geometry.polyhedron.vertices);
  geometry.hash = hasher.finish();
  fill_lanes(geometry);
  return std::make_shared<const Geometry>(std::move(geometry));
}

}  // namespace

Vec3 Geometry::support(Vec3 direction) const {
  const float end = direction.y < 0 ? -half_height : half_height;
  switch (kind) {
    case ShapeKind::sphere:
    case ShapeKind::capsule: {
      const float length = glm::length(direction);
      return Vec3(0, end, 0) + (length > 0 ? direction * (radius / length) : Vec3(0, radius, 0));
    }
    case ShapeKind::box: return glm::mix(half_extents, -half_extents, glm::lessThan(direction, Vec3(0)));
    case ShapeKind::cylinder: return rim_point(direction, radius, end);
    case ShapeKind::cone: return cone_support(direction, radius, -half_height, half_height);
    default: return polyhedron.vertices[farthest_vertex(direction)];
  }
}

float Geometry::swing(Vec3 turn) const {
  // Spin about its own axis leaves a round thing where it is.
  if (!has_corners(kind)) return glm::length(Vec2(turn.x, turn.z)) * (outer_radius - skin());
  const Vec3 t = magnitude(turn), arm = glm::max(bounds.max - center, center - bounds.min);
  const Vec3 most(t.y * arm.z + t.z * arm.y, t.z * arm.x + t.x * arm.z, t.x * arm.y + t.y * arm.x);
  return std::sqrt(glm::min(squared(most), squared(turn) * outer_radius * outer_radius));
}

Bounds Geometry::bounds_at(const Mat3& basis, Vec3 origin) const {
  const Vec3 axis = basis[1];
  switch (kind) {
    case ShapeKind::sphere:
    case ShapeKind::capsule: {
      const Vec3 reach = magnitude(axis) * half_height + radius;
      return {origin - reach, origin + reach};
    }
    case ShapeKind::cylinder:
    case ShapeKind::cone: {
      const Vec3 disc = glm::sqrt(basis[0] * basis[0] + basis[2] * basis[2]) * radius;
      const Vec3 top_disc = kind == ShapeKind::cone ? Vec3(0) : disc;
      const Vec3 top = origin + axis * half_height, bottom = origin - axis * half_height;
      return {glm::min(top - top_disc, bottom - disc), glm::max(top + top_disc, bottom + disc)};
    }
    case ShapeKind::plane: {
      // Only a plane that faces along an axis has a side with nothing on it.
      Bounds box{Vec3(-plane_reach), Vec3(plane_reach)};
      for (int i = 0; i < 3; ++i) {
        if (axis[(i + 1) % 3] == 0 && axis[(i + 2) % 3] == 0) (axis[i] > 0 ? box.max : box.min)[i] = origin[i];
      }
      return box;
    }
    case ShapeKind::hull:
      if (wide_vertices.size() <= 8) return vertex_bounds(wide_vertices, basis, origin);
      break;
    default: break;
  }
  const Vec3 middle = origin + basis * bounds.center();
  const Vec3 half = (bounds.max - bounds.min) * 0.5f;
  const Vec3 reach = magnitude(basis[0]) * half.x + magnitude(basis[1]) * half.y + magnitude(basis[2]) * half.z;
  if (kind != ShapeKind::hull) return {middle - reach, middle + reach};
  const Vec3 ball = origin + basis * center;
  return {glm::max(middle - reach, ball - outer_radius), glm::min(middle + reach, ball + outer_radius)};
}

GeometryPtr box_geometry(Vec3 half_extents) {
  Geometry box;
  box.kind = ShapeKind::box;
  box.half_extents = half_extents;
  box.polyhedron = box_polyhedron(half_extents);
  box.bounds = {-half_extents, half_extents};
  box.inner_radius = std::min({half_extents.x, half_extents.y, half_extents.z});
  box.outer_radius = glm::length(half_extents);
  box.volume = 8 * half_extents.x * half_extents.y * half_extents.z;
  const Vec3 square = half_extents * half_extents;
  box.inertia = diagonal_matrix(Vec3(square.y + square.z, square.x + square.z, square.x + square.y) / 3.0f);
  return seal_geometry(std::move(box));
}

GeometryPtr round_geometry(ShapeKind kind, float radius, float half_height) {
  Geometry round;
  round.kind = kind == ShapeKind::capsule && half_height == 0 ? ShapeKind::sphere : kind;
  round.radius = radius;
  round.half_height = half_height;
  round.bounds = round.bounds_at(Mat3(1), Vec3(0));
  const float r2 = radius * radius, height = 2 * half_height, h2 = height * height;
  const float tube = pi * r2 * height;
  float along = 0, across = 0;
  if (kind == ShapeKind::cylinder) {
    round.volume = tube;
    round.inner_radius = std::min(radius, half_height);
    round.outer_radius = std::sqrt(r2 + h2 / 4);
    along = r2 / 2;
    across = r2 / 4 + h2 / 12;
  } else if (kind == ShapeKind::cone) {
    round.volume = tube / 3;
    round.center = {0, -height / 4, 0};
    round.inner_radius = std::min(height / 4, 0.75f * height * radius / std::sqrt(r2 + h2));
    round.outer_radius = std::max(0.75f * height, std::sqrt(r2 + h2 / 16));
    along = 0.3f * r2;
    across = 0.15f * r2 + 0.0375f * h2;
  } else {
    const float ball = 4 * pi / 3 * r2 * radius;
    round.volume = tube + ball;
    round.inner_radius = radius;
    round.outer_radius = radius + half_height;
    const float tube_share = tube / round.volume, ball_share = ball / round.volume;
    along = tube_share * r2 / 2 + ball_share * (0.4f * r2);
    across = tube_share * (r2 / 4 + h2 / 12) + ball_share * (0.4f * r2 + h2 / 4 + 0.375f * height * radius);
  }
  round.inertia = diagonal_matrix({across, along, across});
  return seal_geometry(std::move(round));
}

GeometryPtr plane_geometry() {
  Geometry plane;
  plane.kind = ShapeKind::plane;
  plane.bounds = plane.bounds_at(Mat3(1), Vec3(0));
  plane.outer_radius = plane_reach;
  return seal_geometry(std::move(plane));
}

GeometryPtr hull_geometry(Polyhedron polyhedron) {
  Geometry hull;
  hull.kind = ShapeKind::hull;
  hull.polyhedron = std::move(polyhedron);
  weigh_polyhedron(hull);
  list_vertex_faces(hull);
  for (const Vec3 vertex : hull.polyhedron.vertices) {
    hull.bounds.include(vertex);
    hull.outer_radius = std::max(hull.outer_radius, glm::distance(vertex, hull.center));
  }
  hull.inner_radius = hull.outer_radius;
  for (const Polyhedron::Face& face : hull.polyhedron.faces) {
    hull.inner_radius = std::min(hull.inner_radius, face.offset - glm::dot(face.normal, hull.center));
  }
  return seal_geometry(std::move(hull));
}

GeometryPtr triangles_geometry(ShapeKind kind, std::shared_ptr<const Triangles> triangles, const Bounds& bounds,
                               Hash content) {
  Geometry surface;
  surface.kind = kind;
  surface.triangles = std::move(triangles);
  surface.bounds = bounds;
  surface.center = bounds.center();
  surface.outer_radius = glm::length(bounds.size()) / 2;
  surface.hash = content;
  return seal_geometry(std::move(surface));
}

}  // namespace tactus
