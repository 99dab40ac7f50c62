#pragma once

#include <tactus/physics/joint.h>
#include <tactus/render/light.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>
#include <tactus/scene/model.h>

#include <mutex>

#include "scene/src/gltf/clip.h"

namespace tactus {

/// The joints that deform a mesh.
struct ModelSkin {
  std::vector<NodeIndex> joints;
  std::vector<Mat4> inverse_binds;
};

/// One node as it will be placed. A further primitive or an instance of a mesh is a node of its own.
struct ModelNode {
  std::string name{};
  NodeIndex parent = no_node;
  Transform local{};
  NodeIndex parts = 0;  // How many of the nodes right after it draw the rest of its mesh.
  Mesh mesh{};
  Material material{};
  std::vector<float> weights{};  // One for each morph target of the mesh.
  std::shared_ptr<const ModelSkin> skin{};
  std::optional<Light> light{};
  std::optional<Camera> camera{};
};

/// A body, whichever dialect described it. Its shape and centre of mass are in its node's space, before any scale,
/// and its velocities are in the model's space.
struct ModelBody {
  NodeIndex node = no_node;
  BodyDef def{};
  Mat4 matrix{1};  // Of its node at rest, in the model's space.
};

/// One side of a joint: the node that gives its frame, and the node of the body that it is on, if any.
struct ModelJointEnd {
  NodeIndex frame = no_node;
  NodeIndex body = no_node;
};

/// A joint that measures `a` in the frame of `b`.
struct ModelJoint {
  ModelJointEnd a{};
  ModelJointEnd b{};
  SixAxisJoint def{};
};

/// What a Model holds.
struct ModelData {
  static const ModelData& of(const Model& model);
  static Model handle(std::shared_ptr<const ModelData> data);

  /// The triangles that it draws at rest, as one shape that is made once.
  [[nodiscard]] Shape triangle_shape() const;
  [[nodiscard]] Shape hull() const;

  std::string name;
  std::vector<ModelNode> nodes;  // Parents come before their children.
  std::vector<ModelBody> bodies;
  std::vector<ModelJoint> joints;
  std::vector<Clip> clips;
  std::vector<ClipInfo> clip_infos;
  std::vector<CameraInfo> cameras;
  std::vector<std::string> scenes;
  std::uint64_t depth = 0;  // No node has more ancestors than this, counting itself.
  std::uint64_t triangles = 0;
  Bounds bounds;
  bool has_physics = false;
  bool has_lights = false;
  Hash hash{};

 private:
  mutable std::mutex shapes_mutex_;
  mutable Shape hull_;
  mutable Shape triangle_shape_;
};

/// Names for a message that says what there is to choose from.
std::string quoted_list(std::span<const std::string> names);

}  // namespace tactus
