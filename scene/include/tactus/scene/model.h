#pragma once

#include <tactus/core/id.h>
#include <tactus/core/log.h>
#include <tactus/core/state_io.h>
#include <tactus/core/tag.h>
#include <tactus/core/time.h>
#include <tactus/core/transform.h>
#include <tactus/physics/body.h>
#include <tactus/render/camera.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tactus {

struct ModelData;
class Scene;

/// An animation of a model.
struct ClipInfo {
  std::string name{};   ///< The file's, or `clip 2` for the third if it has none.
  Duration duration{};  ///< The time of its last key.
};

/// A camera of a model.
struct CameraInfo {
  std::string name{};  ///< Its node's.
  View view{};         ///< Its lens, and where it is in the model at rest.
};

/// One scene of a glTF file: its nodes, meshes, materials, lights, cameras, clips and physics. It never changes, and
/// copies share it, also between threads. Load it once and place it any number of times.
///
///     const Model fox = load_model("Fox.glb");
///     const NodeId root = scene.place(fox, {.position = {2, 0, 0}});
///     scene.play(root, {.clip = "Walk"});
class Model {
 public:
  /// The empty model, which cannot be placed.
  Model() = default;

  /// False for the empty model.
  explicit operator bool() const { return data_ != nullptr; }
  /// The file's name without its folder and extension.
  [[nodiscard]] const std::string& name() const;
  /// How many triangles it draws, with every instance counted.
  [[nodiscard]] std::uint64_t triangles() const;
  /// The box around the vertices that it draws at rest, skinned and morphed. Empty if it draws nothing.
  [[nodiscard]] Bounds bounds() const;
  /// The vertices that it draws at rest.
  [[nodiscard]] std::vector<Vec3> points() const;
  /// The convex hull of its points, thickened if they are flat. It is made once. Throws if it draws nothing.
  [[nodiscard]] Shape hull() const;
  /// Its animations, in the file's order.
  [[nodiscard]] std::span<const ClipInfo> clips() const;
  /// Its cameras, in the order of their nodes.
  [[nodiscard]] std::span<const CameraInfo> cameras() const;
  /// The names of all the file's scenes, for LoadOptions::scene. One with no name is `scene 0`, `scene 1` and so on.
  [[nodiscard]] std::span<const std::string> scenes() const;
  /// Whether it has bodies, colliders or triggers.
  [[nodiscard]] bool has_physics() const;
  /// Whether it has lights.
  [[nodiscard]] bool has_lights() const;
  /// A digest of its content, which does not depend on the file's name, folder or spacing.
  [[nodiscard]] Hash hash() const;

 private:
  friend struct ModelData;
  std::shared_ptr<const ModelData> data_;
};

/// The most that loading accepts. Each is checked before the memory or the time is spent.
struct ModelLimits {
  std::uint64_t file_bytes = std::uint64_t{4} << 30;    ///< The file and all that it names, together.
  std::uint64_t memory_bytes = std::uint64_t{8} << 30;  ///< Parsed text, vertices, keys and pixels, together.
  int image_side = 16384;                               ///< Pixels across or down.
  std::uint64_t list_entries = 2'000'000;               ///< Accessors, meshes or the entries of any other list.
  std::uint64_t nodes = 2'000'000;                      ///< With one for each further primitive and instance.
  std::uint64_t node_depth = 4096;                      ///< Nodes in a line from parent to child.
  std::uint64_t drawn_vertices = 4'000'000'000;         ///< With every instance counted.
};

/// How a model is loaded.
struct LoadOptions {
  std::string scene{};                ///< One of Model::scenes(). Empty for the file's default.
  bool allow_outside_folder = false;  ///< Whether the file may name files outside its own folder.
  /// Multiplies the intensity of every light. By default it is 1, unless they would wash the picture out, as
  /// Blender's do.
  std::optional<float> light_scale{};
  ModelLimits limits{};                   ///< What is too large.
  Log log{};                              ///< Where warnings go.
  std::function<void(float)> progress{};  ///< Called as meshes and images are done, with a fraction that ends at 1.
};

/// Reads a .gltf or .glb file, with no need of GL. Its content decides the format, not its extension. Throws an Error
/// that names the file and the cause.
Model load_model(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a file that is in memory, which must embed its buffers and images. Messages start with `name`.
Model decode_model(std::span<const std::byte> bytes, std::string_view name = "model", const LoadOptions& options = {});

/// How Scene::place puts a model in a scene. The model's nodes go under one new node, its root.
struct PlaceDef {
  std::string name{};         ///< The root's. By default the model's.
  NodeId parent{};            ///< The root's parent, if any.
  Vec3 position{0};           ///< Metres, in the parent's space.
  Quat rotation{1, 0, 0, 0};  ///< In the parent's space.
  Vec3 scale{1};              ///< It scales colliders and joint anchors too, but not masses or joint limits.
  Tag tag{};                  ///< For every node of the model.
  /// Makes the model one rigid body on its root, in place of the file's physics. With no shape, a dynamic body or a
  /// trigger gets the model's hull and any other body its triangles.
  std::optional<BodyDef> body{};
  bool physics = true;  ///< Whether the file's bodies, colliders, triggers and joints are added.
  bool lights = true;   ///< Whether the file's lights are added.
};

/// How Scene::play runs a clip of a placed model. It takes the place of the clips that move any of the same things,
/// and runs beside the others.
struct PlayDef {
  /// One of Model::clips(). Empty plays the first, and each later one that moves nothing that is moved already.
  std::string clip{};
  float speed = 1;   ///< Clip seconds in a simulated second. A negative one plays it backwards, from its end.
  bool loop = true;  ///< Whether it repeats. If not, it ends in its last pose.
  Duration start{};  ///< How much of the clip is skipped.
  Duration fade{};   ///< The simulated time over which it takes over from the present pose.
  /// Under 1, it is a layer: mixed by this much into the clips that were started before it, which go on, or else into
  /// the model's pose at rest.
  float weight = 1;
};

/// A handle to a clip that is playing. Get it where you need it, from Scene::clip. Every call throws if the clip has
/// ended or an argument is bad.
///
///     scene.clip(fox, "Run").set_speed(pace / 3);
class PlayingClip {
 public:
  [[nodiscard]] std::string name() const;   ///< One of Model::clips().
  [[nodiscard]] Duration duration() const;  ///< Of the whole clip.
  [[nodiscard]] Duration time() const;      ///< Where in the clip it is, from 0 to its duration.
  [[nodiscard]] float speed() const;        ///< As PlayDef::speed.
  [[nodiscard]] float weight() const;       ///< How much it counts now, its fade included; 0 to 1.

  void set_time(Duration time);   ///< Jumps there, and poses the model.
  void set_speed(float speed);    ///< Goes on from where it is.
  void set_weight(float weight);  ///< As PlayDef::weight. From now on it is a layer, also at 1.

 private:
  friend class Scene;
  PlayingClip(const Scene* scene, NodeId root, std::uint32_t clip) : scene_(scene), root_(root), clip_(clip) {}

  const Scene* scene_;
  NodeId root_;
  std::uint32_t clip_;
};

}  // namespace tactus
