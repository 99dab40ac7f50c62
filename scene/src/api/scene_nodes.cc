// Scene: adding, removing, finding and linking nodes.

#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/rigs/ragdoll_set.h"
#include "scene/src/sim/add_node.h"
#include "scene/src/sim/body_sync.h"
#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/particle_set.h"

namespace tactus {

Scene::Scene(const Wall& wall, Simulation& simulation, Visuals& visuals)
    : wall_(wall), simulation_(simulation), graph_(simulation.graph()), visuals_(visuals) {}

NodeId Scene::add(const NodeDef& def) {
  wall_.check_simulation_write("Scene::add");
  return add_node(graph_, simulation_.bodies(), def);
}

void Scene::remove(NodeId node) {
  wall_.check_simulation_write("Scene::remove");
  if (!contains(node)) return;
  simulation_.bodies().remove(node.index);
  simulation_.ragdolls().sweep(simulation_);
}

void Scene::clear() {
  wall_.check_simulation_write("Scene::clear");
  simulation_.clear();
  Presentation& presentation = visuals_.presentation_;
  presentation.particles().clear();
  if (presentation.camera().scene_cleared() && wall_.side() == Wall::Side::simulation) {
    presentation.note_staged(Presentation::Staged::controller);
  }
}

bool Scene::contains(NodeId node) const { return graph_.contains(node); }
std::size_t Scene::node_count() const { return graph_.size(); }

std::vector<NodeId> Scene::nodes() const {
  std::vector<NodeId> all;
  all.reserve(node_count());
  for (Slot slot = 0; slot < graph_.slots(); ++slot) {
    if (graph_.live(slot)) all.push_back(graph_.id(slot));
  }
  return all;
}

NodeId Scene::parent(NodeId node) const { return graph_.id(graph_.node(node, "Scene::parent").parent); }

std::vector<NodeId> Scene::children(NodeId node) const {
  std::vector<NodeId> found;
  if (!node) {
    found = nodes();
    std::erase_if(found, [&](NodeId id) { return graph_.node(id.index).parent != no_slot; });
    return found;
  }
  for (Slot at = graph_.node(node, "Scene::children").first_child; at != no_slot; at = graph_.node(at).next_sibling) {
    found.push_back(graph_.id(at));
  }
  return found;
}

void Scene::set_parent(NodeId node, NodeId parent, Keep keep) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_parent");
  const Slot above = parent ? graph_.slot(parent, "Scene::set_parent: parent") : no_slot;
  if (above == graph_.node(slot).parent) return;
  const int deeper = (above == no_slot ? 0 : graph_.node(above).depth + 1) - graph_.node(slot).depth;
  graph_.walk(slot, [&](Slot below) {
    if (below == above) fail("Scene::set_parent: ", graph_.label(node), " cannot go under itself or its own child");
    require_depth(graph_.node(below).depth + deeper);
    return true;
  });
  simulation_.bodies().set_parent(slot, above, keep);
}

std::string Scene::name(NodeId node) const { return graph_.extras(node, "Scene::name").name; }

void Scene::set_name(NodeId node, std::string_view name) {
  graph_.edit_extras(writable(wall_, graph_, node, "Scene::set_name")).name = name;
}

Tag Scene::tag(NodeId node) const { return graph_.node(node, "Scene::tag").tag; }

void Scene::set_tag(NodeId node, Tag tag) {
  NodeData& changed = graph_.restyle(writable(wall_, graph_, node, "Scene::set_tag"));
  changed.tag = tag;
  if (changed.body) simulation_.physics().set_tag(changed.body, tag);
}

Visuals& Scene::visuals() { return visuals_; }

}  // namespace tactus
