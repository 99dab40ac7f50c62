#pragma once

#include <memory>

#include "physics/src/solver/solver.h"
#include "physics/src/step/energy_guard.h"

namespace tactus::sim {

/// Runs a world's steps. It holds only scratch memory, so nothing in it is saved.
class Pipeline {
 public:
  /// `workers` may be null.
  Pipeline(World& world, Workers* workers, LaneWidth lanes);

  /// Forgets the last step's reports, and gives kinematic bodies the velocities that take them to their targets.
  void begin(float dt);
  /// The step itself.
  void simulate();
  /// Lists the poses of the bodies that moved.
  void report_poses();

 private:
  // How an island has rested. The changes are those of this step, weighted by mass.
  struct Rest {
    float time = unlimited;  // The least of its bodies'.
    Vec3 linear_change{0};
    Vec3 angular_change{0};
  };

  // A solver, and the groups that it has been dealt.
  struct Hand {
    std::unique_ptr<Solver> solver;
    std::vector<const Group*> groups{};
    std::size_t work = 0;
  };

  // pipeline.cc
  void collide();
  void find_islands();
  void solve();
  void finish();

  // motion.cc
  void predict();
  std::uint8_t predict_body(std::uint32_t body);
  void accelerate(std::uint32_t body);
  void sweep();
  [[nodiscard]] float free_fraction(std::uint32_t rank, Narrowphase& narrowphase) const;
  void move();
  std::uint8_t move_body(std::uint32_t body);
  void list_strays();
  void disable_strays();

  // events.cc
  void report_contacts();
  void report_overlaps();
  void report_triggers();
  void report_partings();
  void break_joints();

  // sleep.cc
  void note_velocities();
  void sleep();

  World& world_;
  Workers* workers_;
  ContactFinder finder_;
  Islands islands_;
  EnergyGuard guard_;
  std::vector<Hand> hands_;  // As many as there are threads.
  float dt_ = 0;
  std::vector<std::uint32_t> stepped_;  // The bodies that were awake in this step, rising.
  std::vector<float> fractions_;        // By rank, which is the place in `stepped_`.
  std::vector<std::uint8_t> fates_;     // By rank: 0, or 1 plus a DisableReason.
  std::vector<DisabledBody> strays_;
  Chunked<Contact> reports_;
  std::vector<std::uint8_t> resumed_;  // By parting.
  std::vector<Rest> rests_;            // By island.
};

}  // namespace tactus::sim
