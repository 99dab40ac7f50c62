#pragma once

#include <memory>

#include "physics/src/solver/island_solver.h"
#include "physics/src/step/narrowphase.h"

namespace tactus::sim {

/// Runs a world's steps. It holds only scratch memory, so nothing in it is saved.
class Stepper {
 public:
  /// `workers` may be null.
  Stepper(World& world, Workers* workers);

  /// Forgets the last step's reports, and gives kinematic bodies the velocities that take them to their targets.
  void begin(float dt);
  /// The step itself.
  void simulate();
  /// Lists the poses of the bodies that moved.
  void report_poses();

 private:
  // A pair that this step looks at, with the bodies of its leaves.
  struct Active {
    std::uint32_t pair;
    std::uint32_t a;
    std::uint32_t b;
    bool live;  // Their reaches overlap.
  };

  struct Island {
    std::uint32_t parent;  // In the union-find.
    std::uint32_t weight;  // Its contacts and joints.
    std::uint32_t group;
    float rest_time;  // The least of its bodies'.
  };

  // Counts, and then where the next of each goes.
  struct GroupSize {
    std::uint32_t bodies = 0;
    std::uint32_t contacts = 0;
    std::uint32_t joints = 0;
  };

  struct alignas(64) Thread {
    Narrowphase narrowphase;
    IslandSolver solver;
  };

  // Whether prefetching pays for itself.
  [[nodiscard]] bool outgrows_cache() const { return stepped_.size() > 2000; }
  // For a loop over `active_` that has come to `at`: asks for the pairs and manifolds that it will soon need.
  [[gnu::always_inline]] void prefetch_after(std::size_t at) const {
    if (!outgrows_cache() || at + 24 >= active_.size()) return;
    prefetch(world_.pairs[active_[at + 24].pair]);
    const std::uint32_t manifold = world_.pairs[active_[at + 8].pair].first;
    if (manifold != none) prefetch(world_.manifolds[manifold]);
  }

  // motion.cc
  void predict();
  void accelerate(std::uint32_t body);
  void sweep();
  [[nodiscard]] float free_fraction(std::uint32_t body, Narrowphase& narrowphase) const;
  void move();
  std::uint8_t move_body(std::uint32_t body);
  void disable_strays();

  // stepper.cc
  void collide();
  void list_pairs(std::size_t first, std::size_t end);
  void wake_neighbors(std::size_t first_pair, std::size_t first_body, std::size_t end_body);
  void finish_bodies();

  // islands.cc
  void find_islands();
  std::uint32_t root_of(std::uint32_t rank);
  void make_groups();
  void solve_groups();
  void sleep();

  // events.cc
  void report_contacts();
  void report_triggers();
  void report_partings();
  void break_joints();
  template <class Visit>
  void for_each_body_pair(bool triggers, const Visit& visit);

  World& world_;
  Workers* workers_;
  float dt_ = 0;
  std::vector<std::unique_ptr<Thread>> threads_;
  std::vector<std::uint32_t> stepped_;  // The bodies that were awake in this step, rising.
  std::vector<float> fractions_;        // By rank, which is the place in `stepped_`.
  std::vector<std::uint8_t> fates_;     // By rank: 0, or 1 plus a DisableReason.
  std::vector<DisabledBody> strays_;
  std::vector<std::uint8_t> resumed_;  // By parting.
  std::vector<Active> active_;
  bool any_triggers_ = false;
  std::vector<Island> islands_;  // By rank.
  std::vector<ContactRef> contacts_, grouped_contacts_;
  std::vector<std::uint32_t> joints_, grouped_joints_, grouped_bodies_;
  std::vector<GroupSize> group_sizes_;
  std::vector<Group> groups_;
};

}  // namespace tactus::sim
