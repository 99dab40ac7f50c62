#include "physics/src/collision/lips.h"

#include <algorithm>

namespace tactus::sim {
namespace {

// A dynamic hull with more is a rock, which makes no floor with others.
constexpr std::size_t most_tile_faces = 12;

void try_lip(const Convex& rider, Vec3 normal, Vec3 up, Vec3 on_plane, bool on_a, float highest, Lips& lips) {
  // A curved thing meets an edge at a slight angle. One with corners leans a little on any floor.
  const float least_sine = has_corners(rider.kind()) ? 0.04f : 0.001f;
  if (glm::dot(normal, up) < -0.5f || squared(glm::cross(normal, up)) < least_sine * least_sine) return;
  const float height = glm::dot(rider.core_support(-up) - on_plane, up) - rider.skin();
  if (height > -deepest_rest(*rider.geometry) && height < highest && lips.count < lips.items.size()) {
    lips.items[lips.count++] = {up, height, on_a};
  }
}

}  // namespace

void find_lips(const Convex& rider, const Convex& floor, const Footing& footing, Lips& lips) {
  const Geometry& geometry = *floor.geometry;
  if (footing.loose && geometry.polyhedron.faces.size() > most_tile_faces) return;
  const float depth = deepest_rest(*rider.geometry);
  const WideVec center = in_every_lane(into(floor.basis, rider.center() - floor.origin));
  const WideVec normal = in_every_lane(into(floor.basis, footing.normal));
  const float most_alike = has_corners(rider.kind()) ? (footing.loose ? 0.5f : 0.9995f) : 2;
  for (std::size_t four = 0; four < geometry.wide_faces.size(); ++four) {
    const auto& [normals, offsets] = geometry.wide_faces[four];
    unsigned bits = lane_bits((dot(normals, center) - offsets > rider.geometry->inner_radius - depth) &
                              (dot(normals, normal) < most_alike));
    while (bits != 0) {
      const std::size_t index = 4 * four + take_lane(bits);
      if (index >= geometry.polyhedron.faces.size()) return;
      const Polyhedron::Face& face = geometry.polyhedron.faces[index];
      const Vec3 up = floor.basis * face.normal;
      const Vec3 on_plane = floor.origin + up * face.offset;
      if (glm::dot(footing.point - on_plane, up) < -depth - std::abs(footing.gap)) continue;
      try_lip(rider, footing.normal, up, on_plane, footing.on_a, footing.loose ? depth / 8 : HUGE_VALF, lips);
    }
  }
}

void find_lips(const Convex& rider, const Convex& triangle, bool open, std::span<const NearTriangles::Near> others,
               Vec3 normal, Lips& lips) {
  const auto try_plane = [&](const Convex& floor) {
    const Vec3 on_plane = floor.basis[0];
    const Vec3 up = glm::dot(rider.center() - on_plane, floor.origin) < 0 ? -floor.origin : floor.origin;
    const Vec3 heights = into(triangle.basis, up) - glm::dot(on_plane, up);
    const auto same = [&](const Lip& lip) { return glm::dot(lip.up, up) > 0.99999f; };
    if (std::max({heights.x, heights.y, heights.z}) < deepest_rest(*rider.geometry) / 8 &&
        std::none_of(lips.items.begin(), lips.items.begin() + lips.count, same)) {
      try_lip(rider, normal, up, on_plane, false, HUGE_VALF, lips);
    }
  };
  bool sharp = false;
  for (const NearTriangles::Near& other : others) {
    if (std::abs(glm::dot(other.triangle.origin, triangle.origin)) > 0.7f) continue;
    sharp = true;
    try_plane(other.triangle);
  }
  if (open || sharp) try_plane(triangle);
}

}  // namespace tactus::sim
