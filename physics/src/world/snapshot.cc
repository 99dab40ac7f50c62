// Taking the fast copy of a world's state.

#include "physics/src/world/saved_world.h"

namespace tactus::sim {
namespace {

template <class T>
std::size_t bytes_of(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

// Calls `visit(pair)`, in link order, for the pairs with state whose A is one of these bodies.
template <class Visit>
void for_each_own_pair(const World& world, std::uint32_t first, std::uint32_t end, const Visit& visit) {
  for (std::uint32_t body = first; body < end; ++body) {
    if (!may_be_a(world, body)) continue;
    for (const Link& link : world.bodies[body].links) {
      const Pair& pair = world.pairs[link.pair];
      if (pair.has_state() && world.proxies[pair.a].body == body) visit(pair);
    }
  }
}

SizedPage<MotionPage> save_motions(const World& world, std::uint32_t first, std::uint32_t end) {
  thread_local MotionLists lists;
  lists.clear();
  for_each_own_pair(world, first, end, [&](const Pair& pair) {
    lists.pairs.push_back({key_of(world, pair), 0, pair.touching});
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
      lists.manifolds.push_back(&world.manifolds[index].manifold);
      ++lists.pairs.back().manifolds;
    }
  });
  for (std::uint32_t body = first; body < end; ++body) {
    lists.motions.push_back(world.bodies[body].motion);
    if (lists.motions.back().pending) lists.pending.push_back(world.pending[body]);
  }
  return lists.pack();
}

// Copies `items`, or what they point to, to `next`, and moves that on.
template <class Item, class Listed>
std::span<const Item> lay_out(const std::vector<Listed>& items, std::byte*& next) {
  static_assert(std::is_trivially_destructible_v<Item> && alignof(Item) == alignof(float));
  auto* const first = reinterpret_cast<Item*>(next);
  for (const Listed& item : items) {
    if constexpr (std::is_pointer_v<Listed>) {
      new (next) Item(*item);
    } else {
      new (next) Item(item);
    }
    next += sizeof(Item);
  }
  return {first, items.size()};
}

}  // namespace

void MotionLists::clear() {
  motions.clear();
  pending.clear();
  pairs.clear();
  manifolds.clear();
}

SizedPage<MotionPage> MotionLists::pack() const {
  const std::size_t bytes = sizeof(MotionPage) + std::span(motions).size_bytes() + std::span(pending).size_bytes() +
                            std::span(pairs).size_bytes() + manifolds.size() * sizeof(Manifold);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): one allocation
  const auto block = std::make_shared_for_overwrite<std::uintptr_t[]>(bytes / sizeof(std::uintptr_t) + 1);
  std::byte* next = reinterpret_cast<std::byte*>(block.get()) + sizeof(MotionPage);
  const auto* page = new (block.get()) MotionPage{lay_out<BodyState>(motions, next), lay_out<Pending>(pending, next),
                                                  lay_out<SavedPair>(pairs, next), lay_out<Manifold>(manifolds, next)};
  return {{block, page}, bytes};
}

}  // namespace tactus::sim

namespace tactus {

std::size_t PhysicsWorld::Snapshot::bytes(const Snapshot& beside) const {
  if (!saved_) return 0;
  const sim::SavedWorld nothing;
  const sim::SavedWorld &own = *saved_, &other = beside.saved_ ? *beside.saved_ : nothing;
  return sizeof(own) + (own.body_ids == other.body_ids ? 0 : own.body_ids->bytes()) +
         own.setups.bytes_beside(other.setups) + own.motions.bytes_beside(other.motions) +
         (own.joint_ids == other.joint_ids ? 0 : own.joint_ids->bytes()) + own.joints.bytes_beside(other.joints) +
         own.loads.bytes_beside(other.loads) + sim::bytes_of(own.partings) + sim::bytes_of(own.ignored) +
         own.characters.bytes();
}

const sim::SavedWorld& PhysicsWorld::Snapshot::content() const {
  if (!saved_) fail("the physics snapshot is empty: take one with save()");
  return *saved_;
}

std::vector<BodyRef> PhysicsWorld::Snapshot::bodies() const {
  const sim::SavedWorld& saved = content();
  std::vector<BodyRef> bodies;
  for (std::uint32_t index = 0; index < saved.setups.size(); ++index) {
    const sim::BodySetup& setup = saved.setups[index];
    if (saved.body_ids->live(index)) bodies.push_back({saved.body_ids->id_at(index), setup.node, setup.tag});
  }
  return bodies;
}

PhysicsWorld::Snapshot PhysicsWorld::save() const {
  const sim::World& world = *data_;
  sim::Changes& changes = world.changes;
  const std::shared_ptr<const sim::SavedWorld> last = changes.since.lock();
  const auto saved = last ? std::make_shared<sim::SavedWorld>(*last) : std::make_shared<sim::SavedWorld>();
  if (!last || !changes.setups.pages().empty()) saved->body_ids = std::make_shared<IdPool<BodyId>>(world.body_ids);
  if (!last || !changes.joints.pages().empty()) saved->joint_ids = std::make_shared<IdPool<JointId>>(world.joint_ids);
  const std::uint32_t bodies = world.body_ids.slots(), joints = world.joint_ids.slots();
  saved->setups.update(bodies, changes.setups, [&](std::uint32_t body) { return world.setups[body]; });
  saved->motions.update(bodies, changes.motions,
                        [&](std::uint32_t first, std::uint32_t end) { return sim::save_motions(world, first, end); });
  saved->joints.update(joints, changes.joints, [&](std::uint32_t joint) { return world.joints[joint]; });
  saved->loads.update(joints, changes.loads, [&](std::uint32_t joint) { return world.loads[joint]; });
  saved->settings = world.settings;
  saved->partings = world.partings;
  saved->characters = world.characters;
  saved->ignored = world.ignored;
  saved->touching_count = world.touching_count;
  Snapshot snapshot;
  changes.since = snapshot.saved_ = saved;
  snapshot.moment_ = moment_;
  return snapshot;
}

void PhysicsWorld::restore(const Snapshot& snapshot) {
  static_cast<void>(snapshot.content());
  sim::restore(*data_, snapshot.saved_);
  moment_ = snapshot.moment_;
}

}  // namespace tactus
