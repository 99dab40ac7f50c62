#include "scene/src/sim/add_node.h"

#include <tactus/scene/scene.h>

#include "scene/src/graph/node_checks.h"

namespace tactus {
namespace {

NodeId check_and_add(SceneGraph& graph, BodySync& bodies, const NodeDef& def) {
  const Slot parent = def.parent ? graph.slot(def.parent, "parent") : no_slot;
  if (parent != no_slot) require_depth(graph.node(parent).depth + 1);
  const Transform local = checked({def.position, def.rotation, def.scale});
  require_tint(def.tint);
  if (def.light) validate(*def.light);
  if (def.camera) validate(*def.camera);
  if (def.body && def.character) fail("a character is a body already, so give only one of body and character");
  std::optional<BodySync::Prepared> body;
  if (def.body) body = bodies.prepare(*def.body, def.mesh, parent, local);
  if (def.character) body = bodies.prepare(*def.character, parent, local);

  const Slot slot = graph.create(parent, local);
  NodeData& node = graph.restyle(slot);
  node.tag = def.tag;
  node.tint = def.tint;
  node.mesh = graph.shared(def.mesh);
  node.material = graph.shared(def.material);
  if (!def.name.empty() || def.light || def.camera) {
    NodeExtras& extras = graph.edit_extras(slot);
    extras.name = def.name;
    extras.light = def.light;
    extras.camera = def.camera;
  }
  graph.set_visible(slot, def.visible);
  if (body) bodies.attach(slot, *body);
  return graph.id(slot);
}

}  // namespace

void require_depth(int depth) {
  if (depth >= Scene::max_depth) fail("nodes can nest at most ", grouped(Scene::max_depth), " deep");
}

NodeId add_node(SceneGraph& graph, BodySync& bodies, const NodeDef& def) {
  try {
    return check_and_add(graph, bodies, def);
  } catch (const Error& error) {
    fail("Scene::add", def.name.empty() ? "" : concat(' ', in_quotes(def.name)), ": ", error.what());
  }
}

}  // namespace tactus
