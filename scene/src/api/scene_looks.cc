// Scene: how nodes look.

#include "scene/src/api/writable.h"
#include "scene/src/graph/node_checks.h"

namespace tactus {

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

}  // namespace tactus
