#pragma once

#include <string_view>
#include <vector>

#include "core/internal/id_pool.h"
#include "core/internal/shared_pages.h"
#include "scene/src/graph/node_changes.h"
#include "scene/src/graph/node_data.h"

namespace tactus {

class NamedFields;

/// How drawing shows a change of transform.
enum class Move { blend, jump };

/// The tree of nodes and their transforms. It checks no argument but ids, and knows a body only by its id.
///
/// A node's stored transform is in its parent's space, unless it has a body: then it is in world space, since physics
/// moves it rigidly, whatever its parent's scale. World matrices are worked out when asked for, and kept until
/// something above them moves (dirty flags). Nothing here recurses, so depth costs no stack.
class SceneGraph {
 public:
  /// All that it knows. What has not changed since the snapshot before, it shares with that.
  struct Saved {
    std::shared_ptr<const IdPool<NodeId>> ids;
    SharedArray<NodeData> nodes;  // Free slots hold default ones.
    SharedArray<Transform> transforms;

    /// The memory that it does not share with `other`.
    [[nodiscard]] std::size_t bytes_beside(const Saved& other) const;
  };
  using Snapshot = std::shared_ptr<const Saved>;

  /// Names a snapshot's content. Reading makes a new one, and throws unless every value is one that a node can have
  /// and the links make a forest. Where `fields` allows missing looks, the nodes of `present` lend theirs.
  static void state(NamedFields& fields, Snapshot& snapshot, const SceneGraph* present = nullptr);

  /// It reports to `changes` whatever alters how a node is drawn, and never reads them.
  explicit SceneGraph(NodeChanges& changes) : changes_(changes) {}

  /// Throws, in the name of the public function `what`, unless the node exists.
  [[nodiscard]] Slot slot(NodeId id, std::string_view what) const {
    if (!ids_.contains(id)) refuse(id, what);
    return id.index;
  }
  [[nodiscard]] bool contains(NodeId id) const { return ids_.contains(id); }
  [[nodiscard]] bool live(Slot slot) const { return slot < ids_.slots() && ids_.live(slot); }
  [[nodiscard]] NodeId id(Slot slot) const { return slot == no_slot ? NodeId{} : ids_.id_at(slot); }
  [[nodiscard]] Slot slots() const { return ids_.slots(); }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }

  [[nodiscard]] const NodeData& node(Slot slot) const { return nodes_[slot]; }
  [[nodiscard]] const NodeTransform& transform(Slot slot) const { return transforms_[slot]; }
  [[nodiscard]] const NodeExtras& extras(Slot slot) const {
    return nodes_[slot].extras ? *nodes_[slot].extras : no_extras_;
  }
  [[nodiscard]] const NodeData& node(NodeId id, std::string_view what) const { return node(slot(id, what)); }
  [[nodiscard]] const NodeExtras& extras(NodeId id, std::string_view what) const { return extras(slot(id, what)); }
  /// Its node_label, also for a stale id.
  [[nodiscard]] std::string label(NodeId id) const;

  /// Calls `visit(slot)` for `root` and all under it, parents first. Returning false skips a node's children.
  template <class Visit>
  void walk(Slot root, const Visit& visit) const {
    for (Slot at = root;;) {
      if (visit(at) && nodes_[at].first_child != no_slot) {
        at = nodes_[at].first_child;
        continue;
      }
      while (at != root && nodes_[at].next_sibling == no_slot) at = nodes_[at].parent;
      if (at == root) return;
      at = nodes_[at].next_sibling;
    }
  }

  Slot create(Slot parent, const Transform& local);
  /// Removes a subtree. Its bodies are for the caller to remove.
  void destroy(Slot root);
  /// Relinks a subtree and leaves its stored transforms as they are.
  void set_parent(Slot slot, Slot parent);
  /// Sets or clears the body's id. The caller then stores a transform in the space that this implies.
  void set_body(Slot slot, BodyId body);
  void set_visible(Slot slot, bool visible);
  void set_skin(NodeId node, std::shared_ptr<const Skin> skin);
  void set_weights(Slot slot, std::span<const float> weights);
  /// For changing a node's tag, tint, mesh or material.
  NodeData& restyle(Slot slot);
  NodeExtras& edit_extras(Slot slot);
  /// An equal mesh or material that a recent node has, or else this one. Nodes that each call `box()` then share one.
  [[nodiscard]] Mesh shared(const Mesh& mesh) { return recent_equal(mesh, &NodeData::mesh, mesh_users_); }
  [[nodiscard]] Material shared(const Material& material) {
    return recent_equal(material, &NodeData::material, material_users_);
  }

