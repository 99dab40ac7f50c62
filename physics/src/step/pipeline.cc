#include "physics/src/step/pipeline.h"

#include "physics/src/world/bodies.h"

namespace tactus::sim {
Pipeline::Pipeline(World& world, Workers* workers, LaneWidth lanes)
    : world_(world), workers_(workers), finder_(world, workers) {
  for (int i = 0; i < (workers != nullptr ? workers->threads() : 1); ++i) {
    std::unique_ptr<Solver> wide = lanes == LaneWidth::widest ? make_eight_lane_solver() : nullptr;
    solvers_.push_back(wide ? std::move(wide) : make_four_lane_solver());
  }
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
  solve();
  sweep();
  report_contacts();
  move();
  report_overlaps();
  sleep();
  finish();
}

void Pipeline::collide() {
  finder_.find();
  for (const std::uint32_t body : finder_.woken()) accelerate(body);
  if (!finder_.woken().empty()) stepped_ = world_.awake;
}

void Pipeline::find_islands() {
  islands_.find(world_, stepped_, finder_, dt_, workers_);
  note_velocities();
}

// A large group that is much of the work shares its regions between the threads. The others take a thread each.
void Pipeline::solve() {
  guard_.note(world_, stepped_, islands_);
  const std::span<const Group> groups = islands_.groups();
  const auto work_of = [](const Group& group) {
    return (group.contacts.size() + 2 * group.joints.size()) * group.effort.substeps;
  };
  std::size_t work = 0;
  for (const Group& group : groups) work += work_of(group);
  const auto dominates = [&](const Group& group) {
    return group.contacts.size() + group.joints.size() >= large_group && work_of(group) * solvers_.size() > work;
  };
  for (const Group& group : groups) {
    if (dominates(group)) solvers_[0]->solve(world_, group, dt_, workers_);
  }
  share_out(workers_, count_of(groups), 1, [&](std::uint32_t index, int thread) {
    if (!dominates(groups[index])) solvers_[thread]->solve(world_, groups[index], dt_, nullptr);
  });
  guard_.enforce(world_, dt_);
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
  }
  break_joints();
  disable_strays();
}

void Pipeline::report_poses() {
  make_room(world_.moved, stepped_.size());
  for (const std::uint32_t body : stepped_) {
    if (world_.body_ids.live(body)) world_.moved.push_back({world_.setups[body].node, world_.bodies[body].motion.pose});
  }
}

}  // namespace tactus::sim
