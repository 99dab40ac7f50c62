#pragma once

#include <memory>

#include "physics/src/solver/island_solver.h"
#include "physics/src/step/contact_finder.h"

namespace tactus::sim {

/// Runs a world's steps. It holds only scratch memory, so nothing in it is saved.
class Pipeline {
 public:
  /// `workers` may be null.
  Pipeline(World& world, Workers* workers);

  /// Forgets the last step's reports, and gives kinematic bodies the velocities that take them to their targets.
  void begin(float dt);
  /// The step itself.
  void simulate();
  /// Lists the poses of the bodies that moved.
  void report_poses();

 private:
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
    IslandSolver solver;
  };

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
  ContactFinder finder_;
  float dt_ = 0;
  std::vector<std::unique_ptr<Thread>> threads_;
  std::vector<std::uint32_t> stepped_;  // The bodies that were awake in this step, rising.
  std::vector<float> fractions_;        // By rank, which is the place in `stepped_`.
  std::vector<std::uint8_t> fates_;     // By rank: 0, or 1 plus a DisableReason.
  std::vector<DisabledBody> strays_;
  std::vector<std::uint8_t> resumed_;  // By parting.
  std::vector<Island> islands_;        // By rank.
  std::vector<ContactRef> contacts_, grouped_contacts_;
  std::vector<std::uint32_t> joints_, grouped_joints_, grouped_bodies_;
  std::vector<GroupSize> group_sizes_;
  std::vector<Group> groups_;
};

}  // namespace tactus::sim
