#include "scene/src/graph/scene_graph.h"

#include <glm/gtc/matrix_inverse.hpp>

#include "core/internal/checks.h"
#include "core/internal/storage.h"

namespace tactus {

void SceneGraph::refuse(NodeId id, std::string_view what) {
  if (!id) fail(what, ": the node id is empty; it was never set, or find() found nothing");
  fail(what, ": node ", id.index, " was removed, so its id is stale; ask scene.contains(id) first");
}

std::string SceneGraph::label(NodeId id) const {
  if (!contains(id) || extras(id.index).name.empty()) return concat("node ", id.index);
  return concat("node ", in_quotes(extras(id.index).name));
}

Slot SceneGraph::create(Slot parent, const Transform& local) {
  const Slot slot = newest_ = ids_.create().index;
  grow_to(nodes_, slot + 1);
  grow_to(motions_, slot + 1);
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
    nodes_[slot] = {};
    list(slot);
  }
}

void SceneGraph::set_parent(Slot slot, Slot parent) {
  unlink(slot);
  link(slot, parent);
  refresh_subtree(slot);
}

void SceneGraph::set_body(Slot slot, BodyId body) {
  count_bodies(nodes_[slot].parent, (body ? 1 : 0) - (nodes_[slot].body ? 1 : 0));
  nodes_[slot].body = body;
  refresh_subtree(slot);
}

void SceneGraph::set_visible(Slot slot, bool visible) {
  if (std::exchange(nodes_[slot].visible, visible) != visible) refresh_subtree(slot);
}

void SceneGraph::set_skin(NodeId node, std::shared_ptr<const Skin> skin) {
  const Slot at = slot(node, "set_skin");
  edit_extras(at).skin = std::move(skin);
  list(at);
}

void SceneGraph::set_weights(Slot slot, std::span<const float> weights) {
  NodeExtras& extras = edit_extras(slot);
  if (extras.weights.empty() != weights.empty()) list(slot);
  if (in_step_ && std::exchange(extras.weights_step, step_) != step_) extras.previous_weights = extras.weights;
  extras.weights.assign(weights.begin(), weights.end());
  if (!in_step_ || extras.previous_weights.size() != weights.size()) extras.previous_weights = extras.weights;
}

NodeData& SceneGraph::restyle(Slot slot) {
  list(slot);
  return nodes_[slot];
}

NodeExtras& SceneGraph::edit_extras(Slot slot) {
  std::shared_ptr<NodeExtras>& owned = nodes_[slot].extras;
  if (owned.use_count() != 1) owned = std::make_shared<NodeExtras>(extras(slot));
  return *owned;
}

void SceneGraph::blend_from(Slot slot, const Transform& previous) {
  if (!in_step_) return;
  Motion& motion = motions_[slot];
  motion.previous = previous;
  motion.step = step_;
  motion.jumped = false;
}

Mat4 SceneGraph::world_matrix(Slot slot) const {
  path_.clear();
  Slot top = slot;
  for (; !motions_[top].in_world && motions_[top].dirty; top = nodes_[top].parent) path_.push_back(top);
  Mat4 world = motions_[top].in_world ? motions_[top].current.matrix() : worlds_[top];
  motions_[top].dirty = false;
  for (auto below = path_.rbegin(); below != path_.rend(); ++below) {
    if (*below >= worlds_.size()) worlds_.resize(*below + std::size_t{1});
    worlds_[*below] = world = world * motions_[*below].current.matrix();
    motions_[*below].dirty = false;
  }
  return world;
}

Transform SceneGraph::world_transform(Slot slot) const {
  return motions_[slot].in_world ? motions_[slot].current : Transform::from_matrix(world_matrix(slot));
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
  for (; slot != no_slot; slot = motions_[slot].in_world ? no_slot : nodes_[slot].parent) {
    const Motion& motion = motions_[slot];
    world = (blends(motion) ? motion.previous : motion.current).matrix() * world;
  }
  return world;
}

void SceneGraph::follow(Slot slot, bool followed) {
  motions_[slot].followed = followed;
  // Only a clean node notices a move.
  if (!followed && live(slot)) static_cast<void>(world_matrix(slot));
}

void SceneGraph::link(Slot slot, Slot parent) {
  NodeData& node = nodes_[slot];
  node.parent = parent;
  if (parent == no_slot) return;
  Slot& first = nodes_[parent].first_child;
  if (first == no_slot) {
    first = slot;
  } else {
    node.previous_sibling = nodes_[first].previous_sibling;
    nodes_[node.previous_sibling].next_sibling = slot;
  }
  nodes_[first].previous_sibling = slot;
  count_bodies(parent, node.bodies_below + (node.body ? 1 : 0));
  refresh_flags(parent);
}

void SceneGraph::unlink(Slot slot) {
  NodeData& node = nodes_[slot];
  const Slot parent = std::exchange(node.parent, no_slot);
  if (parent == no_slot) return;
  const Slot before = std::exchange(node.previous_sibling, no_slot);
  const Slot after = std::exchange(node.next_sibling, no_slot);
  Slot& first = nodes_[parent].first_child;
  (first == slot ? first : nodes_[before].next_sibling) = after;
  if (first != no_slot) nodes_[after == no_slot ? first : after].previous_sibling = before;
  count_bodies(parent, -static_cast<std::int64_t>(node.bodies_below + (node.body ? 1 : 0)));
  refresh_flags(parent);
}

void SceneGraph::count_bodies(Slot ancestor, std::int64_t change) {
  for (; change != 0 && ancestor != no_slot; ancestor = nodes_[ancestor].parent) {
    nodes_[ancestor].bodies_below = static_cast<std::uint32_t>(nodes_[ancestor].bodies_below + change);
  }
}

void SceneGraph::refresh_flags(Slot slot) {
  const NodeData& node = nodes_[slot];
  motions_[slot].in_world = node.parent == no_slot || node.body;
  motions_[slot].alone = node.parent == no_slot && node.first_child == no_slot && !node.body;
}

void SceneGraph::refresh_subtree(Slot root) {
  refresh_flags(root);
  walk(root, [&](Slot slot) {
    NodeData& node = nodes_[slot];
    const bool is_root = node.parent == no_slot;
    node.depth = is_root ? 0 : nodes_[node.parent].depth + 1;
    node.shown = node.visible && (is_root || nodes_[node.parent].shown);
    motions_[slot].dirty = true;
    list(slot);
    return true;
  });
}

void SceneGraph::invalidate(Slot root) {
  walk(root, [&](Slot slot) {
    Motion& motion = motions_[slot];
    if (motion.dirty || (motion.in_world && slot != root)) return false;
    motion.dirty = true;
    if (!motion.followed) list(slot);
    return true;
  });
}

void SceneGraph::list(Slot slot) {
  if (!std::exchange(motions_[slot].listed, true)) changed_.push_back(slot);
}

Transform relative_to(const Mat4& parent, const Mat4& world) {
  const Transform local = Transform::from_matrix(glm::affineInverse(parent) * world);
  if (!is_finite(local.position) || !is_finite(local.rotation) || !is_finite(local.scale)) {
    fail("a parent has a scale of zero, so nothing can be placed in the world through it");
  }
  return local;
}

}  // namespace tactus
