#include "physics/src/world/pair_order.h"

namespace tactus::sim {

// Items keep to the slots that are in use, so the pool's free list stays right. Leaves `order_` as the new indices by
// the old ones.
template <class Item>
void PairSorter::permute(Pool<Item>& pool) {
  make_room(targets_, pool.slots().size());
  targets_.assign(pool.slots().size(), none);
  for (const std::uint32_t index : order_) targets_[index] = index;
  std::uint32_t slot = 0;
  for (const std::uint32_t index : order_) {
    while (targets_[slot] == none) ++slot;
    targets_[index] = slot++;
  }
  make_room(order_, targets_.size());
  order_.assign(targets_.begin(), targets_.end());
  for (std::uint32_t start = 0; start < targets_.size(); ++start) {
    if (targets_[start] == none || targets_[start] == start) continue;
    Item carried = pool[start];
    for (std::uint32_t to = std::exchange(targets_[start], none); to != none; to = std::exchange(targets_[to], none)) {
      if (targets_[to] != none) prefetch(pool[targets_[to]]);
      std::swap(carried, pool[to]);
    }
  }
}

void PairSorter::sort_if_scattered(World& world) {
  // Fewer than this stay in the cache anyway.
  constexpr std::size_t least = 256;
  if (world.additions < least + (world.pairs.size() + world.manifolds.size() + world.bodies.size()) / 2) return;
  world.additions = 0;

  order_.clear();
  for (std::uint32_t body = 0; body < world.bodies.size(); ++body) {
    if (world.bodies[body].kind == BodyKind::fixed) continue;
    for (const Link& link : world.bodies[body].links) {
      if (link.other > body || world.bodies[link.other].kind == BodyKind::fixed) append(order_, link.pair);
    }
  }
  permute(world.pairs);
  for (BodyData& body : world.bodies) {
    for (Link& link : body.links) link.pair = order_[link.pair];
  }

  order_.clear();
  for (const Pair& pair : world.pairs.slots()) {
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) append(order_, index);
  }
  permute(world.manifolds);
  for (std::uint32_t pair = 0; pair < world.pairs.slots().size(); ++pair) {
    for (std::uint32_t* link = &world.pairs[pair].first; *link != none; link = &world.manifolds[*link].next) {
      *link = order_[*link];
    }
  }
}

}  // namespace tactus::sim
