#pragma once

#include <vector>

#include "scene/src/graph/scene_graph.h"

namespace tactus {

/// Where nodes are drawn: between the last two steps. It only reads the graph.
class DrawnPoses {
 public:
  explicit DrawnPoses(const SceneGraph& graph) : graph_(graph) {}

  /// 0 draws the state before the latest step, and 1 the latest.
  [[nodiscard]] float blend() const { return blend_; }
  void set_blend(float blend) {
    blend_ = blend;
    refresh();
  }
  /// Forgets the matrices worked out so far. Call it whenever the graph may have changed.
  void refresh() { ++round_; }

  /// A node's stored transform, interpolated linearly, and its rotation by nlerp.
  [[nodiscard]] Transform blended(const NodeTransform& stored) const {
    if (!graph_.blends(stored) || blend_ >= 1) return stored.current;
    const Transform& from = stored.previous;
    const Transform& to = stored.current;
    // q and -q are one rotation; the nearer of them is the short way round.
    const float toward = glm::dot(from.rotation, to.rotation) < 0 ? -blend_ : blend_;
    const Quat turn = from.rotation * (1 - blend_) + to.rotation * toward;
    return {from.position + (to.position - from.position) * blend_, turn * (1 / std::sqrt(glm::dot(turn, turn))),
            from.scale + (to.scale - from.scale) * blend_};
  }

  struct Matrix {
    Mat4 matrix{1};
    bool moving = false;  // It, or something that it hangs from, blends.
  };

  [[nodiscard]] Matrix world(Slot slot);
  [[nodiscard]] Mat4 matrix(NodeId node) { return world(node.index).matrix; }
  [[nodiscard]] Transform transform(Slot slot);
  /// From a skinned node's mesh to the world, by one of its joints.
  [[nodiscard]] Mat4 joint_matrix(Slot skinned, std::size_t joint);

 private:
  struct Known {
    Matrix world;
    std::uint64_t round = 0;
  };

  const SceneGraph& graph_;
  float blend_ = 1;
  std::uint64_t round_ = 1;
  std::vector<Known> known_;  // Only as long as the last node that has been asked for as a parent.
  std::vector<Slot> path_;
};

}  // namespace tactus
