#include "scene/src/gltf/rest_pose.h"

#include <tactus/core/error.h>

#include <algorithm>

#include "core/internal/checks.h"

namespace tactus {

RestPose::RestPose(const ModelData& model) : model_(model) {
  matrices_.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    const Mat4 matrix = node.parent == no_node ? node.local.matrix() : matrices_[node.parent] * node.local.matrix();
    for (int column = 0; column < 4; ++column) {
      if (!std::isfinite(glm::dot(matrix[column], matrix[column]))) {
        fail("node ", in_quotes(node.name), " is too large or too far away");
      }
    }
    matrices_.push_back(matrix);
  }
}

void RestPose::append_points(NodeIndex node, std::vector<Vec3>& points) const {
  const ModelNode& source = model_.nodes[node];
  if (!source.mesh) return;
  const MeshData& data = source.mesh.data();
  points.insert(points.end(), data.positions.begin(), data.positions.end());
  const std::span<Vec3> added = std::span(points).last(data.positions.size());

  for (std::size_t target = 0; target < source.weights.size(); ++target) {
    if (source.weights[target] == 0) continue;
    const std::vector<Vec3>& offsets = data.morph_targets[target].positions;
    for (std::size_t at = 0; at < offsets.size(); ++at) added[at] += offsets[at] * source.weights[target];
  }
  if (!source.skin) {
    for (Vec3& point : added) point = Vec3(matrices_[node] * Vec4(point, 1));
    return;
  }
  std::vector<Mat4> joints = source.skin->inverse_binds;
  for (std::size_t at = 0; at < joints.size(); ++at) joints[at] = matrices_[source.skin->joints[at]] * joints[at];
  for (std::size_t at = 0; at < added.size(); ++at) {
    Vec4 sum(0);
    for (int part = 0; part < 4; ++part)
      sum += joints[data.joints[at][part]] * Vec4(added[at], 1) * data.weights[at][part];
    added[at] = Vec3(sum);
  }
}

std::vector<Vec3> RestPose::points() const {
  std::vector<Vec3> points;
  for (NodeIndex node = 0; node < model_.nodes.size(); ++node) append_points(node, points);
  return points;
}

Bounds RestPose::bounds() const {
  Bounds bounds;
  std::vector<Vec3> points;
  for (NodeIndex slot = 0; slot < model_.nodes.size(); ++slot) {
    const ModelNode& node = model_.nodes[slot];
    if (!node.mesh) continue;
    if (!node.skin && node.weights.empty()) {
      // Most trees of a forest are inside the box of the others, and their vertices need not be visited.
      Bounds grown = bounds;
      grown.include(node.mesh.bounds().transformed(matrices_[slot]));
      if (!bounds.empty() && grown == bounds) continue;
    }
    points.clear();
    append_points(slot, points);
    for (const Vec3 point : points) {
      if (!is_finite(point * point)) fail("node ", in_quotes(node.name), " has a vertex that is too far away");
      bounds.include(point);
    }
  }
  return bounds;
}

Shape solid_hull(std::span<const Vec3> points, int max_vertices) {
  if (points.empty()) fail("it has no vertices to make a hull from");
  try {
    return hull_shape(points, max_vertices);
  } catch (const Error&) {
    Bounds bounds;
    for (const Vec3 point : points) bounds.include(point);
    const float pad = std::max(0.002f * glm::length(bounds.size()), 0.001f);
    std::vector<Vec3> padded;
    for (const Vec3 point : points) {
      for (const Vec3 corner : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)}) {
        padded.push_back(point + corner * pad);
      }
    }
    return hull_shape(padded, max_vertices);
  }
}

}  // namespace tactus
