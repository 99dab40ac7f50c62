#include "render/src/assets/tube_mesh.h"

#include <tactus/core/elementary.h>

#include <algorithm>
#include <cmath>

#include "render/src/assets/mesh_building.h"

namespace tactus {
namespace {

/// Lays rings along a path, carrying one frame with it so that the tube does not twist.
class TubeSweep {
 public:
  TubeSweep(MeshData& mesh, float radius, Vec3 start, Vec3 heading)
      : mesh_(mesh), radius_(radius), center_(start), heading_(heading), across_(any_perpendicular(heading)) {
    for (std::uint32_t side = 0; side <= sides; ++side) {
      const float angle = 2 * pi * static_cast<float>(side % sides) / sides;
      circle_[side] = {tactus::cos(angle), tactus::sin(angle)};
    }
  }

  void move_to(Vec3 center, Vec3 velocity) {
    length_ += glm::distance(center, center_);
    center_ = center;
    if (glm::dot(velocity, velocity) > 1e-20f) heading_ = glm::normalize(velocity);
    across_ -= heading_ * glm::dot(across_, heading_);
    across_ = glm::dot(across_, across_) > 1e-6f ? glm::normalize(across_) : any_perpendicular(heading_);
  }

  /// `lean` is the sine of the normals' angle towards the heading: 0 along the tube, and 1 at its far tip.
  void ring(float lean) {
    const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
    const Vec3 other = glm::cross(across_, heading_);
    const float width = std::sqrt(1 - lean * lean);
    for (std::uint32_t side = 0; side <= sides; ++side) {
      const Vec2 at = circle_[side];
      const Vec3 normal = (across_ * at.x + other * at.y) * width + heading_ * lean;
      mesh_.positions.push_back(center_ + normal * radius_);
      mesh_.normals.push_back(normal);
      mesh_.tangents.emplace_back(other * at.x - across_ * at.y, 1);
      mesh_.uvs.emplace_back(static_cast<float>(side) / sides, (length_ / radius_ + lean) / (2 * pi));
    }
    for (std::uint32_t i = first; started_ && i < first + sides; ++i) {
      const std::uint32_t before = i - sides - 1;
      mesh_.indices.insert(mesh_.indices.end(), {before, i, i + 1, before, i + 1, before + 1});
    }
    started_ = true;
  }

 private:
  static constexpr std::uint32_t sides = 10;

  MeshData& mesh_;
  float radius_;
  Vec3 center_;
  Vec3 heading_;
  Vec3 across_;
  float length_ = 0;
  bool started_ = false;
  std::array<Vec2, sides + 1> circle_{};
};

}  // namespace

void append_tube(std::span<const Vec3> points, float radius, MeshData& mesh) {
  if (points.size() < 2 || !(radius > 0)) return;
  const std::size_t last = points.size() - 1;
  // Catmull-Rom's, shortened so that a short span beside a long one does not overshoot.
  const auto velocity_at = [&](std::size_t i, float span) {
    const Vec3 chord = points[std::min(i + 1, last)] - points[i == 0 ? 0 : i - 1];
    const float length = glm::length(chord);
    return length > 0 ? chord * (span / length) : Vec3(0);
  };

  TubeSweep sweep(mesh, radius, points[0], {0, 1, 0});
  sweep.move_to(points[0], velocity_at(0, 1));
  for (const float lean : {-1.0f, -0.7f, 0.0f}) sweep.ring(lean);
  constexpr int rings_per_span = 4;
  for (std::size_t i = 0; i < last; ++i) {
    const Vec3 chord = points[i + 1] - points[i];
    const Vec3 v0 = velocity_at(i, glm::length(chord));
    const Vec3 v1 = velocity_at(i + 1, glm::length(chord));
    const Vec3 square = 3.0f * chord - 2.0f * v0 - v1;
    const Vec3 cube = v0 + v1 - 2.0f * chord;
    for (int ring = 1; ring <= rings_per_span; ++ring) {
      const float t = static_cast<float>(ring) / rings_per_span;
      sweep.move_to(points[i] + (v0 + (square + cube * t) * t) * t, v0 + (2.0f * square + 3.0f * cube * t) * t);
      sweep.ring(0);
    }
  }
  for (const float lean : {0.7f, 1.0f}) sweep.ring(lean);
}

}  // namespace tactus
