#include "scene/src/visual/picking.h"

#include <glm/gtc/matrix_inverse.hpp>

namespace tactus {
namespace {

/// A skinned mesh in world space, or an empty one if the ray passes far from it.
Mesh skinned_near(SceneData& data, Slot slot, const Ray& ray) {
  const Skin& skin = *data.graph.extras(slot).skin;
  const Mesh& mesh = data.graph.node(slot).mesh;
  std::vector<Mat4> bends;
  Bounds bounds;
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    bends.push_back(data.drawn.bend(slot, joint));
    bounds.include(mesh.bounds().transformed(bends.back()));
  }
  const float miss = glm::length(glm::cross(bounds.center() - ray.origin, ray.direction));
  if (!(miss <= glm::length(bounds.size()) / 2)) return {};

  const MeshData& rest = mesh.data();
  MeshData bent{
      .positions = std::vector(rest.positions.size(), Vec3(0)), .indices = rest.indices, .topology = rest.topology};
  for (std::size_t vertex = 0; vertex < rest.joints.size(); ++vertex) {
    for (int i = 0; i < 4; ++i) {
      const Mat4& bend = bends[std::min<std::size_t>(rest.joints[vertex][i], bends.size() - 1)];
      bent.positions[vertex] += Vec3(bend * Vec4(rest.positions[vertex], 1)) * rest.weights[vertex][i];
    }
  }
  return make_mesh(std::move(bent));
}

}  // namespace

std::optional<Pick> pick_drawn(SceneData& data, const Ray& ray) {
  std::optional<Pick> nearest;
  for (Slot slot = 0; slot < data.graph.slots(); ++slot) {
    const NodeData& node = data.graph.node(slot);
    if (!node.mesh || !node.shown) continue;
    const bool skinned = data.graph.extras(slot).skin != nullptr;
    const Mesh bent = skinned ? skinned_near(data, slot, ray) : Mesh();
    const Mat4 world = skinned ? Mat4(1) : data.drawn.world(slot).matrix;
    if (glm::determinant(Mat3(world)) == 0) continue;
    const Mat4 back = glm::affineInverse(world);
    const auto hit =
        (skinned ? bent : node.mesh).raycast({Vec3(back * Vec4(ray.origin, 1)), Mat3(back) * ray.direction});
    if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
    const Vec3 normal = glm::normalize(glm::transpose(Mat3(back)) * hit->normal);
    nearest = Pick{data.graph.id(slot), node.tag, ray.at(hit->distance), normal, hit->distance};
  }
  return nearest;
}

}  // namespace tactus
