#include "physics/src/step/tactus_engine.h"

#include <algorithm>

#include "physics/src/engine/step_rules.h"
#include "physics/src/engine/surface_rules.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {

std::unique_ptr<Engine> make_tactus_engine(World& world, Workers* workers, LaneWidth lanes) {
  return std::make_unique<TactusEngine>(world, workers, lanes);
}

TactusEngine::TactusEngine(World& world, Workers* workers, LaneWidth lanes)
    : world_(world), workers_(workers), finder_(world, workers) {
  for (int i = 0; i < (workers != nullptr ? workers->threads() : 1); ++i) {
    std::unique_ptr<Solver> wide = lanes == LaneWidth::widest ? make_eight_lane_solver() : nullptr;
    hands_.push_back({wide ? std::move(wide) : make_four_lane_solver()});
  }
  sweepers_.resize(hands_.size());
}

void TactusEngine::advance(std::vector<std::uint32_t>& stepped, float dt) {
  dt_ = dt;
  finder_.find();
  take_woken(world_, stepped, dt);
  stepped_ = stepped;
  islands_.find(world_, stepped_, finder_, dt_, workers_);
  note_velocities();
  solve();
  sweep();
  report_contacts();
  for (const ActivePair& active : finder_.active()) world_.changes.motions.mark_item(active.a);
}

// A large group that is much of the work shares its regions between the threads. The others are dealt out to the
// solvers, each to the one with the least so far. If threads took them as they came, every solver would sooner or
// later meet the largest, and steps would go on allocating long after the world had settled.
void TactusEngine::solve() {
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

// Contacts were found along the way that each body was expected to go. One that the solver has sent another way, fast,
// stops where a ball inside it first meets something, and the next step's contacts deal with its velocity.
void TactusEngine::sweep() {
  grow_to(fractions_, stepped_.size());
  share_out(workers_, count_of(stepped_), 256,
            [&](std::uint32_t rank, int thread) { fractions_[rank] = free_fraction(rank, sweepers_[thread]); });
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    if (fractions_[rank] != 1) world_.bodies[stepped_[rank]].shift *= fractions_[rank];
  }
}

float TactusEngine::free_fraction(std::uint32_t rank, Sweeper& sweeper) const {
  const std::uint32_t index = stepped_[rank];
  const BodyData& body = world_.bodies[index];
  const float size = body.inner_radius * body.inner_radius;
  const bool diverted = squared(body.shift) > size / 4 && squared(body.shift - body.travel) > size / 16;
  if (!body.dynamic() || !(diverted || islands_.pressed(rank)) || !is_swept(world_, index)) return 1;

  float fraction = 1;
  for (const std::uint32_t proxy_index : body.proxies) {
    const Proxy& proxy = world_.proxies[proxy_index];
    const Vec3 center = center_of(proxy);
    const Bounds way = swept(grown({center, center}, swept_radius(proxy)), body.shift);
    world_.visit_proxies(way, [&](const Proxy& other) {
      if (other.trigger || !may_meet(world_, proxy, other)) return;
      const Vec3 travel = body.shift - world_.bodies[other.body].shift;
      if (other.geometry->triangles == nullptr && !(squared(travel) > size / 4)) return;
      if (slips_through(world_, proxy, travel, other)) return;
      fraction = glm::min(fraction, sweeper.sweep_ball(proxy, travel, other));
    });
  }
  return fraction;
}

}  // namespace tactus::sim
