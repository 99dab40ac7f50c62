#pragma once

#include "physics/src/solver/solver_bodies.h"

namespace tactus::sim {

/// Where one joint's rows are: first its locks, then its motors and soft limits, then its hard limits.
struct JointRows {
  std::uint32_t joint = 0;
  std::uint32_t a = 0;  ///< Slots.
  std::uint32_t b = 0;
  std::uint32_t first = 0;
  std::uint32_t locks_end = 0;
  std::uint32_t stops_first = 0;
  std::uint32_t end = 0;
  bool chained = false;
  /// Its gap is closed by JointSolver::mend. Doing that through velocities that the passes cannot fully solve would
  /// feed energy into a net.
  bool projected = false;
  bool pinned = false;  ///< Its first three locks hold the anchors together.
  Vec3 arm_a{0};        ///< From each centre of mass to its anchor.
  Vec3 arm_b{0};
  Vec3 closing{0};  ///< How far this step should move a pinned joint's A anchor against its B anchor.
};

/// How many rows `build_rows` writes for a joint.
std::uint32_t count_rows(const JointDef& def);

/// Writes a joint's rows from `joint.first` on, with the last step's forces as their impulses. Each row is made
/// independent of the joint's locks, so that one pass solves a lone joint exactly, however long its levers.
void build_rows(World& world, const SolverBodies& bodies, float dt, JointRows& joint, std::span<Row> rows);

}  // namespace tactus::sim
