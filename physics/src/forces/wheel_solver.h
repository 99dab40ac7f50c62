#pragma once

#include <span>

#include "core/internal/exact_math.h"

namespace tactus::sim {

/// One direction in which a wheel pushes its chassis.
struct WheelRow {
  Vec3 direction{0};
  Vec3 lever{0};          ///< The torque of a unit force.
  Vec3 push{0};           ///< What a unit impulse does to the chassis' velocity,
  Vec3 turn{0};           ///< and to its spin,
  float response = 0;     ///< and so to its speed along this row.
  float ground_give = 0;  ///< Likewise to the ground's.
  float ground_speed = 0;
  float impulse = 0;
};

/// A wheel on the ground, through one step. Spins and torques are given at the rim, as speeds and forces.
struct WheelContact {
  WheelRow normal, along, across;
  float spring = 0;      ///< The impulse that it gives if its length does not change.
  float damping = 0;     ///< What that loses for each m/s at which it extends.
  float least_rise = 0;  ///< The speed along the normal below which it would be past its bump stop after the step.
  float bump = 0;        ///< The part of the normal's impulse that the stop gives.

  float friction = 0;
  float side_grip = 1;  ///< Sideways friction over that.
  float give = 0;       ///< The speed of slip at which the tyre gives all that it can.
  float rim_mass = 0;   ///< The wheel's inertia.
  float free_rim = 0;   ///< The rim's speed after the step, with the drive but no brake or ground.
  float brake = 0;      ///< The most impulse.

  // Results.
  float rim = 0;
  float slip = 0;
  bool skidding = false;
};

/// Sequential impulses on one chassis, which has these velocities before them. They start from each row's `impulse`.
void solve_wheels(std::span<WheelContact> wheels, Vec3 linear, Vec3 angular);

}  // namespace tactus::sim
