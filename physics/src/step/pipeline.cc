#include "physics/src/step/pipeline.h"

#include <algorithm>

#include "physics/src/world/bodies.h"

namespace tactus::sim {
Pipeline::Pipeline(World& world, Workers* workers, LaneWidth lanes)
    : world_(world), workers_(workers), finder_(world, workers) {
  for (int i = 0; i < (workers != nullptr ? workers->threads() : 1); ++i) {
    std::unique_ptr<Solver> wide = lanes == LaneWidth::widest ? make_eight_lane_solver() : nullptr;
    hands_.push_back({wide ? std::move(wide) : make_four_lane_solver()});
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
  // Contact has woken some, and so may a stray that was disabled. That itself stays, so that its pose is reported.
  if (std::ranges::equal(stepped_, world_.awake)) return;
  const auto predicted = std::ssize(stepped_);
  for (const std::uint32_t body : world_.awake) {
    if (std::binary_search(stepped_.begin(), stepped_.begin() + predicted, body)) continue;
    accelerate(body);
    append(stepped_, body);
  }
  std::sort(stepped_.begin(), stepped_.end());
}

void Pipeline::find_islands() {
  islands_.find(world_, stepped_, finder_, dt_, workers_);
  note_velocities();
}

// A large group that is much of the work shares its regions between the threads. The others are dealt out to the
// solvers, each to the one with the least so far. If threads took them as they came, every solver would sooner or
// later meet the largest, and steps would go on allocating long after the world had settled.
void Pipeline::solve() {
  guard_.note(world_, stepped_, islands_);
  const std::span<const Group> groups = islands_.groups();
  const auto work_of = [](const Group& group) {
    const Effort& effort = group.effort;
    // A batch costs the same however few of its lanes are in use.
    const std::size_t weight = std::max<std::size_t>(group.contacts.size() + 3 * group.joints.size(), 16);
    return 2 * group.bodies.size() + weight * (effort.substeps * effort.sweeps + effort.landing_sweeps);
  };
  std::size_t work = 0;
  for (const Group& group : groups) work += work_of(group);
  for (Hand& hand : hands_) {
    hand.groups.clear();
    hand.work = 0;
  }
  for (const Group& group : groups) {
    if (group.contacts.size() + group.joints.size() >= large_group && work_of(group) * hands_.size() > work) {
      hands_[0].solver->solve(world_, group, dt_, workers_);
      continue;
    }
    Hand& hand =
        *std::min_element(hands_.begin(), hands_.end(), [](const Hand& a, const Hand& b) { return a.work < b.work; });
    append(hand.groups, &group);
    hand.work += work_of(group);
  }
  // Hands are filled from the first, and no thread is woken for an empty one.
  const auto busy = std::ranges::count_if(hands_, [](const Hand& hand) { return !hand.groups.empty(); });
  share_out(workers_, static_cast<std::uint32_t>(busy), 1, [&](std::uint32_t index, int /*thread*/) {
    for (const Group* group : hands_[index].groups) hands_[index].solver->solve(world_, *group, dt_, nullptr);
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
    world_.changes.motions.mark_item(index);
  }
  for (const ActivePair& active : finder_.active()) world_.changes.motions.mark_item(active.a);
  for (const std::uint32_t joint : islands_.joints()) world_.changes.loads.mark_item(joint);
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
