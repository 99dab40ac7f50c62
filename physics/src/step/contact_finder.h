#pragma once

#include <span>

#include "physics/src/step/narrowphase.h"

namespace tactus::sim {

/// A pair that this step looks at, with the bodies of its leaves.
struct ActivePair {
  std::uint32_t pair;
  std::uint32_t a;
  std::uint32_t b;
  bool live;  ///< Their reaches overlap.
};

/// The collision half of a step: brings the manifolds of the awake bodies up to date. It holds only scratch memory.
class ContactFinder {
 public:
  /// `workers` may be null.
  ContactFinder(World& world, Workers* workers);

  /// Widens the reaches of a body's proxies by its `travel`, `fall` and `swing`, and finds their new neighbours.
  void widen(std::uint32_t index);
  /// Collides the pairs of the awake bodies. Contact wakes sleepers, whose pairs follow. `world.awake` is left tidy.
  void find();

  /// In the order of their bodies' ids, and then of their parts.
  [[nodiscard]] std::span<const ActivePair> active() const { return active_; }
  /// The bodies that `find` woke.
  [[nodiscard]] std::span<const std::uint32_t> woken() const { return woken_; }
  [[nodiscard]] bool any_triggers() const { return any_triggers_; }
  [[nodiscard]] Narrowphase& narrowphase(int thread) { return narrowphases_[thread]; }

  // Whether prefetching pays for itself.
  [[nodiscard]] bool outgrows_cache() const { return world_.awake.size() > 2000; }
  // For a loop over `active_` that has come to `at`: asks for the pairs and manifolds that it will soon need.
  [[gnu::always_inline]] void prefetch_after(std::size_t at) const {
    if (!outgrows_cache() || at + 24 >= active_.size()) return;
    prefetch(world_.pairs[active_[at + 24].pair]);
    const std::uint32_t manifold = world_.pairs[active_[at + 8].pair].first;
    if (manifold != none) prefetch(world_.manifolds[manifold]);
  }

 private:
  void list_pairs(std::size_t first, std::size_t end);
  void wake_neighbors(std::size_t first_pair, std::size_t first_body, std::size_t end_body);

  World& world_;
  Workers* workers_;
  std::vector<Narrowphase> narrowphases_;  // By thread.
  std::vector<ActivePair> active_;
  std::vector<std::uint32_t> woken_;
  bool any_triggers_ = false;
};

}  // namespace tactus::sim
