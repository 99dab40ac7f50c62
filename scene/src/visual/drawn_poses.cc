#include "scene/src/visual/drawn_poses.h"

namespace tactus {

DrawnPoses::World DrawnPoses::world(Slot slot) {
  World world;
  path_.clear();
  for (Slot at = slot;; at = graph_.node(at).parent) {
    if (at < known_.size() && known_[at].round == round_) {
      world = known_[at].world;
      break;
    }
    path_.push_back(at);
    if (graph_.motion(at).in_world) break;
  }
  for (auto at = path_.rbegin(); at != path_.rend(); ++at) {
    const SceneGraph::Motion& motion = graph_.motion(*at);
    const Mat4 own = blended(motion).matrix();
    world = {motion.in_world ? own : world.matrix * own, world.moving || graph_.blends(motion)};
    if (*at == slot) break;
    if (*at >= known_.size()) known_.resize(*at + std::size_t{1});
    known_[*at] = {world, round_};
  }
  return world;
}

Transform DrawnPoses::transform(Slot slot) {
  const SceneGraph::Motion& motion = graph_.motion(slot);
  return motion.in_world ? blended(motion) : Transform::from_matrix(world(slot).matrix);
}

Mat4 DrawnPoses::bend(Slot skinned, std::size_t joint) {
  const Skin& skin = *graph_.extras(skinned).skin;
  const NodeId node = skin.joints[joint];
  return graph_.contains(node) ? matrix(node) * skin.inverse_bind[joint] : world(skinned).matrix;
}

}  // namespace tactus
