#include "scene/internal/survey.h"

#include <bit>

#include "scene/internal/simulation.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {
namespace {

// Multilinear hashing, with one round of mixing so that sums of these are not linear as well. Recordings hold it.
std::uint16_t digest_of(const Transform& transform) {
  const auto pair = [](float low, float high) {
    return std::bit_cast<std::uint32_t>(low) | std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U;
  };
  const auto& [position, rotation, scale] = transform;
  const std::uint64_t sum =
      pair(position.x, position.y) * 0x9E3779B97F4A7C15U + pair(position.z, rotation.x) * 0xC2B2AE3D27D4EB4FU +
      pair(rotation.y, rotation.z) * 0x165667B19E3779F9U + pair(rotation.w, scale.x) * 0x85EBCA77C2B2AE63U +
      pair(scale.y, scale.z) * 0x27D4EB2F165667C5U;
  return static_cast<std::uint16_t>((sum ^ sum >> 32U) * 0xD6E8FEB86659FD93U >> 48U);
}

}  // namespace

PlacementDigest digest_placement(const Simulation& simulation) {
  const SceneGraph& graph = simulation.graph();
  PlacementDigest digest;
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    if (!graph.live(slot)) continue;
    const std::uint16_t own = digest_of(graph.transform(slot).current);
    digest.all += own;
    if (!graph.node(slot).body) digest.scenery += own;
  }
  return digest;
}

std::string_view name_of(const Simulation& simulation, NodeId node) {
  return simulation.graph().contains(node) ? simulation.graph().extras(node.index).name : std::string_view();
}

NodeId node_of(const Simulation& simulation, BodyId body) {
  return simulation.physics().contains(body) ? simulation.physics().node(body) : NodeId{};
}

BodyId body_of(const Simulation& simulation, NodeId node) {
  return simulation.graph().contains(node) ? simulation.graph().node(node.index).body : BodyId{};
}

std::optional<Vec3> position_of(const Simulation& simulation, NodeId node) {
  if (!simulation.graph().contains(node)) return std::nullopt;
  return Vec3(simulation.graph().world_matrix(node.index)[3]);
}

void visit_moved_nodes(const Simulation& simulation, const std::function<void(NodeId, Vec3, float)>& visit) {
  const SceneGraph& graph = simulation.graph();
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    const NodeTransform& stored = graph.transform(slot);
    if (stored.step != graph.epoch() || !graph.live(slot)) continue;
    const Mesh& mesh = graph.node(slot).mesh;
    const Vec3 size = mesh ? glm::abs(mesh.bounds().size() * stored.current.scale) : Vec3(0);
    visit(graph.id(slot), stored.in_world ? stored.current.position : Vec3(graph.world_matrix(slot)[3]),
          std::max({size.x, size.y, size.z}));
  }
}

void visit_shown_meshes(const Simulation& simulation,
                        const std::function<void(NodeId, const Mesh&, const Mat4&)>& visit) {
  const SceneGraph& graph = simulation.graph();
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    if (!graph.live(slot) || !graph.node(slot).shown || !graph.node(slot).mesh || graph.extras(slot).skin) continue;
    visit(graph.id(slot), graph.node(slot).mesh, graph.world_matrix(slot));
  }
}

}  // namespace tactus
