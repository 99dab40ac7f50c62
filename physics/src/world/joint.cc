#include "physics/src/world/joint.h"

#include <algorithm>

#include "core/internal/checks.h"
#include "core/internal/wall.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"
#include "physics/src/world/seal.h"

namespace tactus {
namespace {

const sim::JointSetup& joint_setup(const PhysicsWorld* world, JointId id) {
  return world->data().joints[sim::index_of(world->data(), id)];
}

int joint_axis_index(JointKind kind, JointAxis axis) {
  if (axis > JointAxis::main) fail("axis is not one of JointAxis's values");
  if (axis != JointAxis::main) return static_cast<int>(axis);
  if (kind == JointKind::hinge || kind == JointKind::cone_twist) return sim::first_angular_axis;
  return kind == JointKind::slider ? 0 : sim::distance_axis;
}

void wake_joint_ends(sim::World& world, const sim::JointSetup& setup) {
  for (const BodyId end : {setup.a, setup.b}) {
    if (end) sim::wake(world, end.index);
  }
}

// Setting what is already set wakes nothing, so an app may give its targets in every step.
template <class Change>
void edit_joint(PhysicsWorld* owner, JointId id, std::string_view what, JointAxis axis, const Change& change) {
  sim::World& world = owner->data();
  if (world.wall != nullptr) world.wall->check_simulation_write(what);
  sim::JointSetup& setup = world.joints[sim::index_of(world, id)];
  JointDef def = setup.def;
  change(def, joint_axis_index(def.kind, axis));
  validate(def);
  setup.def = def;
  const Hash before = setup.digest;
  sim::seal_joint(world, id.index);
  if (setup.digest != before) wake_joint_ends(world, setup);
}

JointFrames joint_frames(const JointDef& def, const sim::BodyData& a, const sim::BodyData& b, Vec3 default_anchor) {
  if (const std::optional<JointFrames>& given = def.options.frames) {
    return {{given->a.position, require_rotation("joint.options.frames.a.rotation", given->a.rotation)},
            {given->b.position, require_rotation("joint.options.frames.b.rotation", given->b.rotation)}};
  }
  const Quat rotation = require_rotation("joint.rotation", def.rotation);
  const auto local = [&](const Pose& body, Vec3 anchor) {
    const Quat back = glm::conjugate(body.rotation);
    return Pose{back * (anchor - body.position), back * rotation};
  };
  const Vec3 anchor = def.anchor_a.value_or(default_anchor);
  return {local(a.motion.pose, anchor), local(b.motion.pose, def.anchor_b.value_or(anchor))};
}

}  // namespace

JointId PhysicsWorld::add_joint(BodyId a, BodyId b, const JointDef& def) {
  sim::World& world = *data_;
  validate(def);
  if (!a && !b) fail("a joint needs a body: both of its ends are the fixed world");
  if (a == b) fail("a joint cannot join a body to itself: give another body, or none for the fixed world");
  if (a && !contains(a)) fail("the joint's first body has been removed, so its id is stale");
  if (b && !contains(b)) fail("the joint's second body has been removed, so its id is stale");

  const sim::BodyData& body_a = sim::end_body(world, a);
  const sim::BodyData& body_b = sim::end_body(world, b);
  sim::JointSetup setup{def, joint_frames(def, body_a, body_b, (a ? body_a : body_b).motion.center), a, b};
  if (def.keeps_distance) {
    const float distance = glm::distance(body_a.motion.pose.apply(setup.frames.a.position),
                                         body_b.motion.pose.apply(setup.frames.b.position));
    if (def.kind == JointKind::spring) {
      setup.def.motors[sim::distance_axis].position = distance;
    } else {
      setup.def.limits[sim::distance_axis] = distance > 1e-4f ? Limit{distance, distance} : locked;
    }
  }

  const JointId id = world.joint_ids.create();
  grow_to(world.joints, id.index + 1);
  grow_to(world.loads, id.index + 1);
  world.joints[id.index] = setup;
  sim::seal_joint(world, id.index);
  for (const BodyId end : {a, b}) {
    if (!end) continue;
    std::vector<std::uint32_t>& joints = world.bodies[end.index].joints;
    joints.insert(std::lower_bound(joints.begin(), joints.end(), id.index), id.index);
  }
  if (a && b) sim::refilter(world, a.index, b.index);
  wake_joint_ends(world, setup);
  return id;
}

void sim::remove_joint(World& world, std::uint32_t joint) {
  const JointSetup setup = std::exchange(world.joints[joint], {});
  world.loads[joint] = {};
  world.chains.forget();
  world.changes.joints.mark_item(joint);
  world.changes.loads.mark_item(joint);
  world.joint_ids.destroy(world.joint_ids.id_at(joint));
  for (const BodyId end : {setup.a, setup.b}) {
    if (end) std::erase(world.bodies[end.index].joints, joint);
  }
  if (setup.a && setup.b) refilter(world, setup.a.index, setup.b.index);
  wake_joint_ends(world, setup);
}

void PhysicsWorld::remove_joint(JointId id) {
  if (contains(id)) sim::remove_joint(*data_, id.index);
}

JointKind Joint::kind() const { return joint_setup(world_, id_).def.kind; }
BodyRef Joint::a() const { return world_->data().end_ref(joint_setup(world_, id_).a); }
BodyRef Joint::b() const { return world_->data().end_ref(joint_setup(world_, id_).b); }
Vec3 Joint::force() const { return world_->data().loads[sim::index_of(world_->data(), id_)].force; }
Vec3 Joint::torque() const { return world_->data().loads[sim::index_of(world_->data(), id_)].torque; }
Limit Joint::limit(JointAxis axis) const { return joint_setup(world_, id_).def.limits[joint_axis_index(kind(), axis)]; }
Motor Joint::motor(JointAxis axis) const { return joint_setup(world_, id_).def.motors[joint_axis_index(kind(), axis)]; }

JointFrames Joint::world_frames() const {
  const sim::JointSetup& setup = joint_setup(world_, id_);
  return {sim::end_body(world_->data(), setup.a).motion.pose * setup.frames.a,
          sim::end_body(world_->data(), setup.b).motion.pose * setup.frames.b};
}

float Joint::position(JointAxis axis) const {
  return sim::read_axis(world_->data(), id_.index, joint_axis_index(kind(), axis)).position;
}

float Joint::speed(JointAxis axis) const {
  return sim::read_axis(world_->data(), id_.index, joint_axis_index(kind(), axis)).speed;
}

float Joint::motor_force(JointAxis axis) const {
  const int index = joint_axis_index(kind(), axis);
  return world_->data().loads[id_.index].motor_forces[index];
}

void Joint::set_limit(const Limit& limit, JointAxis axis) {
  edit_joint(world_, id_, "Joint::set_limit", axis, [&](JointDef& def, int index) { def.limits[index] = limit; });
}

void Joint::set_motor(const Motor& motor, JointAxis axis) {
  edit_joint(world_, id_, "Joint::set_motor", axis, [&](JointDef& def, int index) { def.motors[index] = motor; });
}

void Joint::set_target_speed(float speed, JointAxis axis) {
  edit_joint(world_, id_, "Joint::set_target_speed", axis,
             [&](JointDef& def, int index) { def.motors[index].speed = speed; });
}

void Joint::set_target_position(float position, JointAxis axis) {
  edit_joint(world_, id_, "Joint::set_target_position", axis,
             [&](JointDef& def, int index) { def.motors[index].position = position; });
}

void Joint::set_break_force(float force, float torque) {
  edit_joint(world_, id_, "Joint::set_break_force", JointAxis::main, [&](JointDef& def, int /*index*/) {
    def.options.break_force = force;
    def.options.break_torque = torque;
  });
}

}  // namespace tactus
