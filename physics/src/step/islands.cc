#include "physics/src/step/islands.h"

#include <algorithm>

#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// Islands are packed until a group has this many bodies, contacts and joints: enough to fill the lanes, and few enough
// that its rows stay in the nearest caches.
constexpr std::uint32_t group_weight = 320;

}  // namespace

// Until the solver lays a group out, a body's slot is its rank.
void Islands::find(World& world, std::span<const std::uint32_t> bodies, const ContactFinder& finder, float dt,
                   Workers* workers) {
  dt_ = dt;
  bodies_ = bodies;
  grow_to(members_, bodies.size());
  grow_to(world.slots, world.bodies.size());
  for (std::uint32_t rank = 0; rank < bodies.size(); ++rank) {
    world.slots[bodies[rank]] = rank;
    members_[rank] = {rank};
  }
  find_contacts(world, finder, workers);
  find_joints(world);
  add_up_bodies(world);
  contacts_.for_each([&](const Found& found) {
    Island& island = island_at(world, found.ref.a);
    island.demand.add(found.demand);
    island.held = island.held || (found.demand.near && !found.ref.dynamic_b);
    island.grounded = island.grounded || !found.ref.dynamic_b;
    island.demand.driven = island.demand.driven || found.ref.moving_b || found.ref.conveys;
  });
  add_up_joints(world);
  spread_kicks(world);
  pack(world);
  fill_groups(world);
}

std::uint32_t Islands::root_of(std::uint32_t rank) {
  while (members_[rank].parent != rank) rank = members_[rank].parent = members_[members_[rank].parent].parent;
  return rank;
}

// The lower rank stays the root, so a body's root never comes after it.
void Islands::join(std::uint32_t rank, std::uint32_t other) {
  rank = root_of(rank);
  other = root_of(other);
  members_[std::max(rank, other)].parent = std::min(rank, other);
}

void Islands::find_contacts(World& world, const ContactFinder& finder, Workers* workers) {
  contacts_.fill(workers, finder.active().size(), [&](std::size_t first, std::size_t end, std::vector<Found>& out) {
    for (std::size_t i = first; i < end; ++i) {
      finder.prefetch_after(i);
      const ActivePair& active = finder.active()[i];
      const Pair& pair = world.pairs[active.pair];
      if (pair.first == none) continue;
      const BodyData &a = world.bodies[active.a], &b = world.bodies[active.b];
      if (!a.dynamic() || !a.motion.awake) continue;
      const bool moving_b = !b.dynamic() && is_moving(b);
      for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
        ManifoldSlot& slot = world.manifolds[index];
        const ContactMaterial& material = slot.manifold.material;
        const bool pressed = !b.dynamic() && slot.manifold.least_gap() < -a.inner_radius / 4 &&
                             world.proxies[pair.b].geometry->triangles != nullptr;
        const ContactDemand demand = weigh_contact(slot, a, b, dt_);
        const bool rolls = material.rolling_friction > 0 || material.spinning_friction > 0;
        const auto points = static_cast<std::uint8_t>(slot.manifold.count);
        const bool conveys = a.conveys || b.conveys;
        out.push_back(
            {{index, active.a, active.b, points, b.dynamic(), moving_b, demand.near, rolls, conveys}, demand, pressed});
      }
    }
  });
  contacts_.for_each([&](const Found& found) {
    Member& a = members_[world.slots[found.ref.a]];
    a.supported = a.supported || found.demand.near;
    a.pressed = a.pressed || found.pressed;
    if (!found.ref.dynamic_b) return;
    Member& b = members_[world.slots[found.ref.b]];
    b.supported = b.supported || found.demand.near;
    if (a.parent != b.parent) join(a.parent, b.parent);
  });
}

void Islands::find_joints(World& world) {
  joints_.clear();
  if (world.joint_ids.size() == 0) return;
  grow_to(world.joint_ends, world.joints.size());
  for (const std::uint32_t index : bodies_) {
    const BodyData& body = world.bodies[index];
    for (const std::uint32_t joint : body.joints) {
      const JointSetup& setup = world.joints[joint];
      const BodyData &a = end_body(world, setup.a), &b = end_body(world, setup.b);
      if (!body.dynamic() || &body != (a.dynamic() ? &a : &b) || a.motion.disabled || b.motion.disabled) continue;
      append(joints_, joint);
      const JointEnds ends = world.joint_ends[joint] = {setup.a ? setup.a.index : none, setup.b ? setup.b.index : none,
                                                        a.dynamic(), b.dynamic()};
      members_[world.slots[index]].supported = true;
      if (!ends.dynamic_a || !ends.dynamic_b) continue;
      members_[world.slots[ends.b]].supported = true;
      join(world.slots[ends.a], world.slots[ends.b]);
    }
  }
}

