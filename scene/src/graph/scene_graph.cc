#include "scene/src/graph/scene_graph.h"

#include <glm/gtc/matrix_inverse.hpp>

#include "core/internal/checks.h"
#include "core/internal/storage.h"

namespace tactus {

void SceneGraph::refuse(NodeId id, std::string_view what) const {
  if (!id) fail(what, ": the node id is empty; it was never set, or find() found nothing");
  if (id.index >= slots() || id.generation > this->id(id.index).generation) {
    fail(what, ": no node has had this id yet; it is from another run, or from a later step");
  }
  fail(what, ": node ", id.index, " was removed, so its id is stale; ask scene.contains(id) first");
}

std::string SceneGraph::label(NodeId id) const {
  return node_label(id.index, contains(id) ? nodes_[id.index] : NodeData{});
}

Slot SceneGraph::create(Slot parent, const Transform& local) {
  const Slot slot = newest_ = ids_.create().index;
  grow_to(nodes_, slot + 1);
  grow_to(transforms_, slot + 1);
  link(slot, parent);
  refresh_subtree(slot);
  move(slot, local, Move::jump);
  return slot;
}

void SceneGraph::destroy(Slot root) {
  unlink(root);
  path_.clear();
  walk(root, [&](Slot slot) {
    path_.push_back(slot);
    return true;
  });
  for (const Slot slot : path_) {
    ids_.destroy(id(slot));
    edit(slot) = {};
    report(slot);
  }
}

void SceneGraph::set_parent(Slot slot, Slot parent) {
  unlink(slot);
  link(slot, parent);
  refresh_subtree(slot);
}

void SceneGraph::set_body(Slot slot, BodyId body) {
  count_bodies(nodes_[slot].parent, (body ? 1 : 0) - (nodes_[slot].body ? 1 : 0));
  edit(slot).body = body;
  refresh_subtree(slot);
}

void SceneGraph::set_visible(Slot slot, bool visible) {
  if (nodes_[slot].visible == visible) return;
  edit(slot).visible = visible;
  refresh_subtree(slot);
}

void SceneGraph::set_skin(NodeId node, std::shared_ptr<const Skin> skin) {
  const Slot at = slot(node, "set_skin");
  edit_extras(at).skin = std::move(skin);
  report(at);
}

void SceneGraph::set_weights(Slot slot, std::span<const float> weights) {
  NodeExtras& extras = edit_extras(slot);
  if (extras.weights.size() != weights.size()) report(slot);
  if (in_step_ && std::exchange(extras.weights_step, step_) != step_) extras.previous_weights = extras.weights;
  extras.weights.assign(weights.begin(), weights.end());
  if (!in_step_ || extras.previous_weights.size() != weights.size()) extras.previous_weights = extras.weights;
}

NodeData& SceneGraph::restyle(Slot slot) {
  report(slot);
  return edit(slot);
}

NodeExtras& SceneGraph::edit_extras(Slot slot) {
  std::shared_ptr<NodeExtras>& owned = edit(slot).extras;
  if (owned.use_count() != 1) owned = std::make_shared<NodeExtras>(extras(slot));
  return *owned;
}

void SceneGraph::blend_from(Slot slot, const Transform& previous) {
  if (!in_step_) return;
  NodeTransform& stored = transforms_[slot];
  stored.previous = previous;
  stored.step = step_;
  stored.jumped = false;
}

Mat4 SceneGraph::world_matrix(Slot slot) const {
  path_.clear();
  Slot top = slot;
  for (; !transforms_[top].in_world && transforms_[top].dirty; top = nodes_[top].parent) path_.push_back(top);
  Mat4 world = transforms_[top].in_world ? transforms_[top].current.matrix() : worlds_[top];
  transforms_[top].dirty = false;
  for (auto below = path_.rbegin(); below != path_.rend(); ++below) {
    if (*below >= worlds_.size()) worlds_.resize(*below + std::size_t{1});
    worlds_[*below] = world = world * transforms_[*below].current.matrix();
    transforms_[*below].dirty = false;
  }
  return world;
}

Transform SceneGraph::world_transform(Slot slot) const {
  return transforms_[slot].in_world ? transforms_[slot].current : Transform::from_matrix(world_matrix(slot));
}

Bounds SceneGraph::mesh_bounds(Slot slot) const {
  const Mesh& mesh = nodes_[slot].mesh;
  if (!mesh) return {};
  const Skin* skin = extras(slot).skin.get();
  if (skin == nullptr) return mesh.bounds().transformed(world_matrix(slot));
  Bounds all;
  for (std::size_t i = 0; i < skin->joints.size(); ++i) {
    const NodeId joint = skin->joints[i];
    if (contains(joint)) all.include(mesh.bounds().transformed(world_matrix(joint.index) * skin->inverse_bind[i]));
  }
  return all;
}

Mat4 SceneGraph::previous_world_matrix(Slot slot) const {
  Mat4 world(1);
  for (; slot != no_slot; slot = transforms_[slot].in_world ? no_slot : nodes_[slot].parent) {
    const NodeTransform& stored = transforms_[slot];
    world = (blends(stored) ? stored.previous : stored.current).matrix() * world;
  }
  return world;
}

void SceneGraph::link(Slot slot, Slot parent) {
  NodeData& node = edit(slot);
  node.parent = parent;
  if (parent == no_slot) return;
  Slot& first = edit(parent).first_child;
  if (first == no_slot) {
    first = slot;
  } else {
    node.previous_sibling = nodes_[first].previous_sibling;
    edit(node.previous_sibling).next_sibling = slot;
  }
  edit(first).previous_sibling = slot;
  count_bodies(parent, node.bodies_below + (node.body ? 1 : 0));
  refresh_flags(parent);
}

void SceneGraph::unlink(Slot slot) {
  NodeData& node = edit(slot);
  const Slot parent = std::exchange(node.parent, no_slot);
  if (parent == no_slot) return;
  const Slot before = std::exchange(node.previous_sibling, no_slot);
  const Slot after = std::exchange(node.next_sibling, no_slot);
  Slot& first = edit(parent).first_child;
  (first == slot ? first : edit(before).next_sibling) = after;
  if (first != no_slot) edit(after == no_slot ? first : after).previous_sibling = before;
  count_bodies(parent, -static_cast<std::int64_t>(node.bodies_below + (node.body ? 1 : 0)));
  refresh_flags(parent);
}

void SceneGraph::count_bodies(Slot ancestor, std::int64_t change) {
  for (; change != 0 && ancestor != no_slot; ancestor = nodes_[ancestor].parent) {
    edit(ancestor).bodies_below = static_cast<std::uint32_t>(nodes_[ancestor].bodies_below + change);
  }
}

void SceneGraph::refresh_flags(Slot slot) {
  const NodeData& node = nodes_[slot];
  transforms_[slot].in_world = node.parent == no_slot || node.body;
  transforms_[slot].alone = node.parent == no_slot && node.first_child == no_slot && !node.body;
}

void SceneGraph::refresh_subtree(Slot root) {
  refresh_flags(root);
  walk(root, [&](Slot slot) {
    NodeData& node = edit(slot);
    const bool is_root = node.parent == no_slot;
    node.depth = is_root ? 0 : nodes_[node.parent].depth + 1;
    node.shown = node.visible && (is_root || nodes_[node.parent].shown);
    transforms_[slot].dirty = true;
    report(slot);
    return true;
  });
}

void SceneGraph::invalidate(Slot root) {
  walk(root, [&](Slot slot) {
    NodeTransform& stored = transforms_[slot];
    if (stored.dirty || (stored.in_world && slot != root)) return false;
    stored.dirty = true;
    changes_.add(slot, NodeChange::moved);
    return true;
  });
}

std::string node_label(Slot slot, const NodeData& node) {
  if (!node.extras || node.extras->name.empty()) return concat("node ", slot);
  return concat("node ", in_quotes(node.extras->name));
}

Transform relative_to(const Mat4& parent, const Mat4& world) {
  const Transform local = Transform::from_matrix(glm::affineInverse(parent) * world);
  if (!is_finite(local.position) || !is_finite(local.rotation) || !is_finite(local.scale)) {
    fail("a parent has a scale of zero, so nothing can be placed in the world through it");
  }
  return local;
}

}  // namespace tactus