  /// Stores a transform. Outside a step, every move is a jump.
  void move(Slot slot, const Transform& transform, Move how) {
    begin_move(slot) = transform;
    end_move(slot, how);
  }
  /// The same in two parts, for changing the stored transform in place.
  [[nodiscard]] Transform& begin_move(Slot slot) {
    NodeTransform& stored = transforms_[slot];
    changed_transforms_.mark_item(slot);
    if (stored.step != step_) {
      stored.step = step_;
      stored.previous = stored.current;
      stored.jumped = false;
    }
    return stored.current;
  }
  void end_move(Slot slot, Move how) {
    NodeTransform& stored = transforms_[slot];
    if (how == Move::jump || stored.jumped || !in_step_) {
      stored.previous = stored.current;
      stored.jumped = true;
    }
    if (!stored.dirty) invalidate(slot);
  }
  /// Makes drawing blend from `previous`, whatever moves came before.
  void blend_from(Slot slot, const Transform& previous);
  /// Lets a node that jumped in this step blend again from where it landed.
  void land(Slot slot) { transforms_[slot].jumped = false; }

  [[nodiscard]] Mat4 world_matrix(Slot slot) const;
  [[nodiscard]] Transform world_transform(Slot slot) const;
  /// The world box around its mesh, deformed by its skin; empty if it has no mesh or the slot is free.
  [[nodiscard]] Bounds mesh_bounds(Slot slot) const;
  /// The world matrix before the latest step.
  [[nodiscard]] Mat4 previous_world_matrix(Slot slot) const;
  /// Whether its own transform differs between the last two steps.
  [[nodiscard]] bool blends(const NodeTransform& stored) const { return stored.step == step_ && !stored.jumped; }
  [[nodiscard]] bool blends(const NodeExtras& extras) const { return extras.weights_step == step_; }

  void begin_step() {
    ++step_;
    in_step_ = true;
  }
  void end_step() { in_step_ = false; }
  [[nodiscard]] bool in_step() const { return in_step_; }
  /// Rises with every step and every restore.
  [[nodiscard]] std::uint64_t epoch() const { return step_; }
  /// After restores that have led back to the state of that epoch, with no step between them.
  void resume_epoch(std::uint64_t epoch) { step_ = epoch; }

  /// These two cost what has changed since the last of either, if that snapshot still exists.
  [[nodiscard]] Snapshot save() const;
  void restore(const Snapshot& snapshot);
  /// The pages that may differ. A snapshot made for this and dropped would make the next of those two cost everything.
  [[nodiscard]] ChangedPages transforms_unlike(const Saved& other) const;
  /// Of the fields that `state` names, without making the copy.
  void hash(Hasher& hasher) const;

 private:
  [[noreturn]] void refuse(NodeId id, std::string_view what) const;

  // By hash, the newest node when a handle was last asked for. It holds no handle itself, so it keeps nothing alive.
  using RecentUsers = std::array<Slot, 64>;
  template <class Handle>
  Handle recent_equal(const Handle& handle, Handle NodeData::*field, RecentUsers& users) const {
    const Slot user = std::exchange(users[static_cast<std::size_t>(handle.hash()) % users.size()], newest_);
    return live(user) && nodes_[user].*field == handle ? nodes_[user].*field : handle;
  }

  /// Every write to a node goes through this.
  NodeData& edit(Slot slot) {
    changed_nodes_.mark_item(slot);
    return nodes_[slot];
  }
  void link(Slot slot, Slot parent);
  void unlink(Slot slot);
  void count_bodies(Slot ancestor, std::int64_t change);
  void refresh_flags(Slot slot);
  void refresh_subtree(Slot root);
  void invalidate(Slot root);
  void report(Slot slot) { changes_.add(slot, NodeChange::restyled); }

  NodeChanges& changes_;
  IdPool<NodeId> ids_;
  std::vector<NodeData> nodes_;
  std::vector<NodeTransform> transforms_;  // Never shrinks, so that a restore can report the nodes that it takes away.
  mutable std::vector<Mat4> worlds_;       // Only as long as the last node that is not in world space.
  mutable std::vector<Slot> path_;
  // Where it may differ from the snapshot that it was last saved to or restored from.
  mutable std::weak_ptr<const Saved> changed_since_;
  mutable ChangedPages changed_nodes_;
  mutable ChangedPages changed_transforms_;
  NodeExtras no_extras_;
  RecentUsers mesh_users_{};
  RecentUsers material_users_{};
  Slot newest_ = 0;
  std::uint64_t step_ = 1;  // No snapshot has it, so nothing blends across a restore.
  bool in_step_ = false;
};

/// Such as `node "crate 7"`, or `node 12` if it has no name.
std::string node_label(Slot slot, const NodeData& node);

/// The transform that, under `parent`, gives `world`. Throws if `parent` has a scale of zero.
Transform relative_to(const Mat4& parent, const Mat4& world);

}  // namespace tactus
