// The fast copy of a SceneGraph. Only the pages on which the two may differ are looked at.

#include "scene/src/graph/scene_graph.h"

namespace tactus {
namespace {

bool drawn_alike(const NodeData& a, const NodeData& b) {
  return a.parent == b.parent && a.body == b.body && a.shown == b.shown && a.tint == b.tint && a.mesh == b.mesh &&
         a.material == b.material && a.extras == b.extras && (a.first_child == no_slot) == (b.first_child == no_slot);
}

}  // namespace

std::size_t SceneGraph::Saved::bytes_beside(const Saved& other) const {
  return sizeof(Saved) + (ids == other.ids ? 0 : ids->bytes()) + nodes.bytes_beside(other.nodes) +
         transforms.bytes_beside(other.transforms);
}

SceneGraph::Snapshot SceneGraph::save() const {
  const Snapshot last = changed_since_.lock();
  const auto saved = last ? std::make_shared<Saved>(*last) : std::make_shared<Saved>();
  if (!last || (!changed_nodes_.pages().empty() && *last->ids != ids_))
    saved->ids = std::make_shared<IdPool<NodeId>>(ids_);
  saved->nodes.update(slots(), changed_nodes_, [&](Slot slot) { return nodes_[slot]; });
  saved->transforms.update(slots(), changed_transforms_, [&](Slot slot) { return transforms_[slot].current; });
  changed_since_ = saved;
  return saved;
}

ChangedPages SceneGraph::transforms_unlike(const Saved& other) const {
  const Snapshot last = changed_since_.lock();
  const Saved nothing;
  ChangedPages differing = changed_transforms_;
  other.transforms.mark_differences((last ? *last : nothing).transforms, slots(), differing);
  return differing;
}

void SceneGraph::restore(const Snapshot& snapshot) {
  ++step_;
  in_step_ = false;
  const Snapshot last = changed_since_.lock();
  const Saved nothing;
  const Slot old_count = slots(), count = snapshot->nodes.size();
  snapshot->nodes.mark_differences((last ? *last : nothing).nodes, old_count, changed_nodes_);
  snapshot->transforms.mark_differences((last ? *last : nothing).transforms, old_count, changed_transforms_);
  grow_to(transforms_, count);
  make_room(nodes_, count);
  nodes_.resize(count);

  // What a rollback leaves as it was need not be gathered again.
  std::vector<Slot> differing;
  changed_nodes_.for_each_item(std::max(old_count, count), [&](Slot slot) {
    if (slot >= std::min(old_count, count) || !drawn_alike(nodes_[slot], snapshot->nodes[slot]) ||
        id(slot) != snapshot->ids->id_at(slot)) {
      differing.push_back(slot);
    }
    if (slot >= count) return;
    nodes_[slot] = snapshot->nodes[slot];
    refresh_flags(slot);
  });
  changed_transforms_.for_each_item(count, [&](Slot slot) {
    if (transforms_[slot].current != snapshot->transforms[slot]) differing.push_back(slot);
    // Even if it is equal: that does not tell 0 from -0, and the hash does.
    transforms_[slot].current = snapshot->transforms[slot];
  });
  if (!changed_nodes_.pages().empty()) ids_ = *snapshot->ids;
  for (const Slot slot : differing) {
    transforms_[slot].dirty = slot >= count;
    if (slot < count) invalidate(slot);
    report(slot);
  }
  changed_nodes_.clear();
  changed_transforms_.clear();
  changed_since_ = snapshot;
}

}  // namespace tactus
