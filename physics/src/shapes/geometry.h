#pragma once

#include "physics/src/shapes/shape_data.h"

// Makes the primitives behind shapes. The public functions have checked the arguments.
namespace tactus {

using GeometryPtr = std::shared_ptr<const Geometry>;

/// No length of a shape is beyond these, so that volumes and inertias stay well inside a float's range.
inline constexpr float smallest_shape_size = 1e-6f;
inline constexpr float largest_shape_size = 1e7f;

/// Throws an Error that names `field` unless `size` is between the two.
void require_shape_size(std::string_view field, float size);
/// Throws an Error that names `field` and the point unless all are finite and within the largest size.
void require_shape_points(std::string_view field, std::span<const Vec3> points);

GeometryPtr box_geometry(Vec3 half_extents);
/// A sphere, capsule, cylinder or cone.
GeometryPtr round_geometry(ShapeKind kind, float radius, float half_height);
GeometryPtr plane_geometry();
GeometryPtr hull_geometry(Polyhedron polyhedron);
GeometryPtr triangles_geometry(ShapeKind kind, std::shared_ptr<const Triangles> triangles, const Bounds& bounds,
                               Hash content);

/// Triangles that share corners wherever these are at one place. None is degenerate.
struct WeldedMesh {
  std::vector<Vec3> positions;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Throws an Error that starts with `caller` if the input is bad or has no triangle with an area.
WeldedMesh weld_mesh(std::string_view caller, std::span<const Vec3> positions, std::span<const std::uint32_t> indices);
GeometryPtr mesh_geometry(WeldedMesh mesh);
/// What a mesh's geometry was made from.
const WeldedMesh& welded_mesh_of(const Geometry& geometry);
GeometryPtr height_field_geometry(HeightFieldDef def);
/// What a height field's geometry was made from.
const HeightFieldDef& height_field_of(const Geometry& geometry);

inline constexpr int most_hull_vertices = 256;

/// The hull of finite points, with at most `max_vertices` corners, or nothing if they are in one plane.
std::optional<Polyhedron> convex_hull(std::span<const Vec3> points, int max_vertices);
Polyhedron box_polyhedron(Vec3 half_extents);

}  // namespace tactus
