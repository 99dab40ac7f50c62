// Shapes by their content. What was costly to work out, such as a hull's faces, is stored, so that it comes back bit
// for bit; trees and masses are made again.

#include "physics/internal/stored_shapes.h"

#include <set>

#include "core/internal/checks.h"
#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

// Shapes share their primitives, so each of those is an asset of its own.
struct StoredGeometry {
  GeometryPtr geometry;

  [[nodiscard]] Hash hash() const { return geometry ? geometry->hash : Hash{}; }
};

// With its trees.
constexpr std::size_t bytes_a_triangle = 256;

void require_indices(std::string_view what, std::span<const std::uint16_t> indices, std::size_t count) {
  if (!indices.empty() && std::ranges::max(indices) >= count) fail("a saved hull has ", what, " that does not exist");
}

// Every edge must have one face on each side, which is what the walks over a hull rely on.
void require_closed(const Polyhedron& hull) {
  std::set<std::pair<std::uint16_t, std::uint16_t>> sides;
  std::vector<int> faces_at(hull.vertices.size());
  std::size_t first = 0;
  for (const Polyhedron::Face& face : hull.faces) {
    if (face.first != first || face.count < 3 || (first += face.count) > hull.loops.size()) {
      fail("a saved hull has a face whose corners do not exist");
    }
    const auto loop = std::span(hull.loops).subspan(face.first, face.count);
    for (std::size_t i = 0; i < loop.size(); ++i) {
      sides.emplace(loop[i], loop[(i + 1) % loop.size()]);
      ++faces_at[loop[i]];
    }
  }
  const auto paired = [&](const auto& side) {
    return side.first != side.second && sides.contains({side.second, side.first});
  };
  if (sides.size() != hull.loops.size() || sides.size() != 2 * hull.edges.size() ||
      !std::ranges::all_of(sides, paired) || std::ranges::min(faces_at) == 0) {
    fail("a saved hull is not closed");
  }
}

GeometryPtr checked_hull(Polyhedron hull) {
  if (hull.vertices.size() < 4 || hull.vertices.size() > most_hull_vertices ||
      hull.loops.size() > 6 * hull.vertices.size()) {
    fail("a saved hull has ", hull.vertices.size(), " corners and ", hull.faces.size(), " faces");
  }
  require_shape_points("a saved hull's corners", hull.vertices);
  require_indices("a corner", hull.loops, hull.vertices.size());
  for (const auto [from, to] : hull.edges) require_indices("an edge", std::array{from, to}, hull.vertices.size());
  require_closed(hull);
  for (const Polyhedron::Face& face : hull.faces) {
    if (!(std::abs(squared(face.normal) - 1) < 0.01f) || !(std::abs(face.offset) <= 2 * largest_shape_size)) {
      fail("a saved hull has a face in no plane");
    }
  }
  GeometryPtr geometry = hull_geometry(std::move(hull));
  if (!(geometry->volume > 0 && geometry->inner_radius > 0)) fail("a saved hull encloses nothing");
  return geometry;
}

void hull_fields(NamedFields& fields, GeometryPtr& geometry) {
  Polyhedron hull = geometry ? geometry->polyhedron : Polyhedron{};
  fields("vertices", hull.vertices);
  fields("loops", hull.loops);
  fields.list("faces", hull.faces, [&](Polyhedron::Face& face) {
    fields.plain("normal", face.normal);
    fields("offset", face.offset);
    fields("first", face.first);
    fields("count", face.count);
  });
  fields.list("edges", hull.edges, [&](Polyhedron::Edge& edge) {
    fields("from", edge.from);
    fields("to", edge.to);
  });
  if (fields.restoring()) geometry = checked_hull(std::move(hull));
}

