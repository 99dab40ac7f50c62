// A SceneGraph's state: its one list of fields, and the fast copy.

#include <tactus/scene/scene.h>

#include "core/internal/state_fields.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {
namespace {

using SavedNodes = std::vector<SceneGraph::Snapshot::SavedNode>;

void extras_fields(auto& fields, auto& extras) {
  fields("name", extras.name);
  fields("light", extras.light);
  fields("camera", extras.camera);
  fields("morph_weights", extras.weights);
  fields.asset("unscaled_shape", extras.unscaled_shape);
  fields("offset", extras.offset);
  fields.shared_if("has_skin", extras.skin, [&](auto& skin) {
    fields("skin", skin.joints);
    fields.plain("inverse_bind", skin.inverse_bind);
  });
}

void node_fields(auto& fields, auto& node, auto& transform) {
  fields.plain("position", transform.position);
  fields.plain("rotation", transform.rotation);
  fields.plain("scale", transform.scale);
  fields.plain("parent", node.parent);
  fields.plain("next_sibling", node.next_sibling);
  fields.plain("visible", node.visible);
  fields.plain("body", node.body);
  fields.plain("tag", node.tag.value);
  fields.plain("tint", node.tint);
  fields.asset("mesh", node.mesh);
  fields.asset("material", node.material);
  fields.shared_if("has_extras", node.extras, [&](auto& extras) { extras_fields(fields, extras); });
}

[[noreturn]] void fail_saved_node(const SavedNodes& nodes, Slot slot, std::string_view fault) {
  fail("in the saved state, ", node_label(slot, nodes[slot].data), " ", fault);
}

// Gives each parent its first child: the one that no sibling comes before. Returns the roots.
std::vector<Slot> find_first_children(const IdPool<NodeId>& ids, SavedNodes& nodes) {
  const auto live = [&](Slot slot) { return slot < ids.slots() && ids.live(slot); };
  for (Slot slot = 0; slot < ids.slots(); ++slot) {
    const NodeData& node = nodes[slot].data;
    if (node.parent != no_slot && !live(node.parent)) fail_saved_node(nodes, slot, "has a parent that does not exist");
    const Slot next = node.next_sibling;
    if (next == no_slot) continue;
    if (node.parent == no_slot || !live(next) || nodes[next].data.parent != node.parent ||
        std::exchange(nodes[next].data.previous_sibling, slot) != no_slot) {
      fail_saved_node(nodes, slot, "has a wrong sibling");
    }
  }
  std::vector<Slot> roots;
  for (Slot slot = 0; slot < ids.slots(); ++slot) {
    const NodeData& node = nodes[slot].data;
    if (ids.live(slot) && node.parent == no_slot) roots.push_back(slot);
    if (node.parent != no_slot && node.previous_sibling == no_slot) nodes[node.parent].data.first_child = slot;
  }
  return roots;
}

// Works out the fields that follow from parents and next siblings, breadth first.
void relink(const IdPool<NodeId>& ids, SavedNodes& nodes) {
  std::vector<Slot> order = find_first_children(ids, nodes);
  for (std::size_t at = 0; at < order.size(); ++at) {
    NodeData& node = nodes[order[at]].data;
    const NodeData* parent = node.parent == no_slot ? nullptr : &nodes[node.parent].data;
    node.depth = parent == nullptr ? 0 : parent->depth + 1;
    node.shown = node.visible && (parent == nullptr || parent->shown);
    if (node.depth >= Scene::max_depth) fail_saved_node(nodes, order[at], "is nested too deep");
    for (Slot child = node.first_child; child != no_slot; child = nodes[child].data.next_sibling)
      order.push_back(child);
    if (node.first_child != no_slot) nodes[node.first_child].data.previous_sibling = order.back();
  }
  if (order.size() != ids.size()) fail("in the saved state, the nodes' links do not make a tree");
  for (auto at = order.rbegin(); at != order.rend(); ++at) {
    const NodeData& node = nodes[*at].data;
    if (node.parent != no_slot) nodes[node.parent].data.bodies_below += node.bodies_below + (node.body ? 1 : 0);
    const Skin* skin = node.extras ? node.extras->skin.get() : nullptr;
    if (skin != nullptr && skin->joints.size() != skin->inverse_bind.size()) {
      fail_saved_node(nodes, *at, "needs one inverse bind matrix for each joint");
    }
  }
}

bool drawn_alike(const NodeData& a, const NodeData& b) {
  return a.parent == b.parent && a.body == b.body && a.shown == b.shown && a.tint == b.tint && a.mesh == b.mesh &&
         a.material == b.material && a.extras == b.extras;
}

}  // namespace

void SceneGraph::Snapshot::state(NamedFields& fields) {
  fields.pool(
      "nodes", ids, nodes, [&](Slot slot) { return node_label(slot, nodes[slot].data); },
      [&](SavedNode& node) { node_fields(fields, node.data, node.transform); });
  if (fields.restoring()) relink(ids, nodes);
}

// Flattened, so that the visitor stays in a register.
[[gnu::flatten]] void SceneGraph::hash(Hasher& hasher) const {
  ids_.hash(hasher);
  HashedFields fields(hasher);
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (ids_.live(slot)) node_fields(fields, nodes_[slot], transforms_[slot].current);
  }
}

std::size_t SceneGraph::Snapshot::bytes() const {
  // Extras are shared with the graph until they change. Those of a body with a parent change all the time.
  const auto own_extras = std::count_if(nodes.begin(), nodes.end(), [](const SavedNode& node) {
    const NodeExtras* extras = node.data.extras.get();
    return extras != nullptr && (extras->offset || !extras->weights.empty());
  });
  return ids.bytes() + nodes.size() * sizeof(SavedNode) + own_extras * sizeof(NodeExtras);
}

SceneGraph::Snapshot SceneGraph::save() const {
  Snapshot snapshot{ids_, {}};
  snapshot.nodes.reserve(nodes_.size());
  for (Slot slot = 0; slot < slots(); ++slot) snapshot.nodes.push_back({nodes_[slot], transforms_[slot].current});
  return snapshot;
}

void SceneGraph::restore(const Snapshot& snapshot) {
  ++step_;
  in_step_ = false;
  const std::size_t count = snapshot.nodes.size();
  const std::size_t kept = std::min(nodes_.size(), count);
  grow_to(transforms_, count);
  make_room(nodes_, count);
  nodes_.resize(count);
  for (Slot slot = 0; slot < transforms_.size(); ++slot) {
    NodeTransform& stored = transforms_[slot];
    // What a rollback leaves as it was need not be gathered again.
    const bool same = slot < kept && stored.in_world && stored.current == snapshot.nodes[slot].transform &&
                      drawn_alike(nodes_[slot], snapshot.nodes[slot].data);
    if (slot < count) {
      // Even if it is the same: equality does not tell 0 from -0, and the hash does.
      stored.current = snapshot.nodes[slot].transform;
      nodes_[slot] = snapshot.nodes[slot].data;
      refresh_flags(slot);
    }
    if (same && !stored.dirty) continue;
    stored.dirty = true;
    report(slot);
  }
  ids_ = snapshot.ids;
}

}  // namespace tactus
