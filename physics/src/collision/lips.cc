#include "physics/src/collision/lips.h"

#include <algorithm>

namespace tactus::sim {
namespace {

void try_lip(const Convex& rider, Vec3 normal, Vec3 up, Vec3 on_plane, bool on_a, Lips& lips) {
  // A curved thing meets an edge at a slight angle. One with corners leans a little on any floor.
  const float least_sine = has_corners(rider.kind()) ? 0.04f : 0.001f;
  if (glm::dot(normal, up) < -0.5f || squared(glm::cross(normal, up)) < least_sine * least_sine) return;
  const float height = glm::dot(rider.core_support(-up) - on_plane, up) - rider.skin();
  if (height > -deepest_rest(*rider.geometry) && lips.count < lips.items.size()) {
    lips.items[lips.count++] = {up, height, on_a};
  }
}

}  // namespace

void find_lips(const Convex& rider, const Convex& floor, Vec3 normal, Vec3 point, float gap, bool on_a, Lips& lips) {
  const Geometry& geometry = *floor.geometry;
  const float depth = deepest_rest(*rider.geometry);
  const WideVec center = in_every_lane(into(floor.basis, rider.center() - floor.origin));
  const WideVec touch = in_every_lane(into(floor.basis, point - floor.origin));
  for (std::size_t four = 0; four < geometry.wide_faces.size(); ++four) {
    const auto& [normals, offsets] = geometry.wide_faces[four];
    unsigned bits = lane_bits((dot(normals, center) - offsets > rider.geometry->inner_radius - depth) &
                              (dot(normals, touch) - offsets > -depth - std::abs(gap)));
    while (bits != 0) {
      const std::size_t index = 4 * four + take_lane(bits);
      if (index >= geometry.polyhedron.faces.size()) return;
      const Polyhedron::Face& face = geometry.polyhedron.faces[index];
      const Vec3 up = floor.basis * face.normal;
      try_lip(rider, normal, up, floor.origin + up * face.offset, on_a, lips);
    }
  }
}

void find_lips(const Convex& rider, const Convex& floor, const Triangle& triangle, Vec3 normal, Lips& lips) {
  const auto try_plane = [&](Vec3 up, Vec3 on_plane) {
    try_lip(rider, normal, glm::dot(rider.center() - on_plane, up) < 0 ? -up : up, on_plane, false, lips);
  };
  bool bordered = false;
  for (int i = 0; i < 3; ++i) {
    const Vec3 neighbor = triangle.neighbor_normals[i];
    if (glm::dot(neighbor, triangle.normal) > 0.7f) continue;
    bordered = true;
    // The neighbour may be the top of a tile whose side this is, but not the floor at the foot of a wall.
    const Vec3 on_edge = floor.basis[i], far_corner = floor.basis[(i + 2) % 3];
    if (glm::dot(rider.center() - on_edge, neighbor) * glm::dot(far_corner - on_edge, neighbor) < 0) {
      try_plane(neighbor, on_edge);
    }
  }
  if (bordered) try_plane(triangle.normal, floor.basis[0]);
}

}  // namespace tactus::sim
