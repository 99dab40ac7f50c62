#pragma once

#include <vector>

#include "physics/src/collision/near_triangles.h"
#include "physics/src/collision/patch.h"
#include "physics/src/engine/sweeper.h"
#include "physics/src/step/seams.h"

namespace tactus::sim {

inline float margin_of(const Proxy& a, const Proxy& b) { return glm::min(a.margin, b.margin); }
/// The widest gap that could close without their travel.
inline float range_of(const Proxy& a, const Proxy& b) {
  return margin_of(a, b) + glm::max(a.fall, b.fall) + a.swing + b.swing;
}
/// Whether a pair with no points is sure to find none. The extra margins keep a tolerance from ever deciding that.
inline bool known_apart(const Pair& pair, const Proxy& a, const Proxy& b) {
  const double room = pair.clearance - (a.odometer + b.odometer) - (range_of(a, b) + 1.5f * margin_of(a, b));
  return room * std::abs(room) > squared(a.travel - b.travel);
}

/// Finds the contact points of pairs. Each thread has its own, and changes only the pairs that it is given and their
/// manifolds: what needs the pool waits for `commit`.
class Narrowphase {
 public:
  /// Brings a pair's manifolds up to date. Returns whether it will have any.
  bool collide(World& world, std::uint32_t pair_index) {
    const Pair& pair = world.pairs[pair_index];
    return (pair.first != none && follow_points(world, pair)) || find_points(world, pair_index);
  }
  /// Gives pairs the manifolds that they had no slot for, frees those that they no longer need, and appends the seams.
  void commit(World& world, std::vector<Seam>& seams);

 private:
  struct Found {
    Patch patch;
    float time;  // The fraction of the step at which the points were taken.
    Lips lips;
  };
  struct Spilled {
    std::uint32_t pair;
    Manifold manifold;
  };
  struct Meeting;

  static bool follow_points(World& world, const Pair& pair);
  bool find_points(World& world, std::uint32_t pair_index);
  // These return a distance that the two are at least apart by.
  float find_convex(const Meeting& meeting);
  float find_on_mesh(const Meeting& meeting);
  void keep_solid(const World& world, const Meeting& meeting);
  void merge(const Found& found, const Meeting& meeting);
  void store(World& world, std::uint32_t pair_index, const Meeting& meeting);

  std::array<Found, max_manifolds> found_;
  std::array<Manifold, max_manifolds> fresh_;
  std::uint32_t found_count_ = 0;
  float unseen_ = 0;     // The least gap of what has been left out of `found_`.
  Features features_{};  // Where the search of two convex things ended.
  NearTriangles near_;
  std::vector<Spilled> spilled_;
  std::vector<std::uint32_t> shrunk_;  // Pairs with manifolds that have no points.
  std::vector<Seam> seams_;
};

}  // namespace tactus::sim
