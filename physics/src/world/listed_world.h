#pragma once

#include "physics/src/world/saved_world.h"

// A world's state with the pieces of each thing together, which is how it is named, and checked once it has been read.
namespace tactus::sim {

struct ListedBody {
  BodyState motion;
  BodySetup setup;
  Pending pending;
};

struct ListedJoint {
  JointSetup setup;
  JointLoad load;
};

struct ListedPair {
  PairKey key{};
  bool touching = false;
  std::vector<Manifold> manifolds{};
};

struct ListedWorld {
  PhysicsSettings settings;
  IdPool<BodyId> body_ids;
  std::vector<ListedBody> bodies;
  IdPool<JointId> joint_ids;
  std::vector<ListedJoint> joints;
  std::vector<ListedPair> pairs;  // In the order of their keys.
  std::vector<Parting> partings;
  Characters characters;
  std::vector<std::array<std::uint32_t, 2>> ignored;
  std::uint64_t touching_count = 0;
};

/// Throws unless every index, count and value is one that a world can have.
void check_listed(const ListedWorld& listed, NamedFields& fields);
/// The rest of that, which only a world that has the state can tell. It builds one.
void check_pairs_in_a_world(const ListedWorld& listed, const std::shared_ptr<const SavedWorld>& saved);

}  // namespace tactus::sim