void Islands::add_up_bodies(World& world) {
  islands_.clear();
  const Vec3 gravity = world.settings.gravity;
  const Vec3 up = gravity == Vec3(0) ? gravity : -glm::normalize(gravity);
  for (std::uint32_t rank = 0; rank < bodies_.size(); ++rank) {
    const BodyData& body = world.bodies[bodies_[rank]];
    if (!body.dynamic()) continue;
    Member& member = members_[rank];
    member.island = member.parent == rank ? count_of(islands_) : members_[member.parent].island;
    if (member.parent == rank) append(islands_, {});
    Island& island = islands_[member.island];
    Demand& demand = island.demand;
    ++demand.bodies;
    demand.mass += body.mass.kilograms;
    demand.size += body.inner_radius;
    demand.lowest = std::min(demand.lowest, glm::dot(body.motion.center, up));
    demand.highest = std::max(demand.highest, glm::dot(body.motion.center, up));
    island.impulse += body.kick.whole * body.mass.kilograms;
    island.demand.driven = island.demand.driven || body.kick.angular_impulse != Vec3(0);
    island.held = island.held || std::min({body.mass.inverse.x, body.mass.inverse.y, body.mass.inverse.z}) == 0;
  }
}

Islands::Island& Islands::island_of_joint(const World& world, std::uint32_t joint) {
  const JointEnds& ends = world.joint_ends[joint];
  return island_at(world, ends.dynamic_a ? ends.a : ends.b);
}

void Islands::add_up_joints(World& world) {
  exact_chains_.clear();
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    if (i + 4 < joints_.size()) prefetch(world.joints[joints_[i + 4]].frames);
    const std::uint32_t joint = joints_[i];
    const JointSetup& setup = world.joints[joint];
    const JointEnds& ends = world.joint_ends[joint];
    Island& island = island_of_joint(world, joint);
    Demand& demand = island.demand;
    ++demand.joints;
    island.held = island.held || !ends.dynamic_a || !ends.dynamic_b;

    float least_moment = unlimited;  // Mass × reach.
    float longest_arm = 0, lighter = unlimited, whipping = 0;
    for (const auto& [id, frame] : {std::pair(setup.a, &setup.frames.a), std::pair(setup.b, &setup.frames.b)}) {
      const BodyData& body = end_body(world, id);
      island.demand.driven = island.demand.driven || setup.form.driven || (!body.dynamic() && is_moving(body));
      if (!body.dynamic()) continue;
      const Vec3 arm = frame->position - body.local_center;
      const float reach = std::max(glm::length(arm), body.mass.moments.w);
      demand.spin = std::max(demand.spin, glm::length(glm::cross(into(body.basis, body.motion.angular), arm)) / reach);
      longest_arm = std::max(longest_arm, glm::length(arm));
      lighter = std::min(lighter, body.mass.kilograms);
      whipping = std::max(whipping, squared(body.motion.linear) / (reach * reach));
      least_moment = std::min(least_moment, body.mass.kilograms * reach);
    }
    if (!setup.form.rigid || !world.settings.chains) {
      demand.limp = false;
      demand.rope_rate = unlimited;
      continue;
    }
    const std::uint32_t index = chain_finder_.chain_of(world, joint);
    const Chain& chain = world.chains[index];
    if (!chain.narrow)
      demand.joint_strain = std::max(demand.joint_strain, glm::length(world.loads[joint].force) / least_moment);
    if (chain.narrow) demand.chain_ratio = std::max(demand.chain_ratio, chain.mass / chain.lightest);
    // A heavy load that snaps light links straight can turn them at a good share of its own speed.
    const float whip = chain.narrow && chain.mass > widest_ratio * chain.lightest ? 0.2f * std::sqrt(whipping) : 0;
    demand.whip = std::max(demand.whip, whip);
    world.joint_ends[joint].calming_inertia = calming_inertia(chain, 2 * longest_arm, lighter, dt_);
    demand.rope_rate = std::max(demand.rope_rate, rope_rate(world, chain, joint, 2 * longest_arm, whip));
    demand.limp = demand.limp && chain.limp && chain.size > 1;
    if (world.chains.joints_of(chain)[0] == joint) append(exact_chains_, index);
  }
  std::erase_if(exact_chains_,
                [&](std::uint32_t index) { return !needs_exact_solve(world, world.chains[index], dt_); });
}

