// RagdollSet: its state by name.

#include "core/internal/state_fields.h"
#include "scene/internal/sim_clock.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/rigs/ragdoll_set.h"

namespace tactus {
namespace {

void bone_fields(auto& fields, std::string_view name, auto& transforms) {
  fields.list(name, transforms, [&](auto& transform) {
    fields.plain("position", transform.position);
    fields.plain("rotation", transform.rotation);
    fields.plain("scale", transform.scale);
  });
}

void ragdolls_fields(auto& fields, auto& ragdolls) {
  fields.list("ragdolls", ragdolls, [&](auto& ragdoll) {
    fields.plain("root", ragdoll.root);
    fields.shared(ragdoll.setup, [&](auto& setup) {
      fields.plain("bones", setup.skeleton.nodes);
      fields.plain("parents", setup.skeleton.parents);
      fields.list("parts", setup.parts, [&](auto& part) {
        fields.plain("node", part.node);
        fields.plain("bone", part.bone);
        fields.plain("parent", part.parent);
        fields.plain("joint", part.joint);
        fields.plain("own_axes", part.own_axes);
        fields.plain("parents_axes", part.parents_axes);
        fields.plain("inertia", part.inertia);
      });
      fields.plain("clearance", setup.clearance);
    });
    bone_fields(fields, "animated", ragdoll.animated);
    bone_fields(fields, "shown", ragdoll.shown);
    fields.plain("strength", ragdoll.strength);
    fields.plain("recovering", ragdoll.recovering);
    fields.plain("recovery", ragdoll.recovery);
    fields.plain("recovered", ragdoll.recovered);
    fields.plain("still", ragdoll.still);
  });
}

bool is_possible(const RagdollData& ragdoll) {
  const RagdollSetup& setup = *ragdoll.setup;
  const std::size_t bones = setup.skeleton.nodes.size();
  bool possible = setup.skeleton.parents.size() == bones && ragdoll.animated.size() == bones &&
                  ragdoll.shown.size() == bones && !setup.parts.empty() && std::isfinite(setup.clearance) &&
                  ragdoll.strength >= 0 && ragdoll.strength <= 1 && ragdoll.recovered >= Duration::zero() &&
                  ragdoll.recovered <= latest_saved_time && ragdoll.still <= time_to_rest;
  for (BoneIndex bone = 0; possible && bone < bones; ++bone) {
    possible = setup.skeleton.parents[bone] == no_bone || setup.skeleton.parents[bone] < bone;
    for (const Transform& transform : {ragdoll.animated[bone], ragdoll.shown[bone]}) {
      require_unit("in the saved state, a bone's rotation", transform.rotation);
      checked(transform);
    }
  }
  for (std::size_t at = 0; possible && at < setup.parts.size(); ++at) {
    const RagdollPart& part = setup.parts[at];
    possible = part.bone < bones && part.parent <= at && part.inertia >= 0 && part.inertia < 1e30f;
  }
  return possible;
}

}  // namespace

void RagdollSet::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  if (!ragdolls_.empty()) ragdolls_fields(fields, ragdolls_);
}

void RagdollSet::state(NamedFields& fields) {
  ragdolls_fields(fields, ragdolls_);
  if (!fields.restoring()) return;
  for (const RagdollData& ragdoll : ragdolls_) {
    if (!is_possible(ragdoll)) fail("in the saved state, the ragdoll of node ", ragdoll.root.index, " is impossible");
  }
}

std::size_t RagdollSet::bytes() const {
  std::size_t bytes = ragdolls_.size() * sizeof(RagdollData);
  for (const RagdollData& ragdoll : ragdolls_) bytes += 2 * ragdoll.shown.size() * sizeof(Transform);
  return bytes;
}

}  // namespace tactus
