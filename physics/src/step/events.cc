// The parts of the step that tell the app what happened.

#include <algorithm>
#include <tuple>

#include "physics/src/step/pipeline.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint.h"

namespace tactus::sim {
namespace {

// Bodies that do not push on each other begin to touch at the first gap, and stop at the second. Both are shares of the
// smaller one's inner radius.
constexpr float touching_gap = 0.002f;
constexpr float parting_gap = 0.006f;

Phase phase_of(bool touched, bool touches) { return !touches ? Phase::end : (touched ? Phase::stay : Phase::begin); }

// Calls `visit` with all the active pairs of two bodies at once, for those that start from `first` up to `last`. They
// are next to each other in the list.
template <class Visit>
void for_each_body_pair(std::span<const ActivePair> active, std::size_t first, std::size_t last, const Visit& visit) {
  const auto repeats = [&](std::size_t i) {
    return i > 0 && i < active.size() &&
           std::minmax(active[i].a, active[i].b) == std::minmax(active[i - 1].a, active[i - 1].b);
  };
  while (repeats(first)) ++first;
  for (std::size_t end = first; first < last; first = end) {
    while (repeats(++end)) continue;
    visit(first, active.subspan(first, end - first));
  }
}

// A body in flight has the velocity of half a step ago, and gains more on its way across the gap.
float speed_of_arrival(const ManifoldSlot& slot, const BodyData& a, const BodyData& b, float dt) {
  if (slot.closing_speed == 0) return 0;
  const Vec3 falling = (b.kick.whole - b.kick.spread) - (a.kick.whole - a.kick.spread);
  const float pull = glm::dot(b.basis * slot.manifold.normal, falling);
  const float now = slot.closing_speed + pull / 2;
  return std::sqrt(positive_part(now * now + 2 * pull / dt * positive_part(slot.manifold.least_gap())));
}

// Updates whether the pairs of two bodies touch, and appends their report if they do or did.
void report_contact(World& world, std::span<const ActivePair> pairs, float dt, std::vector<Contact>& out) {
  const std::uint32_t a = pairs[0].a, b = pairs[0].b;
  const BodyData &body_a = world.bodies[a], &body_b = world.bodies[b];
  if (!body_a.motion.awake) return;
  const float size = body_b.dynamic() ? std::min(body_a.inner_radius, body_b.inner_radius) : body_a.inner_radius;
  bool touched = false;
  Vec3 point{0};
  Vec3 normal{0};
  float weight = 0;
  float impulse = 0;
  float approach_speed = 0;
  float strongest = -1;
  for (const ActivePair& active : pairs) {
    Pair& pair = world.pairs[active.pair];
    const bool was_touching = std::exchange(pair.touching, false);
    touched |= was_touching;
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
      const ManifoldSlot& slot = world.manifolds[index];
      const Manifold& manifold = slot.manifold;
      const float least = manifold.least_gap();
      // One that is still on its way begins when it arrives, with its blow.
      const bool coming = !was_touching && least > 0 && slot.closing_speed * dt > 0.1f * least;
      if (!(slot.impulse > 0) && (coming || least > size * (was_touching ? parting_gap : touching_gap))) continue;
      pair.touching = true;
      impulse += slot.impulse;
      approach_speed = std::max(approach_speed, speed_of_arrival(slot, body_a, body_b, dt));
      if (slot.impulse > strongest) {
        strongest = slot.impulse;
        normal = manifold.normal;
      }
      for (std::uint32_t k = 0; k < manifold.count; ++k) {
        if (manifold.gaps[k] > positive_part(least) + size * parting_gap) continue;
        // From B's centre, since the offset may be that of a moment later in the step.
        point += manifold.points[k] + manifold.offset;
        ++weight;
      }
    }
  }
  if (!touched && weight == 0) return;
  Contact& contact =
      out.emplace_back(Contact{phase_of(touched, weight > 0), world.ref(std::min(a, b)), world.ref(std::max(a, b))});
  if (weight == 0) return;
  contact.point = body_b.motion.center + body_b.basis * (point / weight);
  contact.normal = body_b.basis * (a < b ? normal : -normal);
  contact.impulse = impulse;
  contact.approach_speed = approach_speed;
}

}  // namespace

