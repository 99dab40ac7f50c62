#pragma once

#include <tactus/core/transform.h>

#include <vector>

namespace tactus::test {

/// One capsule of a figure that stands along Y with its pelvis at the origin.
struct FigureLimb {
  Vec3 from{0}, to{0};  ///< The centres of its caps.
  float radius = 0;
  int parent = -1;  ///< An earlier limb.
  Vec3 anchor{0};
  Vec3 axis{0};     ///< Of its hinge, or the middle of its cone.
  float swing = 0;  ///< Radians. Zero makes the joint a hinge.
  float twist = 0;  ///< Radians either way about the axis.

  [[nodiscard]] float height() const { return glm::distance(from, to) + 2 * radius; }
  /// Of a capsule along Y.
  [[nodiscard]] Pose pose() const { return {(from + to) / 2.0f, rotation_between({0, 1, 0}, to - from)}; }
};

/// A ragdoll of fourteen capsules, 1.9 m tall.
inline std::vector<FigureLimb> figure_limbs() {
  std::vector<FigureLimb> limbs;
  const auto add = [&](const FigureLimb& limb) {
    limbs.push_back(limb);
    return static_cast<int>(limbs.size()) - 1;
  };
  const auto spine = [&](Vec3 middle, Vec3 half, float radius, float anchor, float swing, float twist) {
    const int below = static_cast<int>(limbs.size()) - 1;
    return add(
        {middle - half, middle + half, radius, below, {0, anchor, 0}, {0, 1, 0}, degrees(swing), degrees(twist)});
  };
  const int pelvis = spine({0, 0, 0}, {0.07f, 0, 0}, 0.12f, 0, 0, 0);
  spine({0, 0.17f, 0}, {0.06f, 0, 0}, 0.11f, 0.09f, 25, 15);
  spine({0, 0.31f, 0}, {0.08f, 0, 0}, 0.1f, 0.24f, 25, 15);
  const int chest = spine({0, 0.47f, 0}, {0.11f, 0, 0}, 0.14f, 0.38f, 15, 10);
  spine({0, 0.65f, 0}, {0, 0.02f, 0}, 0.06f, 0.6f, 45, 15);
  spine({0, 0.8f, 0}, {0, 0.03f, 0}, 0.1f, 0.7f, 15, 15);

  for (const float side : {-1.0f, 1.0f}) {
    const auto limb = [&](int parent, Vec2 anchor, Vec2 from, Vec2 to, float radius, float swing, float twist) {
      const auto place = [&](Vec2 point) { return Vec3(side * point.x, point.y, 0); };
      const Vec3 along = glm::normalize(place(to) - place(from));
      const Vec3 axis = swing > 0 ? along : glm::cross(along, Vec3(0, 0, 1));
      return add({place(from), place(to), radius, parent, place(anchor), axis, degrees(swing), degrees(twist)});
    };
    const int thigh = limb(pelvis, {0.1f, -0.05f}, {0.1f, -0.1f}, {0.1f, -0.45f}, 0.08f, 30, 30);
    limb(thigh, {0.1f, -0.48f}, {0.1f, -0.5f}, {0.1f, -0.87f}, 0.07f, 0, 30);
    const int arm = limb(chest, {0.25f, 0.53f}, {0.28f, 0.5f}, {0.42f, 0.3f}, 0.06f, 60, 5);
    limb(arm, {0.435f, 0.28f}, {0.45f, 0.26f}, {0.6f, 0.05f}, 0.05f, 0, 30);
  }
  return limbs;
}

}  // namespace tactus::test
