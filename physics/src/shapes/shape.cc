#include <tactus/physics/shape.h>

#include <algorithm>

#include "core/internal/checks.h"
#include "physics/src/shapes/bullet_calls.h"
#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

Shape single_shape(GeometryPtr geometry) { return ShapeData::make({{.geometry = std::move(geometry)}}); }

void weigh_leaves(ShapeData& data) {
  if (data.leaves.size() == 1 && data.leaves[0].pose == Pose{}) {
    const Geometry& geometry = *data.leaves[0].geometry;
    data.volume = geometry.volume;
    data.center_of_mass = geometry.kind == ShapeKind::plane ? Vec3(0) : geometry.center;
    data.inertia = geometry.inertia;
    return;
  }
  const auto center_of = [](const ShapeLeaf& leaf) { return glm::dvec3(leaf.pose.apply(leaf.geometry->center)); };
  double volume = 0;
  glm::dvec3 moment(0);
  for (const ShapeLeaf& leaf : data.leaves) {
    volume += leaf.geometry->volume;
    moment += center_of(leaf) * static_cast<double>(leaf.geometry->volume);
  }
  if (volume == 0) return;
  const glm::dvec3 center = moment / volume;
  glm::dmat3 inertia(0);
  for (const ShapeLeaf& leaf : data.leaves) {
    const glm::dmat3 basis = glm::mat3_cast(leaf.pose.rotation);
    const glm::dvec3 arm = center_of(leaf) - center;
    inertia += (basis * glm::dmat3(leaf.geometry->inertia) * glm::transpose(basis) + glm::dmat3(glm::dot(arm, arm)) -
                glm::outerProduct(arm, arm)) *
               (leaf.geometry->volume / volume);
  }
  data.volume = static_cast<float>(volume);
  data.center_of_mass = center;
  data.inertia = inertia;
}

void find_principal_axes(ShapeData& data) {
  const Mat3& m = data.inertia;
  data.principal_inertia = {m[0][0], m[1][1], m[2][2]};
  const float trace = m[0][0] + m[1][1] + m[2][2];
  if (std::max({std::abs(m[0][1]), std::abs(m[0][2]), std::abs(m[1][2])}) <= 1e-6f * trace) return;
  const PrincipalAxes principal = diagonalized(m / trace);
  data.principal_axes = principal.axes;
  // Rounding must not leave a needle with no inertia about its length.
  data.principal_inertia = glm::max(principal.values, 1e-7f) * trace;
}

Hash hash_leaves(const std::vector<ShapeLeaf>& leaves) {
  Hasher hasher;
  for (const ShapeLeaf& leaf : leaves) {
    const Quat turn = leaf.pose.rotation;
    hasher.add(leaf.geometry->hash);
    hasher.add(leaf.pose.position);
    hasher.add(Vec4(turn.x, turn.y, turn.z, turn.w));
    hasher.add(leaf.surface.has_value());
    if (leaf.surface) hash_surface(hasher, *leaf.surface);
    hasher.add(leaf.filter.has_value());
    if (leaf.filter) hasher.add(*leaf.filter);
  }
  return hasher.finish();
}

Bounds leaf_bounds_in_shape(const ShapeLeaf& leaf) {
  const Geometry& geometry = *leaf.geometry;
  if (geometry.kind != ShapeKind::hull)
    return geometry.bounds_at(glm::mat3_cast(leaf.pose.rotation), leaf.pose.position);
  Bounds bounds;
  for (const Vec3 vertex : geometry.polyhedron.vertices) bounds.include(leaf.pose.apply(vertex));
  return bounds;
}

}  // namespace

Shape ShapeData::make(std::vector<ShapeLeaf> leaves) {
  auto data = std::make_shared<ShapeData>();
  data->leaves = std::move(leaves);
  weigh_leaves(*data);
  find_principal_axes(*data);
  for (const ShapeLeaf& leaf : data->leaves) {
    const Geometry& geometry = *leaf.geometry;
    data->bounds.include(leaf_bounds_in_shape(leaf));
    const float arm = glm::distance(leaf.pose.apply(geometry.center), data->center_of_mass);
    data->outer_radius = std::max(data->outer_radius, arm + geometry.outer_radius);
    if (!is_convex(geometry.kind)) {
      data->solid = false;
    } else if (data->inner_radius == 0 || geometry.inner_radius < data->inner_radius) {
      data->inner_radius = geometry.inner_radius;
    }
  }
  data->hash = hash_leaves(data->leaves);
  Shape shape;
  shape.data_ = std::move(data);
  return shape;
}

Bounds Shape::bounds() const { return data_ ? data_->bounds : Bounds{}; }
float Shape::volume() const { return data_ ? data_->volume : 0; }
Vec3 Shape::center_of_mass() const { return data_ ? data_->center_of_mass : Vec3(0); }
Hash Shape::hash() const { return data_ ? data_->hash : Hash{}; }

