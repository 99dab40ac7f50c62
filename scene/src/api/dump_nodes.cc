#include "scene/internal/scene_owner.h"

namespace tactus {
namespace {

struct DumpedNode {
  Scene* scene = nullptr;
  NodeId id;

  void state(State& state) const {
    std::string name = scene->name(id);
    Transform world = scene->world_transform(id);
    state("name", name);
    state("position", world.position);
    state("rotation", world.rotation);
    if (!scene->has_body(id)) return;
    Vec3 linear = scene->body(id).linear_velocity();
    Vec3 angular = scene->body(id).angular_velocity();
    state("linear_velocity", linear);
    state("angular_velocity", angular);
  }
};

}  // namespace

void dump_nodes(Scene& scene, State& state) {
  std::vector<DumpedNode> nodes;
  for (const NodeId id : scene.nodes()) nodes.push_back({&scene, id});
  state("nodes", nodes);
}

}  // namespace tactus
