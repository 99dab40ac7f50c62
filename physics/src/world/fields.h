#pragma once

#include "physics/src/world/world.h"

// Each piece of a world's state, listed once for the visitors of core/internal/state_fields.h. A field that is added to
// one of these structs has to be added here. The hash takes those that steps change as bytes, so they
// may have no padding; a test checks that their lists name every byte.
namespace tactus::sim {

void axes_fields(auto& fields, std::string_view name, auto& axes) {
  fields.group(name, [&] {
    fields.plain("x", axes.x);
    fields.plain("y", axes.y);
    fields.plain("z", axes.z);
  });
}

void body_setup_fields(auto& fields, auto& setup) {
  auto& def = setup.def;
  fields.plain("node", setup.node);
  fields.plain("tag", setup.tag);
  fields.plain("kind", def.kind);
  fields.plain("mass", def.mass);
  fields.asset("shape", def.shape);
  surface_fields(fields, def.surface);
  filter_fields(fields, def.filter);
  fields.plain("trigger", def.trigger);
  fields.plain("local_center_of_mass", def.center_of_mass);
  fields.plain("inertia", def.inertia);
  fields.plain("inertia_rotation", def.inertia_rotation);
  fields.plain("linear_damping", def.linear_damping);
  fields.plain("angular_damping", def.angular_damping);
  fields.plain("gravity_factor", def.gravity_factor);
  axes_fields(fields, "lock_position", def.lock_position);
  axes_fields(fields, "lock_rotation", def.lock_rotation);
  fields.plain("can_sleep", def.can_sleep);
  fields.plain("continuous", def.continuous);
}

/// The rest of its `def` has been turned into these.
void joint_setup_fields(auto& fields, auto& setup) {
  auto& def = setup.def;
  fields.plain("kind", def.kind);
  fields.plain("a", setup.a);
  fields.plain("b", setup.b);
  fields.plain("frame_a", setup.frames.a);
  fields.plain("frame_b", setup.frames.b);
  axes_fields(fields, "distance_axes", def.distance_axes);
  axes_fields(fields, "cone_axes", def.cone_axes);
  fields.plain("break_force", def.options.break_force);
  fields.plain("break_torque", def.options.break_torque);
  fields.plain("collide", def.options.collide);
  for (int axis = 0; axis < axis_count; ++axis) {
    fields.group(axis_names[axis], [&] {
      auto& limit = def.limits[axis];
      auto& motor = def.motors[axis];
      fields.plain("min", limit.min);
      fields.plain("max", limit.max);
      fields.plain("limit_stiffness", limit.stiffness);
      fields.plain("limit_damping", limit.damping);
      fields.plain("target_speed", motor.speed);
      fields.plain("target_position", motor.position);
      fields.plain("max_force", motor.max_force);
      fields.plain("motor_stiffness", motor.stiffness);
      fields.plain("motor_damping", motor.damping);
      fields.plain("motor_mode", motor.mode);
    });
  }
}

void body_state_fields(auto& fields, auto& motion) {
  fields.plain("position", motion.pose.position);
  fields.plain("rotation", motion.pose.rotation);
  fields.plain("center_of_mass", motion.center);
  fields.plain("center_remainder", motion.remainder);
  fields.plain("linear_velocity", motion.linear);
  fields.plain("angular_velocity", motion.angular);
  fields.plain("rest_time", motion.rest_time);
  fields.plain("awake", motion.awake);
  fields.plain("disabled", motion.disabled);
  fields.plain("pending", motion.pending);
  fields.plain("arrived", motion.arrived);
}

void pending_fields(auto& fields, auto& pending) {
  fields.plain("force", pending.force);
  fields.plain("torque", pending.torque);
  fields.plain("late_linear_velocity", pending.late_linear);
  fields.plain("late_angular_velocity", pending.late_angular);
  fields.plain("target", pending.target);
  fields.plain("has_target", pending.has_target);
}

void joint_load_fields(auto& fields, auto& load) {
  fields.plain("limit_starts", load.limit_starts);
  fields.plain("motor_starts", load.motor_starts);
  fields.plain("motor_forces", load.motor_forces);
  fields.plain("twist", load.twist);
  fields.plain("tension", load.tension);
  fields.plain("force", load.force);
  fields.plain("torque", load.torque);
}

void body_ref_fields(auto& fields, auto& ref) {
  fields.plain("body", ref.body);
  fields.plain("node", ref.node);
  fields.plain("tag", ref.tag);
}

void parting_fields(auto& fields, auto& parting) {
  fields.group("a", [&] { body_ref_fields(fields, parting.a); });
  fields.group("b", [&] { body_ref_fields(fields, parting.b); });
  fields.plain("trigger", parting.trigger);
}

/// What a World and a ListedWorld hold alike, which is all but bodies, joints, pairs and characters.
void common_fields(auto& fields, auto& world) {
  fields("physics_settings", world.settings);
  fields.list("partings", world.partings, [&](auto& parting) { parting_fields(fields, parting); });
  fields.plain("ignored_pairs", world.ignored);
  fields.plain("touching_count", world.touching_count);
}

}  // namespace tactus::sim
