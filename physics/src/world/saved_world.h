#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

/// A pair's proxies by what they are rather than by where they are kept: A's body and part, then B's.
using PairKey = std::array<std::uint32_t, 4>;

inline PairKey key_of(const World& world, const Pair& pair) {
  const Proxy &a = world.proxies[pair.a], &b = world.proxies[pair.b];
  return {a.body, a.part, b.body, b.part};
}

/// Sorts pairs by their body A, and then as that body's links are.
inline PairKey link_order(const PairKey& key) {
  const auto [a, part_a, b, part_b] = key;
  return a < b ? PairKey{a, b, part_a, part_b} : PairKey{a, b, part_b, part_a};
}

/// A pair that has state.
struct SavedPair {
  PairKey key;
  std::uint16_t manifolds;
  bool touching;
};

/// What steps change of one page of bodies, with the pairs in which they are A.
struct MotionPage {
  std::span<const BodyState> motions;
  std::span<const Pending> pending;     // Of the bodies that have any.
  std::span<const SavedPair> pairs;     // In link order.
  std::span<const Manifold> manifolds;  // Pair after pair.
};

/// What is to go in a MotionPage.
struct MotionLists {
  std::vector<BodyState> motions;
  std::vector<Pending> pending;
  std::vector<SavedPair> pairs;
  std::vector<const Manifold*> manifolds;

  void clear();
  /// The page, with its lists behind it.
  [[nodiscard]] SizedPage<MotionPage> pack() const;
};

/// The fast copy of a World's state. What has not changed since the one before, it shares with that.
struct SavedWorld {
  PhysicsSettings settings;
  std::shared_ptr<const IdPool<BodyId>> body_ids;
  SharedArray<BodySetup> setups;
  SharedPages<MotionPage> motions;
  std::shared_ptr<const IdPool<JointId>> joint_ids;
  SharedArray<JointSetup> joints;
  SharedArray<JointLoad> loads;
  std::vector<Parting> partings;
  Characters characters;
  std::vector<std::array<std::uint32_t, 2>> ignored;
  std::uint64_t touching_count = 0;
};

/// Gives the world that state. It touches only what differs, and derives the rest.
void restore(World& world, const std::shared_ptr<const SavedWorld>& saved);

}  // namespace tactus::sim
