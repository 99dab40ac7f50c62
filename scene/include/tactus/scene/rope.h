#pragma once

#include <tactus/core/id.h>
#include <tactus/core/tag.h>
#include <tactus/physics/joint.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>

#include <optional>
#include <string>

namespace tactus {

class Scene;
struct RopeData;

using RopeId = Id<struct RopeKind>;  ///< A rope of a scene.

/// One end of a rope: tied to a node's body, tied to a fixed point, or loose.
struct RopeEnd {
  NodeId node{};                ///< What it is tied to. By default the fixed world.
  std::optional<Vec3> point{};  ///< Where it is, in world space. By default at `node`.
  bool loose = false;           ///< Whether it is tied to nothing. It still needs a `point` to start at.
};

/// What a rope or a chain is made from.
struct RopeDef {
  std::string name = "rope";      ///< Its links are nodes, named this and their number: "rope 0", "rope 1", …
  RopeEnd from{};                 ///< Where link 0 is.
  RopeEnd to{};                   ///< Where the last link is.
  std::optional<float> length{};  ///< Metres. By default the distance between the ends; a longer rope starts sagging.
  std::optional<int> links{};     ///< From 1 to 1,000. By default one for every 0.25 m or three radii.
  float radius = 0.03f;           ///< Metres. A link must be longer than it is thick.
  float link_mass = 0.1f;         ///< Kilograms.
  float damping = 0;              ///< The rate at which the links lose speed and spin; 1/s.
  float break_force = unlimited;  ///< The tension at which it snaps; newtons.
  Surface surface{};              ///< Friction and bounce.
  Filter filter{};                ///< Which bodies it collides with.
  Tag tag{};                      ///< Of every link.
  std::optional<Material> material{};  ///< By default the colour of hemp.
  /// Makes it look like a chain: each link shows this mesh, along Y, and every other one is given a quarter turn. By
  /// default the rope is drawn as one smooth tube.
  Mesh link_mesh{};
};

/// A handle to one rope: capsules, each a node with a dynamic body, strung on ball joints. Get it where you need it
/// and keep the id, not the handle. Every call throws if the rope is gone or an argument is bad.
///
///     const RopeId id = scene.add_rope({.from = {.point = Vec3(0, 8, 0)}, .to = {.node = wrecking_ball}});
///     scene.rope(id).cut(3);
///
/// Joint i is at the `from` end of link i, so there is one more joint than there are links. A link is a node like any
/// other: push it, tie things to it or remove it. The rope is gone once all its links are.
class Rope {
 public:
  [[nodiscard]] RopeId id() const { return id_; }  ///< Its id.
  [[nodiscard]] int link_count() const;            ///< How many links it was made with.
  [[nodiscard]] NodeId link(int index) const;      ///< A link's node; a default id if that has been removed.
  [[nodiscard]] JointId joint(int index) const;    ///< A default id where it is loose, cut or broken.
  [[nodiscard]] float length() const;              ///< Metres, as it was made.
  [[nodiscard]] float stretch() const;             ///< The sum of the gaps at its joints, over its length.
  [[nodiscard]] float tension() const;             ///< The most that any joint bore in the last step; newtons.
  [[nodiscard]] bool intact() const;               ///< Whether every joint that it was made with still holds.
  /// The link whose middle is nearest to `point`, or a default id if none is within `reach` metres.
  [[nodiscard]] NodeId nearest_link(Vec3 point, float reach = unlimited) const;

  /// Parts it at a joint: 0 unties `from`, and link_count() unties `to`. Both pieces stay in this rope. Twice is
  /// harmless.
  void cut(int joint);
  /// Parts it at whichever joint is nearest to `point`. Returns false if none still holds.
  bool cut_near(Vec3 point);

 private:
  friend class Scene;
  Rope(Scene* scene, RopeId id) : scene_(scene), id_(id) {}

  [[nodiscard]] const RopeData& data() const;

  Scene* scene_;
  RopeId id_;
};

}  // namespace tactus
