// The fast hash of a world's state. A setup stands in it as its digest, and what steps change as its bytes.

#include "core/internal/compiler/hints.h"
#include "core/internal/state_fields.h"
#include "physics/src/world/fields.h"
#include "physics/src/world/saved_world.h"

namespace tactus::sim {
namespace {

// A sum, so that the pairs can be taken in the order in which they lie in memory.
std::uint64_t hash_pairs(const World& world) {
  std::uint64_t sum = 0;
  const std::vector<Pair>& pairs = world.pairs.slots();
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    if (at + 16 < pairs.size() && pairs[at + 16].first != none)
      prefetch(world.manifolds[pairs[at + 16].first].manifold);
    const Pair& pair = pairs[at];
    if (!pair.has_state()) continue;
    const PairKey key = key_of(world, pair);
    Hash hash = hash_bytes(std::as_bytes(std::span(key)), Hash{pair.touching ? 1U : 0U});
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
      hash = hash_bytes(std::as_bytes(std::span(&world.manifolds[index].manifold, 1)), hash);
    }
    sum += static_cast<std::uint64_t>(hash);
  }
  return sum;
}

}  // namespace
}  // namespace tactus::sim

namespace tactus {

TACTUS_FLATTEN void PhysicsWorld::hash(Hasher& hasher) const {
  const sim::World& world = *data_;
  world.body_ids.hash(hasher);
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    hasher.add(world.setups[index].digest);
    hasher.add(world.bodies[index].motion);
    if (world.bodies[index].motion.pending) hasher.add(world.pending[index]);
  }
  world.joint_ids.hash(hasher);
  for (const sim::JointSetup& joint : world.joints) hasher.add(joint.digest);
  hasher.add_all(world.loads);
  hasher.add(sim::hash_pairs(world));
  world.characters.hash(hasher);
  HashedFields fields(hasher);
  sim::common_fields(fields, world);
}

}  // namespace tactus
