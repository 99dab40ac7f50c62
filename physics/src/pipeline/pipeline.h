#pragma once

#include "physics/src/engine/engine.h"
#include "physics/src/engine/sweeper.h"

namespace tactus::sim {

/// Runs a world's steps: all that is the same whichever Engine solves them. Nothing in it is saved.
class Pipeline {
 public:
  /// The world's settings choose the engine. `workers` may be null.
  Pipeline(World& world, Workers* workers, LaneWidth lanes);

  /// Forgets the last step's reports, and gives kinematic bodies the velocities that take them to their targets.
  void begin(float dt);
  /// The step itself.
  void simulate();
  /// Lists the poses of the bodies that moved.
  void report_poses();

  [[nodiscard]] Engine& engine() const { return *engine_; }

 private:
  // pipeline.cc
  void finish();

  // motion.cc
  void predict();
  std::uint8_t predict_body(std::uint32_t body);
  void move();
  std::uint8_t move_body(std::uint32_t body);
  void list_strays();
  void disable_strays();

  // events.cc
  void report_triggers();
  void report_partings();
  void break_joints();

  World& world_;
  Workers* workers_;
  std::unique_ptr<Engine> engine_;
  Sweeper sweeper_;
  float dt_ = 0;
  std::vector<std::uint32_t> stepped_;  // The bodies that were awake in this step, rising.
  std::vector<std::uint8_t> fates_;     // By rank, which is the place in `stepped_`: 0, or 1 plus a DisableReason.
  std::vector<DisabledBody> strays_;
  std::vector<std::uint8_t> resumed_;  // By parting.
};

}  // namespace tactus::sim
