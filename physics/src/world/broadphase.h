#pragma once

#include "core/internal/compiler/hints.h"
#include "physics/src/world/world.h"

// The broadphase: proxies, their trees and their pairs.
namespace tactus::sim {

/// Makes a body's proxies and their pairs.
void attach(World& world, std::uint32_t body);
/// Removes them, and leaves a Parting for each body that it touched.
void detach(World& world, std::uint32_t body);
/// Moves a body's proxies to its pose. `refit` must follow before the trees are used.
void place_proxies(World& world, std::uint32_t body);
/// Keeps the trees and the pairs up with the proxies' reaches.
void refit(World& world, std::uint32_t body);
/// Only the trees. The pairs wait for the next step, which would look for those of a moving body again anyway.
void refit_trees(World& world, std::uint32_t body);
/// Appends the proxies whose pairs are waiting, unless they are there, and leaves it to the caller to find those.
void take_unpaired(World& world, std::vector<std::uint32_t>& proxies);
/// Finds them now, for an edit that needs to know what is near a body.
void find_waiting_pairs(World& world);
/// Makes or removes the pairs of two bodies after a change in whether they may collide.
void refilter(World& world, std::uint32_t a, std::uint32_t b);
/// Whether two bodies ignore each other, or share a joint that stops them from colliding.
bool kept_apart(const World& world, std::uint32_t a, std::uint32_t b);
/// Whether two proxies collide, or one is a trigger that sees the other.
bool may_meet(const World& world, const Proxy& a, const Proxy& b);
/// The pair of two proxies, which is made if need be.
std::uint32_t pair_of(World& world, std::uint32_t proxy_a, std::uint32_t proxy_b);
/// Frees a pair's manifolds: all, or those without points.
void release_manifolds(World& world, Pair& pair, bool all);
/// Has the next step find the points and the material of a body's contacts afresh.
void outdate_contacts(World& world, std::uint32_t body);

/// For a loop over `bodies` that has come to `at`: asks for the proxies that it will soon need.
TACTUS_ALWAYS_INLINE inline void prefetch_proxies(const World& world, std::span<const std::uint32_t> bodies,
                                                  std::size_t at) {
  if (at + 12 >= bodies.size()) return;
  prefetch(world.bodies[bodies[at + 12]]);
  prefetch_line(world.bodies[bodies[at + 8]].proxies.data());
  for (const std::uint32_t proxy : world.bodies[bodies[at + 4]].proxies) prefetch(world.proxies[proxy]);
}

// The same as `refit` for a whole step, in stages. Threads may share `widen`, and then `find_pair_changes`.

/// What the new loose boxes of some proxies call for. Either list may have repeats.
struct PairChanges {
  std::vector<std::array<std::uint32_t, 2>> met;  ///< Proxies.
  std::vector<std::uint32_t> stale;               ///< Pairs.
};

/// Gives each of a body's proxies its share of the body's `travel`, `turn` and `fall`, and widens its reach by that.
/// Appends those whose loose box no longer suits it.
void widen(World& world, std::uint32_t body, std::vector<std::uint32_t>& escaped);
/// Gives a proxy a new loose box.
void loosen(World& world, std::uint32_t proxy);
void find_pair_changes(const World& world, std::uint32_t proxy, PairChanges& changes);
/// These two empty their lists. All removals must come before any addition.
void remove_stale_pairs(World& world, PairChanges& changes);
void add_new_pairs(World& world, PairChanges& changes);

}  // namespace tactus::sim
