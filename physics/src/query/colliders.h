#pragma once

#include <tactus/physics/body.h>

#include "physics/src/collision/proximity.h"

namespace tactus {

/// A proxy, as a query sees it.
struct Collider {
  PlacedGeometry placed;
  BodyRef body;
  std::uint32_t part = 0;
  Filter filter;
  bool trigger = false;
};

/// Replaces `out` with the colliders of enabled bodies whose reaches `box` meets as it moves by `motion`, in the
/// order of body and part. How the broadphase came to be arranged leaves no trace in the list.
void find_colliders(const PhysicsWorld& world, const Bounds& box, Vec3 motion, std::vector<Collider>& out);

}  // namespace tactus
