#pragma once

#include <vector>

#include "physics/src/collision/patch.h"
#include "physics/src/world/world.h"

namespace tactus::sim {

/// Finds the contact points of pairs. Each thread has its own, and changes only the manifolds of the pairs that it is
/// given: what needs the pool waits for `commit`.
class alignas(64) Narrowphase {
 public:
  /// Brings a pair's manifolds up to date. Those that it no longer needs are left with no points.
  void collide(World& world, std::uint32_t pair_index);
  /// Gives pairs the manifolds that they had no slot for.
  void commit(World& world);

  /// Whether two proxies overlap, or did on the way if `a` has just moved by `travel` against `b`.
  bool overlap(const Proxy& a, const Proxy& b, Vec3 travel);

  /// The fraction of `travel` after which a ball at `center` meets `proxy`; more than 1 if it never does. If it starts
  /// nearer than `radius`, it shrinks to half that distance.
  float sweep_ball(Vec3 center, float radius, Vec3 travel, const Proxy& proxy);

 private:
  static constexpr std::uint32_t max_manifolds = 8;

  struct Found {
    Patch patch;
    float time;  // The fraction of the step at which the points were taken.
  };
  struct Spilled {
    std::uint32_t pair;
    Manifold manifold;
  };
  struct Meeting;

  void find_convex(const World& world, const Pair& pair, const Meeting& meeting);
  void find_on_mesh(const World& world, const Pair& pair, const Meeting& meeting);
  void merge(const Found& found, const Meeting& meeting);
  void store(World& world, std::uint32_t pair_index, const Meeting& meeting);
  template <class Visit>
  void for_each_piece(const Proxy& moving, Vec3 travel, const Proxy& proxy, const Visit& visit);

  std::array<Found, max_manifolds> found_;
  std::array<Manifold, max_manifolds> fresh_;
  std::uint32_t found_count_ = 0;
  std::vector<std::uint32_t> triangles_;
  std::vector<Spilled> spilled_;
};

}  // namespace tactus::sim
