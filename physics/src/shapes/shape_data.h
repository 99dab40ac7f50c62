#pragma once

#include <tactus/core/state_io.h>
#include <tactus/physics/shape.h>

#include <algorithm>
#include <string_view>

#include "core/internal/hasher.h"
#include "core/internal/wide.h"
#include "physics/internal/surface_checks.h"
#include "physics/src/shapes/triangles.h"

// What is behind a Shape. All of it is immutable once made, so any thread may read it.
namespace tactus {

/// The convex kinds come first. Saves hold these numbers.
enum class ShapeKind : std::uint8_t { sphere, capsule, box, cylinder, cone, hull, plane, mesh, height_field };

constexpr bool is_convex(ShapeKind kind) { return kind <= ShapeKind::hull; }
constexpr bool has_corners(ShapeKind kind) { return kind == ShapeKind::box || kind == ShapeKind::hull; }

/// Half the width of a plane's bounds: beyond any world, yet its square is still a float.
inline constexpr float plane_reach = 5e8f;

/// A convex polyhedron at its exact outer size. Coplanar triangles are one face.
struct Polyhedron {
  struct Face {
    Vec3 normal;          ///< Outwards, unit length.
    float offset;         ///< dot(normal, x) of the face's points.
    std::uint16_t first;  ///< Where its loop starts in `loops`.
    std::uint16_t count;
  };
  struct Edge {
    std::uint16_t from, to;  ///< Vertices.
  };

  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  std::vector<std::uint16_t> loops;  ///< Each face's vertices, anticlockwise from outside.
  std::vector<Edge> edges;           ///< Each once.
};

/// Four planes: the points x with dot(normal, x) = offset.
struct WidePlane {
  WideVec normal;
  Wide offset;
};

/// One primitive, in its own space. Round kinds run along Y; a plane is the solid below y = 0.
struct Geometry {
  ShapeKind kind = ShapeKind::sphere;
  Vec3 half_extents{0};                        ///< Box.
  float radius = 0;                            ///< Sphere, capsule, cylinder, cone.
  float half_height = 0;                       ///< Cylinder and cone; for a capsule, from its centre to a cap's centre.
  Polyhedron polyhedron;                       ///< Box and hull.
  std::shared_ptr<const Triangles> triangles;  ///< Mesh and height field.

  // The polyhedron again, four at a time. The last of each fills the lanes that are left.
  std::vector<WideVec> wide_vertices;  ///< Hull.
  std::vector<WidePlane> wide_faces;   ///< Box and hull.
  /// Hull: the faces at vertex i are those in `vertex_faces` from `vertex_starts[i]` up to the next vertex's start.
  std::vector<std::uint16_t> vertex_starts, vertex_faces;

  Bounds bounds;
  Vec3 center{0};          ///< Of mass.
  float inner_radius = 0;  ///< Of the largest ball about `center` that is inside; 0 if not convex.
  float outer_radius = 0;  ///< Of the smallest ball about `center` that holds it.
  float volume = 0;
  Mat3 inertia{0};  ///< Of one kilogram, about `center`.
  Hash hash{};

  /// A convex kind's farthest point along `direction`, which may have any length.
  [[nodiscard]] Vec3 support(Vec3 direction) const;
  /// The same for a hull, as an index of its vertices.
  [[nodiscard]] std::uint32_t farthest_vertex(Vec3 direction) const {
    const WideVec along = sim::in_every_lane(direction);
    sim::BestScore best;
    for (const WideVec& vertices : wide_vertices) best.add(dot(vertices, along));
    return std::min(best.place(), static_cast<std::uint32_t>(polyhedron.vertices.size()) - 1);
  }
  /// Spheres and capsules are a point or a segment, their core, with this much around it.
  [[nodiscard]] float skin() const { return kind <= ShapeKind::capsule ? radius : 0; }
  /// The most that a small turn about its centre, by a rotation vector in its own axes, moves a convex kind's surface.
  [[nodiscard]] float swing(Vec3 turn) const;
  /// The box around it once it is turned by `basis` and moved to `origin`. Loose only for large hulls and meshes.
  [[nodiscard]] Bounds bounds_at(const Mat3& basis, Vec3 origin) const;
};

/// A primitive in its place. A compound is flattened into these; any other shape has one.
struct ShapeLeaf {
  std::shared_ptr<const Geometry> geometry;
  Pose pose{};                       ///< In the shape's space, whose origin need not be the centre of mass.
  std::optional<Surface> surface{};  ///< In place of the body's.
  std::optional<Filter> filter{};    ///< In place of the body's.
};

struct ShapeData {
  std::vector<ShapeLeaf> leaves;
  Bounds bounds;
  float volume = 0;
  bool solid = true;  ///< Every leaf is convex, so a dynamic body may have it.

  Vec3 center_of_mass{0};
  Mat3 inertia{0};                  ///< Of one kilogram, about the centre of mass, along the shape's axes.
  Vec3 principal_inertia{0};        ///< `inertia` along `principal_axes`, where it is diagonal.
  Quat principal_axes{1, 0, 0, 0};  ///< Exactly the identity if `inertia` is diagonal already.
  float inner_radius = 0;           ///< The least of the convex leaves'.
  float outer_radius = 0;           ///< About the centre of mass.
  Hash hash{};

  /// `shape` must not be empty. The data lives as long as any copy of it.
  static const ShapeData& of(const Shape& shape) { return *shape.data_; }
  /// Works out everything else from at least one leaf.
  static Shape make(std::vector<ShapeLeaf> leaves);
};

/// For the visitors of core/internal/state_fields.h. Bodies have one, and so may the parts of a shape.
void filter_fields(auto& fields, auto& filter) {
  fields.plain("layers", filter.layers);
  fields.plain("collides_with", filter.collides_with);
}

/// A Surface has padding, so it cannot go to Hasher::add.
void hash_surface(Hasher& hasher, const Surface& surface);

}  // namespace tactus
