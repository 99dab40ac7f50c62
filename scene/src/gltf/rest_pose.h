#pragma once

#include <vector>

#include "scene/src/gltf/model_data.h"

namespace tactus {

/// A model as it is drawn with no clip playing, in the model's space.
class RestPose {
 public:
  /// Throws if a node is beyond the range of a float.
  explicit RestPose(const ModelData& model);

  [[nodiscard]] const Mat4& matrix(NodeIndex node) const { return matrices_[node]; }
  /// Appends the vertices of a node's mesh: morphed, then skinned or moved by the node.
  void append_points(NodeIndex node, std::vector<Vec3>& points) const;
  [[nodiscard]] std::vector<Vec3> points() const;
  [[nodiscard]] Bounds bounds() const;

 private:
  const ModelData& model_;
  std::vector<Mat4> matrices_;
};

/// The hull of `points`, made a little thicker if they are flat, as a leaf or a card is.
Shape solid_hull(std::span<const Vec3> points, int max_vertices);

}  // namespace tactus
