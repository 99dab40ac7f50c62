#include "physics/src/solver/joint_solver.h"

#include <algorithm>

#include "core/internal/exact_math.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// Whether a joint holds its bodies at a distance, as opposed to only springing or turning them.
bool is_rigid(const World& world, std::uint32_t joint) {
  const JointSetup& setup = world.joints[joint];
  if (end_body(world, setup.a).motion.disabled || end_body(world, setup.b).motion.disabled) return false;
  const auto& limits = setup.def.limits;
  const Limit& distance = limits[distance_axis];
  return is_locked(limits[0]) || is_locked(limits[1]) || is_locked(limits[2]) ||
         (is_hard(distance) && distance.max < unlimited);
}

JointRows ends_of(const World& world, std::uint32_t joint) {
  return {joint, end_body(world, world.joints[joint].a).slot, end_body(world, world.joints[joint].b).slot};
}

}  // namespace

void JointSolver::prepare(World& world, std::span<const std::uint32_t> joints, std::span<const std::uint32_t> members,
                          float dt) {
  dt_ = dt;
  members_ = members;
  solved_ = true;
  joints_.clear();
  chain_count_ = 0;
  if (joints.empty()) return;
  find_chains(world, joints);

  std::uint32_t row_count = 0;
  for (JointRows& joint : joints_) {
    joint.first = row_count;
    row_count += count_rows(world.joints[joint.joint].def);
  }
  grow_to(rows_, row_count);
  for (Chain& chain : std::span(chains_.data(), chain_count_)) {
    prepare_chain(world, chain);
    solved_ = solved_ && chain.exact;
  }
  for (std::size_t i = chain_count_ > 0 ? chains_[chain_count_ - 1].end : 0; i < joints_.size(); ++i) {
    joints_[i].projected = !world.settings.chains;
    build(world, joints_[i]);
    solved_ = false;
  }
  for (const JointRows& joint : joints_) solved_ = solved_ && joint.locks_end == joint.end;
}

void JointSolver::build(World& world, JointRows& joint) {
  build_rows(world, bodies_, dt_, joint, rows_);
  for (const Row& row : rows_between(joint.first, joint.end)) row.push(bodies_, row.impulse);
}

// Lists the rigid joints that can be reached from slot `start`, nearest first, and returns the last slot reached.
std::uint32_t JointSolver::search(const World& world, std::uint32_t start) {
  // A slot is marked once when it is queued, and again when its joints have been listed.
  const std::uint32_t queued = ++searches_;
  const std::uint32_t listed = ++searches_;
  queue_.assign(1, start);
  found_.clear();
  links_[start].depth = 0;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const std::uint32_t slot = queue_[next];
    links_[slot].seen = listed;
    for (const std::uint32_t joint : world.bodies[members_[slot - 1]].joints) {
      const JointRows ends = ends_of(world, joint);
      const std::uint32_t other = ends.a == slot ? ends.b : ends.a;
      if (links_[other].seen == listed || !is_rigid(world, joint)) continue;
      found_.push_back(joint);
      if (other == 0 || links_[other].seen == queued) continue;
      links_[other].seen = queued;
      links_[other].depth = links_[slot].depth + 1;
      queue_.push_back(other);
    }
  }
  return queue_.back();
}

// Whether the band of a chain's system is narrow enough to factor in every step, which that of a large net is not.
bool JointSolver::is_narrow(const Chain& chain) {
  constexpr std::uint64_t widest_mean = 12;  // Joints.
  std::uint64_t work = 0;
  for (std::uint32_t i = chain.first; i < chain.end; ++i) {
    std::uint64_t width = 0;
    for (const std::uint32_t slot : {joints_[i].a, joints_[i].b}) {
      std::uint32_t& first = links_[slot].first_joint;
      if (slot != 0) width = std::max<std::uint64_t>(width, i - (first = std::min(first, i)));
    }
    work += width * width;
  }
  return work <= (chain.end - chain.first) * widest_mean * widest_mean;
}

