// Every kind of joint is a choice of limits and motors on the same eight axes.

#include <tactus/physics/joint.h>

#include <cmath>

#include "core/internal/checks.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus {
namespace {

JointDef joint_with_locks(JointKind kind, std::initializer_list<int> axes, const JointOptions& options) {
  JointDef def{.kind = kind, .options = options};
  for (const int axis : axes) def.limits[axis] = locked;
  return def;
}

Quat frame_along(std::string_view field, Vec3 axis) {
  return rotation_between({1, 0, 0}, require_direction(field, axis));
}

JointDef validated(const JointDef& def) {
  validate(def);
  return def;
}

// These run whenever a motor's target changes, so they make no text unless they fail.
struct JointField {
  std::string_view name;
  int axis;

  void require(bool holds, std::string_view member, std::string_view rule, float value) const {
    if (!holds)
      fail("joint.", name, ".", member, " (axis ", sim::axis_names[axis], ") must be ", rule, ", not ", value);
  }
  void require_amount(std::string_view member, float value) const {
    require(std::isfinite(value) && value >= 0, member, "finite and not negative", value);
  }
};

void validate_axis(const Limit& limit, const Motor& motor, int axis) {
  const JointField in_limit{"limit", axis};
  in_limit.require(limit.min < unlimited, "min", "a number or -unlimited", limit.min);
  in_limit.require(limit.max > -unlimited, "max", "a number or unlimited", limit.max);
  in_limit.require(limit.max >= limit.min, "max", "at least its min", limit.max);
  in_limit.require(axis < sim::distance_axis || limit.max >= 0, "max", "zero or more", limit.max);
  in_limit.require_amount("stiffness", limit.stiffness);
  in_limit.require_amount("damping", limit.damping);
  const JointField in_motor{"motor", axis};
  in_motor.require(std::isfinite(motor.speed), "speed", "finite", motor.speed);
  in_motor.require(std::isfinite(motor.position.value_or(0)), "position", "finite", motor.position.value_or(0));
  in_motor.require(motor.max_force >= 0, "max_force", "zero or more", motor.max_force);
  in_motor.require_amount("stiffness", motor.stiffness);
  in_motor.require_amount("damping", motor.damping);
  if (motor.mode > MotorMode::acceleration) fail("joint.motor.mode is not one of MotorMode's values");
}

}  // namespace

void validate(const JointDef& def) {
  if (def.kind > JointKind::six_axis) fail("joint.kind is not one of JointKind's values");
  if (def.anchor_a) require_finite("joint.anchor", *def.anchor_a);
  if (def.anchor_b) require_finite("joint.anchor_b", *def.anchor_b);
  require_rotation("joint.rotation", def.rotation);
  for (int axis = 0; axis < sim::axis_count; ++axis) validate_axis(def.limits[axis], def.motors[axis], axis);
  if (sim::count_chosen(def.distance_axes) < 2)
    fail("joint.distance.axes must name two or three axes: one has its own limit");
  if (sim::count_chosen(def.cone_axes) < 2) fail("joint.cone.axes must name two or three axes: one has its own limit");
  const JointOptions& options = def.options;
  if (!(options.break_force > 0)) fail("joint.options.break_force must be positive, not ", options.break_force);
  if (!(options.break_torque > 0)) fail("joint.options.break_torque must be positive, not ", options.break_torque);
  if (!options.frames) return;
  require_finite("joint.options.frames.a.position", options.frames->a.position);
  require_finite("joint.options.frames.b.position", options.frames->b.position);
  require_rotation("joint.options.frames.a.rotation", options.frames->a.rotation);
  require_rotation("joint.options.frames.b.rotation", options.frames->b.rotation);
}

JointDef fixed_joint(const FixedJoint& joint) {
  JointDef def = joint_with_locks(JointKind::fixed, {0, 1, 2, 3, 4, 5}, joint.options);
  def.anchor_a = joint.anchor;
  return validated(def);
}

JointDef ball_joint(const BallJoint& joint) {
  JointDef def = joint_with_locks(JointKind::ball, {0, 1, 2}, joint.options);
  def.anchor_a = joint.anchor;
  return validated(def);
}

JointDef hinge_joint(const HingeJoint& joint) {
  JointDef def = joint_with_locks(JointKind::hinge, {0, 1, 2, 4, 5}, joint.options);
  def.anchor_a = joint.anchor;
  def.rotation = frame_along("joint.axis", joint.axis);
  def.limits[sim::first_angular_axis] = joint.limit;
  def.motors[sim::first_angular_axis] = joint.motor;
  return validated(def);
}

JointDef slider_joint(const SliderJoint& joint) {
  JointDef def = joint_with_locks(JointKind::slider, {1, 2, 3, 4, 5}, joint.options);
  def.anchor_a = joint.anchor;
  def.rotation = frame_along("joint.axis", joint.axis);
  def.limits[0] = joint.limit;
  def.motors[0] = joint.motor;
  return validated(def);
}

JointDef cone_twist_joint(const ConeTwistJoint& joint) {
  require_between("joint.swing", joint.swing, 0, pi);
  JointDef def = joint_with_locks(JointKind::cone_twist, {0, 1, 2}, joint.options);
  def.anchor_a = joint.anchor;
  def.rotation = frame_along("joint.axis", joint.axis);
  def.limits[sim::cone_axis] = {0, joint.swing};
  def.limits[sim::first_angular_axis] = joint.twist;
  def.motors[sim::first_angular_axis] = joint.motor;
  return validated(def);
}

JointDef distance_joint(const DistanceJoint& joint) {
  JointDef def{
      .kind = JointKind::distance, .anchor_a = joint.anchor_a, .anchor_b = joint.anchor_b, .options = joint.options};
  def.limits[sim::distance_axis] = joint.limit.value_or(Limit{});
  def.motors[sim::distance_axis] = joint.motor;
  def.keeps_distance = !joint.limit && joint.motor.max_force == 0;
  return validated(def);
}

JointDef spring_joint(const SpringJoint& joint) {
  require_not_negative("joint.stiffness", joint.stiffness);
  require_not_negative("joint.damping", joint.damping);
  if (joint.length) require_not_negative("joint.length", *joint.length);
  const bool acts = joint.stiffness > 0 || joint.damping > 0;
  JointDef def{
      .kind = JointKind::spring, .anchor_a = joint.anchor_a, .anchor_b = joint.anchor_b, .options = joint.options};
  def.limits[sim::distance_axis] = joint.limit;
  def.motors[sim::distance_axis] = {.position = joint.length,
                                    .max_force = acts ? unlimited : 0,
                                    .stiffness = joint.stiffness,
                                    .damping = joint.damping};
  def.keeps_distance = !joint.length;
  return validated(def);
}

JointDef six_axis_joint(const SixAxisJoint& joint) {
  JointDef def{
      .kind = JointKind::six_axis, .anchor_a = joint.anchor, .rotation = joint.rotation, .options = joint.options};
  for (int i = 0; i < 3; ++i) {
    def.limits[i] = joint.linear[i];
    def.motors[i] = joint.linear_motors[i];
    def.limits[sim::first_angular_axis + i] = joint.angular[i];
    def.motors[sim::first_angular_axis + i] = joint.angular_motors[i];
  }
  if (joint.distance.axes != Axes{}) {
    def.distance_axes = joint.distance.axes;
    def.limits[sim::distance_axis] = joint.distance.limit;
  }
  if (joint.cone.axes != Axes{}) {
    def.cone_axes = joint.cone.axes;
    def.limits[sim::cone_axis] = joint.cone.limit;
  }
  return validated(def);
}

}  // namespace tactus
