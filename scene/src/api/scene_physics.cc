// Scene: bodies, joints and queries, by node.

#include "physics/internal/characters.h"
#include "physics/internal/queries.h"
#include "scene/src/api/scene_checks.h"

namespace tactus {
namespace {

BodyId body_of(const SceneData& data, NodeId node, std::string_view what) {
  const BodyId body = data.graph.node(node, what).body;
  if (!body) fail(what, ": ", data.graph.label(node), " has no body; give it one with NodeDef::body or set_body");
  return body;
}

}  // namespace

bool Scene::has_body(NodeId node) const { return static_cast<bool>(data_.graph.node(node, "Scene::has_body").body); }
Body Scene::body(NodeId node) { return data_.physics.body(body_of(data_, node, "Scene::body")); }

void Scene::set_body(NodeId node, const BodyDef& def) {
  const Slot slot = writable(data_, node, "Scene::set_body");
  const NodeData& old = data_.graph.node(slot);
  const BodySync::Prepared prepared = data_.bodies.prepare(def, old.mesh, old.parent, data_.bodies.local(slot));
  data_.bodies.detach(slot);
  data_.bodies.attach(slot, prepared);
}

void Scene::remove_body(NodeId node) { data_.bodies.detach(writable(data_, node, "Scene::remove_body")); }

void Scene::set_shape(NodeId node, const Shape& shape) {
  const Slot slot = writable(data_, node, "Scene::set_shape");
  if (Characters::contains(data_.physics, body_of(data_, node, "Scene::set_shape"))) {
    fail("Scene::set_shape: ", data_.graph.label(node), " is a character, whose shape is its capsule");
  }
  data_.bodies.set_shape(slot, shape);
}

Shape Scene::subtree_shape(NodeId root, BodyKind kind) const {
  return data_.bodies.subtree_shape(data_.graph.slot(root, "Scene::subtree_shape"), kind);
}

Character Scene::character(NodeId node) {
  const BodyId body = data_.graph.node(node, "Scene::character").body;
  if (!Characters::contains(data_.physics, body)) {
    fail("Scene::character: ", data_.graph.label(node), " is not a character; add it with NodeDef::character");
  }
  return Characters::get(data_.physics, body);
}

JointId Scene::add_joint(NodeId a, NodeId b, const JointDef& def) {
  data_.wall.check_simulation_write("Scene::add_joint");
  const BodyId first = a ? body_of(data_, a, "Scene::add_joint: a") : BodyId{};
  return data_.physics.add_joint(first, b ? body_of(data_, b, "Scene::add_joint: b") : BodyId{}, def);
}

void Scene::remove(JointId joint) {
  data_.wall.check_simulation_write("Scene::remove");
  data_.physics.remove_joint(joint);
}

bool Scene::contains(JointId joint) const { return data_.physics.contains(joint); }
Joint Scene::joint(JointId joint) { return data_.physics.joint(joint); }
Vec3 Scene::gravity() const { return data_.physics.gravity(); }

void Scene::set_gravity(Vec3 gravity) {
  data_.wall.check_simulation_write("Scene::set_gravity");
  data_.physics.set_gravity(gravity);
}

std::optional<Hit> Scene::raycast(const Ray& ray, const RayOptions& options) const {
  return tactus::raycast(data_.physics, ray, options);
}

bool Scene::raycast_any(const Ray& ray, const RayOptions& options) const {
  return tactus::raycast_any(data_.physics, ray, options);
}

std::vector<Hit> Scene::raycast_all(const Ray& ray, const RayOptions& options) const {
  return tactus::raycast_all(data_.physics, ray, options);
}

std::optional<Hit> Scene::sweep(const Shape& shape, const Pose& from, Vec3 motion, const QueryFilter& filter) const {
  return tactus::sweep(data_.physics, shape, from, motion, filter);
}

std::vector<BodyRef> Scene::overlap(const Shape& shape, const Pose& pose, const QueryFilter& filter) const {
  return tactus::overlap(data_.physics, shape, pose, filter);
}

}  // namespace tactus
