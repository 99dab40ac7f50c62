// The parts of the step that go by islands: sets of dynamic bodies that touch or are joined.

#include <algorithm>

#include "physics/src/step/pipeline.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// Islands are packed until a group has this many contacts and joints: enough to fill the lanes, and few enough that
// its rows stay in the nearest caches.
constexpr std::uint32_t group_weight = 96;

// A motor that goes to a position runs until it has arrived or stalled. A plain spring is no motor.
bool is_running(const World& world, std::uint32_t joint) {
  constexpr float least = 1e-3f;  // Of both the way left and the speed.
  const JointDef& def = world.joints[joint].def;
  for (int axis = 0; axis < axis_count; ++axis) {
    const Motor& motor = def.motors[axis];
    if (motor.max_force == 0) continue;
    if (!motor.position && motor.speed != 0) return true;
    if (!motor.position || def.kind == JointKind::spring) continue;
    const JointGeometry geometry(world, joint);
    const AxisLine line = geometry.line(axis);
    const float way = *motor.position - line.position;
    if (std::abs(way) > least && geometry.speed(line) * (way < 0 ? -1.0f : 1.0f) > least) return true;
  }
  return false;
}

}  // namespace

std::uint32_t Pipeline::root_of(std::uint32_t rank) {
  while (islands_[rank].parent != rank) rank = islands_[rank].parent = islands_[islands_[rank].parent].parent;
  return rank;
}

// Until make_groups, a dynamic body's slot is one more than its rank.
void Pipeline::find_islands() {
  grow_to(islands_, stepped_.size());
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    BodyData& body = world_.bodies[stepped_[rank]];
    body.slot = body.dynamic() ? rank + 1 : 0;
    body.shift = body.motion.linear * dt_;
    body.turn = body.motion.angular * dt_;
    islands_[rank] = {rank, 0, none, unlimited};
  }
  // The lower rank stays the root, so a body's root never comes after it.
  const auto join = [&](std::uint32_t slot, std::uint32_t other_slot) {
    std::uint32_t root = root_of(slot - 1);
    if (std::uint32_t other = other_slot != 0 ? root_of(other_slot - 1) : root; other != root) {
      if (other < root) std::swap(root, other);
      islands_[other].parent = root;
      islands_[root].weight += islands_[other].weight;
    }
    ++islands_[root].weight;
  };

  contacts_.clear();
  for (std::size_t i = 0; i < finder_.active().size(); ++i) {
    finder_.prefetch_after(i);
    const ActivePair& active = finder_.active()[i];
    const Pair& pair = world_.pairs[active.pair];
    BodyData& a = world_.bodies[active.a];
    if (pair.first == none || a.slot == 0) continue;
    const BodyData& b = world_.bodies[active.b];
    const bool on_mesh = b.slot == 0 && world_.proxies[pair.b].geometry->triangles != nullptr;
    for (std::uint32_t index = pair.first; index != none; index = world_.manifolds[index].next) {
      append(contacts_, {index, active.a, active.b});
      join(a.slot, b.slot);
      if (on_mesh && world_.manifolds[index].manifold.least_gap() < -a.inner_radius / 4) a.pressed = true;
    }
  }

  joints_.clear();
  for (const std::uint32_t index : stepped_) {
    BodyData& body = world_.bodies[index];
    for (const std::uint32_t joint : body.joints) {
      const BodyData& a = end_body(world_, world_.joints[joint].a);
      const BodyData& b = end_body(world_, world_.joints[joint].b);
      if (body.slot == 0 || &body != (a.slot != 0 ? &a : &b) || a.motion.disabled || b.motion.disabled) continue;
      append(joints_, joint);
      join(body.slot, a.slot != 0 ? b.slot : 0);
    }
  }
}

