// The part of JointSolver that keeps loaded chains stable and holds them against what they press on.

#include <algorithm>
#include <utility>

#include "core/internal/exact_math.h"
#include "physics/src/solver/joint_solver.h"

namespace tactus::sim {
namespace {

// A link that is pulled from both ends snaps back into line like a spring of stiffness force × arm. The step can only
// follow that if the link's inertia is above a quarter of stiffness × dt², so it is raised to this many times that.
constexpr float inertia_per_stiffness = 3;
// How much of that inertia two neighbours share in a step. It calms their quivering and leaves a swing alone.
constexpr float quiver_damping = 0.5f;
// The share of added inertia that starts each step at rest, and the further share of what the load has added.
constexpr float added_inertia_drag = 0.01f;
constexpr float load_inertia_drag = 0.04f;
// The most that a chain may kink at one joint in a step before its links are made slower to turn; radians.
constexpr float max_kink = 0.2f;
// The links of a chain of more than `short_chain` joints turn as if their mass were spread over a share of the rest of
// its length, so that a whip's crack is spread too. That adds a few percent to the inertia of the whole chain's swing.
// A step can follow a spread of `widest_spread` × dt at any likely speed, so it need be no more.
constexpr float short_chain = 6;
constexpr float spread_share = 0.12f;
constexpr float widest_spread = 100;
constexpr int max_solves = 4;
// A link is taut if its joints' force would throw it this far in one step; metres.
constexpr float taut_throw = 0.03f;
// A chain whose links are all slower than this is solved with all that presses on it; m/s. What passes over single rows
// leave unsolved would keep it twitching, and so awake.
constexpr float settling_speed = 0.2f;

float least_moment(const BodyData& body) {
  float least = unlimited;
  for (int i = 0; i < 3; ++i) least = body.inertia[i] > 0 ? std::min(least, body.inertia[i]) : least;
  return least;
}

float greatest_moment(const BodyData& body) { return std::max({body.inertia.x, body.inertia.y, body.inertia.z}); }

}  // namespace

// Works out the inertia that each link's load calls for.
template <class Force>
void JointSolver::weigh_links(const Chain& chain, const Force& force) {
  for (const JointRows& joint : joints_in(chain)) links_[joint.a].load_inertia = links_[joint.b].load_inertia = 0;
  for (const JointRows& joint : joints_in(chain)) {
    const float per_arm = inertia_per_stiffness * glm::length(force(joint)) * dt_ * dt_;
    links_[joint.a].load_inertia += per_arm * glm::length(joint.arm_a);
    links_[joint.b].load_inertia += per_arm * glm::length(joint.arm_b);
  }
}

// Before the first solve: the inertia for the last step's load, and the damping that goes with it.
void JointSolver::steady_links(World& world, const Chain& chain) {
  const auto load_share = [&](std::uint32_t slot) {
    const Member& link = links_[slot];
    return slot != 0 && link.least_inertia > 0
               ? std::max(link.load_inertia - greatest_moment(body_of(world, slot)), 0.0f)
               : 0;
  };
  for (const JointRows& joint : joints_in(chain)) {
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      Member& link = links_[slot];
      const float needed = std::max(link.load_inertia, link.calm_inertia);
      if (slot == 0 || link.least_inertia > 0 || needed <= least_moment(body_of(world, slot))) continue;
      BodyData& body = body_of(world, slot);
      link.least_inertia = needed;
      bodies_.mobilities[slot] = mobility_of(world, members_[slot - 1], needed);
      body.motion.angular *= 1 - (added_inertia_drag * std::max(needed - greatest_moment(body), 0.0f) +
                                  load_inertia_drag * load_share(slot)) /
                                     needed;
    }
    const float shared = quiver_damping * std::min(load_share(joint.a), load_share(joint.b));
    if (shared == 0) continue;
    Vec3& spin_a = body_of(world, joint.a).motion.angular;
    Vec3& spin_b = body_of(world, joint.b).motion.angular;
    const Vec3 passed = (spin_a - spin_b) * (shared / 2);
    spin_a -= passed / links_[joint.a].least_inertia;
    spin_b += passed / links_[joint.b].least_inertia;
  }
}

