#include "scene/src/drawn/picking.h"

#include <glm/gtc/matrix_inverse.hpp>

namespace tactus {
namespace {

/// A mesh in world space, by linear blend skinning, or an empty one if the ray passes far from it.
Mesh skinned_near(const SceneGraph& graph, DrawnPoses& drawn, Slot slot, const Ray& ray) {
  const Skin& skin = *graph.extras(slot).skin;
  const Mesh& mesh = graph.node(slot).mesh;
  std::vector<Mat4> joints;
  Bounds bounds;
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    joints.push_back(drawn.joint_matrix(slot, joint));
    bounds.include(mesh.bounds().transformed(joints.back()));
  }
  const float miss = glm::length(glm::cross(bounds.center() - ray.origin, ray.direction));
  if (!(miss <= glm::length(bounds.size()) / 2)) return {};

  const MeshData& rest = mesh.data();
  MeshData posed{
      .positions = std::vector(rest.positions.size(), Vec3(0)), .indices = rest.indices, .topology = rest.topology};
  for (std::size_t vertex = 0; vertex < rest.joints.size(); ++vertex) {
    for (int i = 0; i < 4; ++i) {
      const Mat4& joint = joints[std::min<std::size_t>(rest.joints[vertex][i], joints.size() - 1)];
      posed.positions[vertex] += Vec3(joint * Vec4(rest.positions[vertex], 1)) * rest.weights[vertex][i];
    }
  }
  return make_mesh(std::move(posed));
}

}  // namespace

std::optional<Pick> pick_drawn(const SceneGraph& graph, DrawnPoses& drawn, const Ray& ray) {
  std::optional<Pick> nearest;
  for (Slot slot = 0; slot < graph.slots(); ++slot) {
    const NodeData& node = graph.node(slot);
    if (!node.mesh || !node.shown) continue;
    const bool skinned = graph.extras(slot).skin != nullptr;
    const Mesh posed = skinned ? skinned_near(graph, drawn, slot, ray) : Mesh();
    const Mat4 world = skinned ? Mat4(1) : drawn.world(slot).matrix;
    if (glm::determinant(Mat3(world)) == 0) continue;
    const Mat4 back = glm::affineInverse(world);
    const auto hit =
        (skinned ? posed : node.mesh).raycast({Vec3(back * Vec4(ray.origin, 1)), Mat3(back) * ray.direction});
    if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
    const Vec3 normal = glm::normalize(glm::transpose(Mat3(back)) * hit->normal);
    nearest = Pick{graph.id(slot), node.tag, ray.at(hit->distance), normal, hit->distance};
  }
  return nearest;
}

}  // namespace tactus
