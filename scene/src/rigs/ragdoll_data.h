#pragma once

#include <tactus/scene/ragdoll.h>

#include <memory>

#include "scene/src/rigs/skeleton.h"

namespace tactus {

/// One body of a ragdoll. Its pose is its bone's.
struct RagdollPart {
  NodeId node;
  BoneIndex bone = 0;
  // All but the first have a joint, with these axes in the part's space and in that of an earlier one.
  std::uint32_t parent = 0;
  JointId joint{};
  Quat own_axes{1, 0, 0, 0};
  Quat parents_axes{1, 0, 0, 0};
  float inertia = 0;  // That the joint has to move.
};

/// What never changes about a ragdoll.
struct RagdollSetup {
  Skeleton skeleton;
  std::vector<RagdollPart> parts;  // In the order of their bones.
  float clearance = 0;             // How far above the ground the root stands.
};

struct RagdollData {
  NodeId root;
  std::shared_ptr<const RagdollSetup> setup;
  std::vector<Transform> animated;  // By bone: what its clips would make of it.
  std::vector<Transform> shown;     // By bone: what it is.
  float strength = 0;
  bool recovering = false;
  Duration recovery{};
  Duration recovered{};
  Duration still{};   // For how long it has been slow, up to time_to_rest.
  bool lent = false;  // Scratch: in this step its bones have been handed to its clips.
};

}  // namespace tactus
