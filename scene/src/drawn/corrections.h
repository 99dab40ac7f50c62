#pragma once

#include <tactus/core/time.h>

#include "scene/src/graph/scene_graph.h"

namespace tactus {

inline Quat nlerp(Quat from, Quat to, float part) {
  // q and -q are one rotation; the nearer of them is the short way round.
  const Quat turn = from * (1 - part) + to * (glm::dot(from, to) < 0 ? -part : part);
  return turn * (1 / std::sqrt(glm::dot(turn, turn)));
}

/// How far from its true place each node is still drawn, after a rollback has moved it. The error dies away.
class Corrections {
 public:
  explicit Corrections(const SceneGraph& graph) : graph_(graph) {}

  /// The node is in world space, and was at `before`. It goes on being drawn where it was.
  void add(NodeId node, const Transform& before);
  void fade(Duration host_time);
  void clear();

  [[nodiscard]] bool any() const { return !slots_.empty(); }
  [[nodiscard]] bool has(Slot slot) const { return slot < errors_.size() && errors_[slot].node; }
  [[nodiscard]] Transform applied(Slot slot, const Transform& to) const {
    return {to.position + errors_[slot].shift, errors_[slot].turn * to.rotation, to.scale};
  }

 private:
  struct Error {
    NodeId node;
    Vec3 shift{0};
    Quat turn{1, 0, 0, 0};
  };

  const SceneGraph& graph_;
  std::vector<Error> errors_;  // By slot, and only as long as it has had to be.
  std::vector<Slot> slots_;    // Those that have one.
};

}  // namespace tactus
