#pragma once

#include "physics/src/collision/near_triangles.h"

namespace tactus::sim {

/// A flat face of a floor, at whose edge a contact is, while the other thing is all but clear above the face's plane.
/// If some other floor carries the thing at that level, the edge is a seam and the contact a ghost collision.
struct Lip {
  Vec3 up;       ///< The face's normal.
  float height;  ///< Of the thing above the plane.
  bool on_a;     ///< The floor is A.
};

/// Those of one contact.
struct Lips {
  std::array<Lip, 3> items;
  std::uint32_t count = 0;
};

/// How far a body may rest inside its floor and still pass over seams.
inline float deepest_rest(const Geometry& rider) {
  return glm::min(0.02f * rider.outer_radius, 0.5f * rider.inner_radius);
}

/// A contact, seen as one thing riding on another.
struct Footing {
  Vec3 normal;  ///< Towards the rider.
  Vec3 point;
  float gap;
  bool on_a;   ///< The floor is A.
  bool loose;  ///< The floor is dynamic. Heaps are full of edges, so only those that would stop the rider count.
};

/// Adds the lips of a box or a hull.
void find_lips(const Convex& rider, const Convex& floor, const Footing& footing, Lips& lips);

/// The same for a triangle of a mesh: its own plane if it has an `open` edge, and those of the `others` near it that
/// meet it at a sharp ridge, as the top of a tile does its side.
void find_lips(const Convex& rider, const Convex& triangle, bool open, std::span<const NearTriangles::Near> others,
               Vec3 normal, Lips& lips);

}  // namespace tactus::sim
