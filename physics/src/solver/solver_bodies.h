#pragma once

#include <array>
#include <vector>

#include "core/internal/wide.h"

namespace tactus::sim {

/// A change of a body's velocity, or a move. The angular part is scaled by the square root of the inertia: the real
/// one is `root * angular`. That way one vector serves a row both to measure a speed and to change it.
struct alignas(32) Change {
  Wide linear{};
  Wide angular{};
};

/// A body where the solver last linearised it. The fourth floats are used too.
struct alignas(64) SolverBody {
  /// Times its transpose, the inverse inertia in world axes. Then the inverse mass along each world axis.
  std::array<Wide, 3> root{};
  Wide linear{};   ///< Then the radius of the largest ball inside it; zero if it is not dynamic.
  Wide angular{};  ///< Then its radius of gyration.
  // Only joints read these.
  Wide shift{};  ///< Since the step began.
  Wide rotation{};
  Wide precession{};  ///< The angular acceleration of its free tumbling.

  [[nodiscard]] Wide inverse_mass() const { return Wide{root[0][3], root[1][3], root[2][3], 0}; }
};

/// The bodies of one solver, by slot. Slot 0 stands for everything that is still, and is never written.
struct SolverBodies {
  std::vector<SolverBody> states;
  std::vector<Change> velocities;  ///< Added to those of `states`.
  std::vector<Change> moves;       ///< In this substep, beyond those that the velocities of `states` make.
  std::vector<float> tensions;     ///< The sum of force × arm over its joints; N·m.
};

}  // namespace tactus::sim
