#pragma once

#include "physics/src/lanes/joint_form.h"
#include "physics/src/solver/solver_bodies.h"

namespace tactus::sim {

/// One lane of a JointRow.
struct ChainRow {
  Wide linear{}, angular_a{}, angular_b{};
  std::uint32_t a = 0, b = 0;  ///< Slots.
  float low = 0, high = 0;
  float response = 0;
  float softness = 0;  ///< The speed that it yields by, per unit of impulse.
  float max_impulse = 0;
  float correction = 0;
  float* impulse = nullptr;  ///< In its lane.
  RowKind kind = RowKind::lock;
  std::int8_t side = 0;  ///< While it is in the system, 1 if it aims at `low` and -1 if at `high`; otherwise 0.
};

/// Solves all the rows of a chain together and exactly: its locks, and the motors, springs and limits that are neither
/// slack nor at their greatest force. Passes over single rows cannot carry a heavy load through light links.
///
/// The system is factored as LDLᵀ in skyline form, which for rows in the order of a chain is a narrow band. Which rows
/// are in it is found by the primal active-set method. Every step of that stops at the first bound and lowers the
/// kinetic energy that the impulses leave, so a solve that runs out of rounds is unfinished, but never wild.
class ChainSolver {
 public:
  /// Returns the list for the caller to fill, in the order of the chain. `closed` says that rows may repeat each other.
  std::vector<ChainRow>& restart(bool closed);

  void solve(SolverBodies& bodies);
  /// After `solve`: takes the rows' errors out of the moves of a substep of length `h`, unless it is closed.
  void project(SolverBodies& bodies, float h);

 private:
  struct Equation {
    std::uint32_t row;
    std::uint32_t first;   // Column.
    std::uint32_t offset;  // In `lower_`.
    double inverse_pivot;
  };

  bool admit(const SolverBodies& bodies);
  bool descend(SolverBodies& bodies);
  void find_skyline();
  void factor(const SolverBodies& bodies);
  void substitute();
  [[nodiscard]] float give_of(const ChainRow& row) const;

  bool closed_ = false;
  bool factored_ = false;  // For the rows that now have a side.
  std::vector<ChainRow> rows_;
  std::vector<Equation> equations_;
  std::vector<std::uint32_t> first_equations_;  // By slot; all `none` between calls.
  // Doubles, because the load on a rope can outweigh its links ten thousand times.
  std::vector<double> lower_;
  std::vector<double> values_;
  std::vector<Change> trial_;  // By slot; all zero between calls.
};

}  // namespace tactus::sim
