#include "physics/src/step/pipeline.h"

#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
Pipeline::Pipeline(World& world, Workers* workers) : world_(world), workers_(workers), finder_(world, workers) {
  for (int i = 0; i < (workers != nullptr ? workers->threads() : 1); ++i)
    threads_.push_back(std::make_unique<Thread>());
}

void Pipeline::begin(float dt) {
  dt_ = dt;
  world_.clear_reports();
  tidy_awake(world_);
  for (const std::uint32_t index : world_.awake) {
    BodyData& body = world_.bodies[index];
    if (body.kind != BodyKind::kinematic) continue;
    BodyState& motion = body.motion;
    if (std::exchange(motion.arrived, false)) motion.linear = motion.angular = Vec3(0);
    if (world_.pending_of(index).has_target == 0) continue;
    const Pose& target = world_.pending[index].target;
    motion.linear = (target.apply(body.local_center) - motion.pose.apply(body.local_center)) / dt;
    motion.angular = target.rotation == motion.pose.rotation
                         ? Vec3(0)
                         : rotation_vector(target.rotation * glm::conjugate(motion.pose.rotation)) / dt;
  }
}

void Pipeline::simulate() {
  predict();
  collide();
  find_islands();
  make_groups();
  solve_groups();
  sweep();
  report_contacts();
  move();
  report_triggers();
  report_partings();
  finish_bodies();
  sleep();
  break_joints();
  disable_strays();
}

void Pipeline::collide() {
  finder_.find();
  for (const std::uint32_t body : finder_.woken()) accelerate(body);
  if (!finder_.woken().empty()) stepped_ = world_.awake;
}

// Leaves the scratch fields at zero, and the reaches as a restore would make them.
void Pipeline::finish_bodies() {
  for (const std::uint32_t index : stepped_) {
    BodyData& body = world_.bodies[index];
    body.travel = body.shift;
    refit(world_, index);
    body.travel = body.shift = body.turn = Vec3(0);
    body.fall = body.swing = 0;
    body.slot = 0;
    body.pressed = false;
  }
}

void Pipeline::report_poses() {
  make_room(world_.moved, stepped_.size());
  for (const std::uint32_t body : stepped_) {
    if (world_.body_ids.live(body)) world_.moved.push_back({world_.setups[body].node, world_.bodies[body].motion.pose});
  }
}

}  // namespace tactus::sim
