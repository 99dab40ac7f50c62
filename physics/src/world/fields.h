#pragma once

#include "physics/src/world/world.h"

// Names each piece of a world's state to a visitor: a State for reports, or whatever makes a setup's digest. A field
// that is added to one of these structs has to be added here.
namespace tactus::sim {

/// Axes as a number with a bit for each.
template <class Visitor>
void name_axes(Visitor& visit, std::string_view name, Axes axes) {
  int bits = (axes.x ? 1 : 0) | (axes.y ? 2 : 0) | (axes.z ? 4 : 0);
  visit(name, bits);
}

template <class Visitor>
void name_fields(Visitor& visit, BodySetup& setup) {
  BodyDef& def = setup.def;
  Hash shape = def.shape ? def.shape.hash() : Hash{};
  visit("node", setup.node);
  visit("tag", setup.tag);
  visit("kind", def.kind);
  visit("mass", def.mass);
  visit("shape", shape);
  visit("friction", def.surface.friction);
  visit("rolling_friction", def.surface.rolling_friction);
  visit("spinning_friction", def.surface.spinning_friction);
  visit("restitution", def.surface.restitution);
  visit("friction_combine", def.surface.friction_combine);
  visit("restitution_combine", def.surface.restitution_combine);
  visit("layers", def.filter.layers);
  visit("collides_with", def.filter.collides_with);
  visit("trigger", def.trigger);
  visit("local_center_of_mass", def.center_of_mass);
  visit("inertia", def.inertia);
  visit("inertia_rotation", def.inertia_rotation);
  visit("linear_damping", def.linear_damping);
  visit("angular_damping", def.angular_damping);
  visit("gravity_factor", def.gravity_factor);
  name_axes(visit, "lock_position", def.lock_position);
  name_axes(visit, "lock_rotation", def.lock_rotation);
  visit("can_sleep", def.can_sleep);
  visit("continuous", def.continuous);
}

template <class Visitor>
void name_fields(Visitor& visit, JointSetup& setup) {
  JointDef& def = setup.def;
  visit("kind", def.kind);
  visit("a", setup.a);
  visit("b", setup.b);
  visit("frame_a", setup.frames.a);
  visit("frame_b", setup.frames.b);
  name_axes(visit, "distance_axes", def.distance_axes);
  name_axes(visit, "cone_axes", def.cone_axes);
  visit("break_force", def.options.break_force);
  visit("break_torque", def.options.break_torque);
  visit("collide", def.options.collide);
  for (int axis = 0; axis < axis_count; ++axis) {
    visit.group(axis_names[axis], [&] {
      Limit& limit = def.limits[axis];
      Motor& motor = def.motors[axis];
      visit("min", limit.min);
      visit("max", limit.max);
      visit("limit_stiffness", limit.stiffness);
      visit("limit_damping", limit.damping);
      visit("target_speed", motor.speed);
      visit("target_position", motor.position);
      visit("max_force", motor.max_force);
      visit("motor_stiffness", motor.stiffness);
      visit("motor_damping", motor.damping);
      visit("motor_mode", motor.mode);
    });
  }
}

inline void name_fields(State& visit, BodyState& motion) {
  visit("position", motion.pose.position);
  visit("rotation", motion.pose.rotation);
  visit("center_of_mass", motion.center);
  visit("center_remainder", motion.remainder);
  visit("linear_velocity", motion.linear);
  visit("angular_velocity", motion.angular);
  visit("rest_time", motion.rest_time);
  visit("awake", motion.awake);
  visit("disabled", motion.disabled);
  visit("pending", motion.pending);
  visit("arrived", motion.arrived);
}

inline void name_fields(State& visit, Pending& pending) {
  visit("force", pending.force);
  visit("torque", pending.torque);
  visit("late_linear_velocity", pending.late_linear);
  visit("late_angular_velocity", pending.late_angular);
  visit("target", pending.target);
  visit("has_target", pending.has_target);
}

inline void name_fields(State& visit, JointLoad& load) {
  visit("limit_starts", load.limit_starts);
  visit("motor_starts", load.motor_starts);
  visit("motor_forces", load.motor_forces);
  visit("twist", load.twist);
  visit("tension", load.tension);
  visit("force", load.force);
  visit("torque", load.torque);
}

inline void name_fields(State& visit, BodyRef& ref) {
  visit("body", ref.body);
  visit("node", ref.node);
  visit("tag", ref.tag);
}

// These are hashed as bytes, so a new field has to leave them without padding.
static_assert(sizeof(BodyState) == 84 && sizeof(Pending) == 80 && sizeof(JointLoad) == 128 && sizeof(BodyRef) == 24);

}  // namespace tactus::sim
