// The fast copy of a world's state.

#include <algorithm>

#include "physics/src/world/bodies.h"
#include "physics/src/world/saved_world.h"

namespace tactus::sim {
namespace {

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

void restore_bodies(World& world, const SavedWorld& saved_world) {
  world.proxies.clear();
  world.pairs.clear();
  world.manifolds.clear();
  world.static_tree.clear();
  world.moving_tree.clear();
  world.awake.clear();
  world.bodies.resize(saved_world.motions.size());
  auto pending = saved_world.pending.begin();
  for (std::uint32_t index = 0; index < world.bodies.size(); ++index) {
    BodyData& body = world.bodies[index];
    body.reset();
    if (!world.body_ids.live(index)) continue;
    body.motion = saved_world.motions[index];
    derive(world, index);
    body.motion = saved_world.motions[index];
    if (body.motion.pending) world.edit_pending(index) = *pending++;
    if (body.motion.awake) append(world.awake, index);
  }
  world.awake_count = world.awake.size();
  world.awake_tidy = true;
}

void restore_pairs(World& world, const SavedWorld& saved_world) {
  auto manifold = saved_world.manifolds.begin();
  for (const SavedPair& saved : saved_world.pairs) {
    const auto [a, part_a, b, part_b] = saved.key;
    Pair& pair = world.pairs[pair_of(world, world.bodies[a].proxies[part_a], world.bodies[b].proxies[part_b])];
    pair.touching = saved.touching;
    for (int i = saved.manifolds - 1; i >= 0; --i) pair.first = world.manifolds.add({manifold[i], pair.first});
    manifold += saved.manifolds;
  }
}

}  // namespace

void restore(World& world, const SavedWorld& saved_world) {
  world.clear_reports();
  world.chains.forget();
  world.settings = saved_world.settings;
  world.body_ids = saved_world.body_ids;
  if (world.saved_setups != saved_world.setups) world.setups = *(world.saved_setups = saved_world.setups);
  world.joint_ids = saved_world.joint_ids;
  if (world.saved_joints != saved_world.joints) world.joints = *(world.saved_joints = saved_world.joints);
  world.loads = saved_world.loads;
  world.partings = saved_world.partings;
  world.characters = saved_world.characters;
  world.ignored = saved_world.ignored;
  world.touching_count = saved_world.touching_count;

  restore_bodies(world, saved_world);
  for (std::uint32_t joint = 0; joint < world.joints.size(); ++joint) {
    for (const BodyId end : {world.joints[joint].a, world.joints[joint].b}) {
      if (end) world.bodies[end.index].joints.push_back(joint);
    }
  }
  for (std::uint32_t body = 0; body < world.bodies.size(); ++body) attach(world, body);
  restore_pairs(world, saved_world);
}

}  // namespace tactus::sim

namespace tactus {

std::size_t PhysicsWorld::Snapshot::bytes() const {
  if (!saved_) return 0;
  const sim::SavedWorld& saved_world = *saved_;
  using sim::bytes_of;
  return sizeof(saved_world) + saved_world.body_ids.bytes() + bytes_of(*saved_world.setups) +
         bytes_of(saved_world.motions) + bytes_of(saved_world.pending) + saved_world.joint_ids.bytes() +
         bytes_of(*saved_world.joints) + bytes_of(saved_world.loads) + bytes_of(saved_world.pairs) +
         bytes_of(saved_world.manifolds) + bytes_of(saved_world.partings) + bytes_of(saved_world.ignored) +
         saved_world.characters.bytes();
}

const sim::SavedWorld& PhysicsWorld::Snapshot::content() const {
  if (!saved_) fail("the physics snapshot is empty: take one with save()");
  return *saved_;
}

std::vector<BodyRef> PhysicsWorld::Snapshot::bodies() const {
  const sim::SavedWorld& saved_world = content();
  std::vector<BodyRef> bodies;
  for (std::uint32_t index = 0; index < saved_world.body_ids.slots(); ++index) {
    const sim::BodySetup& setup = (*saved_world.setups)[index];
    if (saved_world.body_ids.live(index)) bodies.push_back({saved_world.body_ids.id_at(index), setup.node, setup.tag});
  }
  return bodies;
}

PhysicsWorld::Snapshot PhysicsWorld::save() const {
  const sim::World& world = *data_;
  if (!world.saved_setups) world.saved_setups = std::make_shared<const std::vector<sim::BodySetup>>(world.setups);
  if (!world.saved_joints) world.saved_joints = std::make_shared<const std::vector<sim::JointSetup>>(world.joints);
  const auto saved_world = std::make_shared<sim::SavedWorld>();
  saved_world->settings = world.settings;
  saved_world->body_ids = world.body_ids;
  saved_world->setups = world.saved_setups;
  saved_world->joint_ids = world.joint_ids;
  saved_world->joints = world.saved_joints;
  saved_world->loads = world.loads;
  saved_world->partings = world.partings;
  saved_world->characters = world.characters;
  saved_world->ignored = world.ignored;
  saved_world->touching_count = world.touching_count;

  saved_world->motions.reserve(world.bodies.size());
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    saved_world->motions.push_back(world.bodies[index].motion);
    if (world.bodies[index].motion.pending) saved_world->pending.push_back(world.pending[index]);
  }
  const auto& pairs = world.pairs.slots();
  saved_world->pairs.reserve(
      std::count_if(pairs.begin(), pairs.end(), [](const sim::Pair& pair) { return pair.has_state(); }));
  saved_world->manifolds.reserve(world.manifolds.size());
  for (const sim::Pair& pair : pairs) {
    if (!pair.has_state()) continue;
    saved_world->pairs.push_back({sim::key_of(world, pair), 0, pair.touching});
    for (std::uint32_t index = pair.first; index != sim::none; index = world.manifolds[index].next) {
      saved_world->manifolds.push_back(world.manifolds[index].manifold);
      ++saved_world->pairs.back().manifolds;
    }
  }
  Snapshot snapshot;
  snapshot.saved_ = saved_world;
  return snapshot;
}

void PhysicsWorld::restore(const Snapshot& snapshot) { sim::restore(*data_, snapshot.content()); }

}  // namespace tactus
