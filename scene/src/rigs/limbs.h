#pragma once

#include "scene/src/rigs/skeleton.h"

namespace tactus {

/// The flesh of one bone and of the small ones that go with it.
struct Limb {
  BoneIndex bone = no_bone;
  Shape shape;  // In the bone's rigid frame.
  float mass = 0;
  std::optional<Quat> bind{};  // The bone's rotation in the bind pose.
};

/// Convex hulls around the vertices that each bone moves most, as they are posed now. At most `max_parts` of them, in
/// the order of their bones. Throws if the skins have no vertices.
std::vector<Limb> fit_limbs(const SceneGraph& graph, Slot root, const Skeleton& skeleton, int max_parts, float mass);

}  // namespace tactus
