#pragma once

#include <tactus/physics/body.h>

#include "physics/src/collision/proximity.h"

namespace tactus {

/// One leaf of one body, where it is now.
struct Collider {
  PlacedGeometry placed;
  BodyRef body;
  std::uint32_t part = 0;
  Filter filter;
  bool trigger = false;
};

/// Replaces `out` with the colliders of enabled bodies whose own boxes `box` meets as it moves by `motion`, in the
/// order of body and part. How the broadphase came to be arranged leaves no trace in the list.
void find_colliders(const PhysicsWorld& world, const Bounds& box, Vec3 motion, std::vector<Collider>& out);

}  // namespace tactus
