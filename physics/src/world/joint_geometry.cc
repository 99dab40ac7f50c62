#include "physics/src/world/joint_geometry.h"

#include "physics/src/lanes/joint_axes.h"

namespace tactus::sim {

AxisReading read_axis(const World& world, std::uint32_t joint, int axis) {
  using four_lanes::every;
  const JointSetup& setup = world.joints[joint];
  const auto end_of = [](const BodyData& body, const Pose& frame) {
    const Quat turn = body.motion.pose.rotation * frame.rotation;
    return four_lanes::JointEnd{every(arm_of(body, frame)),
                                {every(turn.x), every(turn.y), every(turn.z), every(turn.w)},
                                every(body.motion.linear),
                                every(body.motion.angular)};
  };
  const BodyData &body_a = end_body(world, setup.a), &body_b = end_body(world, setup.b);
  const four_lanes::JointEnd a = end_of(body_a, setup.frames.a), b = end_of(body_b, setup.frames.b);
  four_lanes::JointAxes axes(setup.form, a, b, every(offset_between(body_a, body_b)), every(world.loads[joint].twist));
  const four_lanes::AxisLine line = axes.line(axis);
  return {line.position[0], axes.speed(line)[0], line.linear.lane(0), line.angular_a.lane(0), line.angular_b.lane(0)};
}

}  // namespace tactus::sim