// Groups depend on the islands alone, never on the number of threads.
void Pipeline::make_groups() {
  group_sizes_.clear();
  std::uint32_t open_group = none;
  std::uint32_t open_weight = 0;
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    Island& island = islands_[rank];
    island.parent = root_of(rank);
    if (island.parent != rank) {
      island.group = islands_[island.parent].group;
    } else if (island.weight >= group_weight) {
      island.group = count_of(group_sizes_);
      append(group_sizes_, {});
    } else if (island.weight > 0) {
      if (open_group == none || open_weight >= group_weight) {
        open_group = count_of(group_sizes_);
        open_weight = 0;
        append(group_sizes_, {});
      }
      island.group = open_group;
      open_weight += island.weight;
    }
    if (island.group != none) ++group_sizes_[island.group].bodies;
  }
  const auto size_of_contact = [&](const ContactRef& contact) -> std::uint32_t& {
    return group_sizes_[islands_[world_.bodies[contact.a].slot - 1].group].contacts;
  };
  const auto size_of_joint = [&](std::uint32_t joint) -> std::uint32_t& {
    const JointSetup& setup = world_.joints[joint];
    const std::uint32_t slot = std::max(end_body(world_, setup.a).slot, end_body(world_, setup.b).slot);
    return group_sizes_[islands_[slot - 1].group].joints;
  };
  for (const ContactRef& contact : contacts_) ++size_of_contact(contact);
  for (const std::uint32_t joint : joints_) ++size_of_joint(joint);

  grow_to(grouped_bodies_, stepped_.size());
  grow_to(grouped_contacts_, contacts_.size());
  grow_to(grouped_joints_, joints_.size());
  groups_.clear();
  GroupSize next;
  for (GroupSize& size : group_sizes_) {
    append(groups_, {std::span(grouped_bodies_).subspan(next.bodies, size.bodies),
                     std::span(grouped_contacts_).subspan(next.contacts, size.contacts),
                     std::span(grouped_joints_).subspan(next.joints, size.joints)});
    size = std::exchange(next, {next.bodies + size.bodies, next.contacts + size.contacts, next.joints + size.joints});
  }
  for (const ContactRef& contact : contacts_) grouped_contacts_[size_of_contact(contact)++] = contact;
  for (const std::uint32_t joint : joints_) grouped_joints_[size_of_joint(joint)++] = joint;
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    const std::uint32_t group = islands_[rank].group;
    if (group == none) continue;
    std::uint32_t* place = &grouped_bodies_[group_sizes_[group].bodies++];
    *place = stepped_[rank];
    world_.bodies[stepped_[rank]].slot = static_cast<std::uint32_t>(place - groups_[group].bodies.data()) + 1;
  }
}

// A group that is most of the work shares its own loops between the threads. The others take a thread each.
void Pipeline::solve_groups() {
  const auto dominates = [&](const Group& group) { return 2 * group.contacts.size() > contacts_.size(); };
  for (const Group& group : groups_) {
    if (dominates(group)) threads_[0]->solver.solve(world_, group, dt_, workers_);
  }
  share_out(workers_, count_of(groups_), 1, [&](std::uint32_t index, int thread) {
    if (!dominates(groups_[index])) threads_[thread]->solver.solve(world_, groups_[index], dt_, nullptr);
  });
}

// An island sleeps as a whole, once every body in it has been at rest for long enough.
void Pipeline::sleep() {
  const PhysicsSettings& settings = world_.settings;
  for (const std::uint32_t joint : joints_) {
    if (!settings.sleeping || !is_running(world_, joint)) continue;
    for (const BodyId end : {world_.joints[joint].a, world_.joints[joint].b}) {
      if (end) world_.bodies[end.index].motion.rest_time = 0;
    }
  }
  for (std::uint32_t rank = 0; rank < stepped_.size(); ++rank) {
    BodyData& body = world_.bodies[stepped_[rank]];
    BodyState& motion = body.motion;
    if (!body.dynamic()) {
      if (motion.linear == Vec3(0) && motion.angular == Vec3(0)) put_to_sleep(world_, stepped_[rank]);
      continue;
    }
    if (!settings.sleeping) continue;
    // Nothing would stop a body that touches nothing, so it has to be far slower.
    const float scale = islands_[rank].group == none ? 0.01f : 1;
    const bool resting = glm::length(motion.linear) <= settings.sleep_speed * scale &&
                         glm::length(motion.angular) <= settings.sleep_spin * scale &&
                         world_.setups[stepped_[rank]].def.can_sleep;
    motion.rest_time = resting ? motion.rest_time + dt_ : 0;
    float& least = islands_[islands_[rank].parent].rest_time;
    least = std::min(least, motion.rest_time);
  }
  for (std::uint32_t rank = 0; settings.sleeping && rank < stepped_.size(); ++rank) {
    // More than one step, since whatever keeps a body awake restarts its time at every step.
    const float rested = islands_[islands_[rank].parent].rest_time;
    if (world_.bodies[stepped_[rank]].dynamic() && rested >= settings.sleep_time && rested > dt_) {
      put_to_sleep(world_, stepped_[rank]);
    }
  }
}

}  // namespace tactus::sim
