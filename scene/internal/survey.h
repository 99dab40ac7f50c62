#pragma once

#include <tactus/core/id.h>
#include <tactus/render/mesh.h>

#include <functional>
#include <optional>
#include <string_view>

// What the debugging tools read of a simulation's nodes, all at once.
namespace tactus {

class Simulation;

/// Where the nodes are, whatever their ids and looks. Each is a sum of the nodes' own hashes, so what a node that never
/// moves adds to it can be taken out again.
struct PlacementDigest {
  std::uint16_t all = 0;
  std::uint16_t scenery = 0;  ///< The part of that from nodes with no body.
};
PlacementDigest digest_placement(const Simulation& simulation);

/// Empty if it has none, or is gone. Valid until the simulation changes.
std::string_view name_of(const Simulation& simulation, NodeId node);
/// A default id if the body is gone.
NodeId node_of(const Simulation& simulation, BodyId body);
/// A default id if the node is gone or has none.
BodyId body_of(const Simulation& simulation, NodeId node);
/// In the world. Nothing if it is gone.
std::optional<Vec3> position_of(const Simulation& simulation, NodeId node);

/// The nodes that the latest step moved, each with its place in the world and its mesh's longest side, or 0.
void visit_moved_nodes(const Simulation& simulation, const std::function<void(NodeId, Vec3, float)>& visit);

/// The meshes that are shown, without skinned ones, each with its node and its world matrix.
void visit_shown_meshes(const Simulation& simulation,
                        const std::function<void(NodeId, const Mesh&, const Mat4&)>& visit);

}  // namespace tactus
