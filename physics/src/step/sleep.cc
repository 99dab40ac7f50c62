// The part of the step that puts islands to sleep.

#include <algorithm>

#include "physics/src/engine/step_rules.h"
#include "physics/src/step/tactus_engine.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// A ball at the top of a gentle slope is slow for a long time, but its velocity keeps changing. So an island that
// accelerates must rest for as long as that would take it through all the speeds that count as rest.
bool is_passing_through(float change, float limit, float rested, float dt) {
  constexpr float longest_wait = 20;  // Seconds.
  const float crossing_time = 2 * limit * dt / change;
  return rested < crossing_time && crossing_time < longest_wait;
}

}  // namespace

void TactusEngine::note_velocities() {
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
void TactusEngine::settle(std::span<const std::uint32_t> stepped, float dt) {
  const PhysicsSettings& settings = world_.settings;
  keep_driven_awake(world_, islands_.joints());
  for (std::uint32_t rank = 0; rank < stepped.size(); ++rank) {
    const std::uint32_t island = islands_.island_of(rank);
    if (island != none && !settings.sleeping) continue;
    BodyData& body = world_.bodies[stepped[rank]];
    BodyState& motion = body.motion;
    if (island == none) {
      if (!is_moving(body)) put_to_sleep(world_, stepped[rank]);
      continue;
    }
    const Demand& demand = islands_.all()[island].demand;
    count_rest(world_, stepped[rank], demand.contacts + demand.joints == 0, dt);
    Rest& rest = rests_[island];
    rest.time = std::min(rest.time, motion.rest_time);
    rest.linear_change += motion.linear * body.mass.kilograms;
    rest.angular_change += motion.angular * body.mass.kilograms;
  }
  for (std::uint32_t rank = 0; settings.sleeping && rank < stepped.size(); ++rank) {
    const std::uint32_t island = islands_.island_of(rank);
    if (island == none || !has_rested(settings, rests_[island].time, dt)) continue;
    const Rest& rest = rests_[island];
    const float mass = islands_.all()[island].demand.mass;
    if (!is_passing_through(glm::length(rest.linear_change) / mass, settings.sleep_speed, rest.time, dt) &&
        !is_passing_through(glm::length(rest.angular_change) / mass, settings.sleep_spin, rest.time, dt)) {
      put_to_sleep(world_, stepped[rank]);
    }
  }
}

}  // namespace tactus::sim
