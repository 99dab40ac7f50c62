// Scene: nodes by name.

#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"

namespace tactus {
namespace {

NodeId first_named(const SceneGraph& graph, std::string_view name) {
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    if (graph.live(slot) && graph.extras(slot).name == name) return graph.id(slot);
  }
  return {};
}

NodeId first_named(const SceneGraph& graph, std::string_view name, Slot root) {
  NodeId found;
  graph.walk(root, [&](Slot slot) {
    if (!found && graph.extras(slot).name == name) found = graph.id(slot);
    return !found;
  });
  return found;
}

}  // namespace

NodeId Scene::find(std::string_view name) const { return noting_miss(name, first_named(graph_, name)); }

NodeId Scene::find(std::string_view name, NodeId root) const {
  return noting_miss(name, first_named(graph_, name, graph_.slot(root, "Scene::find")));
}

NodeId Scene::get(std::string_view name, NodeId root) const {
  const NodeId found = root ? first_named(graph_, name, graph_.slot(root, "Scene::get")) : first_named(graph_, name);
  if (!found) fail("Scene::get: there is no node ", in_quotes(name), root ? " under " + graph_.label(root) : "");
  return found;
}

NodeId Scene::noting_miss(std::string_view name, NodeId found) const {
  if (found || wall_.side() == Wall::Side::presentation) return found;
  missed_name_ = name;
  missed_in_ = graph_.epoch();
  return found;
}

// A default id does not say where it came from, so this goes by what happened in the same step, or in `setup`.
void Scene::warn_of_miss(std::string_view what) {
  if (std::exchange(missed_in_, 0) != graph_.epoch() || std::exchange(warned_name_, missed_name_) == missed_name_)
    return;
  simulation_.log().warn(concat(what, ": one end is the fixed world, just after find(", in_quotes(missed_name_),
                                ") found no node; use Scene::get for a node that must exist"));
}

}  // namespace tactus