// A body in flight takes a whole step's gravity at once, and so does an island in flight as a whole, so that all fall
// alike. The rest comes a substep at a time, or a stack would be struck by its own weight at every step.
void Islands::spread_kicks(World& world) {
  for (std::uint32_t rank = 0; rank < bodies_.size(); ++rank) {
    if (members_[rank].island == none) continue;
    const Island& island = islands_[members_[rank].island];
    Kick& kick = world.bodies[bodies_[rank]].kick;
    if (!members_[rank].supported || (island.demand.bodies == 1 && island.demand.joints == 0)) {
      kick.spread = kick.angular_impulse = Vec3(0);
    } else {
      kick.spread = island.held ? kick.whole : kick.whole - island.impulse / island.demand.mass;
    }
  }
}

void Islands::pack(const World& world) {
  packs_.clear();
  open_packs_.clear();
  for (Island& island : islands_) {
    island.grounded = island.grounded || island.held;
    const Demand& demand = island.demand;
    const Effort effort = choose_effort(demand, world.settings, dt_);
    const bool shares = effort.can_be_packed() && demand.bodies + demand.contacts + demand.joints < group_weight;
    const auto open = std::find_if(open_packs_.begin(), open_packs_.end(),
                                   [&](std::uint32_t index) { return shares && packs_[index].effort == effort; });
    const bool is_new = open == open_packs_.end();
    island.group = is_new ? count_of(packs_) : *open;
    if (is_new) append(packs_, {effort});
    Pack& pack = packs_[island.group];
    pack.bodies += demand.bodies;
    pack.contacts += demand.contacts;
    pack.joints += demand.joints;
    if (is_new && shares) open_packs_.push_back(island.group);
    if (!is_new && pack.bodies + pack.contacts + pack.joints >= group_weight) open_packs_.erase(open);
  }
}

void Islands::fill_groups(const World& world) {
  const auto pack_of_chain = [&](std::uint32_t index) -> Pack& {
    return packs_[island_of_joint(world, world.chains.joints_of(world.chains[index])[0]).group];
  };
  for (const std::uint32_t chain : exact_chains_) ++pack_of_chain(chain).chains;
  std::size_t contacts = 0;
  for (const Pack& pack : packs_) contacts += pack.contacts;
  grow_to(grouped_bodies_, bodies_.size());
  grow_to(grouped_contacts_, contacts);
  grow_to(grouped_joints_, joints_.size());
  grow_to(grouped_chains_, exact_chains_.size());

  groups_.clear();
  Pack next;
  for (Pack& pack : packs_) {
    append(groups_, {pack.effort, std::span(grouped_bodies_).subspan(next.bodies, pack.bodies),
                     std::span(grouped_contacts_).subspan(next.contacts, pack.contacts),
                     std::span(grouped_joints_).subspan(next.joints, pack.joints),
                     std::span(grouped_chains_).subspan(next.chains, pack.chains)});
    pack = std::exchange(next, {{},
                                next.bodies + pack.bodies,
                                next.contacts + pack.contacts,
                                next.joints + pack.joints,
                                next.chains + pack.chains});
  }
  for (std::uint32_t rank = 0; rank < bodies_.size(); ++rank) {
    if (members_[rank].island != none)
      grouped_bodies_[packs_[islands_[members_[rank].island].group].bodies++] = bodies_[rank];
  }
  contacts_.for_each([&](const Found& found) {
    grouped_contacts_[packs_[island_at(world, found.ref.a).group].contacts++] = found.ref;
  });
  for (const std::uint32_t joint : joints_)
    grouped_joints_[packs_[island_of_joint(world, joint).group].joints++] = joint;
  for (const std::uint32_t chain : exact_chains_) grouped_chains_[pack_of_chain(chain).chains++] = chain;
}

}  // namespace tactus::sim
