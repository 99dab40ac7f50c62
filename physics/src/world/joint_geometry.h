#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

/// The body of a joint's end, or one at the origin for the fixed world.
inline const BodyData& end_body(const World& world, BodyId id) { return id ? world.bodies[id.index] : world.ground; }

/// From a body's centre of mass to the anchor of a joint's `frame` on it, in world axes.
inline Vec3 arm_of(const BodyData& body, const Pose& frame) {
  return body.basis * (frame.position - body.local_center);
}

struct AxisReading {
  float position = 0;
  float speed = 0;
  /// The Jacobian: the speed is linear·(vA − vB) + angular_a·ωA − angular_b·ωB.
  Vec3 linear{0}, angular_a{0}, angular_b{0};
};

/// Measures one axis of a joint as its bodies now stand, just as the solver would.
AxisReading read_axis(const World& world, std::uint32_t joint, int axis);

}  // namespace tactus::sim
