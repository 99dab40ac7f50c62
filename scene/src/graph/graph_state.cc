// Saving, restoring, hashing and describing a SceneGraph.

#include "core/internal/state_bytes.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {
namespace {

// One list of a node's state serves the hash and the description, so that neither can miss a field.
template <class Field>
void node_fields(const NodeData& node, const Transform& transform, const Field& field) {
  field("position", transform.position);
  field("rotation", Vec4(transform.rotation.x, transform.rotation.y, transform.rotation.z, transform.rotation.w));
  field("scale", transform.scale);
  field("parent", node.parent);
  field("next_sibling", node.next_sibling);
  field("visible", node.visible);
  field("body", node.body);
  field("tag", node.tag.value);
  field("tint", node.tint);
  field("mesh", node.mesh.hash());
  field("material", node.material.hash());
}

void extras_state(State& state, NodeExtras& extras) {
  Hash unscaled_shape = extras.unscaled_shape.hash();
  state("name", extras.name);
  state("light", extras.light);
  state("camera", extras.camera);
  state("morph_weights", extras.weights);
  state("unscaled_shape", unscaled_shape);
  state("offset", extras.offset);
  if (extras.skin) state("skin", const_cast<Skin&>(*extras.skin).joints);
}

bool drawn_alike(const NodeData& a, const NodeData& b) {
  return a.parent == b.parent && a.body == b.body && a.shown == b.shown && a.tint == b.tint && a.mesh == b.mesh &&
         a.material == b.material && a.extras == b.extras;
}

}  // namespace

std::size_t SceneGraph::Image::bytes() const {
  // Extras are shared with the graph until they change. Those of a body with a parent change all the time.
  const auto own_extras = std::count_if(nodes.begin(), nodes.end(), [](const NodeData& node) {
    return node.extras && (node.extras->offset || !node.extras->weights.empty());
  });
  return ids.bytes() + nodes.size() * (sizeof(NodeData) + sizeof(Transform)) + own_extras * sizeof(NodeExtras);
}

SceneGraph::Image SceneGraph::save() const {
  Image image{ids_, nodes_, {}};
  image.transforms.reserve(nodes_.size());
  for (Slot slot = 0; slot < slots(); ++slot) image.transforms.push_back(motions_[slot].current);
  return image;
}

void SceneGraph::restore(const Image& image) {
  ++step_;
  in_step_ = false;
  motions_.resize(std::max(motions_.size(), image.nodes.size()));
  for (Slot slot = 0; slot < motions_.size(); ++slot) {
    Motion& motion = motions_[slot];
    // What a rollback leaves as it was need not be gathered again.
    const bool same = slot < std::min(nodes_.size(), image.nodes.size()) && motion.in_world &&
                      motion.current == image.transforms[slot] && drawn_alike(nodes_[slot], image.nodes[slot]);
    // Equality does not tell 0 from -0, and the hash does.
    if (slot < image.nodes.size()) motion.current = image.transforms[slot];
    if (same && !motion.dirty) continue;
    motion.dirty = true;
    list(slot);
  }
  ids_ = image.ids;
  nodes_ = image.nodes;
  for (Slot slot = 0; slot < slots(); ++slot) refresh_flags(slot);
}

void SceneGraph::hash(Hasher& hasher) const {
  ids_.hash(hasher);
  StateHasher extras_hasher(hasher);
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (!ids_.live(slot)) continue;
    const NodeData& node = nodes_[slot];
    node_fields(node, motions_[slot].current, [&](std::string_view /*name*/, const auto& value) { hasher.add(value); });
    if (node.extras) extras_state(extras_hasher, *node.extras);
  }
}

void SceneGraph::describe(State& state) const {
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (!ids_.live(slot)) continue;
    const NodeData& node = nodes_[slot];
    state.group(label(id(slot)), [&] {
      node_fields(node, motions_[slot].current, [&](std::string_view name, auto value) { state(name, value); });
      if (node.extras) extras_state(state, *node.extras);
    });
  }
  IdPool<NodeId> ids = ids_;
  state("node_ids", ids);
}

}  // namespace tactus
