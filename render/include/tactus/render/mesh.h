#pragma once

#include <tactus/core/math.h>
#include <tactus/core/state_io.h>
#include <tactus/core/transform.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace tactus {

/// What a mesh's indices describe.
enum class Topology {
  triangles,  ///< Three indices each, anticlockwise seen from the front.
  lines,      ///< Two indices each.
  points,     ///< One index each.
};

/// Offsets that a weight adds to a mesh's vertices. Each list is empty or has one entry a vertex.
struct MorphTarget {
  std::vector<Vec3> positions{};  ///< Metres.
  std::vector<Vec3> normals{};    ///< Added before normalising.
  std::vector<Vec3> tangents{};   ///< Added before normalising.
};

/// The four joints that move a vertex, as indices into its skin.
using VertexJoints = std::array<std::uint16_t, 4>;

/// The vertices of a mesh. Only `positions` is required; every other attribute is empty or has one entry a vertex.
struct MeshData {
  std::vector<Vec3> positions{};             ///< Metres.
  std::vector<Vec3> normals{};               ///< Triangles without them are flat; lines and points are unlit.
  std::vector<Vec4> tangents{};              ///< Along +u; the bitangent is `cross(normal, xyz) * w`, as in glTF.
  std::vector<Vec2> uvs{};                   ///< UV set 0. (0, 0) is an image's top left corner.
  std::vector<Vec2> uvs1{};                  ///< UV set 1.
  std::vector<Vec4> colors{};                ///< Linear RGBA; multiplies the material's colour.
  std::vector<VertexJoints> joints{};        ///< Given together with `weights`.
  std::vector<Vec4> weights{};               ///< How much each joint counts; scaled to add up to 1.
  std::vector<MorphTarget> morph_targets{};  ///< Any number.
  std::vector<std::uint32_t> indices{};      ///< Empty takes the vertices in order.
  Topology topology = Topology::triangles;   ///< What the indices describe.
};

/// Which function made a mesh.
enum class PrimitiveKind {
  none,         ///< make_mesh(), or an empty mesh.
  box,          ///< box().
  sphere,       ///< sphere().
  capsule,      ///< capsule().
  cylinder,     ///< cylinder().
  cone,         ///< cone().
  plane,        ///< plane().
  torus,        ///< torus().
  tube,         ///< tube().
  wedge,        ///< wedge().
  dome,         ///< dome().
  rounded_box,  ///< rounded_box().
};

/// The exact form that a mesh stands for, from which a matching collider can be made.
struct Primitive {
  PrimitiveKind kind = PrimitiveKind::none;  ///< Which form.
  Vec3 size{0};                              ///< The full size of the box around it, so `size.y` is its height.
  float radius = 0;                          ///< The `radius` that it was made with, if any.
  float minor_radius = 0;                    ///< A torus's `minor_radius` or a tube's `inner_radius`.
};

/// Where a ray meets a mesh.
struct MeshHit {
  float distance = 0;          ///< Along the ray, in lengths of its direction.
  Vec3 normal{0, 1, 0};        ///< Of the triangle, on the ray's side.
  std::uint32_t triangle = 0;  ///< Which triangle.
};

/// Geometry that never changes. Copies are cheap and share it, and meshes with equal content are drawn together even
/// if they were made apart. Its GPU memory is freed with the last copy.
class Mesh {
 public:
  /// The empty mesh, which draws nothing.
  Mesh() = default;

  /// False for the empty mesh.
  explicit operator bool() const { return content_ != nullptr; }
  /// The digest of its content; zero if empty.
  [[nodiscard]] Hash hash() const { return content_ ? content_->hash : Hash{}; }
  /// The box around its vertices, before skinning and morphing.
  [[nodiscard]] Bounds bounds() const { return content_ ? content_->bounds : Bounds{}; }
  /// The form that it stands for.
  [[nodiscard]] Primitive primitive() const { return content_ ? content_->primitive : Primitive{}; }
  /// Zero for lines and points.
  [[nodiscard]] std::size_t triangle_count() const;
  /// Its vertices, always with indices. Valid while any copy of this mesh lives.
  [[nodiscard]] const MeshData& data() const;
  /// The nearest triangle, seen from either side, that `ray` meets. The ray is in the mesh's own space, and its
  /// direction may have any length, so a world ray that has been through an inverse matrix gives world distances.
  [[nodiscard]] std::optional<MeshHit> raycast(const Ray& ray) const;

  /// Equality of content.
  friend bool operator==(const Mesh& a, const Mesh& b) { return a.hash() == b.hash(); }

 private:
  friend struct RenderAccess;
  struct Content {
    Hash hash{};
    Bounds bounds;
    Primitive primitive;
  };
  std::shared_ptr<const Content> content_;
};

/// A mesh of your own vertices. Triangles get flat normals if they have none, and tangents if they have UVs but none.
/// Throws if a list has the wrong length, an index is out of range or a number is not finite.
Mesh make_mesh(MeshData data);

// Each of these is centred on the middle of the box around it, and has Y as its axis. They make their vertices on
// first use, so calling one for every node costs little.

/// A box of full size `size`.
Mesh box(Vec3 size);
/// A ball.
Mesh sphere(float radius);
/// A cylinder with round ends. `height` includes them, so it is at least twice `radius`.
Mesh capsule(float radius, float height);
/// A cylinder with flat ends.
Mesh cylinder(float radius, float height);
/// A cone with its tip up.
Mesh cone(float radius, float height);
/// A rectangle in X and Z that faces up.
Mesh plane(Vec2 size);
/// A ring. `radius` reaches the middle of its body, whose own radius is `minor_radius`.
Mesh torus(float radius, float minor_radius);
/// A pipe: a cylinder with a hole along its axis.
Mesh tube(float radius, float inner_radius, float height);
/// A ramp: half of a box of full size `size`, rising from +Z to -Z.
Mesh wedge(Vec3 size);
/// The upper half of a ball, closed underneath.
Mesh dome(float radius);
/// A box of full size `size` whose edges are rounded to `radius`.
Mesh rounded_box(Vec3 size, float radius);

}  // namespace tactus
