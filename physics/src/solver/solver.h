#pragma once

#include <memory>

#include "physics/src/solver/group.h"

namespace tactus::sim {

/// Finds the velocities of a group's bodies, and their `shift` and `turned`. It touches nothing outside the group,
/// and holds only scratch memory.
class Solver {
 public:
  virtual ~Solver() = default;

  /// `workers` may be null.
  virtual void solve(World& world, const Group& group, float dt, Workers* workers) = 0;
};

/// Works on any processor.
std::unique_ptr<Solver> make_four_lane_solver();
/// Gives the same bits, faster. Null on a processor without AVX2.
std::unique_ptr<Solver> make_eight_lane_solver();

}  // namespace tactus::sim
