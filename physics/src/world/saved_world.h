#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

/// A pair's proxies by what they are rather than by where they are kept: A's body and part, then B's.
using PairKey = std::array<std::uint32_t, 4>;

inline PairKey key_of(const World& world, const Pair& pair) {
  const Proxy &a = world.proxies[pair.a], &b = world.proxies[pair.b];
  return {a.body, a.part, b.body, b.part};
}

/// A pair that has state.
struct SavedPair {
  PairKey key;
  std::uint16_t manifolds;
  bool touching;
};

/// The fast copy of a World's state. Its pairs are in no fixed order.
struct SavedWorld {
  PhysicsSettings settings;
  IdPool<BodyId> body_ids;
  std::shared_ptr<const std::vector<BodySetup>> setups;
  std::vector<BodyState> motions;
  std::vector<Pending> pending;  // Of the bodies that have any.
  IdPool<JointId> joint_ids;
  std::shared_ptr<const std::vector<JointSetup>> joints;
  std::vector<JointLoad> loads;
  std::vector<SavedPair> pairs;
  std::vector<Manifold> manifolds;  // Pair after pair.
  std::vector<Parting> partings;
  Characters characters;
  std::vector<std::array<std::uint32_t, 2>> ignored;
  std::uint64_t touching_count = 0;
};

/// Replaces the world's state, and derives the rest.
void restore(World& world, const SavedWorld& saved_world);

}  // namespace tactus::sim
