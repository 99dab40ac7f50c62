#include "scene/src/rigs/limbs.h"

#include "core/internal/checks.h"

namespace tactus {
namespace {

struct Flesh {
  std::vector<Vec3> points;  // In the world.
  Bounds bounds;
  std::optional<Quat> bind;

  void add(Vec3 point) {
    points.push_back(point);
    bounds.include(point);
  }
  [[nodiscard]] float size() const { return glm::length(bounds.size()); }
};

void add_skin(const SceneGraph& graph, Slot skinned, const Skeleton& skeleton, std::vector<Flesh>& flesh) {
  const Skin& skin = *graph.extras(skinned).skin;
  std::vector<BoneIndex> bones;
  std::vector<Mat4> posed;
  for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
    const BoneIndex bone = bones.emplace_back(skeleton.index_of(skin.joints[joint]));
    posed.push_back(bone == no_bone ? Mat4(1)
                                    : graph.world_matrix(skin.joints[joint].index) * skin.inverse_bind[joint]);
    const Mat4 mirror = Transform{.scale = {std::copysign(1.0f, glm::determinant(posed.back())), 1, 1}}.matrix();
    if (bone != no_bone) flesh[bone].bind = rigid_part(mirror * glm::inverse(skin.inverse_bind[joint])).rotation;
  }
  const MeshData& mesh = graph.node(skinned).mesh.data();
  for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
    const float* weights = &mesh.weights[vertex].x;
    const std::size_t joint = mesh.joints[vertex][std::max_element(weights, weights + 4) - weights];
    if (joint >= bones.size() || bones[joint] == no_bone) continue;
    const Vec3 point = posed[joint] * Vec4(mesh.positions[vertex], 1);
    require_finite("a skinned vertex", point);
    flesh[bones[joint]].add(point);
  }
}

// A long bone between two with flesh, such as a thigh, may have little of its own, and must still swing.
void span_links(const SceneGraph& graph, const Skeleton& skeleton, std::vector<Flesh>& flesh) {
  for (auto bone = static_cast<BoneIndex>(flesh.size()); bone-- > 0;) {
    const BoneIndex link = skeleton.parents[bone];
    if (flesh[bone].points.empty() || link == no_bone || std::ranges::count(skeleton.parents, link) > 1) continue;
    if (skeleton.parents[link] == no_bone || flesh[skeleton.parents[link]].points.empty()) continue;
    for (const BoneIndex end : {link, bone}) flesh[link].add(graph.world_matrix(skeleton.nodes[end].index)[3]);
  }
}

// Gives the smallest flesh to the nearest bone above it that has some, again and again.
void merge_small(const Skeleton& skeleton, std::size_t max_parts, std::vector<Flesh>& flesh) {
  constexpr float least_share = 0.06f;  // Of the whole figure's size.
  Bounds whole;
  std::vector<BoneIndex> kept;
  for (BoneIndex bone = 0; bone < flesh.size(); ++bone) {
    whole.include(flesh[bone].bounds);
    if (!flesh[bone].points.empty()) kept.push_back(bone);
  }
  // A link counts double, since the limb beyond it would lose its swing.
  std::vector<bool> links;
  const auto worth = [&](BoneIndex bone) { return flesh[bone].size() * (links[bone] ? 2.0f : 1.0f); };
  while (kept.size() > 1) {
    links.assign(flesh.size(), false);
    for (const BoneIndex bone : kept) {
      if (skeleton.parents[bone] != no_bone) links[skeleton.parents[bone]] = true;
    }
    const auto smallest = std::ranges::min_element(kept.begin() + 1, kept.end(), {}, worth);
    if (kept.size() <= max_parts && worth(*smallest) >= least_share * glm::length(whole.size())) return;
    BoneIndex heir = skeleton.parents[*smallest];
    while (heir != no_bone && flesh[heir].points.empty()) heir = skeleton.parents[heir];
    for (const Vec3 point : std::exchange(flesh[*smallest].points, {}))
      flesh[heir == no_bone ? kept[0] : heir].add(point);
    kept.erase(smallest);
  }
}

// It is given some thickness, which an ear or a cape lacks.
Shape hull_around(const Flesh& flesh, const Pose& frame, float least_size) {
  constexpr int most_corners = 16;
  const Pose into_frame = inverse(frame);
  std::vector<Vec3> points;
  Vec3 middle(0);
  for (const Vec3 point : flesh.points)
    middle += points.emplace_back(into_frame.apply(point)) / static_cast<float>(flesh.points.size());
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-0.1f, 0.1f})
      points.push_back(middle + Mat3(1)[axis] * (side * std::max(flesh.size(), least_size)));
  }
  return hull_shape(points, most_corners);
}

}  // namespace

std::vector<Limb> fit_limbs(const SceneGraph& graph, Slot root, const Skeleton& skeleton, int max_parts, float mass) {
  std::vector<Flesh> flesh(skeleton.nodes.size());
  graph.walk(root, [&](Slot slot) {
    if (graph.extras(slot).skin) add_skin(graph, slot, skeleton, flesh);
    return true;
  });
  span_links(graph, skeleton, flesh);
  merge_small(skeleton, max_parts, flesh);
  float largest = 0;
  for (const Flesh& each : flesh) largest = std::max(largest, each.size());
  if (largest == 0) fail("its skin moves no vertices");

  std::vector<Limb> limbs;
  float heaviest = 0, sum = 0;
  for (BoneIndex bone = 0; bone < flesh.size(); ++bone) {
    if (flesh[bone].points.empty()) continue;
    const Shape shape =
        hull_around(flesh[bone], rigid_part(graph.world_matrix(skeleton.nodes[bone].index)), largest / 5);
    heaviest = std::max(heaviest, limbs.emplace_back(Limb{bone, shape, shape.volume(), flesh[bone].bind}).mass);
  }
  // Joints hold badly between very unlike masses.
  for (Limb& limb : limbs) sum += limb.mass = std::max(limb.mass, heaviest / 10);
  for (Limb& limb : limbs) limb.mass *= mass / sum;
  return limbs;
}

}  // namespace tactus
