#pragma once

#include <tactus/core/id.h>

#include <vector>

#include "physics/internal/buoyancy.h"

namespace tactus {

class Hasher;
class NamedFields;
class SceneGraph;

/// The nodes that are water. It is a plain value, so a copy is a snapshot.
class WaterSet {
 public:
  void add(NodeId node, Vec3 size, const Liquid& liquid) { waters_.push_back({node, size, liquid}); }
  /// Before a physics step: follows the nodes, and floats what is in them.
  void step(const SceneGraph& graph, PhysicsWorld& physics, float dt);

  /// None adds nothing.
  void hash(Hasher& hasher) const;
  void state(NamedFields& fields);
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Water {
    NodeId node;
    Vec3 size{0};   // Before the node's scale.
    Liquid liquid;  // Its box is where the last step found it.
    std::vector<Floater> floaters{};
  };

  std::vector<Water> waters_;
};

}  // namespace tactus