void Pipeline::report_contacts() {
  reports_.fill(workers_, finder_.active().size(), [&](std::size_t first, std::size_t end, std::vector<Contact>& out) {
    for_each_body_pair(finder_.active(), first, end, [&](std::size_t at, std::span<const ActivePair> pairs) {
      finder_.prefetch_after(at);
      if (!world_.pairs[pairs[0].pair].trigger) report_contact(world_, pairs, dt_, out);
    });
  });
  reports_.for_each([&](const Contact& contact) {
    append(world_.contacts, contact);
    world_.touching_count += contact.phase != Phase::end ? 1 : 0;
  });
}

void Pipeline::report_overlaps() {
  report_triggers();
  report_partings();
}

// After the move, so that an app hears of an overlap in the step that makes it.
void Pipeline::report_triggers() {
  if (!finder_.any_triggers()) return;
  for_each_body_pair(
      finder_.active(), 0, finder_.active().size(), [&](std::size_t /*at*/, std::span<const ActivePair> pairs) {
        if (!world_.pairs[pairs[0].pair].trigger) return;
        bool touched = false;
        bool touches = false;
        for (const ActivePair& active : pairs) {
          Pair& pair = world_.pairs[active.pair];
          const Proxy& a = world_.proxies[pair.a];
          const Vec3 travel = world_.bodies[active.a].shift - world_.bodies[active.b].shift;
          const bool leaps = !pair.touching && glm::length(travel) > a.geometry->inner_radius;
          touched |= pair.touching;
          pair.touching =
              active.live && finder_.narrowphase(0).overlap(a, world_.proxies[pair.b], leaps ? travel : Vec3(0));
          touches |= pair.touching;
        }
        if (!touched && !touches) return;
        const bool first = world_.setups[pairs[0].a].def.trigger;
        append(world_.triggers, {phase_of(touched, touches), world_.ref(first ? pairs[0].a : pairs[0].b),
                                 world_.ref(first ? pairs[0].b : pairs[0].a)});
      });
}

// Bodies that an edit parted and that touch again have stayed in touch, as far as the app is concerned.
void Pipeline::report_partings() {
  std::vector<Parting>& partings = world_.partings;
  if (partings.empty()) return;
  const auto key = [](const Parting& parting) { return std::tuple(parting.trigger, parting.a.body, parting.b.body); };
  const auto before = [&](const Parting& p, const Parting& q) { return key(p) < key(q); };
  std::sort(partings.begin(), partings.end(), before);
  resumed_.assign(partings.size(), 0);
  const auto resume = [&](Phase& phase, const Parting& wanted) {
    if (phase != Phase::begin) return;
    const auto found = std::lower_bound(partings.begin(), partings.end(), wanted, before);
    if (found == partings.end() || key(*found) != key(wanted)) return;
    phase = Phase::stay;
    resumed_[found - partings.begin()] = 1;
  };
  for (Contact& contact : world_.contacts) resume(contact.phase, {contact.a, contact.b, false});
  for (TriggerEvent& event : world_.triggers) resume(event.phase, {event.trigger, event.other, true});
  for (std::size_t i = 0; i < partings.size(); ++i) {
    if (resumed_[i] != 0) continue;
    if (partings[i].trigger) {
      append(world_.triggers, {Phase::end, partings[i].a, partings[i].b});
    } else {
      append(world_.contacts, {Phase::end, partings[i].a, partings[i].b});
    }
  }
  partings.clear();
}

void Pipeline::break_joints() {
  for (const std::uint32_t joint : islands_.joints()) {
    const JointSetup& setup = world_.joints[joint];
    const JointOptions& options = setup.def.options;
    if (options.break_force == unlimited && options.break_torque == unlimited) continue;
    const float force = glm::length(world_.loads[joint].force);
    const float torque = glm::length(world_.loads[joint].torque);
    if (force <= options.break_force && torque <= options.break_torque) continue;
    world_.broken_joints.push_back(
        {world_.joint_ids.id_at(joint), world_.end_ref(setup.a), world_.end_ref(setup.b), force, torque});
    remove_joint(world_, joint);
  }
}

}  // namespace tactus::sim
