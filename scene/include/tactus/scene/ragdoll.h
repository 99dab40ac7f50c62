#pragma once

#include <tactus/core/id.h>
#include <tactus/core/time.h>
#include <tactus/physics/body.h>

#include <string_view>
#include <vector>

namespace tactus {

class Scene;
struct RagdollData;

/// How a skinned model becomes a ragdoll.
struct RagdollDef {
  float mass = 70;            ///< Kilograms, shared among its parts by their size.
  int max_parts = 16;         ///< From 1 to 64. The smallest bones go with their parents.
  float swing = degrees(50);  ///< How far a joint bends from the model's bind pose; radians.
  float twist = degrees(25);  ///< How far it twists either way; radians.
  float strength = 0;         ///< As Ragdoll::drive.
  /// M/s, on top of what it takes over: the motion of its clips, and that of a body on or above its root.
  Vec3 velocity{0};
  Surface surface{.friction = 0.7f, .rolling_friction = 0.01f};  ///< Friction and bounce.
  Filter filter{};                                               ///< Which bodies it collides with.
};

/// How a ragdoll goes back to being animated.
struct RecoverDef {
  Duration time = std::chrono::milliseconds(600);  ///< Over which it blends into its clips.
  /// Whether the root is first put where the ragdoll lies, facing the same way. If not, it blends back to the root.
  bool moves_root = true;
};

/// A handle to one ragdoll: a dynamic body for each large bone, on joints, which pose the skeleton. Its clips play on
/// unseen. Get it where you need it and keep the root's id, not the handle. Every call throws if the ragdoll is gone or
/// an argument is bad.
///
///     scene.add_ragdoll(fox, {.mass = 8}).apply_impulse({0, 20, 30}, hit.point);
///     if (scene.has_ragdoll(fox) && scene.ragdoll(fox).at_rest()) scene.ragdoll(fox).recover();
class Ragdoll {
 public:
  [[nodiscard]] NodeId node() const { return root_; }  ///< The model's root.
  /// The nodes of its bodies, trunk first. Each has its bone's name and the root's tag. None while it recovers.
  [[nodiscard]] std::vector<NodeId> parts() const;
  /// The part that a bone, or any node of the skeleton, moves with. Throws if there is none of that name.
  [[nodiscard]] NodeId part(std::string_view bone) const;
  [[nodiscard]] Vec3 position() const;    ///< Its centre of mass; the root's place while it recovers.
  [[nodiscard]] bool at_rest() const;     ///< Whether its parts have kept under 0.2 m/s for 0.25 s.
  [[nodiscard]] float strength() const;   ///< What `drive` was last given.
  [[nodiscard]] bool recovering() const;  ///< Whether it is blending back.

  /// Has its joints pull towards the pose that its clips would give: 0 is limp, and 1 follows them closely. It does not
  /// keep its balance.
  void drive(float strength);
  void apply_impulse(Vec3 impulse, Vec3 point);  ///< N·s, on the part that is nearest to `point`.
  /// Removes its bodies, and blends from where it lies into its clips. Then it is no longer a ragdoll. Twice is
  /// harmless.
  void recover(const RecoverDef& def = {});

 private:
  friend class Scene;
  Ragdoll(const Scene* scene, NodeId root) : scene_(scene), root_(root) {}

  [[nodiscard]] RagdollData& data() const;

  const Scene* scene_;
  NodeId root_;
};

}  // namespace tactus
