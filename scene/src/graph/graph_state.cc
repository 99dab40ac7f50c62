// A SceneGraph's state: its one list of fields, and the checks of what has been read.

#include <tactus/scene/scene.h>

#include "core/internal/compiler/hints.h"
#include "core/internal/state_fields.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {
namespace {

struct SavedNode {
  NodeData data;
  Transform transform;
  std::vector<NamedFields::MissingLook> missing{};
};
using SavedNodes = std::vector<SavedNode>;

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
  fields.look("mesh", node.mesh);
  fields.look("material", node.material);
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
  }
}

// Each missing look is replaced by that of the first node that had it and is in `present` too.
void borrow_looks(const IdPool<NodeId>& ids, SavedNodes& nodes, const SceneGraph& present) {
  std::map<Hash, const NodeData*> lenders;
  for (Slot slot = 0; slot < ids.slots(); ++slot) {
    for (const auto& [name, hash] : nodes[slot].missing) {
      const NodeData* own = present.contains(ids.id_at(slot)) ? &present.node(slot) : nullptr;
      const NodeData* first = lenders.try_emplace(hash, own).first->second;
      const NodeData* lender = own != nullptr ? own : first;
      if (lender != nullptr && name == "mesh") nodes[slot].data.mesh = lender->mesh;
      if (lender != nullptr && name == "material") nodes[slot].data.material = lender->material;
    }
  }
}

void require_placement(const Transform& transform) {
  checked(transform);
  require_unit("rotation", transform.rotation);
}

void check_values(const SavedNode& node) {
  require_placement(node.transform);
  require_tint(node.data.tint);
  if (node.data.body && glm::any(glm::equal(node.transform.scale, Vec3(0)))) fail("it has a body and no size");
  if (!node.data.extras) return;
  const NodeExtras& extras = *node.data.extras;
  if (extras.light) validate(*extras.light);
  if (extras.camera) validate(*extras.camera);
  if (extras.offset) require_placement(*extras.offset);
  checked_weights(extras.weights);
  if (!extras.skin) return;
  if (extras.skin->joints.size() != extras.skin->inverse_bind.size() || extras.skin->joints.empty()) {
    fail("it needs joints, and one inverse bind matrix for each");
  }
  for (const Mat4& matrix : extras.skin->inverse_bind) {
    for (int at = 0; at < 16; ++at) require_finite("an inverse bind matrix", matrix[at / 4][at % 4]);
  }
}

}  // namespace

void SceneGraph::state(NamedFields& fields, Snapshot& snapshot, const SceneGraph* present) {
  IdPool<NodeId> ids;
  SavedNodes nodes;
  if (!fields.restoring()) {
    ids = *snapshot->ids;
    nodes.reserve(ids.slots());
    for (Slot slot = 0; slot < ids.slots(); ++slot)
      nodes.push_back({snapshot->nodes[slot], snapshot->transforms[slot]});
  }
  fields.pool(
      "nodes", ids, nodes, [&](Slot slot) { return node_label(slot, nodes[slot].data); },
      [&](SavedNode& node) {
        node_fields(fields, node.data, node.transform);
        node.missing = fields.take_missing_looks();
      });
  if (!fields.restoring()) return;
  if (present != nullptr) borrow_looks(ids, nodes, *present);
  for (Slot slot = 0; slot < ids.slots(); ++slot) {
    try {
      check_values(nodes[slot]);
    } catch (const Error& error) {
      fail_saved_node(nodes, slot, concat("is impossible: ", error.what()));
    }
  }
  relink(ids, nodes);
  snapshot = std::make_shared<const Saved>(
      Saved{std::make_shared<IdPool<NodeId>>(ids),
            SharedArray<NodeData>::of(ids.slots(), [&](Slot slot) { return std::move(nodes[slot].data); }),
            SharedArray<Transform>::of(ids.slots(), [&](Slot slot) { return nodes[slot].transform; })});
}

// Flattened, so that the visitor stays in a register.
TACTUS_FLATTEN void SceneGraph::hash(Hasher& hasher) const {
  ids_.hash(hasher);
  HashedFields fields(hasher);
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (ids_.live(slot)) node_fields(fields, nodes_[slot], transforms_[slot].current);
  }
}

}  // namespace tactus
