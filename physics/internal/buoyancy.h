#pragma once

#include <tactus/core/transform.h>

namespace tactus {

class PhysicsWorld;

/// A box of liquid, whose top is its surface. The rest is as in WaterDef.
struct Liquid {
  Bounds box{};
  float density = 0;
  float drag = 0;
  float form_drag = 0;
  Vec3 flow{0};
};

/// Throws an Error that names the bad field. It leaves the box aside.
void validate(const Liquid& liquid);

/// Gives the awake dynamic bodies in it their buoyancy and drag for the next step. If it flows, it wakes them.
void immerse(PhysicsWorld& world, const Liquid& liquid, float dt);

/// Wakes the dynamic bodies that reach into `box`.
void wake_within(PhysicsWorld& world, const Bounds& box);

}  // namespace tactus
