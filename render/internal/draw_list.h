#pragma once

#include <tactus/render/camera.h>
#include <tactus/render/environment.h>
#include <tactus/render/font.h>
#include <tactus/render/light.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace tactus {

/// A linear RGBA multiplier as four half floats. Pack it when it changes, not every frame.
struct PackedTint {
  std::array<std::uint16_t, 4> halves{0x3c00, 0x3c00, 0x3c00, 0x3c00};

  friend bool operator==(const PackedTint&, const PackedTint&) = default;
};

PackedTint pack_tint(Vec4 tint);

/// The top three rows of an affine matrix, as the GPU reads them: `rows[i].w` is the translation.
struct Affine {
  std::array<Vec4, 3> rows{Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0)};

  [[nodiscard]] Vec3 translation() const { return {rows[0].w, rows[1].w, rows[2].w}; }
  [[nodiscard]] Mat4 matrix() const { return glm::transpose(Mat4(rows[0], rows[1], rows[2], Vec4(0, 0, 0, 1))); }
};

inline Affine to_affine(const Mat4& m) {
  return {{Vec4(m[0].x, m[1].x, m[2].x, m[3].x), Vec4(m[0].y, m[1].y, m[2].y, m[3].y),
           Vec4(m[0].z, m[1].z, m[2].z, m[3].z)}};
}

inline Affine to_affine(const Transform& t) {
  const Mat3 r = glm::mat3_cast(t.rotation);
  const Vec3 x = r[0] * t.scale.x;
  const Vec3 y = r[1] * t.scale.y;
  const Vec3 z = r[2] * t.scale.z;
  return {{Vec4(x.x, y.x, z.x, t.position.x), Vec4(x.y, y.y, z.y, t.position.y), Vec4(x.z, y.z, z.z, t.position.z)}};
}

/// One copy of a mesh.
struct Instance {
  Affine world;
  PackedTint tint;
};
static_assert(sizeof(Instance) == 56);

/// The instances of nodes that have stopped moving. A renderer keeps its copy for as long as this object lives, so only
/// what is listed in `emptied` may change.
struct RestingInstances {
  std::vector<Instance> instances;
  std::vector<std::uint32_t> emptied;  ///< The places that have been given a zero matrix since, in that order.
};

/// Neighbours among the list's resting instances.
struct RestingRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Bounds bounds;
  bool in_view = true;  ///< If not, they only cast shadows.
};

/// Which of a batch's sets of joints and weights an instance has.
using PoseIndex = std::uint32_t;

/// Copies of one mesh with one material: one draw call. A batch with no mesh or no instance is skipped, so the
/// gatherer may keep batches in their places from frame to frame.
struct Batch {
  Mesh mesh;
  Material material;
  bool mirrored = false;              ///< The instances' matrices have a negative determinant.
  std::vector<Instance> in_view;      ///< Drawn, and casting shadows.
  std::vector<Instance> shadow_only;  ///< Out of view, but their shadows may not be.

  /// More instances, of opaque triangles that are not deformed.
  std::vector<RestingRun> resting;
  float resting_scale = 0;  ///< The most that any of those is scaled by.

  PoseIndex poses = 1;               ///< The next two hold this many sets, of equal sizes, one after the other.
  std::vector<Affine> joints;        ///< Bind pose to instance space, by joint. Empty draws the bind pose.
  std::vector<float> morph_weights;  ///< By target; missing ones are zero.
  std::vector<PoseIndex> poses_in_view, poses_shadow_only;  ///< By instance; missing ones are zero.

  [[nodiscard]] bool empty() const { return in_view.empty() && shadow_only.empty() && resting.empty(); }
};

inline bool heeds_opacity(const MaterialDef& material) {
  return material.alpha_mode == AlphaMode::blend ||
         (material.alpha_mode == AlphaMode::automatic && material.opacity < 1);
}