// After a solve: raises the inertia of links that it has loaded or kinked far more than they were ready for. They
// keep their angular momentum, so no energy is made. Returns whether there were any.
bool JointSolver::brace_links(World& world, const Chain& chain) {
  weigh_links(chain, [&](const JointRows& joint) { return force_of(joint); });
  const auto spin = [&](std::uint32_t slot) {
    if (slot == 0) return Vec3(0);
    return body_of(world, slot).motion.angular +
           bodies_.mobilities[slot].root * unpacked(bodies_.changes[slot].angular);
  };
  const auto inertia = [&](std::uint32_t slot) {
    return std::max(links_[slot].least_inertia, greatest_moment(body_of(world, slot)));
  };
  bool any = false;
  for (const JointRows& joint : joints_in(chain)) {
    const bool swivels = joint.pinned && joint.locks_end - joint.first == 3;
    const Vec3 kink = spin(joint.a) - spin(joint.b);
    for (const auto& [slot, arm] : {std::pair(joint.a, joint.arm_a), std::pair(joint.b, joint.arm_b)}) {
      if (slot == 0 || arm == Vec3(0)) continue;
      Member& link = links_[slot];
      const float speed = std::min(squared(glm::cross(spin(slot), arm)), squared(glm::cross(kink, arm)));
      const float excess = swivels ? std::sqrt(speed / squared(arm)) * dt_ / max_kink : 0;
      if (excess > 1) link.load_inertia = std::max(link.load_inertia, inertia(slot) * excess * 1.2f);
      any =
          any || excess > 1 || link.load_inertia > 2 * std::max(link.least_inertia, least_moment(body_of(world, slot)));
    }
  }
  if (!any) return false;
  for (const JointRows& joint : joints_in(chain)) {
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      Member& link = links_[slot];
      bodies_.changes[slot] = {};
      if (slot == 0 || link.load_inertia <= link.least_inertia) continue;
      const float before = inertia(slot);
      link.least_inertia = link.load_inertia;
      bodies_.mobilities[slot] = mobility_of(world, members_[slot - 1], link.least_inertia);
      if (link.least_inertia > before) body_of(world, slot).motion.angular *= before / link.least_inertia;
    }
  }
  return true;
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
      return id ? frame.position - world.bodies[id.index].local_center : Vec3(0);
    };
    joint.chained = true;
    joint.projected = !chain.exact;
    joint.arm_a = arm(setup.a, setup.frames.a);
    joint.arm_b = arm(setup.b, setup.frames.b);
    const float length = 2 * std::max(glm::length(joint.arm_a), glm::length(joint.arm_b));
    const float radius =
        std::min(length * spread_share * (static_cast<float>(chain.depth) - short_chain), widest_spread * dt_);
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      float& inertia = links_[slot].calm_inertia;
      if (radius > 0)
        inertia = std::max(inertia, std::min(mass_of(world, joint.a), mass_of(world, joint.b)) * radius * radius);
    }
  }
  weigh_links(chain, [&](const JointRows& joint) { return world.loads[joint.joint].force; });
  steady_links(world, chain);
  int attempts = 0;
  do {
    chain.system.equations.clear();
    for (JointRows& joint : joints_in(chain)) {
      build(world, joint);
      add_locks(chain, joint, chain.system);
    }
    chain.exact = chain.exact && chain.system.factor(bodies_, first_rows_);
    if (chain.exact) chain.system.solve(bodies_);
  } while (chain.exact && ++attempts < max_solves && brace_links(world, chain));
  mark_taut_links(world, chain);
}

// The solve so far knows no contact, so the last step's forces count too. A long chain with a heavy body on it can
// snap taut against a contact at any step.
void JointSolver::mark_taut_links(const World& world, Chain& chain) {
  chain.taut = false;
  chain.settling = chain.exact;
  if (!chain.exact) return;
  float heaviest = 0;
  for (const JointRows& joint : joints_in(chain)) {
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      if (slot == 0) continue;
      if (chain.depth > 8) heaviest = std::max(heaviest, mass_of(world, slot));
      const std::uint32_t body = members_[slot - 1];
      const Vec3 fall = world.settings.gravity * (world.setups[body].def.gravity_factor * dt_);
      chain.settling = chain.settling && glm::length(world.bodies[body].motion.linear - fall) < settling_speed;
    }
  }
  for (const JointRows& joint : joints_in(chain)) {
    const float pull = std::sqrt(std::max(squared(force_of(joint)), squared(world.loads[joint.joint].force)));
    for (const std::uint32_t slot : {joint.a, joint.b}) {
      const float mass = mass_of(world, slot);
      const bool loaded = pull * dt_ * dt_ > taut_throw * mass || heaviest > 8 * mass;
      chain.taut = chain.taut || loaded;
      if (loaded || (chain.settling && slot != 0)) links_[slot].taut = true;
    }
  }
}

void JointSolver::settle(ContactSolver& contacts, bool last) {
  for (std::uint32_t index = 0; index < chain_count_; ++index) {
    const Chain& chain = chains_[index];
    if (!chain.taut && !(chain.settling && last)) continue;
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
            equations.push_back({&row, presses_[i].side > 0 ? row.low : row.high, 1e-5f, false});
        }
      }
    }
    if (!pressed_system_.factor(bodies_, first_rows_)) return;
    pressed_system_.solve(bodies_);
    if (!choose_presses()) return;
  }
}

}  // namespace tactus::sim
