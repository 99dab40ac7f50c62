#pragma once

#include "physics/src/world/bodies.h"

namespace tactus::sim {

/// Adds a lasting force and torque to an awake dynamic body's next step. Unlike an app's, it lets the body fall asleep.
inline void add_load(World& world, std::uint32_t body, Vec3 force, Vec3 torque) {
  world.log_push(body, Push::Kind::force, force, torque);
  Pending& pending = world.edit_pending(body);
  pending.force += force;
  pending.torque += torque;
}

/// The velocity that gravity and the forces so far will give a dynamic body in the next step.
inline Vec3 coming_velocity(const World& world, std::uint32_t index, float dt) {
  const BodyData& body = world.bodies[index];
  const BodyDef& def = world.setups[index].def;
  const Vec3 gravity = world.settings.gravity * def.gravity_factor * freedom(def.lock_position);
  return body.motion.linear + (gravity + world.pending_of(index).force * Vec3(body.mass.inverse)) * dt;
}

}  // namespace tactus::sim