// Welding what is welded changes nothing, and checks it.
void mesh_fields(NamedFields& fields, GeometryPtr& geometry) {
  WeldedMesh mesh = geometry ? welded_mesh_of(*geometry) : WeldedMesh{};
  fields("positions", mesh.positions);
  fields("triangles", mesh.triangles);
  if (!fields.restoring()) return;
  fields.will_hold(mesh.triangles.size(), bytes_a_triangle);
  std::vector<std::uint32_t> indices;
  for (const auto& triangle : mesh.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
  geometry = mesh_geometry(weld_mesh("a saved mesh", mesh.positions, indices));
}

void height_field_fields(NamedFields& fields, GeometryPtr& geometry) {
  HeightFieldDef def = geometry ? height_field_of(*geometry) : HeightFieldDef{};
  fields("columns", def.columns);
  fields("rows", def.rows);
  fields("heights", def.heights);
  fields.plain("spacing", def.spacing);
  if (fields.restoring()) geometry = ShapeData::of(height_field_shape(std::move(def))).leaves[0].geometry;
}

// Scaling can leave a length a little under the least that can be asked for.
void require_half_size(std::string_view field, float half) {
  require_between(field, half, smallest_shape_size / 4, largest_shape_size);
}

void box_fields(NamedFields& fields, GeometryPtr& geometry) {
  Vec3 half_extents = geometry ? geometry->half_extents : Vec3(0);
  fields.plain("half_extents", half_extents);
  if (!fields.restoring()) return;
  for (int axis = 0; axis < 3; ++axis) require_half_size("half of a saved box's size", half_extents[axis]);
  geometry = box_geometry(half_extents);
}

void round_fields(NamedFields& fields, ShapeKind kind, GeometryPtr& geometry) {
  float radius = geometry ? geometry->radius : 0;
  float half_height = geometry ? geometry->half_height : 0;
  fields("radius", radius);
  if (kind != ShapeKind::sphere) fields("half_height", half_height);
  if (!fields.restoring()) return;
  require_half_size("a saved shape's radius", radius);
  require_not_negative("half of a saved shape's height", half_height);
  if (kind > ShapeKind::capsule || half_height > 1) require_half_size("half of a saved shape's height", half_height);
  geometry = round_geometry(kind, radius, half_height);
}

void geometry_fields(NamedFields& fields, StoredGeometry& stored) {
  fields.will_hold(1, 3 * sizeof(Geometry));
  ShapeKind kind = stored.geometry ? stored.geometry->kind : ShapeKind{};
  fields("kind", kind);
  switch (kind) {
    case ShapeKind::sphere:
    case ShapeKind::capsule:
    case ShapeKind::cylinder:
    case ShapeKind::cone: return round_fields(fields, kind, stored.geometry);
    case ShapeKind::box: return box_fields(fields, stored.geometry);
    case ShapeKind::hull: return hull_fields(fields, stored.geometry);
    case ShapeKind::mesh: return mesh_fields(fields, stored.geometry);
    case ShapeKind::height_field: return height_field_fields(fields, stored.geometry);
    case ShapeKind::plane:
      if (fields.restoring()) stored.geometry = plane_geometry();
      return;
  }
  fail("there is no shape of kind ", static_cast<int>(kind));
}

// Names whether there is one, and then its fields.
template <class T>
void optional_fields(NamedFields& fields, std::string_view name, std::optional<T>& value, const auto& visit) {
  bool present = value.has_value();
  fields(name, present);
  if (present) visit(value ? *value : value.emplace());
}

void leaf_fields(NamedFields& fields, ShapeLeaf& leaf) {
  StoredGeometry stored{leaf.geometry};
  fields.asset("geometry", stored);
  fields.plain("pose", leaf.pose);
  optional_fields(fields, "has_surface", leaf.surface, [&](Surface& surface) { surface_fields(fields, surface); });
  optional_fields(fields, "has_filter", leaf.filter, [&](Filter& filter) { filter_fields(fields, filter); });
  if (!fields.restoring()) return;
  if (!stored.geometry) fail("a part of a saved shape is empty");
  leaf.geometry = stored.geometry;
  // Compounds of compounds add their offsets up.
  require_between("the offset of a saved shape's part", glm::length(leaf.pose.position), 0, 100 * largest_shape_size);
  require_unit("the rotation of a saved shape's part", leaf.pose.rotation);
  if (leaf.surface) require_valid("a saved shape's surface", *leaf.surface);
}

void shape_fields(NamedFields& fields, Shape& shape) {
  std::vector<ShapeLeaf> leaves = shape ? ShapeData::of(shape).leaves : std::vector<ShapeLeaf>();
  fields.list("parts", leaves, [&](ShapeLeaf& leaf) { leaf_fields(fields, leaf); });
  if (!fields.restoring()) return;
  if (leaves.empty()) fail("a saved shape has no parts");
  shape = ShapeData::make(std::move(leaves));
}

void add_geometries(const Shape& shape, KnownAssets& assets) {
  for (const ShapeLeaf& leaf : ShapeData::of(shape).leaves) add_asset(StoredGeometry{leaf.geometry}, assets);
}

}  // namespace

std::vector<AssetKind> physics_asset_kinds() {
  return {AssetKind::of("geometries", geometry_fields), AssetKind::of("shapes", shape_fields, add_geometries)};
}

}  // namespace tactus