void JointSolver::find_chains(const World& world, std::span<const std::uint32_t> joints) {
  links_.assign(members_.size() + 1, {});
  first_rows_.resize(std::max(first_rows_.size(), links_.size()), none);
  searches_ = 0;
  for (const std::uint32_t joint : joints) {
    const JointRows ends = ends_of(world, joint);
    const std::uint32_t slot = std::max(ends.a, ends.b);
    if (!world.settings.chains || links_[slot].seen != 0) continue;
    // The farthest body from any body is an end. From there backwards, the joints are in the order of a narrow band.
    const std::uint32_t end = search(world, slot);
    if (found_.size() < 2) continue;
    const std::uint32_t depth = links_[search(world, end)].depth;
    grow_to(chains_, chain_count_ + 1);
    Chain& chain = chains_[chain_count_];
    chain.first = count_of(joints_);
    for (std::size_t i = found_.size(); i-- > 0;) joints_.push_back(ends_of(world, found_[i]));
    chain.end = count_of(joints_);
    const auto anchored = [](const JointRows& each) { return each.a == 0 || each.b == 0; };
    const bool hangs = std::any_of(joints_.begin() + chain.first, joints_.end(), anchored);
    chain.closed = found_.size() + (hangs ? 0 : 1) > queue_.size();
    chain.depth = depth;
    chain.exact = is_narrow(chain);
    for (const std::uint32_t member : queue_) links_[member].chain = chain_count_;
    ++chain_count_;
  }
  for (const std::uint32_t joint : joints) {
    const JointRows ends = ends_of(world, joint);
    if (links_[std::max(ends.a, ends.b)].chain == none || !is_rigid(world, joint)) joints_.push_back(ends);
  }
}

void JointSolver::solve(bool thorough) {
  std::uint32_t next = 0;
  const auto solve_until = [&](std::uint32_t end, bool with_locks) {
    for (; next < end; ++next) {
      const JointRows& joint = joints_[next];
      for (Row& row : rows_between(with_locks ? joint.first : joint.locks_end, joint.end)) row.solve(bodies_);
    }
  };
  for (Chain& chain : std::span(chains_.data(), chain_count_)) {
    const bool whole = chain.exact && (thorough || chain.taut);
    solve_until(chain.end, !whole);
    if (whole) chain.system.solve(bodies_);
  }
  solve_until(count_of(joints_), true);
}

Vec3 JointSolver::force_of(const JointRows& joint) const {
  Wide impulse{};
  for (std::uint32_t i = joint.first; i < joint.end; ++i) impulse += rows_[i].linear * rows_[i].impulse;
  return unpacked(impulse) / dt_;
}

void JointSolver::store(World& world) const {
  for (const JointRows& joint : joints_) {
    JointLoad& load = world.loads[joint.joint];
    load = {.twist = load.twist, .force = force_of(joint)};
    for (std::uint32_t i = joint.first; i < joint.end; ++i) {
      *rows_[i].force = rows_[i].impulse / dt_;
      load.torque += rows_[i].moment * *rows_[i].force;
    }
  }
}

bool JointSolver::mend(const World& world) {
  constexpr int passes = 4;
  const auto anchor_move = [&](BodyId id, Vec3 arm) {
    const BodyData& body = end_body(world, id);
    return body.shift + (rotation_by(body.turn) * arm - arm);
  };
  const auto is_mended = [](const JointRows& joint) { return joint.projected && joint.pinned; };
  if (std::none_of(joints_.begin(), joints_.end(), is_mended)) return false;
  for (const JointRows& joint : joints_) {
    if (!is_mended(joint)) continue;
    const JointSetup& setup = world.joints[joint.joint];
    const Vec3 drift = anchor_move(setup.a, joint.arm_a) - anchor_move(setup.b, joint.arm_b) - joint.closing;
    // A pinned joint's rows are blends of the world's axes, so `linear` says how much of the gap each one sees.
    for (Row& row : rows_between(joint.first, joint.locks_end)) {
      row.low = row.high = -glm::dot(unpacked(row.linear), drift);
      row.impulse = 0;
    }
  }
  std::fill_n(bodies_.changes.begin(), members_.size() + 1, Change{});
  for (int pass = 0; pass < passes; ++pass) {
    for (const JointRows& joint : joints_) {
      for (Row& row : rows_between(joint.first, is_mended(joint) ? joint.locks_end : joint.first)) row.solve(bodies_);
    }
  }
  return true;
}

}  // namespace tactus::sim
