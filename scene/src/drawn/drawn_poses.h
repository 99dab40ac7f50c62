#pragma once

#include <vector>

#include "scene/src/drawn/corrections.h"

namespace tactus {

/// Where nodes are drawn: between the last two steps. It only reads the graph.
class DrawnPoses {
 public:
  explicit DrawnPoses(const SceneGraph& graph) : graph_(graph), corrections_(graph) {}

  /// 0 draws the state before the latest step, and 1 the latest.
  [[nodiscard]] float blend() const { return blend_; }
  void set_blend(float blend) {
    blend_ = blend;
    refresh();
  }
  /// Forgets the matrices worked out so far. Call it whenever the graph may have changed.
  void refresh() { ++round_; }

  [[nodiscard]] Corrections& corrections() { return corrections_; }
  /// Whether it is drawn anywhere but at its stored transform.
  [[nodiscard]] bool moving(Slot slot) const { return graph_.blends(graph_.transform(slot)) || corrections_.has(slot); }

  /// A node's stored transform, interpolated linearly, and its rotation by nlerp, with what is left of a correction.
  [[nodiscard]] Transform blended(Slot slot) const {
    const NodeTransform& stored = graph_.transform(slot);
    const Transform &from = stored.previous, &to = stored.current;
    const Transform between =
        !graph_.blends(stored) || blend_ >= 1
            ? to
            : Transform{from.position + (to.position - from.position) * blend_,
                        nlerp(from.rotation, to.rotation, blend_), from.scale + (to.scale - from.scale) * blend_};
    return corrections_.has(slot) ? corrections_.applied(slot, between) : between;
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
  Corrections corrections_;
  float blend_ = 1;
  std::uint64_t round_ = 1;
  std::vector<Known> known_;  // Only as long as the last node that has been asked for as a parent.
  std::vector<Slot> path_;
};

}  // namespace tactus
