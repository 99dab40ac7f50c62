// Scene: adding, removing, finding and linking nodes, and their looks.

#include "scene/src/api/scene_checks.h"

namespace tactus {
namespace {

void require_depth(int depth) {
  if (depth >= Scene::max_depth) fail("nodes can nest at most ", grouped(Scene::max_depth), " deep");
}

NodeId add_node(SceneData& data, const NodeDef& def) {
  const Slot parent = def.parent ? data.graph.slot(def.parent, "parent") : no_slot;
  if (parent != no_slot) require_depth(data.graph.node(parent).depth + 1);
  const Transform local = checked({def.position, def.rotation, def.scale});
  require_tint(def.tint);
  if (def.light) validate(*def.light);
  if (def.camera) validate(*def.camera);
  if (def.body && def.character) fail("a character is a body already, so give only one of body and character");
  std::optional<BodySync::Prepared> body;
  if (def.body) body = data.bodies.prepare(*def.body, def.mesh, parent, local);
  if (def.character) body = data.bodies.prepare(*def.character, parent, local);

  const Slot slot = data.graph.create(parent, local);
  NodeData& node = data.graph.restyle(slot);
  node.tag = def.tag;
  node.tint = def.tint;
  node.mesh = data.graph.shared(def.mesh);
  node.material = data.graph.shared(def.material);
  if (!def.name.empty() || def.light || def.camera) {
    NodeExtras& extras = data.graph.edit_extras(slot);
    extras.name = def.name;
    extras.light = def.light;
    extras.camera = def.camera;
  }
  data.graph.set_visible(slot, def.visible);
  if (body) data.bodies.attach(slot, *body);
  return data.graph.id(slot);
}

}  // namespace

NodeId Scene::add(const NodeDef& def) {
  data_.wall.check_simulation_write("Scene::add");
  try {
    return add_node(data_, def);
  } catch (const Error& error) {
    fail("Scene::add", def.name.empty() ? "" : concat(' ', in_quotes(def.name)), ": ", error.what());
  }
}

void Scene::remove(NodeId node) {
  data_.wall.check_simulation_write("Scene::remove");
  if (contains(node)) data_.bodies.remove(node.index);
}

void Scene::clear() {
  data_.wall.check_simulation_write("Scene::clear");
  for (const NodeId root : children({})) data_.bodies.remove(root.index);
  data_.events.clear();
  data_.animator = {};
  data_.visual_world.camera.scene_cleared();
}

bool Scene::contains(NodeId node) const { return data_.graph.contains(node); }
std::size_t Scene::node_count() const { return data_.graph.size(); }

NodeId Scene::find(std::string_view name) const {
  const SceneGraph& graph = data_.graph;
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    if (graph.live(slot) && graph.extras(slot).name == name) return graph.id(slot);
  }
  return {};
}

NodeId Scene::find(std::string_view name, NodeId root) const {
  const SceneGraph& graph = data_.graph;
  NodeId found;
  graph.walk(graph.slot(root, "Scene::find"), [&](Slot slot) {
    if (!found && graph.extras(slot).name == name) found = graph.id(slot);
    return !found;
  });
  return found;
}

std::vector<NodeId> Scene::nodes() const {
  std::vector<NodeId> all;
  all.reserve(node_count());
  for (Slot slot = 0; slot < data_.graph.slots(); ++slot) {
    if (data_.graph.live(slot)) all.push_back(data_.graph.id(slot));
  }
  return all;
}

NodeId Scene::parent(NodeId node) const { return data_.graph.id(data_.graph.node(node, "Scene::parent").parent); }

std::vector<NodeId> Scene::children(NodeId node) const {
  const SceneGraph& graph = data_.graph;
  std::vector<NodeId> found;
  if (!node) {
    found = nodes();
    std::erase_if(found, [&](NodeId id) { return graph.node(id.index).parent != no_slot; });
    return found;
  }
  for (Slot at = graph.node(node, "Scene::children").first_child; at != no_slot; at = graph.node(at).next_sibling) {
    found.push_back(graph.id(at));
  }
  return found;
}

