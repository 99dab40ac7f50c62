#pragma once

#include <tactus/scene/node.h>

#include <memory>
#include <vector>

namespace tactus {

/// A node's place in the graph's arrays: the index of its id.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = ~Slot{0};

/// The nodes that deform a mesh, by the joint numbers in its vertices.
struct Skin {
  std::vector<NodeId> joints;
  std::vector<Mat4> inverse_bind;
};

/// What few nodes have. Snapshots share it until it changes.
struct NodeExtras {
  std::string name;
  std::optional<Light> light;
  std::optional<Camera> camera;
  std::shared_ptr<const Skin> skin;
  std::vector<float> weights;
  Shape unscaled_shape;  // A body's shape before the node's scale; empty while that is 1.
  // A body's place in its parent's space. Empty after physics has moved one of the two, until it is next needed.
  std::optional<Transform> offset;

  // Only for drawing: the weights before the step that changed them.
  std::vector<float> previous_weights;
  std::uint64_t weights_step = 0;
};

/// The part of a node that every move and every frame touches.
struct NodeTransform {
  Transform current;
  Transform previous;         // Before the step `step`.
  std::uint64_t step = 0;     // The epoch of the latest step that moved it.
  bool jumped = false;        // It was put there, so later moves of that step jump as well.
  bool in_world = true;       // The transforms are in world space.
  bool alone = true;          // It has no parent, child or body.
  mutable bool dirty = true;  // Its world matrix, and every one that depends on it, is out of date.
};

/// All of a node but its transform.
struct NodeData {
  Slot parent = no_slot;
  Slot first_child = no_slot;
  Slot next_sibling = no_slot;
  Slot previous_sibling = no_slot;  // Of the first child, the last.
  std::uint32_t bodies_below = 0;
  std::uint16_t depth = 0;
  bool visible = true;
  bool shown = true;  // Visible, and so are all its ancestors.
  BodyId body;
  Tag tag;
  Vec4 tint{1};
  Mesh mesh;
  Material material;
  std::shared_ptr<NodeExtras> extras;

  /// For a snapshot's size. Extras are shared with the graph until they change, and these change all the time.
  [[nodiscard]] std::size_t bytes_elsewhere() const {
    return extras && (extras->offset || !extras->weights.empty()) ? sizeof(NodeExtras) : 0;
  }
};

}  // namespace tactus
