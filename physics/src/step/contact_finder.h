#pragma once

#include <span>

#include "core/internal/compiler/hints.h"
#include "physics/src/engine/engine.h"
#include "physics/src/step/narrowphase.h"
#include "physics/src/world/broadphase.h"
#include "physics/src/world/pair_order.h"

namespace tactus::sim {

/// The collision half of a step: brings the manifolds of the awake bodies up to date. It holds only scratch memory.
class ContactFinder {
 public:
  /// `workers` may be null.
  ContactFinder(World& world, Workers* workers);

  /// Widens the reaches of the awake bodies by their `travel`, `turn` and `fall`, and collides their pairs. Contact
  /// wakes sleepers, whose pairs follow. `world.awake` is left tidy.
  void find();

  /// Those with state, and those of triggers that are live. In the order of their bodies' ids, and then of their parts.
  [[nodiscard]] std::span<const ActivePair> active() const { return active_; }
  [[nodiscard]] bool any_triggers() const { return any_triggers_; }

  // Whether prefetching pays for itself.
  [[nodiscard]] bool outgrows_cache() const { return world_.awake.size() > 2000; }
  // For a loop over `active_` that has come to `at`: asks for the pairs and manifolds that it will soon need.
  TACTUS_ALWAYS_INLINE void prefetch_after(std::size_t at) const {
    if (!outgrows_cache() || at + 24 >= active_.size()) return;
    prefetch(world_.pairs[active_[at + 24].pair]);
    const std::uint32_t manifold = world_.pairs[active_[at + 8].pair].first;
    if (manifold != none) prefetch(world_.manifolds[manifold]);
  }

 private:
  // A pair that may need looking at.
  struct Candidate {
    std::uint32_t pair;
    std::uint32_t owner;
    bool live;
  };

  // What a thread has found, and what it has left for the caller's thread to change.
  struct alignas(64) Thread {
    Narrowphase narrowphase;
    std::vector<std::uint32_t> escaped;  // Proxies that have left their loose boxes.
    PairChanges changes;
    std::vector<Candidate> candidates;
    std::vector<ActivePair> active;
    std::vector<std::uint32_t> parted;   // Pairs with manifolds that are no longer live.
    std::vector<std::uint32_t> stirred;  // Bodies to wake.
    bool any_triggers = false;
  };

  // The part of a thread's `active` that a run of bodies gave.
  struct Run {
    std::uint32_t thread, first, end;
  };

  void update_pairs();
  void collide_wave(std::uint32_t first, std::uint32_t end);
  std::span<const Candidate> find_candidates(std::uint32_t first, std::uint32_t end, Thread& thread);
  void collide(std::span<const Candidate> candidates, Thread& thread);
  void stir(std::uint32_t body, std::uint32_t by, Thread& thread) const;
  void list_again();
  // A pair belongs to the body that woke first, or else to the one with the lower id.
  [[nodiscard]] bool owns(std::uint32_t body, std::uint32_t other) const {
    return (std::uint64_t{waves_[body]} << 32 | body) < (std::uint64_t{waves_[other]} << 32 | other);
  }

  World& world_;
  Workers* workers_;
  std::vector<Thread> threads_;
  PairSorter sorter_;
  std::vector<std::uint32_t> waves_;  // By body: the first rank of the wave that it is in, or `none`.
  std::vector<std::uint32_t> escaped_;
  std::vector<Run> runs_;
  std::vector<Seam> seams_;
  std::vector<ActivePair> active_;
  bool any_triggers_ = false;
};

}  // namespace tactus::sim
