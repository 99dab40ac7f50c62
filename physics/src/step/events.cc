// The parts of the step that tell the app what happened.

#include <algorithm>
#include <tuple>

#include "physics/src/step/pipeline.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// Bodies that do not push on each other begin to touch at the first gap, and stop at the second; metres.
constexpr float touching_gap = 0.001f;
constexpr float parting_gap = 0.003f;

Phase phase_of(bool touched, bool touches) { return !touches ? Phase::end : (touched ? Phase::stay : Phase::begin); }

}  // namespace

// Calls `visit` with all the active pairs of two bodies at once. They are next to each other in the list.
template <class Visit>
void Pipeline::for_each_body_pair(bool triggers, const Visit& visit) {
  const auto bodies = [&](std::size_t i) { return std::minmax(finder_.active()[i].a, finder_.active()[i].b); };
  for (std::size_t first = 0, end = 0; first < finder_.active().size(); first = end) {
    finder_.prefetch_after(first);
    if (first + 8 < finder_.active().size()) prefetch(world_.setups[finder_.active()[first + 8].b].node);
    for (end = first + 1; end < finder_.active().size() && bodies(end) == bodies(first);) ++end;
    if (world_.pairs[finder_.active()[first].pair].trigger == triggers)
      visit(finder_.active().subspan(first, end - first));
  }
}

void Pipeline::report_contacts() {
  for_each_body_pair(false, [&](std::span<const ActivePair> pairs) {
    const std::uint32_t a = pairs[0].a;
    const std::uint32_t b = pairs[0].b;
    if (!world_.bodies[a].motion.awake) return;
    bool touched = false;
    Vec3 point{0};
    Vec3 normal{0};
    float weight = 0;
    float impulse = 0;
    float strongest = -1;
    for (const ActivePair& active : pairs) {
      Pair& pair = world_.pairs[active.pair];
      const float near = pair.touching ? parting_gap : touching_gap;
      touched |= std::exchange(pair.touching, false);
      for (std::uint32_t index = pair.first; index != none; index = world_.manifolds[index].next) {
        const ManifoldSlot& slot = world_.manifolds[index];
        const Manifold& manifold = slot.manifold;
        const float least = manifold.least_gap();
        if (!(slot.impulse > 0) && least > near) continue;
        pair.touching = true;
        impulse += slot.impulse;
        if (slot.impulse > strongest) {
          strongest = slot.impulse;
          normal = manifold.normal;
        }
        for (std::uint32_t k = 0; k < manifold.count; ++k) {
          if (manifold.gaps[k] > positive_part(least) + parting_gap) continue;
          // From B's centre, since the offset may be that of a moment later in the step.
          point += manifold.points[k] + manifold.offset;
          ++weight;
        }
      }
    }
    if (!touched && weight == 0) return;
    Contact contact{phase_of(touched, weight > 0), world_.ref(std::min(a, b)), world_.ref(std::max(a, b))};
    if (weight > 0) {
      const BodyData& frame = world_.bodies[b];
      contact.point = frame.motion.center + frame.basis * (point / weight);
      contact.normal = frame.basis * (a < b ? normal : -normal);
      contact.impulse = impulse;
      ++world_.touching_count;
    }
    append(world_.contacts, contact);
  });
}

// After the move, so that an app hears of an overlap in the step that makes it.
void Pipeline::report_triggers() {
  if (!finder_.any_triggers()) return;
  for_each_body_pair(true, [&](std::span<const ActivePair> pairs) {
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
  for (const std::uint32_t joint : joints_) {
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
