#include "scene/src/drawn/decor_set.h"

#include <tactus/core/error.h>

#include "core/internal/state_fields.h"
#include "scene/src/drawn/drawn_poses.h"
#include "scene/src/graph/node_checks.h"

namespace tactus {

void Fixture::state(NamedFields& fields) {
  fields("staged", staged);
  if (!staged) return;
  fields.plain("transform", transform);
  fields.plain("tint", tint);
  fields("visible", visible);
  fields("removed", removed);
  transform = checked(transform);
  require_tint(tint);
}

DecorId DecorSet::add(const DecorDef& def) {
  const DecorId id = ids_.create();
  items_.resize(ids_.slots());
  items_[id.index].def = def;
  if (def.parent) ++items_[def.parent.index].children;
  order_.push_back(id);
  return id;
}

void DecorSet::remove(DecorId decor, Removal removal) {
  if (!contains(decor)) return;
  const bool orphans = items_[decor.index].children > 0;
  take_away(decor, removal);
  if (orphans || order_.size() > 2 * ids_.size()) sweep();
}

void DecorSet::clear(Removal removal) {
  for (const DecorId id : order_) {
    if (ids_.contains(id)) take_away(id, removal);
  }
  sweep();
}

void DecorSet::make_fixtures() {
  std::vector<Fixture> fixtures;
  for (const DecorId id : order_) {
    if (!contains(id) || items_[id.index].def.lifetime) continue;
    const DecorDef& def = items_[id.index].def;
    items_[id.index].fixture = static_cast<std::uint32_t>(fixtures.size());
    fixture_ids_.push_back(id);
    fixtures.push_back({{def.position, def.rotation, def.scale}, def.tint, def.visible});
  }
  fixtures_ = std::make_shared<std::vector<Fixture>>(std::move(fixtures));
}

Fixture* DecorSet::stage(DecorId decor) {
  const std::optional<std::uint32_t> index = contains(decor) ? items_[decor.index].fixture : std::nullopt;
  if (!index) return nullptr;
  if (fixtures_.use_count() != 1) fixtures_ = std::make_shared<std::vector<Fixture>>(*fixtures_);
  auto& fixture = const_cast<Fixture&>((*fixtures_)[*index]);  // No snapshot shares it, and it was not made const.
  fixture.staged = true;
  return &fixture;
}

void DecorSet::restore(const std::shared_ptr<const std::vector<Fixture>>& fixtures) {
  if (fixtures == fixtures_) return;
  for (std::size_t at = 0; at < fixture_ids_.size(); ++at) {
    if (!ids_.contains(fixture_ids_[at])) continue;
    const Fixture &from = (*fixtures_)[at], &to = (*fixtures)[at];
    Decor& item = items_[fixture_ids_[at].index];
    if (from.transform != to.transform) {
      std::tie(item.def.position, item.def.rotation, item.def.scale) =
          std::tie(to.transform.position, to.transform.rotation, to.transform.scale);
    }
    if (from.tint != to.tint) item.def.tint = to.tint;
    if (from.visible != to.visible) item.def.visible = to.visible;
    item.withdrawn = to.removed;
  }
  fixtures_ = fixtures;
  sweep();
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
  for (const auto& [def, world] : ghost_) placed_.push_back({&def, world});
  return placed_;
}

void DecorSet::set_ghost(std::span<const GhostPiece> pieces) {
  ghost_.clear();
  if (pieces.empty()) return;
  const Material veil = material({.color = rgb(0x7fd4ff), .opacity = 0.35f, .emissive = rgb(0x2a7fb8)});
  for (const GhostPiece& piece : pieces)
    ghost_.emplace_back(DecorDef{.mesh = piece.mesh, .material = veil}, piece.world);
}

void DecorSet::take_away(DecorId decor, Removal removal) {
  if (removal == Removal::for_good || !items_[decor.index].fixture) return release(decor);
  if (Fixture* fixture = stage(decor)) fixture->removed = items_[decor.index].withdrawn = true;
}

void DecorSet::release(DecorId decor) {
  const DecorId parent = items_[decor.index].def.parent;
  if (ids_.contains(parent)) --items_[parent.index].children;
  items_[decor.index] = {};
  ids_.destroy(decor);
}

void DecorSet::sweep() {
  for (const DecorId id : order_) {
    if (!ids_.contains(id)) continue;
    const DecorId parent = items_[id.index].def.parent;
    if (parent && !contains(parent)) take_away(id, ids_.contains(parent) ? Removal::by_step : Removal::for_good);
  }
  std::erase_if(order_, [&](DecorId id) { return !ids_.contains(id); });
}

}  // namespace tactus
