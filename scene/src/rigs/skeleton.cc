#include "scene/src/rigs/skeleton.h"

#include <set>

#include "core/internal/exact_math.h"

namespace tactus {

Skeleton Skeleton::under(const SceneGraph& graph, Slot root) {
  std::set<Slot> wanted;
  graph.walk(root, [&](Slot slot) {
    if (!graph.extras(slot).skin) return true;
    for (const NodeId joint : graph.extras(slot).skin->joints) {
      Slot at = graph.contains(joint) ? joint.index : no_slot;
      while (at != no_slot && at != root && wanted.insert(at).second) at = graph.node(at).parent;
    }
    return true;
  });
  Skeleton skeleton;
  graph.walk(root, [&](Slot slot) {
    if (slot == root || !wanted.contains(slot)) return slot == root;
    skeleton.parents.push_back(skeleton.index_of(graph.id(graph.node(slot).parent)));
    skeleton.nodes.push_back(graph.id(slot));
    return true;
  });
  return skeleton;
}

BoneIndex Skeleton::index_of(NodeId node) const {
  const auto found = std::ranges::find(nodes, node);
  return found == nodes.end() ? no_bone : static_cast<BoneIndex>(found - nodes.begin());
}

std::vector<Mat4> Skeleton::worlds(const Mat4& root, std::span<const Transform> locals) const {
  std::vector<Mat4> worlds(nodes.size());
  for (BoneIndex bone = 0; bone < nodes.size(); ++bone) {
    worlds[bone] = (parents[bone] == no_bone ? root : worlds[parents[bone]]) * locals[bone].matrix();
  }
  return worlds;
}

Vec3 twist_and_swing(Quat rotation) {
  if (rotation.w < 0) rotation = -rotation;
  const Vec3 swung = rotation * Vec3(1, 0, 0);
  const Vec2 across(-swung.z, swung.y);
  const float sine = glm::length(across);
  return {2 * arc_tangent(rotation.x, rotation.w),
          sine > 1e-6f ? across * (arc_tangent(sine, swung.x) / sine) : Vec2(0)};
}

}  // namespace tactus
