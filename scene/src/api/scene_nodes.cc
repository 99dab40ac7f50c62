// Scene: adding, removing, finding and linking nodes, and their looks.

#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/sim/add_node.h"
#include "scene/src/visual/camera_rig.h"

namespace tactus {

Scene::Scene(const Wall& wall, Simulation& simulation, Visuals& visuals)
    : wall_(wall), simulation_(simulation), graph_(simulation.graph()), visuals_(visuals) {}

NodeId Scene::add(const NodeDef& def) {
  wall_.check_simulation_write("Scene::add");
  return add_node(graph_, simulation_.bodies(), def);
}

void Scene::remove(NodeId node) {
  wall_.check_simulation_write("Scene::remove");
  if (contains(node)) simulation_.bodies().remove(node.index);
}

void Scene::clear() {
  wall_.check_simulation_write("Scene::clear");
  simulation_.clear();
  visuals_.presentation_.camera().scene_cleared();
}

bool Scene::contains(NodeId node) const { return graph_.contains(node); }
std::size_t Scene::node_count() const { return graph_.size(); }

NodeId Scene::find(std::string_view name) const {
  for (Slot slot = 0; slot < graph_.slots(); ++slot) {
    if (graph_.live(slot) && graph_.extras(slot).name == name) return graph_.id(slot);
  }
  return {};
}

NodeId Scene::find(std::string_view name, NodeId root) const {
  NodeId found;
  graph_.walk(graph_.slot(root, "Scene::find"), [&](Slot slot) {
    if (!found && graph_.extras(slot).name == name) found = graph_.id(slot);
    return !found;
  });
  return found;
}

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

Mesh Scene::mesh(NodeId node) const { return graph_.node(node, "Scene::mesh").mesh; }

void Scene::set_mesh(NodeId node, const Mesh& mesh) {
  graph_.restyle(writable(wall_, graph_, node, "Scene::set_mesh")).mesh = mesh;
}

Material Scene::material(NodeId node) const { return graph_.node(node, "Scene::material").material; }

void Scene::set_material(NodeId node, const Material& material) {
  graph_.restyle(writable(wall_, graph_, node, "Scene::set_material")).material = material;
}

Vec4 Scene::tint(NodeId node) const { return graph_.node(node, "Scene::tint").tint; }

void Scene::set_tint(NodeId node, Vec4 tint) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_tint");
  require_tint(tint);
  graph_.restyle(slot).tint = tint;
}

bool Scene::visible(NodeId node) const { return graph_.node(node, "Scene::visible").visible; }

void Scene::set_visible(NodeId node, bool visible) {
  graph_.set_visible(writable(wall_, graph_, node, "Scene::set_visible"), visible);
}

std::optional<Light> Scene::light(NodeId node) const { return graph_.extras(node, "Scene::light").light; }

void Scene::set_light(NodeId node, const std::optional<Light>& light) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_light");
  if (light) validate(*light);
  graph_.edit_extras(slot).light = light;
  graph_.restyle(slot);
}

std::optional<Camera> Scene::camera(NodeId node) const { return graph_.extras(node, "Scene::camera").camera; }

void Scene::set_camera(NodeId node, const std::optional<Camera>& camera) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_camera");
  if (camera) validate(*camera);
  graph_.edit_extras(slot).camera = camera;
}

std::vector<float> Scene::morph_weights(NodeId node) const {
  return graph_.extras(node, "Scene::morph_weights").weights;
}

void Scene::set_morph_weights(NodeId node, std::span<const float> weights) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_morph_weights");
  graph_.set_weights(slot, checked_weights(weights));
}

Visuals& Scene::visuals() { return visuals_; }

}  // namespace tactus
