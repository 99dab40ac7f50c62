#pragma once

#include "physics/src/solver_bodies.h"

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
  float arm_a = 0;  ///< From each centre of mass to its anchor.
  float arm_b = 0;
};

/// How many rows `build_rows` writes for a joint.
std::uint32_t count_rows(const JointDef& def);

/// Writes a joint's rows from `joint.first` on, with the last step's forces as their impulses. Each row is made
/// independent of the joint's locks, so that one pass solves a lone joint exactly, however long its levers.
void build_rows(World& world, const SolverBodies& bodies, float dt, JointRows& joint, std::span<Row> rows);

}  // namespace tactus::sim
