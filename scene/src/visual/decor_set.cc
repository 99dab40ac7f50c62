#include "scene/src/visual/decor_set.h"

#include <tactus/core/error.h>

#include "scene/src/visual/drawn_poses.h"

namespace tactus {

DecorId DecorSet::add(const DecorDef& def) {
  const DecorId id = ids_.create();
  items_.resize(ids_.slots());
  items_[id.index].def = def;
  if (def.parent) ++items_[def.parent.index].children;
  order_.push_back(id);
  return id;
}

void DecorSet::remove(DecorId decor) {
  if (!contains(decor)) return;
  const bool orphans = items_[decor.index].children > 0;
  release(decor);
  if (orphans || order_.size() > 2 * ids_.size()) sweep();
}

void DecorSet::clear() {
  for (const DecorId id : order_) {
    if (contains(id)) release(id);
  }
  order_.clear();
}

DecorDef& DecorSet::at(DecorId decor, std::string_view what) {
  if (!contains(decor)) fail(what, ": the decor id is empty or stale; ask visuals.contains(id) first");
  return items_[decor.index].def;
}

void DecorSet::age(Duration time) {
  const std::size_t before = ids_.size();
  for (const DecorId id : order_) {
    if (!contains(id)) continue;
    std::optional<Duration>& left = items_[id.index].def.lifetime;
    if (left && (*left -= time) < Duration::zero()) release(id);
  }
  if (ids_.size() != before) sweep();
}

const std::vector<DecorSet::Placed>& DecorSet::place(const SceneGraph& graph, DrawnPoses& drawn) {
  placed_.clear();
  for (const DecorId id : order_) {
    if (!contains(id)) continue;
    Decor& item = items_[id.index];
    const DecorDef& def = item.def;
    item.world = def.parent ? items_[def.parent.index].world : Mat4(1);
    if (def.node) {
      const bool shown = graph.contains(def.node) && graph.node(def.node.index).shown;
      item.world = shown ? std::optional(drawn.matrix(def.node)) : std::nullopt;
    }
    if (!def.visible) item.world.reset();
    if (!item.world) continue;
    *item.world *= Transform{def.position, def.rotation, def.scale}.matrix();
    placed_.push_back({&def, *item.world});
  }
  return placed_;
}

void DecorSet::release(DecorId decor) {
  const DecorId parent = items_[decor.index].def.parent;
  if (contains(parent)) --items_[parent.index].children;
  items_[decor.index] = {};
  ids_.destroy(decor);
}

void DecorSet::sweep() {
  for (const DecorId id : order_) {
    if (!contains(id)) continue;
    const DecorId parent = items_[id.index].def.parent;
    if (parent && !contains(parent)) release(id);
  }
  std::erase_if(order_, [&](DecorId id) { return !contains(id); });
}

}  // namespace tactus
