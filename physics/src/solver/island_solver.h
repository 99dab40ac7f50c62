#pragma once

#include "physics/src/solver/contact_solver.h"
#include "physics/src/solver/joint_solver.h"

namespace tactus::sim {

/// Whole islands that are solved together. Small ones are packed so that they fill the contact solver's lanes.
struct Group {
  std::span<const std::uint32_t> bodies;  ///< Their slots are 1 and up, in this order.
  std::span<const ContactRef> contacts;
  std::span<const std::uint32_t> joints;
};

/// Finds the velocities of a group's bodies, and how far they move. It touches nothing outside the group.
class IslandSolver {
 public:
  IslandSolver() = default;
  IslandSolver(const IslandSolver&) = delete;
  IslandSolver& operator=(const IslandSolver&) = delete;

  /// `workers` may be null.
  void solve(World& world, const Group& group, float dt, Workers* workers);

 private:
  void iterate(int passes);

  SolverBodies bodies_;
  ContactSolver contacts_{bodies_};
  JointSolver joints_{bodies_};
};

}  // namespace tactus::sim
