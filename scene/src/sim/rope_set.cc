#include "scene/src/sim/rope_set.h"

#include <algorithm>

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {
namespace {

void ropes_fields(auto& fields, auto& ids, auto& ropes) {
  const auto label = [](std::uint32_t index) { return concat("rope ", index); };
  fields.pool("ropes", ids, ropes, label, [&](auto& pointer) {
    fields.shared(pointer, [&](auto& rope) {
      fields.plain("links", rope.links);
      fields.plain("joints", rope.joints);
      fields.plain("link_length", rope.link_length);
      fields.plain("radius", rope.radius);
      fields.plain("tube", rope.tube);
      fields.look("material", rope.material);
    });
  });
}

}  // namespace

RopeId RopeSet::add(RopeData rope) {
  const RopeId id = ids_.create();
  ropes_.resize(ids_.slots());
  ropes_[id.index] = std::make_shared<const RopeData>(std::move(rope));
  return id;
}

std::vector<NodeId> RopeSet::remove(RopeId id) {
  if (!ids_.contains(id)) return {};
  std::vector<NodeId> links = ropes_[id.index]->links;
  forget(id);
  return links;
}

void RopeSet::sweep(const SceneGraph& graph) {
  for (std::uint32_t i = 0; i < ids_.slots(); ++i) {
    if (ids_.live(i) && !contains(graph, ids_.id_at(i))) forget(ids_.id_at(i));
  }
}

void RopeSet::forget(RopeId id) {
  ids_.destroy(id);
  ropes_[id.index] = nullptr;
}

bool RopeSet::contains(const SceneGraph& graph, RopeId id) const {
  if (!ids_.contains(id)) return false;
  const std::vector<NodeId>& links = ropes_[id.index]->links;
  return std::any_of(links.begin(), links.end(), [&](NodeId link) { return graph.contains(link); });
}

const RopeData& RopeSet::at(const SceneGraph& graph, RopeId id) const {
  if (!contains(graph, id)) {
    fail(id ? "the rope has been removed; ask Scene::contains first"
            : "the rope's id is a default one, which names nothing");
  }
  return *ropes_[id.index];
}

void RopeSet::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  ropes_fields(fields, ids_, ropes_);
}

void RopeSet::state(NamedFields& fields) {
  ropes_fields(fields, ids_, ropes_);
  for (const std::shared_ptr<const RopeData>& rope : ropes_) {
    if (!rope) continue;
    require_positive("in the saved state, the length of a rope's link", rope->link_length);
    require_positive("in the saved state, a rope's radius", rope->radius);
    if (rope->joints.size() != rope->links.size() + 1) {
      fail("in the saved state, a rope has ", rope->links.size(), " links and ", rope->joints.size(), " joints");
    }
  }
}

std::size_t RopeSet::bytes() const { return ids_.bytes() + ropes_.size() * sizeof(ropes_[0]); }

}  // namespace tactus
