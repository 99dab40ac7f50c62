#include "scene/src/drawn/drawn_poses.h"

namespace tactus {

DrawnPoses::Matrix DrawnPoses::world(Slot slot) {
  Matrix world;
  path_.clear();
  for (Slot at = slot;; at = graph_.node(at).parent) {
    if (at < known_.size() && known_[at].round == round_) {
      world = known_[at].world;
      break;
    }
    path_.push_back(at);
    if (graph_.transform(at).in_world) break;
  }
  for (auto at = path_.rbegin(); at != path_.rend(); ++at) {
    const NodeTransform& stored = graph_.transform(*at);
    const Mat4 own = blended(*at).matrix();
    world = {stored.in_world ? own : world.matrix * own, world.moving || moving(*at)};
    if (*at == slot) break;
    if (*at >= known_.size()) known_.resize(*at + std::size_t{1});
    known_[*at] = {world, round_};
  }
  return world;
}

Transform DrawnPoses::transform(Slot slot) {
  const NodeTransform& stored = graph_.transform(slot);
  return stored.in_world ? blended(slot) : Transform::from_matrix(world(slot).matrix);
}

Mat4 DrawnPoses::joint_matrix(Slot skinned, std::size_t joint) {
  const Skin& skin = *graph_.extras(skinned).skin;
  const NodeId node = skin.joints[joint];
  return graph_.contains(node) ? matrix(node) * skin.inverse_bind[joint] : world(skinned).matrix;
}

}  // namespace tactus
