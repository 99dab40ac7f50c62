#pragma once

#include <tactus/core/transform.h>
#include <tactus/physics/surface.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace tactus {

enum class Hash : std::uint64_t;
struct ShapeData;

/// The solid that a body collides with. It never changes, and copies share it, also between threads and worlds.
/// The default one is empty.
///
///     const Shape hammer = compound_shape({{.shape = cylinder_shape(0.02f, 0.4f)},
///                                          {.shape = box_shape({0.12f, 0.05f, 0.05f}), .pose = {{0, 0.2f, 0}}}});
class Shape {
 public:
  /// No shape.
  Shape() = default;

  /// Whether there is a shape.
  explicit operator bool() const { return data_ != nullptr; }
  /// The box around it, in its own space. Empty for no shape, and a million kilometres wide for a plane.
  [[nodiscard]] Bounds bounds() const;
  /// Cubic metres. Planes, meshes and height fields have none, and overlapping parts count twice.
  [[nodiscard]] float volume() const;
  /// The centre of mass at even density, in its own space.
  [[nodiscard]] Vec3 center_of_mass() const;
  /// A digest of its content: shapes made from the same values have the same one.
  [[nodiscard]] Hash hash() const;

  /// Whether the two have the same content.
  friend bool operator==(const Shape& a, const Shape& b) { return a.hash() == b.hash(); }

 private:
  friend struct ShapeData;
  std::shared_ptr<const ShapeData> data_;
};

/// A box of this full size, centred on the origin.
Shape box_shape(Vec3 size);

/// A ball, centred on the origin.
Shape sphere_shape(float radius);

/// A capsule along Y, centred on the origin. `height` includes the caps, so it is at least twice `radius`.
Shape capsule_shape(float radius, float height);

/// A cylinder along Y, centred on the origin.
Shape cylinder_shape(float radius, float height);

/// A cone with its tip at +Y. The origin is at the middle of its height.
Shape cone_shape(float radius, float height);

/// Everything below y = 0, without end. Not for dynamic bodies.
Shape plane_shape();

/// The convex hull of `points`. If it has more than `max_vertices` corners (4 to 256), those that matter least are
/// left out. Throws if the points are in one plane.
Shape hull_shape(std::span<const Vec3> points, int max_vertices = 32);

/// Triangles, three `indices` each, that collide on both sides and have no inside. Bodies slide over the edges that
/// they share without bumps. Not for dynamic bodies: see decomposed_shape.
Shape mesh_shape(std::span<const Vec3> positions, std::span<const std::uint32_t> indices);

/// Ground given as a grid of heights. The grid is centred on the origin in X and Z.
struct HeightFieldDef {
  int columns = 0;               ///< Samples along X; at least 2.
  int rows = 0;                  ///< Samples along Z; at least 2.
  std::vector<float> heights{};  ///< Metres, row after row from -Z, each from -X.
  Vec2 spacing{1};               ///< Metres between samples along X and along Z.
};

/// Terrain. Each cell is two triangles, split from its (+X, -Z) corner to its (-X, +Z) corner. Not for dynamic bodies.
Shape height_field_shape(HeightFieldDef def);

/// One part of a compound.
struct ShapePart {
  Shape shape{};                     ///< Any shape, a compound included.
  Pose pose{};                       ///< Where it is in the compound.
  std::optional<Surface> surface{};  ///< Its own surface, in place of the body's.
  std::optional<Filter> filter{};    ///< Its own layers, in place of the body's.
};

/// Several shapes as one rigid whole of even density.
Shape compound_shape(const std::vector<ShapePart>& parts);

/// How finely decomposed_shape follows a mesh.
struct DecompositionDef {
  float concavity = 0.05f;  ///< The deepest hollow that one hull may fill, as a fraction of the mesh's diagonal.
  int max_vertices = 24;    ///< The most corners of each hull; 4 to 256.
  int max_hulls = 256;      ///< The most hulls; 1 to 1,024. If they run out, the shallowest hollows stay filled.
};

/// What decompose made of a mesh.
struct Decomposition {
  Shape shape{};  ///< The hulls.
  /// The deepest hollow that they fill, as a fraction of the mesh's diagonal. It is over DecompositionDef::concavity
  /// if there were too few of them.
  float concavity = 0;
};

/// A compound of convex hulls that follows a concave mesh, for dynamic bodies. It is slow: make it once and share it.
Shape decomposed_shape(std::span<const Vec3> positions, std::span<const std::uint32_t> indices,
                       const DecompositionDef& def = {});

/// As decomposed_shape, and says how closely the hulls follow the mesh.
Decomposition decompose(std::span<const Vec3> positions, std::span<const std::uint32_t> indices,
                        const DecompositionDef& def = {});

/// `shape`, scaled about its origin along its axes. A negative factor mirrors. A part that would no longer be of its
/// kind, such as a squashed sphere or a sheared box, becomes a hull.
Shape scaled(const Shape& shape, Vec3 scale);

}  // namespace tactus
