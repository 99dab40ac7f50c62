#pragma once

#include <span>
#include <vector>

#include "core/internal/wide.h"
#include "physics/src/world/world.h"

namespace tactus::sim {

/// What the solver has added to a body's velocity, each in three lanes.
struct Change {
  Wide linear{};
  Wide angular{};  ///< Scaled: the real change is `root * angular`.
};

/// A body's mass as the solver sees it. With angular velocity scaled by the square root of the inertia, one vector
/// serves a row both to measure a speed and to change it, which halves the rows' memory.
struct Mobility {
  Wide inverse_mass{};
  Mat3 root{0};  ///< Times its transpose, the inverse inertia in world axes.
};

/// A body's mobility if each of its moments of inertia were at least `least_inertia`.
Mobility mobility_of(const World& world, std::uint32_t body, float least_inertia = 0);

/// The bodies of one solver, by BodyData::slot. Slot 0 stands for every body that is not dynamic: rows take the
/// velocities that the step starts with into their targets, so only changes need a place.
struct SolverBodies {
  std::vector<Change> changes;
  std::vector<Mobility> mobilities;
};

/// One scalar constraint: keeps a speed between `low` and `high`.
struct Row {
  Wide linear{};  ///< The impulse's direction on A; B gets the opposite.
  Wide angular_a{};
  Wide angular_b{};
  Vec3 moment{0};  ///< The torque about the anchor that goes with it.
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float low = 0;
  float high = 0;
  float response = 0;  ///< Speed per unit of impulse.
  float mass = 0;      ///< The inverse of that with the row's softness; zero turns the row off.
  float max_impulse = unlimited;
  float impulse = 0;
  float* force = nullptr;  ///< Where it is kept between steps.

  [[nodiscard]] float speed(const SolverBodies& bodies) const {
    const Change& of_a = bodies.changes[a];
    const Change& of_b = bodies.changes[b];
    return sum_of_three(linear * (of_a.linear - of_b.linear) + angular_a * of_a.angular - angular_b * of_b.angular);
  }

  /// Moves the bodies, and leaves `impulse` alone.
  void push(SolverBodies& bodies, float amount) const {
    const Wide along = linear * amount;
    if (a != 0) {
      bodies.changes[a].linear += along * bodies.mobilities[a].inverse_mass;
      bodies.changes[a].angular += angular_a * amount;
    }
    if (b != 0) {
      bodies.changes[b].linear -= along * bodies.mobilities[b].inverse_mass;
      bodies.changes[b].angular -= angular_b * amount;
    }
  }

  void add(SolverBodies& bodies, float amount) {
    impulse += amount;
    push(bodies, amount);
  }

  void solve(SolverBodies& bodies) {
    const float without = speed(bodies) - response * impulse;
    const float wanted = glm::clamp((glm::clamp(without, low, high) - without) * mass, -max_impulse, max_impulse);
    if (wanted == impulse) return;
    push(bodies, wanted - impulse);
    impulse = wanted;
  }
};

}  // namespace tactus::sim
