// Scene: where nodes are.

#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {
namespace {

// Changes part of a node's local transform.
template <class Change>
void change_local(const Wall& wall, SceneGraph& graph, Simulation& simulation, NodeId node, std::string_view what,
                  const Change& change) {
  const Slot slot = writable(wall, graph, node, what);
  if (graph.transform(slot).alone) {
    change(graph.begin_move(slot));
    graph.end_move(slot, Move::blend);
    return;
  }
  Transform local = simulation.bodies().local(slot);
  change(local);
  // Outside a step there is nothing to travel during.
  simulation.bodies().set_local(slot, local, graph.in_step() ? Move::blend : Move::jump);
}

}  // namespace

Transform Scene::transform(NodeId node) const {
  return simulation_.bodies().local(graph_.slot(node, "Scene::transform"));
}
Vec3 Scene::position(NodeId node) const {
  return simulation_.bodies().local(graph_.slot(node, "Scene::position")).position;
}
Quat Scene::rotation(NodeId node) const {
  return simulation_.bodies().local(graph_.slot(node, "Scene::rotation")).rotation;
}
Vec3 Scene::scale(NodeId node) const { return simulation_.bodies().local(graph_.slot(node, "Scene::scale")).scale; }

Transform Scene::world_transform(NodeId node) const {
  return graph_.world_transform(graph_.slot(node, "Scene::world_transform"));
}

Vec3 Scene::world_position(NodeId node) const {
  const Slot slot = graph_.slot(node, "Scene::world_position");
  const NodeTransform& stored = graph_.transform(slot);
  return stored.in_world ? stored.current.position : Vec3(graph_.world_matrix(slot)[3]);
}

Mat4 Scene::world_matrix(NodeId node) const { return graph_.world_matrix(graph_.slot(node, "Scene::world_matrix")); }

Bounds Scene::bounds(NodeId node) const {
  const SceneGraph& graph = graph_;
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
  change_local(wall_, graph_, simulation_, node, "Scene::set_transform", [&](Transform& local) { local = valid; });
}

void Scene::set_position(NodeId node, Vec3 position) {
  require_finite("Scene::set_position: position", position);
  change_local(wall_, graph_, simulation_, node, "Scene::set_position",
               [&](Transform& local) { local.position = position; });
}

void Scene::set_rotation(NodeId node, Quat rotation) {
  const Quat unit = require_rotation("Scene::set_rotation: rotation", rotation);
  change_local(wall_, graph_, simulation_, node, "Scene::set_rotation",
               [&](Transform& local) { local.rotation = unit; });
}

void Scene::set_scale(NodeId node, Vec3 scale) {
  require_finite("Scene::set_scale: scale", scale);
  change_local(wall_, graph_, simulation_, node, "Scene::set_scale", [&](Transform& local) { local.scale = scale; });
}

void Scene::teleport(NodeId node, Vec3 position, std::optional<Quat> rotation) {
  const Slot slot = writable(wall_, graph_, node, "Scene::teleport");
  Transform target = graph_.world_transform(slot);
  target = checked({position, rotation.value_or(target.rotation), target.scale});
  if (const Slot above = graph_.node(slot).parent; above != no_slot) {
    const Transform moved = relative_to(graph_.world_matrix(above), target.matrix());
    target = rotation ? moved : simulation_.bodies().local(slot);
    target.position = moved.position;
  }
  simulation_.bodies().set_local(slot, target, Move::jump);
}

}  // namespace tactus
