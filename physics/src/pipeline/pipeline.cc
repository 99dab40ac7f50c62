#include "physics/src/pipeline/pipeline.h"

#include <algorithm>

#include "physics/src/world/bodies.h"

namespace tactus::sim {

Pipeline::Pipeline(World& world, Workers* workers, LaneWidth lanes)
    : world_(world),
      workers_(workers),
      engine_(world.settings.engine == PhysicsEngine::bullet ? make_bullet_engine(world)
                                                             : make_tactus_engine(world, workers, lanes)) {}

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
  engine_->advance(stepped_, dt_);
  move();
  report_triggers();
  report_partings();
  engine_->settle(stepped_, dt_);
  finish();
}

// Leaves the scratch fields at zero and the reaches as a restore would make them, and then edits the world.
void Pipeline::finish() {
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    prefetch_proxies(world_, stepped_, rank);
    const std::uint32_t index = stepped_[rank];
    BodyData& body = world_.bodies[index];
    refit(world_, index);
    body.travel = body.shift = body.turn = Vec3(0);
    body.fall = 0;
    body.kick = {};
    world_.changes.motions.mark_item(index);
  }
  for (const std::uint32_t joint : engine_->joints()) world_.changes.loads.mark_item(joint);
  break_joints();
  disable_strays();
}

void Pipeline::report_poses() {
  make_room(world_.moved, stepped_.size());
  for (const std::uint32_t body : stepped_) {
    if (world_.body_ids.live(body)) world_.moved.push_back({world_.ref(body).node, world_.bodies[body].motion.pose});
  }
}

}  // namespace tactus::sim
