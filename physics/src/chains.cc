// The part of JointSolver that keeps loaded chains stable and holds them against what they press on.

#include <algorithm>
#include <utility>

#include "physics/src/joint_solver.h"

namespace tactus::sim {
namespace {

// A link that is pulled from both ends snaps back into line like a spring of stiffness force × arm. The step can only
// follow that if the link's inertia is above a quarter of stiffness × dt², so it is raised to this many times that.
constexpr float inertia_per_stiffness = 1;
// The share of the added inertia that starts each step at rest, which calms a link's quivering.
constexpr float added_inertia_drag = 0.1f;
// A link is taut if its joints' force would throw it this far in one step; metres.
constexpr float taut_throw = 0.03f;

float least_moment(const BodyData& body) {
  float least = unlimited;
  for (int i = 0; i < 3; ++i) least = body.inertia[i] > 0 ? std::min(least, body.inertia[i]) : least;
  return least;
}

}  // namespace

// Sums the forces on each link. Returns whether any link has much less inertia than they call for.
template <class Force>
bool JointSolver::weigh_links(const World& world, const Chain& chain, const Force& force) {
  for (const JointRows& joint : joints_in(chain)) {
    for (const std::uint32_t slot : {joint.a, joint.b}) links_[slot].leverage = links_[slot].pull = 0;
  }
  bool too_light = false;
  for (const JointRows& joint : joints_in(chain)) {
    const float size = glm::length(force(joint));
    for (const auto& [slot, arm] : {std::pair(joint.a, joint.arm_a), std::pair(joint.b, joint.arm_b)}) {
      if (slot == 0) continue;
      Member& link = links_[slot];
      link.leverage += size * arm;
      link.pull = std::max(link.pull, size);
      const float inertia = std::max(link.least_inertia, least_moment(world.bodies[members_[slot - 1]]));
      too_light = too_light || inertia_per_stiffness * link.leverage * dt_ * dt_ > 2 * inertia;
    }
  }
  return too_light;
}

void JointSolver::steady_links(World& world, const Chain& chain, bool damp) {
  for (const JointRows& joint : joints_in(chain)) {
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      Member& link = links_[slot];
      const float needed = inertia_per_stiffness * link.leverage * dt_ * dt_;
      if (slot == 0 || needed <= link.least_inertia) continue;
      BodyData& body = world.bodies[members_[slot - 1]];
      if (needed <= least_moment(body)) continue;
      link.least_inertia = needed;
      bodies_.mobilities[slot] = mobility_of(world, members_[slot - 1], needed);
      const float own = std::max({body.inertia.x, body.inertia.y, body.inertia.z});
      if (damp && needed > own) body.motion.angular *= 1 - added_inertia_drag * (1 - own / needed);
    }
  }
}

void JointSolver::add_locks(const Chain& chain, const JointRows& joint, RowSystem& system) {
  for (Row& row : rows_between(joint.first, joint.locks_end)) {
    if (row.mass > 0) system.equations.push_back({&row, row.low, chain.closed ? 1e-5f : 1e-9f, chain.closed});
  }
}

void JointSolver::prepare_chain(World& world, Chain& chain) {
  for (JointRows& joint : joints_in(chain)) {
    const JointSetup& setup = world.joints[joint.joint];
    const auto arm = [&](BodyId id, const Pose& frame) {
      return id ? glm::distance(frame.position, world.bodies[id.index].local_center) : 0;
    };
    joint.arm_a = arm(setup.a, setup.frames.a);
    joint.arm_b = arm(setup.b, setup.frames.b);
  }
  weigh_links(world, chain, [&](const JointRows& joint) { return world.loads[joint.joint].force; });

  // A jerk can raise the force far above the last step's, and then the chain is solved again for that.
  for (int attempt = 0;; ++attempt) {
    steady_links(world, chain, attempt == 0);
    chain.system.equations.clear();
    for (JointRows& joint : joints_in(chain)) {
      build(world, joint);
      add_locks(chain, joint, chain.system);
    }
    chain.exact = chain.system.factor(bodies_, first_rows_);
    if (chain.exact) chain.system.solve(bodies_);
    if (!weigh_links(world, chain, [&](const JointRows& joint) { return force_of(joint); }) || attempt == 2) break;
    for (const JointRows& joint : joints_in(chain)) bodies_.changes[joint.a] = bodies_.changes[joint.b] = {};
  }

  chain.taut = false;
  for (const JointRows& joint : joints_in(chain)) {
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      if (slot == 0 || !chain.exact) continue;
      links_[slot].taut = links_[slot].pull * dt_ * dt_ > taut_throw * world.setups[members_[slot - 1]].def.mass;
      chain.taut = chain.taut || links_[slot].taut;
    }
  }
}

