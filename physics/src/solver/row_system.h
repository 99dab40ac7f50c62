#pragma once

#include "physics/src/solver/solver_bodies.h"

namespace tactus::sim {

/// Solves many rows together and exactly, as equalities, by an LDLᵀ factorisation that keeps each row only from the
/// first row that shares a body with it. For rows in the order of a chain that is a narrow band.
class RowSystem {
 public:
  /// Room that `factor` works in: by slot, and all `none` between calls.
  using Scratch = std::vector<std::uint32_t>;

  struct Equation {
    Row* row;
    float target;
    float give;    ///< The share of its response that it yields by, which keeps rows that repeat each other solvable.
    bool springy;  ///< It yields to its whole impulse, not only to what one solve adds.
  };

  std::vector<Equation> equations;

  /// Returns false if the band is too wide to be worth it.
  bool factor(const SolverBodies& bodies, Scratch& first_rows);
  void solve(SolverBodies& bodies);

 private:
  struct Span {
    std::uint32_t first;   // Column.
    std::uint32_t offset;  // In `lower_`.
  };

  // Doubles, because the load on a rope can outweigh its links ten thousand times.
  std::vector<Span> spans_;
  std::vector<double> lower_;
  std::vector<double> inverse_pivots_;
  std::vector<double> values_;
};

}  // namespace tactus::sim
