#pragma once

#include "physics/src/lanes/joint_form.h"
#include "physics/src/solver/solver_bodies.h"

namespace tactus::sim {

/// One lane of a JointRow or of a ContactPoint.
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

  [[nodiscard]] float speed(const Change& of_a, const Change& of_b) const {
    return sum_of_three(linear * (of_a.linear - of_b.linear) + angular_a * of_a.angular - angular_b * of_b.angular);
  }

  /// The share of its response that it yields by, which keeps rows that repeat each other solvable.
  [[nodiscard]] float give(bool in_loop) const {
    return in_loop || kind == RowKind::contact ? 1e-5f : (is_lock(kind) ? 1e-9f : 1e-7f);
  }
};

/// The sum of impulses along rows that join the same two bodies.
struct RowPush {
  Wide linear{}, angular_a{}, angular_b{};

  void add(const ChainRow& row, float impulse) {
    linear += row.linear * impulse;
    angular_a += row.angular_a * impulse;
    angular_b += row.angular_b * impulse;
  }

  void apply(std::uint32_t a, std::uint32_t b, const SolverBodies& bodies, std::vector<Change>& changes) const {
    changes[a].linear += linear * bodies.states[a].inverse_mass();
    changes[a].angular += angular_a;
    if (b == 0) return;
    changes[b].linear -= linear * bodies.states[b].inverse_mass();
    changes[b].angular -= angular_b;
  }
};

}  // namespace tactus::sim
