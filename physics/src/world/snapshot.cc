// Saving, restoring, hashing and naming a world's state. All four cover the same fields.

#include <algorithm>

#include "physics/src/world/bodies.h"
#include "physics/src/world/fields.h"

namespace tactus::sim {

// A pair with state, by what its proxies are rather than by where they are kept.
struct SavedPair {
  std::array<std::uint32_t, 4> proxies;  // A's body and part, then B's.
  std::uint16_t manifolds;
  bool touching;
};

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
  std::size_t touching_count = 0;
};

namespace {

// Hashes what fields.h names, without the cost of a State.
struct Digester {
  Hasher hasher;

  template <class T>
  void operator()(std::string_view /*name*/, const T& value) {
    hasher.add(value);
  }
  template <class T>
  void operator()(std::string_view /*name*/, const std::optional<T>& value) {
    hasher.add(value.has_value());
    if (value) hasher.add(*value);
  }
  template <class Visit>
  void group(std::string_view /*name*/, const Visit& visit) {
    visit();
  }
};

template <class Setup>
void renew_digest(Setup& setup) {
  Digester digester;
  name_fields(digester, setup);
  setup.digest = digester.hasher.finish();
}

std::array<std::uint32_t, 4> proxies_of(const World& world, const Pair& pair) {
  const Proxy &a = world.proxies[pair.a], &b = world.proxies[pair.b];
  return {a.body, a.part, b.body, b.part};
}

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
    const auto [a, part_a, b, part_b] = saved.proxies;
    Pair& pair = world.pairs[pair_of(world, world.bodies[a].proxies[part_a], world.bodies[b].proxies[part_b])];
    pair.touching = saved.touching;
    for (int i = saved.manifolds - 1; i >= 0; --i) pair.first = world.manifolds.add({manifold[i], pair.first});
    manifold += saved.manifolds;
  }
}

// A sum, so that the pairs can be taken in the order in which they lie in memory.
std::uint64_t hash_pairs(const World& world) {
  std::uint64_t sum = 0;
  for (const Pair& pair : world.pairs.slots()) {
    if (!pair.has_state()) continue;
    const std::array<std::uint32_t, 4> proxies = proxies_of(world, pair);
    Hash hash = hash_bytes(std::as_bytes(std::span(proxies)), Hash{pair.touching ? 1U : 0U});
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
      hash = hash_bytes(std::as_bytes(std::span(&world.manifolds[index].manifold, 1)), hash);
    }
    sum += static_cast<std::uint64_t>(hash);
  }
  return sum;
}

template <class Value>
void name_copy(State& state, Value value) {
  name_fields(state, value);
}

void describe_pairs(const World& world, State& state, const std::function<std::string(std::uint32_t)>& name_of) {
  for (std::uint32_t body = 0; body < world.bodies.size(); ++body) {
    for (const Link& link : world.bodies[body].links) {
      const Pair& pair = world.pairs[link.pair];
      if (link.other < body || !pair.has_state()) continue;
      std::array<std::uint32_t, 4> proxies = proxies_of(world, pair);
      state.group(concat("contact of ", name_of(proxies[0]), " and ", name_of(proxies[2])), [&] {
        bool touching = pair.touching;
        state("bodies_and_parts", proxies);
        state("touching", touching);
        int number = 0;
        for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
          state.group(concat("manifold ", number++), [&] { name_copy(state, world.manifolds[index].manifold); });
        }
      });
    }
  }
}

}  // namespace

void seal_body(World& world, std::uint32_t body) {
  renew_digest(world.setups[body]);
  world.saved_setups.reset();
}

void seal_joint(World& world, std::uint32_t joint) {
  JointSetup& setup = world.joints[joint];
  renew_digest(setup);
  const JointForm form = form_of(setup.def);
  if (std::exchange(setup.form, form) != form) world.chains.forget();
  world.saved_joints.reset();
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
    saved_world->pairs.push_back({sim::proxies_of(world, pair), 0, pair.touching});
    for (std::uint32_t index = pair.first; index != sim::none; index = world.manifolds[index].next) {
      saved_world->manifolds.push_back(world.manifolds[index].manifold);
      ++saved_world->pairs.back().manifolds;
    }
  }
  Snapshot snapshot;
  snapshot.saved_ = saved_world;
  return snapshot;
}

void PhysicsWorld::restore(const Snapshot& snapshot) {
  if (!snapshot.saved_) fail("the physics snapshot is empty: take one with save()");
  const sim::SavedWorld& saved_world = *snapshot.saved_;
  sim::World& world = *data_;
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

  sim::restore_bodies(world, saved_world);
  for (std::uint32_t joint = 0; joint < world.joints.size(); ++joint) {
    for (const BodyId end : {world.joints[joint].a, world.joints[joint].b}) {
      if (end) world.bodies[end.index].joints.push_back(joint);
    }
  }
  for (std::uint32_t body = 0; body < world.bodies.size(); ++body) sim::attach(world, body);
  sim::restore_pairs(world, saved_world);
}

void PhysicsWorld::hash(Hasher& hasher) const {
  const sim::World& world = *data_;
  const PhysicsSettings& settings = world.settings;
  hasher.add(settings.gravity);
  hasher.add(std::array{settings.sleep_speed, settings.sleep_spin, settings.sleep_time, settings.bounce_speed});
  hasher.add(std::array{settings.iterations, settings.sleeping ? 1 : 0, settings.chains ? 1 : 0});
  hasher.add(settings.bounds);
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
  for (const sim::Parting& parting : world.partings) {
    hasher.add(std::array{parting.a, parting.b});
    hasher.add(parting.trigger);
  }
  hasher.add_all(world.ignored);
  world.characters.hash(hasher);
}

void PhysicsWorld::describe(State& state, const std::function<std::string(NodeId)>& name_of_node) const {
  const sim::World& world = *data_;
  const auto name_of = [&](std::uint32_t body) {
    return world.setups[body].node ? name_of_node(world.setups[body].node) : concat("body ", body);
  };
  const auto name = [&](std::string_view field, auto copy) { state(field, copy); };
  name("physics_settings", world.settings);
  for (std::uint32_t body = 0; body < world.bodies.size(); ++body) {
    if (!world.body_ids.live(body)) continue;
    state.group(name_of(body), [&] {
      sim::name_copy(state, world.bodies[body].motion);
      sim::name_copy(state, world.setups[body]);
      if (world.bodies[body].motion.pending) sim::name_copy(state, world.pending[body]);
    });
  }
  for (std::uint32_t joint = 0; joint < world.joints.size(); ++joint) {
    if (!world.joint_ids.live(joint)) continue;
    state.group(concat("joint ", joint), [&] {
      sim::name_copy(state, world.joints[joint]);
      sim::name_copy(state, world.loads[joint]);
    });
  }
  sim::describe_pairs(world, state, name_of);
  for (const sim::Parting& parting : world.partings) {
    state.group(parting.trigger ? "left trigger" : "parted contact", [&] {
      state.group("a", [&] { sim::name_copy(state, parting.a); });
      state.group("b", [&] { sim::name_copy(state, parting.b); });
    });
  }
  world.characters.describe(state);
  name("ignored_pairs", world.ignored);
  name("body_ids", world.body_ids);
  name("joint_ids", world.joint_ids);
}

}  // namespace tactus
