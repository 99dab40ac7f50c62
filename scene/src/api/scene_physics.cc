// Scene: bodies, joints and queries, by node.

#include "physics/internal/characters.h"
#include "physics/internal/queries.h"
#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {
namespace {

BodyId body_of(const SceneGraph& graph, NodeId node, std::string_view what) {
  const BodyId body = graph.node(node, what).body;
  if (!body) fail(what, ": ", graph.label(node), " has no body; give it one with NodeDef::body or set_body");
  return body;
}

}  // namespace

bool Scene::has_body(NodeId node) const { return static_cast<bool>(graph_.node(node, "Scene::has_body").body); }
Body Scene::body(NodeId node) { return simulation_.physics().body(body_of(graph_, node, "Scene::body")); }
const Body Scene::body(NodeId node) const { return simulation_.physics().body(body_of(graph_, node, "Scene::body")); }

void Scene::set_body(NodeId node, const BodyDef& def) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_body");
  const NodeData& old = graph_.node(slot);
  const BodySync::Prepared prepared =
      simulation_.bodies().prepare(def, old.mesh, old.parent, simulation_.bodies().local(slot));
  simulation_.bodies().detach(slot);
  simulation_.bodies().attach(slot, prepared);
}

void Scene::remove_body(NodeId node) {
  simulation_.bodies().detach(writable(wall_, graph_, node, "Scene::remove_body"));
}

void Scene::set_shape(NodeId node, const Shape& shape) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_shape");
  if (Characters::contains(simulation_.physics(), body_of(graph_, node, "Scene::set_shape"))) {
    fail("Scene::set_shape: ", graph_.label(node), " is a character, whose shape is its capsule");
  }
  simulation_.bodies().set_shape(slot, shape);
}

Shape Scene::subtree_shape(NodeId root, BodyKind kind) const {
  return simulation_.bodies().subtree_shape(graph_.slot(root, "Scene::subtree_shape"), kind);
}

bool Scene::has_character(NodeId node) const {
  return Characters::contains(simulation_.physics(), graph_.node(node, "Scene::has_character").body);
}

void Scene::set_character(NodeId node, const CharacterDef& def) {
  const Slot slot = writable(wall_, graph_, node, "Scene::set_character");
  BodySync& bodies = simulation_.bodies();
  const BodySync::Prepared prepared = bodies.prepare(def, graph_.node(slot).parent, bodies.local(slot));
  const Vec3 velocity = has_body(node) ? body(node).linear_velocity() : Vec3(0);
  bodies.detach(slot);
  bodies.attach(slot, prepared);
  body(node).set_linear_velocity(velocity);
}

Character Scene::character(NodeId node) { return std::as_const(*this).character(node); }

const Character Scene::character(NodeId node) const {
  const BodyId body = graph_.node(node, "Scene::character").body;
  if (!Characters::contains(simulation_.physics(), body)) {
    fail("Scene::character: ", graph_.label(node),
         " is not a character; make it one with NodeDef::character or set_character");
  }
  return Characters::get(simulation_.physics(), body);
}

JointId Scene::add_joint(NodeId a, NodeId b, const JointDef& def) {
  wall_.check_simulation_write("Scene::add_joint");
  const BodyId first = a ? body_of(graph_, a, "Scene::add_joint: a") : BodyId{};
  const BodyId second = b ? body_of(graph_, b, "Scene::add_joint: b") : BodyId{};
  if (!a || !b) warn_of_miss("Scene::add_joint");
  return simulation_.physics().add_joint(first, second, def);
}

void Scene::remove(JointId joint) {
  wall_.check_simulation_write("Scene::remove");
  simulation_.physics().remove_joint(joint);
}

bool Scene::contains(JointId joint) const { return simulation_.physics().contains(joint); }
Joint Scene::joint(JointId joint) { return simulation_.physics().joint(joint); }
const Joint Scene::joint(JointId joint) const { return simulation_.physics().joint(joint); }
Vec3 Scene::gravity() const { return simulation_.physics().gravity(); }

void Scene::set_gravity(Vec3 gravity) {
  wall_.check_simulation_write("Scene::set_gravity");
  simulation_.physics().set_gravity(gravity);
}

std::optional<Hit> Scene::raycast(const Ray& ray, const RayOptions& options) const {
  return tactus::raycast(simulation_.physics(), ray, options);
}

bool Scene::raycast_any(const Ray& ray, const RayOptions& options) const {
  return tactus::raycast_any(simulation_.physics(), ray, options);
}

std::vector<Hit> Scene::raycast_all(const Ray& ray, const RayOptions& options) const {
  return tactus::raycast_all(simulation_.physics(), ray, options);
}

std::optional<Hit> Scene::sweep(const Shape& shape, const Pose& from, Vec3 motion, const QueryFilter& filter) const {
  return tactus::sweep(simulation_.physics(), shape, from, motion, filter);
}

std::vector<BodyRef> Scene::overlap(const Shape& shape, const Pose& pose, const QueryFilter& filter) const {
  return tactus::overlap(simulation_.physics(), shape, pose, filter);
}

}  // namespace tactus
