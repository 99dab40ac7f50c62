// The parts of the step that tell the app what happened.

#include <algorithm>
#include <tuple>

#include "physics/src/engine/step_rules.h"
#include "physics/src/pipeline/pipeline.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint.h"

namespace tactus::sim {

// After the move, so that an app hears of an overlap in the step that makes it.
void Pipeline::report_triggers() {
  const std::span<const ActivePair> listed = engine_->trigger_pairs();
  for_each_body_pair(listed, 0, listed.size(), [&](std::size_t /*at*/, std::span<const ActivePair> pairs) {
    if (!world_.pairs[pairs[0].pair].trigger) return;
    bool touched = false;
    bool touches = false;
    for (const ActivePair& active : pairs) {
      Pair& pair = world_.pairs[active.pair];
      const Proxy& a = world_.proxies[pair.a];
      const Vec3 travel = world_.bodies[active.a].shift - world_.bodies[active.b].shift;
      const bool leaps = !pair.touching && glm::length(travel) > a.geometry->inner_radius;
      touched |= pair.touching;
      pair.touching = active.live && sweeper_.overlap(a, world_.proxies[pair.b], leaps ? travel : Vec3(0));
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
  for (const std::uint32_t joint : engine_->joints()) {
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
