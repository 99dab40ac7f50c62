// The part of the step that puts islands to sleep.

#include <algorithm>

#include "physics/src/step/pipeline.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// A motor that goes to a position runs until it has arrived or stalled. A plain spring is no motor.
bool is_running(const World& world, std::uint32_t joint) {
  constexpr float least = 1e-3f;  // Of both the way left and the speed.
  const JointSetup& setup = world.joints[joint];
  for (const auto [kind, axis] : std::span(setup.form.rows).first(setup.form.row_count)) {
    const Motor& motor = setup.def.motors[axis];
    if (kind == RowKind::speed_motor && motor.speed != 0) return true;
    if (kind != RowKind::position_motor || setup.def.kind == JointKind::spring) continue;
    const AxisReading now = read_axis(world, joint, axis);
    const float way = motor.position.value_or(0) - now.position;
    if (std::abs(way) > least && now.speed * (way < 0 ? -1.0f : 1.0f) > least) return true;
  }
  return false;
}

// A ball at the top of a gentle slope is slow for a long time, but its velocity keeps changing. So an island that
// accelerates must rest for as long as that would take it through all the speeds that count as rest.
bool is_passing_through(float change, float limit, float rested, float dt) {
  constexpr float longest_wait = 20;  // Seconds.
  const float crossing_time = 2 * limit * dt / change;
  return rested < crossing_time && crossing_time < longest_wait;
}

}  // namespace

void Pipeline::note_velocities() {
  if (!world_.settings.sleeping) return;
  rests_.assign(islands_.all().size(), {});
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    if (islands_.island_of(rank) == none) continue;
    const BodyData& body = world_.bodies[stepped_[rank]];
    Rest& rest = rests_[islands_.island_of(rank)];
    rest.linear_change -= (body.motion.linear - body.kick.whole) * body.mass.kilograms;
    rest.angular_change -= body.motion.angular * body.mass.kilograms;
  }
}

// An island sleeps as a whole, once every body in it has been at rest for long enough.
void Pipeline::sleep() {
  const PhysicsSettings& settings = world_.settings;
  for (const std::uint32_t joint : islands_.joints()) {
    if (!settings.sleeping || !is_running(world_, joint)) continue;
    for (const BodyId end : {world_.joints[joint].a, world_.joints[joint].b}) {
      if (end) world_.bodies[end.index].motion.rest_time = 0;
    }
  }
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    const std::uint32_t island = islands_.island_of(rank);
    if (island != none && !settings.sleeping) continue;
    BodyData& body = world_.bodies[stepped_[rank]];
    BodyState& motion = body.motion;
    if (island == none) {
      if (motion.linear == Vec3(0) && motion.angular == Vec3(0)) put_to_sleep(world_, stepped_[rank]);
      continue;
    }
    // A body that is being pushed out of another moves with no velocity.
    // Nothing would stop a body that touches nothing, so it has to be far slower.
    const Demand& demand = islands_.all()[island].demand;
    const float scale = demand.contacts + demand.joints == 0 ? 0.01f : 1;
    const bool resting = glm::length(motion.linear) <= settings.sleep_speed * scale &&
                         glm::length(body.shift) <= settings.sleep_speed * dt_ &&
                         glm::length(motion.angular) <= settings.sleep_spin * scale &&
                         world_.setups[stepped_[rank]].def.can_sleep;
    motion.rest_time = resting ? motion.rest_time + dt_ : 0;
    Rest& rest = rests_[island];
    rest.time = std::min(rest.time, motion.rest_time);
    rest.linear_change += motion.linear * body.mass.kilograms;
    rest.angular_change += motion.angular * body.mass.kilograms;
  }
  for (std::uint32_t rank = 0; settings.sleeping && rank < stepped_.size(); ++rank) {
    const std::uint32_t island = islands_.island_of(rank);
    // More than one step, since whatever keeps a body awake restarts its time at every step.
    if (island == none || rests_[island].time < settings.sleep_time || rests_[island].time <= dt_) continue;
    const Rest& rest = rests_[island];
    const float mass = islands_.all()[island].demand.mass;
    if (!is_passing_through(glm::length(rest.linear_change) / mass, settings.sleep_speed, rest.time, dt_) &&
        !is_passing_through(glm::length(rest.angular_change) / mass, settings.sleep_spin, rest.time, dt_)) {
      put_to_sleep(world_, stepped_[rank]);
    }
  }
}

}  // namespace tactus::sim
