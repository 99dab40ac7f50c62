#pragma once

#include <span>
#include <vector>

#include "scene/src/graph/scene_graph.h"

namespace tactus {

/// A place in a Skeleton's lists.
using BoneIndex = std::uint32_t;
inline constexpr BoneIndex no_bone = UINT32_MAX;

/// The joints of the skins under a root, with the nodes between them and it. Parents come before their children.
struct Skeleton {
  std::vector<NodeId> nodes;
  std::vector<BoneIndex> parents;  // None for a child of the root.

  /// Empty if there is no skin.
  static Skeleton under(const SceneGraph& graph, Slot root);

  [[nodiscard]] BoneIndex index_of(NodeId node) const;
  /// The bones' world matrices, if they had those transforms.
  [[nodiscard]] std::vector<Mat4> worlds(const Mat4& root, std::span<const Transform> locals) const;
};

inline Pose rigid_part(const Mat4& matrix) { return Transform::from_matrix(matrix).pose(); }

/// The part of a rotation that is about Y.
inline Quat heading_of(Quat turn) {
  return turn.w * turn.w + turn.y * turn.y > 1e-6f ? glm::normalize(Quat(turn.w, 0, turn.y, 0)) : no_rotation;
}

/// A rotation as a joint with its twist about X measures it: the twist, and then the swing as a rotation vector.
Vec3 twist_and_swing(Quat rotation);

}  // namespace tactus
