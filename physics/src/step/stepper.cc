#include "physics/src/step/stepper.h"

#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

bool is_moving(const BodyData& body) { return body.motion.linear != Vec3(0) || body.motion.angular != Vec3(0); }

}  // namespace

Stepper::Stepper(World& world, Workers* workers) : world_(world), workers_(workers) {
  for (int i = 0; i < (workers != nullptr ? workers->threads() : 1); ++i)
    threads_.push_back(std::make_unique<Thread>());
}

void Stepper::begin(float dt) {
  dt_ = dt;
  world_.clear_reports();
  tidy_awake(world_);
  for (const std::uint32_t index : world_.awake) {
    BodyData& body = world_.bodies[index];
    if (body.kind != BodyKind::kinematic) continue;
    Motion& motion = body.motion;
    if (std::exchange(motion.arrived, false)) motion.linear = motion.angular = Vec3(0);
    if (world_.pending_of(index).has_target == 0) continue;
    const Pose& target = world_.pending[index].target;
    motion.linear = (target.apply(body.local_center) - motion.pose.apply(body.local_center)) / dt;
    motion.angular = target.rotation == motion.pose.rotation
                         ? Vec3(0)
                         : rotation_vector(target.rotation * glm::conjugate(motion.pose.rotation)) / dt;
  }
}

void Stepper::simulate() {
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

// Goes out in waves: the pairs of the awake bodies, then those of the bodies that these have woken, and so on.
void Stepper::collide() {
  active_.clear();
  any_triggers_ = false;
  const std::size_t predicted = stepped_.size();
  for (std::size_t first = 0, end = 0; first < world_.awake.size(); first = end) {
    end = world_.awake.size();
    for (std::size_t i = std::max(first, predicted); i < end; ++i) accelerate(world_.awake[i]);
    const std::size_t first_pair = active_.size();
    list_pairs(first, end);
    share_out(workers_, static_cast<std::uint32_t>(active_.size() - first_pair), 128, [&](std::uint32_t i, int thread) {
      prefetch_after(first_pair + i);
      if (const std::size_t soon = first_pair + i + 4; outgrows_cache() && soon < active_.size()) {
        prefetch(world_.bodies[active_[soon].b]);
        prefetch(world_.leaves[world_.pairs[active_[soon].pair].b]);
      }
      const Active& active = active_[first_pair + i];
      if (active.live && !world_.pairs[active.pair].trigger) threads_[thread]->narrowphase.collide(world_, active.pair);
    });
    for (const auto& thread : threads_) thread->narrowphase.commit(world_);
    wake_neighbors(first_pair, first, end);
  }
  for (const Active& active : active_) world_.pairs[active.pair].visited = false;
  if (world_.awake_tidy) return;

  // The order of solving and of events must not show who woke when.
  tidy_awake(world_);
  stepped_ = world_.awake;
  active_.clear();
  list_pairs(0, stepped_.size());
  for (const Active& active : active_) world_.pairs[active.pair].visited = false;
}

void Stepper::list_pairs(std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) {
    if (outgrows_cache() && i + 4 < end) {
      __builtin_prefetch(world_.bodies[world_.awake[i + 4]].links.data());
      for (const Link& link : world_.bodies[world_.awake[i + 2]].links) {
        prefetch(world_.pairs[link.pair]);
        prefetch(world_.bodies[link.other].motion.awake);
      }
    }
    const std::uint32_t body = world_.awake[i];
    for (const Link& link : world_.bodies[body].links) {
      if (link.other < body && world_.bodies[link.other].motion.awake) continue;
      Pair& pair = world_.pairs[link.pair];
      const Leaf &a = world_.leaves[pair.a], &b = world_.leaves[pair.b];
      const bool live = a.reach.overlaps(b.reach);
      if (pair.visited || (!live && !pair.has_state())) continue;
      pair.visited = true;
      any_triggers_ |= pair.trigger;
      append(active_, {link.pair, a.body, b.body, live});
    }
  }
}

void Stepper::wake_neighbors(std::size_t first_pair, std::size_t first_body, std::size_t end_body) {
  const auto stir = [&](std::uint32_t body, const BodyData& by) {
    const BodyData& data = world_.bodies[body];
    if (!data.dynamic() || !by.motion.awake) return;
    // A moving kinematic body keeps its load awake, however slow it is.
    if (by.dynamic() ? !data.motion.awake : is_moving(by)) wake(world_, body);
  };
  for (std::size_t i = first_pair; i < active_.size(); ++i) {
    prefetch_after(i);
    const Active& active = active_[i];
    Pair& pair = world_.pairs[active.pair];
    if (!pair.has_state() || pair.trigger) continue;
    release_manifolds(world_, pair, !active.live);
    stir(active.a, world_.bodies[active.b]);
    stir(active.b, world_.bodies[active.a]);
  }
  for (std::size_t i = first_body; i < end_body; ++i) {
    const BodyData& body = world_.bodies[world_.awake[i]];
    for (const std::uint32_t joint : body.joints) {
      for (const BodyId end : {world_.joints[joint].a, world_.joints[joint].b}) {
        if (end) stir(end.index, body);
      }
    }
  }
}

// Leaves the scratch fields at zero, and the reaches as a restore would make them.
void Stepper::finish_bodies() {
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

void Stepper::report_poses() {
  make_room(world_.moved, stepped_.size());
  for (const std::uint32_t body : stepped_) {
    if (world_.body_ids.live(body)) world_.moved.push_back({world_.setups[body].node, world_.bodies[body].motion.pose});
  }
}

}  // namespace tactus::sim