/// Whether what is behind shows through it, so that its instances are drawn from far to near.
inline bool blends(const MaterialDef& material) {
  return heeds_opacity(material) || (material.transmission > 0 && !material.unlit);
}

/// The most that a matrix stretches along an axis of the world.
inline float scale_of(const Affine& world) {
  const auto& [x, y, z] = world.rows;
  return std::sqrt(std::max({glm::dot(Vec3(x), Vec3(x)), glm::dot(Vec3(y), Vec3(y)), glm::dot(Vec3(z), Vec3(z))}));
}

struct PlacedLight {
  Light light;
  Pose pose;
};

/// An outline around one instance, which shows through whatever is in front of it.
struct Highlight {
  std::uint32_t batch = 0;  ///< Gives the mesh and its deformation.
  Affine world;
  Vec3 color{1.0f, 0.45f, 0.03f};
  PoseIndex pose = 0;
};

/// An unlit line, one pixel wide. Its colour is linear.
struct DrawLine {
  Vec3 from{0};
  Vec3 to{0};
  Vec4 color{1};
};

/// A smooth tube through `count` of the list's `tube_points`, with round ends. U runs around it and V along it, in
/// circumferences.
struct DrawTube {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  float radius = 0.02f;
  Material material;
};

/// The particles of one emitter, as ParticleDef describes them, in world space. The GPU works out each from its number.
struct DrawParticles {
  Vec3 position{0};
  Vec3 extent{0};
  Vec3 velocity{0};
  Vec3 acceleration{0};
  Vec4 color{1};
  Vec4 end_color{1};
  float spread = 0;
  float drag = 0;
  float size = 0;
  float end_size = 0;
  float streak = 0;
  float vary = 0;
  float age = 0;  ///< Seconds since the first was born. A loop repeats itself after 256 lifetimes.
  float lifetime = 0;
  float duration = 0;
  std::uint32_t count = 0;
  std::uint32_t seed = 0;
  bool loop = false;
  bool additive = false;
  Image image{};
};

/// Text in a picture's pixels, from its top left corner.
struct DrawText {
  std::string text;
  Font font;
  Vec2 at{0};
  Vec2 align{0};  ///< The point of the text's box that is there, in shares of it.
  float size = 0;
  Vec4 color{1};
  Vec4 outline{0};
};

/// Where one of a frame's views goes.
struct Destination {
  glm::ivec2 corner{0};  ///< In the window, from its top left.
  PixelSize size{};
  Image texture{};    ///< If there is one, the view is shown in its place on materials, and not in the window.
  bool whole = true;  ///< It is the window's only view, and fills it.
};

/// Everything that one picture shows, as plain data. Keep one and refill it: it stops allocating once it has grown.
/// Fill the first five fields, make a Culler from them, then fill the rest.
struct DrawList {
  View view{};
  Environment environment{};
  std::vector<PlacedLight> lights{};  ///< All of them; the renderer culls.
  Bounds bounds{};                    ///< Around every mesh and tube, in view or not. It may be loose.
  float focus_distance = 0;           ///< Metres to what the camera orbits or follows, or 0. Tunes depth and shadows.

  std::vector<Batch> batches{};
  std::vector<Highlight> highlights{};
  std::vector<DrawLine> lines{};      ///< Hidden by what is in front.
  std::vector<DrawLine> top_lines{};  ///< Drawn over everything.
  std::vector<DrawTube> tubes{};
  std::vector<Vec3> tube_points{};
  std::shared_ptr<const RestingInstances> resting{};
  std::vector<DrawParticles> particles{};
  std::vector<DrawText> labels{};       ///< Of things in this view.
  std::vector<DrawText> window_text{};  ///< Over all the views.

  Destination destination{};
  /// Refills the list for the frame's next view, or returns false. Those that go to textures come first.
  std::function<bool()> next_view{};

  /// Empties every list but `resting` and `batches`, whose instances it empties.
  void clear();
  /// Empties only the batches' instances, for another view of the same frame.
  void clear_instances();
};

}  // namespace tactus
