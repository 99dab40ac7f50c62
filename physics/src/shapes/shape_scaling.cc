#include <algorithm>
#include <numeric>

#include "core/internal/checks.h"
#include "core/internal/exact_math.h"
#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

// Scales that went through a file's matrices agree only to a few digits.
constexpr float scale_tolerance = 1e-4f;

bool same_scale(float a, float b) { return std::abs(a - b) <= scale_tolerance * std::max(a, b); }

/// Points on a convex geometry whose hull stands in for it.
std::vector<Vec3> outline_points(const Geometry& geometry) {
  if (!geometry.polyhedron.vertices.empty()) return geometry.polyhedron.vertices;
  const bool has_caps = geometry.kind == ShapeKind::sphere || geometry.kind == ShapeKind::capsule;
  const int sides = has_caps ? 16 : 32;
  std::vector<Vec3> points;
  const auto add_ring = [&](float radius, float y) {
    for (int i = 0; i < (radius > 0 ? sides : 1); ++i) {
      points.push_back(rotation_by({0, 2 * pi * i / sides, 0}) * Vec3(radius, 0, 0) + Vec3(0, y, 0));
    }
  };
  if (!has_caps) {
    add_ring(geometry.radius, -geometry.half_height);
    add_ring(geometry.kind == ShapeKind::cone ? 0 : geometry.radius, geometry.half_height);
    return points;
  }
  for (const float end : {-1.0f, 1.0f}) {
    for (int ring = 0; ring < 4; ++ring) {
      const Vec3 edge = rotation_by({0, 0, pi / 8 * ring}) * Vec3(geometry.radius, 0, 0);
      add_ring(edge.x, end * (geometry.half_height + edge.y));
    }
    add_ring(0, end * (geometry.half_height + geometry.radius));
  }
  return points;
}

/// A hull or mesh through the geometry's points, once `matrix` has moved them.
GeometryPtr baked_geometry(const Geometry& geometry, const Mat3& matrix) {
  if (is_convex(geometry.kind)) {
    std::vector<Vec3> points = outline_points(geometry);
    for (Vec3& point : points) point = matrix * point;
    require_shape_points("scaled: the shape's points", points);
    std::optional<Polyhedron> hull = convex_hull(points, most_hull_vertices);
    if (!hull) fail("scaled: scale makes the shape flat");
    return hull_geometry(std::move(*hull));
  }
  const bool mirrored = glm::determinant(glm::dmat3(matrix)) < 0;
  std::vector<Vec3> positions;
  for (std::uint32_t i = 0; i < geometry.triangles->size(); ++i) {
    std::array<Vec3, 3> corners = geometry.triangles->corners(i);
    if (mirrored) std::swap(corners[1], corners[2]);
    for (const Vec3 corner : corners) positions.push_back(matrix * corner);
  }
  std::vector<std::uint32_t> indices(positions.size());
  std::iota(indices.begin(), indices.end(), 0U);
  return mesh_geometry(weld_mesh("scaled", positions, indices));
}

float scaled_length(float half_length, float factor) {
  if (half_length > 0) require_shape_size("scaled: the shape's size times scale", 2 * half_length * factor);
  return half_length * factor;
}

/// The geometry stretched along its own axes, if that leaves it of its kind. Primitives are their own mirror images.
GeometryPtr stretched_geometry(const Geometry& geometry, Vec3 by, bool mirrored) {
  switch (geometry.kind) {
    case ShapeKind::box: {
      Vec3 half_extents = geometry.half_extents;
      for (int i = 0; i < 3; ++i) half_extents[i] = scaled_length(half_extents[i], by[i]);
      return box_geometry(half_extents);
    }
    case ShapeKind::sphere:
    case ShapeKind::capsule:
      if (!same_scale(by.x, by.y)) return nullptr;
      [[fallthrough]];
    case ShapeKind::cylinder:
    case ShapeKind::cone: {
      if (!same_scale(by.x, by.z)) return nullptr;
      const float radius = scaled_length(geometry.radius, by.x);
      const bool capsule = geometry.kind == ShapeKind::capsule;  // Its straight part may be as short as it likes.
      return round_geometry(geometry.kind, radius,
                            capsule ? geometry.half_height * by.y : scaled_length(geometry.half_height, by.y));
    }
    case ShapeKind::height_field: {
      if (mirrored) return nullptr;  // The cells' diagonals would run the other way.
      HeightFieldDef def = height_field_of(geometry);
      def.spacing *= Vec2(by.x, by.z);
      for (float& height : def.heights) height *= by.y;
      return ShapeData::of(height_field_shape(std::move(def))).leaves[0].geometry;
    }
    default: return nullptr;
  }
}

ShapeLeaf scaled_leaf(ShapeLeaf leaf, Vec3 scale) {
  const Mat3 basis = glm::mat3_cast(leaf.pose.rotation);
  const Mat3 matrix(basis[0] * scale, basis[1] * scale, basis[2] * scale);
  leaf.pose.position *= scale;
  require_shape_points("scaled: a part's position", {&leaf.pose.position, 1});
  if (leaf.geometry->kind == ShapeKind::plane) {
    leaf.pose.rotation = rotation_between({0, 1, 0}, glm::normalize(basis[1] / scale));
    return leaf;
  }

  const bool uniform = scale.x > 0 && scale == Vec3(scale.x);
  const Vec3 stretch = uniform ? scale : Vec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
  Mat3 turn(matrix[0] / stretch.x, matrix[1] / stretch.y, matrix[2] / stretch.z);
  const float shear = std::max({std::abs(glm::dot(turn[0], turn[1])), std::abs(glm::dot(turn[1], turn[2])),
                                std::abs(glm::dot(turn[2], turn[0]))});
  const bool mirrored = glm::determinant(turn) < 0;
  if (mirrored) turn[turn[2].z < 0 && turn[0].x > 0 ? 2 : 0] *= -1.0f;

  if (GeometryPtr kept = shear < scale_tolerance ? stretched_geometry(*leaf.geometry, stretch, mirrored) : nullptr) {
    leaf.geometry = std::move(kept);
    if (!uniform) leaf.pose.rotation = glm::normalize(glm::quat_cast(turn));
  } else {
    leaf.geometry = baked_geometry(*leaf.geometry, matrix);
    leaf.pose.rotation = no_rotation;
  }
  return leaf;
}

}  // namespace

Shape scaled(const Shape& shape, Vec3 scale) {
  require_finite("scaled: scale", scale);
  const Vec3 size = glm::abs(scale);
  if (std::min({size.x, size.y, size.z}) < 1e-9f || std::max({size.x, size.y, size.z}) > 1e9f) {
    fail("scaled: scale must be neither zero nor huge on any axis, not ", scale);
  }
  if (!shape || scale == Vec3(1)) return shape;
  std::vector<ShapeLeaf> leaves;
  for (const ShapeLeaf& leaf : ShapeData::of(shape).leaves) leaves.push_back(scaled_leaf(leaf, scale));
  return ShapeData::make(std::move(leaves));
}

}  // namespace tactus