void require_shape_size(std::string_view field, float size) {
  require_positive(field, size);
  require_between(field, size, smallest_shape_size, largest_shape_size);
}

void require_shape_points(std::string_view field, std::span<const Vec3> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (glm::all(glm::lessThanEqual(glm::abs(points[i]), Vec3(largest_shape_size)))) continue;
    require_finite(concat(field, "[", i, "]"), points[i]);
    fail(field, "[", i, "] must be within ", largest_shape_size, " m of the origin, not at ", points[i]);
  }
}

Shape box_shape(Vec3 size) {
  require_positive("box_shape: size", size);
  for (int i = 0; i < 3; ++i) require_shape_size("box_shape: size", size[i]);
  return single_shape(box_geometry(size * 0.5f));
}

Shape sphere_shape(float radius) {
  require_shape_size("sphere_shape: radius", radius);
  return single_shape(round_geometry(ShapeKind::sphere, radius, 0));
}

Shape capsule_shape(float radius, float height) {
  require_shape_size("capsule_shape: radius", radius);
  require_shape_size("capsule_shape: height", height);
  if (height < 2 * radius) {
    fail("capsule_shape: height includes the caps, so it must be at least twice the radius of ", radius, ", not ",
         height);
  }
  return single_shape(round_geometry(ShapeKind::capsule, radius, height / 2 - radius));
}

Shape cylinder_shape(float radius, float height) {
  require_shape_size("cylinder_shape: radius", radius);
  require_shape_size("cylinder_shape: height", height);
  return single_shape(round_geometry(ShapeKind::cylinder, radius, height / 2));
}

Shape cone_shape(float radius, float height) {
  require_shape_size("cone_shape: radius", radius);
  require_shape_size("cone_shape: height", height);
  return single_shape(round_geometry(ShapeKind::cone, radius, height / 2));
}

Shape plane_shape() { return single_shape(plane_geometry()); }

Shape hull_shape(std::span<const Vec3> points, int max_vertices) {
  if (max_vertices < 4 || max_vertices > most_hull_vertices) {
    fail("hull_shape: max_vertices must be from 4 to ", most_hull_vertices, ", not ", max_vertices);
  }
  if (points.size() < 4) fail("hull_shape: points must hold at least 4, not ", points.size());
  require_shape_points("hull_shape: points", points);
  std::optional<Polyhedron> hull = convex_hull(points, max_vertices);
  if (!hull) fail("hull_shape: points are flat, so they enclose nothing; give them some thickness or use mesh_shape");
  return single_shape(hull_geometry(std::move(*hull)));
}

Shape mesh_shape(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
  return single_shape(mesh_geometry(weld_mesh("mesh_shape", positions, indices)));
}

Shape height_field_shape(HeightFieldDef def) {
  constexpr int most_samples = 16385;
  if (def.columns < 2 || def.rows < 2 || def.columns > most_samples || def.rows > most_samples) {
    fail("height_field_shape: columns and rows must be from 2 to ", most_samples, ", not ", def.columns, " and ",
         def.rows);
  }
  if (std::ssize(def.heights) != std::ptrdiff_t{def.columns} * def.rows) {
    fail("height_field_shape: heights must hold ", def.columns, " × ", def.rows, " values, not ", def.heights.size());
  }
  require_shape_size("height_field_shape: spacing.x", def.spacing.x);
  require_shape_size("height_field_shape: spacing.y", def.spacing.y);
  for (std::size_t i = 0; i < def.heights.size(); ++i) {
    if (std::abs(def.heights[i]) <= largest_shape_size) continue;
    require_between(concat("height_field_shape: heights[", i, "]"), def.heights[i], -largest_shape_size,
                    largest_shape_size);
  }
  return single_shape(height_field_geometry(std::move(def)));
}

Shape compound_shape(const std::vector<ShapePart>& parts) {
  if (parts.empty()) fail("compound_shape: parts must hold at least one shape");
  std::vector<ShapeLeaf> leaves;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const ShapePart& part = parts[i];
    const std::string field = concat("compound_shape: parts[", i, "]");
    if (!part.shape) fail(field, ".shape is empty");
    require_finite(field + ".pose.position", part.pose.position);
    require_between(field + ".pose.position's length", glm::length(part.pose.position), 0, largest_shape_size);
    const Pose pose{part.pose.position, require_rotation(field + ".pose.rotation", part.pose.rotation)};
    if (part.surface) require_valid(field + ".surface", *part.surface);
    for (const ShapeLeaf& leaf : ShapeData::of(part.shape).leaves) {
      leaves.push_back({.geometry = leaf.geometry,
                        .pose = pose * leaf.pose,
                        .surface = leaf.surface ? leaf.surface : part.surface,
                        .filter = leaf.filter ? leaf.filter : part.filter});
    }
  }
  return ShapeData::make(std::move(leaves));
}

}  // namespace tactus
