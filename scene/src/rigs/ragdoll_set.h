#pragma once

#include "scene/src/rigs/ragdoll_data.h"

namespace tactus {

class Hasher;
class NamedFields;
class Simulation;

/// The models that are ragdolls. Clips go on posing their bones: each step lends them the animated pose, takes that
/// back as the joints' target, and shows the bodies' pose instead. It is a plain value, so a copy is a snapshot.
class RagdollSet {
 public:
  void add(RagdollData ragdoll) { ragdolls_.push_back(std::move(ragdoll)); }
  /// Null if there is none.
  [[nodiscard]] RagdollData* find(NodeId root);
  /// What a body is of its ragdoll's mass; 1 if it is no part of one.
  [[nodiscard]] float share_of_mass(Simulation& simulation, NodeId node) const;
  /// Removes those whose roots are gone, with their parts.
  void sweep(Simulation& simulation);

  /// A step calls these three in turn.
  void before_animation(Simulation& simulation);
  void after_animation(Simulation& simulation);
  void after_physics(Simulation& simulation, Duration length);

  /// None adds nothing.
  void hash(Hasher& hasher) const;
  void state(NamedFields& fields);
  [[nodiscard]] std::size_t bytes() const;

 private:
  std::vector<RagdollData> ragdolls_;
};

/// The nodes of those that still have bodies.
std::vector<NodeId> live_parts(const SceneGraph& graph, const RagdollData& ragdoll);

/// It is at rest once all its parts have been slow for this long.
inline constexpr Duration time_to_rest = std::chrono::milliseconds(250);
bool is_slow(Simulation& simulation, const RagdollData& ragdoll);

/// Removes its parts, and starts its blend.
void start_recovery(Simulation& simulation, RagdollData& ragdoll, const RecoverDef& def);

}  // namespace tactus
