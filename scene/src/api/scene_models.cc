#include <tactus/scene/scene.h>

#include <map>
#include <utility>

#include "core/internal/checks.h"
#include "core/internal/wall.h"
#include "physics/internal/physics_world.h"
#include "scene/internal/simulation.h"
#include "scene/src/gltf/model_data.h"
#include "scene/src/graph/scene_graph.h"
#include "scene/src/sim/animator.h"

namespace tactus {
namespace {

NodeDef root_def_of(const ModelData& model, const PlaceDef& def) {
  NodeDef root{.name = def.name.empty() ? model.name : def.name,
               .parent = def.parent,
               .position = def.position,
               .rotation = def.rotation,
               .scale = def.scale,
               .body = def.body,
               .tag = def.tag};
  if (root.body && !root.body->shape) {
    const bool solid = root.body->kind == BodyKind::dynamic || root.body->trigger;
    root.body->shape = solid ? model.hull() : model.triangle_shape();
  }
  return root;
}

/// The model's bodies as they are where `root` puts them. Throws for any that the scene would refuse.
std::vector<BodyDef> placed_bodies(const ModelData& model, const Mat4& root) {
  const Quat turn = Transform::from_matrix(root).rotation;
  std::vector<BodyDef> bodies;
  for (const ModelBody& source : model.bodies) {
    const Transform world = Transform::from_matrix(root * source.matrix);
    BodyDef& body = bodies.emplace_back(source.def);
    body.linear_velocity = turn * body.linear_velocity;
    body.angular_velocity = turn * body.angular_velocity;
    try {
      require_finite("its position", world.position);
      if (glm::distance(world.scale, Vec3(1)) > 1e-4f) scaled(body.shape, world.scale);
      validate(body);
    } catch (const Error& error) {
      fail("place: model ", in_quotes(model.name), ": node ", in_quotes(model.nodes[source.node].name), ": ",
           error.what());
    }
  }
  return bodies;
}

std::vector<NodeId> add_model_nodes(Scene& scene, const ModelData& model, NodeId root, const PlaceDef& def) {
  std::vector<NodeId> nodes;
  nodes.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    nodes.push_back(scene.add({.name = node.name,
                               .parent = node.parent == no_node ? root : nodes[node.parent],
                               .position = node.local.position,
                               .rotation = node.local.rotation,
                               .scale = node.local.scale,
                               .mesh = node.mesh,
                               .material = node.material,
                               .light = def.lights ? node.light : std::nullopt,
                               .camera = node.camera,
                               .tag = def.tag}));
    if (!node.weights.empty()) scene.set_morph_weights(nodes.back(), node.weights);
  }
  return nodes;
}

void add_model_skins(SceneGraph& graph, const ModelData& model, std::span<const NodeId> nodes) {
  std::map<const ModelSkin*, std::shared_ptr<Skin>> skins;  // Only looked up, so its order does not show.
  for (NodeIndex node = 0; node < nodes.size(); ++node) {
    const ModelSkin* source = model.nodes[node].skin.get();
    if (source == nullptr) continue;
    std::shared_ptr<Skin>& skin = skins[source];
    if (!skin) {
      skin = std::make_shared<Skin>(Skin{{}, source->inverse_binds});
      for (const NodeIndex joint : source->joints) skin->joints.push_back(nodes[joint]);
    }
    graph.set_skin(nodes[node], skin);
  }
}

void add_model_joints(Scene& scene, const ModelData& model, std::span<const NodeId> nodes) {
  const auto body_of = [&](const ModelJointEnd& end) { return end.body == no_node ? NodeId{} : nodes[end.body]; };
  const auto frame_of = [&](const ModelJointEnd& end) {
    const Pose frame = scene.world_transform(nodes[end.frame]).pose();
    return end.body == no_node ? frame : inverse(scene.body(nodes[end.body]).pose()) * frame;
  };
  for (const ModelJoint& source : model.joints) {
    SixAxisJoint joint = source.def;
    joint.options.frames = JointFrames{frame_of(source.a), frame_of(source.b)};
    scene.add_joint(body_of(source.a), body_of(source.b), six_axis_joint(joint));
  }
}

}  // namespace

NodeId Scene::place(const Model& model, const PlaceDef& def) {
  wall_.check_simulation_write("place");
  if (!model) fail("place: the model is empty; get one from load_model");
  const ModelData& source = ModelData::of(model);

  // All that can be refused is checked before the first node is added, since even a removed node uses up an id.
  require_finite("place: position", def.position);
  require_finite("place: scale", def.scale);
  Mat4 matrix = Transform{def.position, require_rotation("place: rotation", def.rotation), def.scale}.matrix();
  std::uint64_t depth = source.depth + 1;
  if (def.parent) {
    depth += graph_.node(graph_.slot(def.parent, "place")).depth + 1;
    matrix = world_matrix(def.parent) * matrix;
  }
  if (depth > max_depth) fail("place: model ", in_quotes(source.name), " would nest nodes over ", max_depth, " deep");
  const bool own_physics = def.physics && !def.body;
  const std::vector<BodyDef> bodies = own_physics ? placed_bodies(source, matrix) : std::vector<BodyDef>();

  const NodeId root = add(root_def_of(source, def));
  try {
    std::vector<NodeId> placed = add_model_nodes(*this, source, root, def);
    add_model_skins(graph_, source, placed);
    for (std::size_t at = 0; at < bodies.size(); ++at) set_body(placed[source.bodies[at].node], bodies[at]);
    if (own_physics) add_model_joints(*this, source, placed);
    if (!source.clips.empty()) simulation_.animator().add(root, model, std::move(placed));
  } catch (...) {
    remove(root);
    throw;
  }
  return root;
}

void Scene::play(NodeId root, const PlayDef& def) {
  wall_.check_simulation_write("play");
  static_cast<void>(graph_.slot(root, "play"));
  simulation_.animator().play(graph_, simulation_.bodies(), root, def);
}

void Scene::stop(NodeId root) {
  wall_.check_simulation_write("stop");
  static_cast<void>(graph_.slot(root, "stop"));
  simulation_.animator().stop(root);
}

bool Scene::playing(NodeId root, std::string_view clip) const {
  static_cast<void>(graph_.slot(root, "playing"));
  return simulation_.animator().playing(root, clip);
}

}  // namespace tactus
