#include "scene/src/drawn/rope_tubes.h"

namespace tactus {

Bounds append_rope_tubes(const RopeSet& ropes, const SceneGraph& graph, const PhysicsWorld& physics, DrawnPoses& drawn,
                         DrawList& list) {
  Bounds bounds;
  for (const std::shared_ptr<const RopeData>& rope : ropes.all()) {
    if (!rope || !rope->tube) continue;
    bool joined = false;  // Whether the last tube ends at this link's start.
    for (std::size_t i = 0; i < rope->links.size(); ++i) {
      const NodeId link = rope->links[i];
      if (!graph.contains(link) || !graph.node(link.index).shown) {
        joined = false;
        continue;
      }
      const Mat4 world = drawn.matrix(link);
      const Vec3 half = Vec3(world[1]) * (rope->link_length / 2);
      const Vec3 start = Vec3(world[3]) - half, end = Vec3(world[3]) + half;
      if (joined) {
        list.tube_points.back() = (list.tube_points.back() + start) * 0.5f;
      } else {
        list.tubes.push_back({static_cast<std::uint32_t>(list.tube_points.size()), 1, rope->radius, rope->material});
        list.tube_points.push_back(start);
      }
      list.tube_points.push_back(end);
      ++list.tubes.back().count;
      bounds.include(Bounds{glm::min(start, end) - rope->radius, glm::max(start, end) + rope->radius});
      joined = physics.contains(rope->joints[i + 1]);
    }
  }
  return bounds;
}

}  // namespace tactus