void JointSolver::settle(ContactSolver& contacts) {
  for (std::uint32_t index = 0; index < chain_count_; ++index) {
    const Chain& chain = chains_[index];
    if (!chain.taut) continue;
    presses_.clear();
    const auto add = [&](const Row& row, Row* limit, std::uint32_t place, std::uint32_t slot) {
      presses_.push_back({row, limit, place, links_[slot].first_press});
      links_[slot].first_press = count_of(presses_) - 1;
    };
    const auto is_taut = [&](std::uint32_t slot) { return links_[slot].taut && links_[slot].chain == index; };
    contacts.export_rows(is_taut, [&](const Row& row, std::uint32_t place) {
      add(row, nullptr, place, is_taut(row.a) ? row.a : row.b);
    });
    for (const JointRows& joint : joints_in(chain)) {
      for (Row& row : rows_between(joint.stops_first, joint.end)) {
        if (row.mass > 0) add(row, &row, 0, std::max(joint.a, joint.b));
      }
    }
    if (presses_.empty()) continue;
    settle_chain(chain);
    for (const Press& press : presses_) {
      links_[press.row.a].first_press = links_[press.row.b].first_press = none;
      if (press.limit != nullptr) {
        press.limit->impulse = press.row.impulse;
      } else {
        contacts.set_impulse(press.place, press.row.impulse);
      }
    }
  }
}

// Takes on the presses that are violated, and lets go of those that pull. Returns whether it did
// either.
bool JointSolver::choose_presses() {
  constexpr float tolerance = 1e-3f;
  bool changed = false;
  for (Press& press : presses_) {
    if (press.side != 0) continue;
    const float speed = press.row.speed(bodies_);
    press.side = speed < press.row.low - tolerance ? 1 : (speed > press.row.high + tolerance ? -1 : 0);
    changed = changed || press.side != 0;
  }
  for (Press& press : presses_) {
    if (press.row.impulse * static_cast<float>(press.side) >= 0) continue;
    press.row.add(bodies_, -press.row.impulse);
    press.side = 0;
    changed = true;
  }
  return changed;
}

void JointSolver::settle_chain(const Chain& chain) {
  constexpr int max_rounds = 8;
  for (Press& press : presses_) press.side = press.row.impulse > 0 ? 1 : (press.row.impulse < 0 ? -1 : 0);
  choose_presses();
  if (std::all_of(presses_.begin(), presses_.end(), [](const Press& press) { return press.side == 0; })) return;

  for (int round = 0; round < max_rounds; ++round) {
    auto& equations = pressed_system_.equations;
    equations.clear();
    const std::uint32_t listed = ++searches_;
    for (const JointRows& joint : joints_in(chain)) {
      add_locks(chain, joint, pressed_system_);
      for (const std::uint32_t slot : {joint.a, joint.b}) {
        if (std::exchange(links_[slot].seen, listed) == listed) continue;
        for (std::uint32_t i = links_[slot].first_press; i != none; i = presses_[i].next) {
          Row& row = presses_[i].row;
          if (presses_[i].side != 0)
            equations.push_back({&row, presses_[i].side > 0 ? row.low : row.high, 1e-4f, false});
        }
      }
    }
    if (!pressed_system_.factor(bodies_, first_rows_)) return;
    pressed_system_.solve(bodies_);
    if (!choose_presses()) return;
  }
}

}  // namespace tactus::sim
