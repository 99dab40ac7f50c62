#include "physics/src/engine/chain_finder.h"

#include <algorithm>

#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {

// Breadth first. A body is marked once when it is queued, and again when its joints have been listed.
void ChainFinder::search(const World& world, std::uint32_t start) {
  const std::uint64_t queued = ++searches_;
  const std::uint64_t listed = ++searches_;
  bodies_.assign(1, start);
  joints_.clear();
  hangs_ = false;
  marks_[start] = {};
  for (std::size_t next = 0; next < bodies_.size(); ++next) {
    const std::uint32_t body = bodies_[next];
    marks_[body].seen = listed;
    for (const std::uint32_t joint : world.bodies[body].joints) {
      const JointSetup& setup = world.joints[joint];
      const BodyId other = setup.a && setup.a.index == body ? setup.b : setup.a;
      const BodyData& data = end_body(world, other);
      if (!setup.form.rigid || data.motion.disabled || (data.dynamic() && marks_[other.index].seen == listed)) continue;
      joints_.push_back(joint);
      hangs_ = hangs_ || !data.dynamic();
      if (!data.dynamic() || marks_[other.index].seen == queued) continue;
      marks_[other.index] = {queued, marks_[body].depth + 1};
      bodies_.push_back(other.index);
    }
  }
}

bool ChainFinder::is_narrow(const World& world) {
  constexpr std::uint64_t widest_mean = 12;  // Joints.
  std::uint64_t work = 0;
  for (std::uint32_t i = 0; i < joints_.size(); ++i) {
    std::uint64_t width = 0;
    for (const BodyId end : {world.joints[joints_[i]].a, world.joints[joints_[i]].b}) {
      if (!end_body(world, end).dynamic()) continue;
      std::uint32_t& first = marks_[end.index].first_joint;
      width = std::max<std::uint64_t>(width, i - (first = std::min(first, i)));
    }
    work += width * width;
  }
  return work <= joints_.size() * widest_mean * widest_mean;
}

std::uint32_t ChainFinder::chain_of(World& world, std::uint32_t joint) {
  if (world.chains.knows(joint)) return world.chains.index_of(joint);
  grow_to(marks_, world.bodies.size());
  const JointSetup& setup = world.joints[joint];
  search(world, (end_body(world, setup.a).dynamic() ? setup.a : setup.b).index);
  // The farthest body from any body is an end. Starting from the lowest id hides which joint was asked about.
  search(world, *std::min_element(bodies_.begin(), bodies_.end()));
  search(world, bodies_.back());
  std::reverse(joints_.begin(), joints_.end());

  Chain chain{.depth = marks_[bodies_.back()].depth,
              .closed = joints_.size() + (hangs_ ? 0 : 1) > bodies_.size(),
              .narrow = is_narrow(world),
              .lightest = unlimited};
  const auto is_limp = [&](std::uint32_t each) { return world.joints[each].form.limp; };
  chain.limp = !hangs_ && !chain.closed && std::all_of(joints_.begin(), joints_.end(), is_limp);
  for (const std::uint32_t body : bodies_) {
    chain.lightest = std::min(chain.lightest, world.bodies[body].mass.kilograms);
    chain.mass += world.bodies[body].mass.kilograms;
  }
  world.chains.add(chain, joints_);
  return world.chains.index_of(joint);
}

}  // namespace tactus::sim
