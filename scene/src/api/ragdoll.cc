#include <tactus/scene/ragdoll.h>

#include "core/internal/checks.h"
#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/rigs/ragdoll_builder.h"
#include "scene/src/rigs/ragdoll_set.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {

Ragdoll Scene::add_ragdoll(NodeId root, const RagdollDef& def) {
  const Slot slot = writable(wall_, graph_, root, "Scene::add_ragdoll");
  try {
    RagdollData* old = simulation_.ragdolls().find(root);
    if (old != nullptr && !old->recovering) fail("it is a ragdoll already");
    RagdollData made = build_ragdoll(simulation_, slot, def);
    if (old == nullptr) {
      simulation_.ragdolls().add(std::move(made));
    } else {
      // It is knocked down as it gets up.
      if (old->setup->skeleton.nodes == made.setup->skeleton.nodes) made.animated = old->animated;
      *old = std::move(made);
    }
  } catch (const Error& error) {
    fail("Scene::add_ragdoll: ", graph_.label(root), ": ", error.what());
  }
  return {this, root};
}

bool Scene::has_ragdoll(NodeId root) const { return contains(root) && simulation_.ragdolls().find(root) != nullptr; }

Ragdoll Scene::ragdoll(NodeId root) { return std::as_const(*this).ragdoll(root); }

const Ragdoll Scene::ragdoll(NodeId root) const {
  const Ragdoll handle(this, root);
  static_cast<void>(handle.data());
  return handle;
}

RagdollData& Ragdoll::data() const {
  static_cast<void>(scene_->graph_.slot(root_, "Scene::ragdoll"));
  RagdollData* found = scene_->simulation_.ragdolls().find(root_);
  if (found == nullptr)
    fail("Scene::ragdoll: ", scene_->graph_.label(root_), " is not a ragdoll; ask has_ragdoll first");
  return *found;
}

std::vector<NodeId> Ragdoll::parts() const { return live_parts(scene_->graph_, data()); }
float Ragdoll::strength() const { return data().strength; }
bool Ragdoll::recovering() const { return data().recovering; }

NodeId Ragdoll::part(std::string_view bone) const {
  const RagdollSetup& setup = *data().setup;
  BoneIndex at = setup.skeleton.index_of(scene_->get(bone, root_));
  if (at == no_bone) fail("Ragdoll::part: ", in_quotes(bone), " is not a bone");
  const auto own = [&] { return std::ranges::find(setup.parts, at, &RagdollPart::bone); };
  while (at != no_bone && own() == setup.parts.end()) at = setup.skeleton.parents[at];
  return at == no_bone ? setup.parts[0].node : own()->node;
}

Vec3 Ragdoll::position() const {
  Vec3 moment(0);
  float mass = 0;
  for (const NodeId part : parts()) {
    const Body body = scene_->body(part);
    moment += body.center_of_mass() * body.mass();
    mass += body.mass();
  }
  return mass > 0 ? moment / mass : scene_->world_position(root_);
}

bool Ragdoll::at_rest() const {
  return !parts().empty() && data().still == time_to_rest && is_slow(scene_->simulation_, data());
}

void Ragdoll::drive(float strength) {
  scene_->wall_.check_simulation_write("Ragdoll::drive");
  require_between("Ragdoll::drive: strength", strength, 0, 1);
  data().strength = strength;
}

void Ragdoll::apply_impulse(Vec3 impulse, Vec3 point) {
  scene_->wall_.check_simulation_write("Ragdoll::apply_impulse");
  require_finite("Ragdoll::apply_impulse: point", point);
  const std::vector<NodeId> all = parts();
  const auto nearest = std::ranges::min_element(
      all, {}, [&](NodeId part) { return glm::distance(scene_->body(part).center_of_mass(), point); });
  if (nearest == all.end()) return;
  Body body = scene_->simulation_.bodies().body(nearest->index);
  // A point far off would spin a small part wildly.
  body.apply_impulse(impulse, glm::clamp(point, body.bounds().min, glm::max(body.bounds().min, body.bounds().max)));
}

void Ragdoll::recover(const RecoverDef& def) {
  scene_->wall_.check_simulation_write("Ragdoll::recover");
  require_between("Ragdoll::recover: the time in seconds", static_cast<float>(to_seconds(def.time)), 0, 3600);
  if (!recovering()) start_recovery(scene_->simulation_, data(), def);
}

}  // namespace tactus