void Scene::set_parent(NodeId node, NodeId parent, Keep keep) {
  const SceneGraph& graph = data_.graph;
  const Slot slot = writable(data_, node, "Scene::set_parent");
  const Slot above = parent ? graph.slot(parent, "Scene::set_parent: parent") : no_slot;
  if (above == graph.node(slot).parent) return;
  const int deeper = (above == no_slot ? 0 : graph.node(above).depth + 1) - graph.node(slot).depth;
  graph.walk(slot, [&](Slot below) {
    if (below == above) fail("Scene::set_parent: ", graph.label(node), " cannot go under itself or its own child");
    require_depth(graph.node(below).depth + deeper);
    return true;
  });
  data_.bodies.set_parent(slot, above, keep);
}

std::string Scene::name(NodeId node) const { return data_.graph.extras(node, "Scene::name").name; }

void Scene::set_name(NodeId node, std::string_view name) {
  data_.graph.edit_extras(writable(data_, node, "Scene::set_name")).name = name;
}

Tag Scene::tag(NodeId node) const { return data_.graph.node(node, "Scene::tag").tag; }

void Scene::set_tag(NodeId node, Tag tag) {
  NodeData& changed = data_.graph.restyle(writable(data_, node, "Scene::set_tag"));
  changed.tag = tag;
  if (changed.body) data_.physics.set_tag(changed.body, tag);
}

Mesh Scene::mesh(NodeId node) const { return data_.graph.node(node, "Scene::mesh").mesh; }

void Scene::set_mesh(NodeId node, const Mesh& mesh) {
  data_.graph.restyle(writable(data_, node, "Scene::set_mesh")).mesh = mesh;
}

Material Scene::material(NodeId node) const { return data_.graph.node(node, "Scene::material").material; }

void Scene::set_material(NodeId node, const Material& material) {
  data_.graph.restyle(writable(data_, node, "Scene::set_material")).material = material;
}

Vec4 Scene::tint(NodeId node) const { return data_.graph.node(node, "Scene::tint").tint; }

void Scene::set_tint(NodeId node, Vec4 tint) {
  const Slot slot = writable(data_, node, "Scene::set_tint");
  require_tint(tint);
  data_.graph.restyle(slot).tint = tint;
}

bool Scene::visible(NodeId node) const { return data_.graph.node(node, "Scene::visible").visible; }

void Scene::set_visible(NodeId node, bool visible) {
  data_.graph.set_visible(writable(data_, node, "Scene::set_visible"), visible);
}

std::optional<Light> Scene::light(NodeId node) const { return data_.graph.extras(node, "Scene::light").light; }

void Scene::set_light(NodeId node, const std::optional<Light>& light) {
  const Slot slot = writable(data_, node, "Scene::set_light");
  if (light) validate(*light);
  data_.graph.edit_extras(slot).light = light;
  data_.graph.restyle(slot);
}

std::optional<Camera> Scene::camera(NodeId node) const { return data_.graph.extras(node, "Scene::camera").camera; }

void Scene::set_camera(NodeId node, const std::optional<Camera>& camera) {
  const Slot slot = writable(data_, node, "Scene::set_camera");
  if (camera) validate(*camera);
  data_.graph.edit_extras(slot).camera = camera;
}

std::vector<float> Scene::morph_weights(NodeId node) const {
  return data_.graph.extras(node, "Scene::morph_weights").weights;
}

void Scene::set_morph_weights(NodeId node, std::span<const float> weights) {
  const Slot slot = writable(data_, node, "Scene::set_morph_weights");
  for (const float weight : weights) require_finite("a morph weight", weight);
  data_.graph.set_weights(slot, weights);
}

Visuals& Scene::visuals() { return data_.visuals; }

}  // namespace tactus
