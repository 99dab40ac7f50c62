// Scene: where nodes are.

#include "scene/src/api/scene_checks.h"

namespace tactus {
namespace {

// Changes part of a node's local transform.
template <class Change>
void change_local(SceneData& data, NodeId node, std::string_view what, const Change& change) {
  const Slot slot = writable(data, node, what);
  if (data.graph.motion(slot).alone) {
    change(data.graph.begin_move(slot));
    data.graph.end_move(slot, Move::blend);
    return;
  }
  Transform local = data.bodies.local(slot);
  change(local);
  // Outside a step there is nothing to travel during.
  data.bodies.set_local(slot, local, data.graph.in_step() ? Move::blend : Move::jump);
}

}  // namespace

Transform Scene::transform(NodeId node) const { return data_.bodies.local(data_.graph.slot(node, "Scene::transform")); }
Vec3 Scene::position(NodeId node) const {
  return data_.bodies.local(data_.graph.slot(node, "Scene::position")).position;
}
Quat Scene::rotation(NodeId node) const {
  return data_.bodies.local(data_.graph.slot(node, "Scene::rotation")).rotation;
}
Vec3 Scene::scale(NodeId node) const { return data_.bodies.local(data_.graph.slot(node, "Scene::scale")).scale; }

Transform Scene::world_transform(NodeId node) const {
  return data_.graph.world_transform(data_.graph.slot(node, "Scene::world_transform"));
}

Vec3 Scene::world_position(NodeId node) const {
  const Slot slot = data_.graph.slot(node, "Scene::world_position");
  const SceneGraph::Motion& motion = data_.graph.motion(slot);
  return motion.in_world ? motion.current.position : Vec3(data_.graph.world_matrix(slot)[3]);
}

Mat4 Scene::world_matrix(NodeId node) const {
  return data_.graph.world_matrix(data_.graph.slot(node, "Scene::world_matrix"));
}

Bounds Scene::bounds(NodeId node) const {
  const SceneGraph& graph = data_.graph;
  Bounds all;
  const auto include = [&](Slot slot) {
    all.include(graph.mesh_bounds(slot));
    return true;
  };
  if (node) {
    graph.walk(graph.slot(node, "Scene::bounds"), include);
  } else {
    for (Slot slot = 0; slot < graph.slots(); ++slot) include(slot);
  }
  return all;
}

void Scene::set_transform(NodeId node, const Transform& transform) {
  const Transform valid = checked(transform);
  change_local(data_, node, "Scene::set_transform", [&](Transform& local) { local = valid; });
}

void Scene::set_position(NodeId node, Vec3 position) {
  require_finite("Scene::set_position: position", position);
  change_local(data_, node, "Scene::set_position", [&](Transform& local) { local.position = position; });
}

void Scene::set_rotation(NodeId node, Quat rotation) {
  const Quat unit = require_rotation("Scene::set_rotation: rotation", rotation);
  change_local(data_, node, "Scene::set_rotation", [&](Transform& local) { local.rotation = unit; });
}

void Scene::set_scale(NodeId node, Vec3 scale) {
  require_finite("Scene::set_scale: scale", scale);
  change_local(data_, node, "Scene::set_scale", [&](Transform& local) { local.scale = scale; });
}

void Scene::teleport(NodeId node, Vec3 position, std::optional<Quat> rotation) {
  const Slot slot = writable(data_, node, "Scene::teleport");
  Transform target = data_.graph.world_transform(slot);
  target = checked({position, rotation.value_or(target.rotation), target.scale});
  if (const Slot above = data_.graph.node(slot).parent; above != no_slot) {
    const Transform moved = relative_to(data_.graph.world_matrix(above), target.matrix());
    target = rotation ? moved : data_.bodies.local(slot);
    target.position = moved.position;
  }
  data_.bodies.set_local(slot, target, Move::jump);
}

}  // namespace tactus
