#pragma once

#include <vector>

#include "physics/internal/physics_world.h"
#include "scene/src/graph/scene_graph.h"
#include "scene/src/sim/shape_cache.h"

namespace tactus {

/// Keeps bodies where their nodes say, and nodes where their bodies went. A call that throws has changed nothing.
class BodySync {
 public:
  BodySync(SceneGraph& graph, PhysicsWorld& physics) : graph_(graph), physics_(physics) {}

  /// A body that has been checked and scaled for its place, so that attaching it cannot fail.
  struct Prepared {
    BodyDef def;
    std::optional<CharacterDef> character;
    Shape unscaled_shape;
    Transform world;
  };

  [[nodiscard]] Prepared prepare(BodyDef def, const Mesh& mesh, Slot parent, const Transform& local);
  [[nodiscard]] Prepared prepare(const CharacterDef& def, Slot parent, const Transform& local) const;
  /// The node has a body.
  [[nodiscard]] Body body(Slot slot) { return physics_.body(graph_.node(slot).body); }
  /// The node has no body.
  void attach(Slot slot, const Prepared& body);
  void detach(Slot slot);
  void set_shape(Slot slot, const Shape& shape);
  [[nodiscard]] Shape subtree_shape(Slot root, BodyKind kind);

  /// A node's transform in its parent's space, whichever space it is stored in.
  [[nodiscard]] Transform local(Slot slot) const;
  /// Which of the bodies under a node go along with it.
  enum class Carry { all, all_but_dynamic };
  void set_local(Slot slot, const Transform& local, Move how, Carry carry = Carry::all);
  void set_parent(Slot slot, Slot parent, Keep keep);
  void remove(Slot root);

  /// After a physics step, moves the nodes of the bodies that moved.
  void pull_poses();

 private:
  // A node's stored transform before a change, and the shape that its body needs after it, if that is another.
  struct Planned {
    Slot slot = no_slot;
    Transform before;
    Shape shape;
  };

  [[nodiscard]] Transform body_world(Slot parent, const Transform& local, Vec3 present_scale) const;
  [[nodiscard]] Shape unscaled_shape(Slot slot) const;
  [[nodiscard]] BodyKind kind(Slot slot) const { return physics_.kind(graph_.node(slot).body); }
  void keep_unscaled_shape(Slot slot, const Shape& shape);
  void forget_offset(Slot slot);
  template <class Visit>
  void walk_bodies_below(Slot root, const Visit& visit);
  void remember_offsets_below(Slot root, Carry carry);
  void plan_bodies_below(Slot root, Move how, Carry carry);
  void plan_body(Slot slot, const Transform& local, Move how);
  void commit_plan(Move how, bool carrier_rests = false);

  SceneGraph& graph_;
  PhysicsWorld& physics_;
  ShapeCache shapes_;
  std::vector<Planned> plan_;
  std::vector<Slot> carriers_;
};

}  // namespace tactus
