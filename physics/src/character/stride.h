#pragma once

#include "physics/internal/characters.h"

namespace tactus {

/// How a character that stands goes through one step.
struct Stride {
  Vec3 pace{0};  // Level, and over the ground; m/s.
  /// If not zero, it is raised by this before the step, goes level, and is put down again afterwards.
  float lift = 0;
};

/// Plans the stride that comes nearest to the pace `wish`: collide and slide along walls and ceilings, and step up
/// onto stairs and ramps. `last_pace` is what the last step left, from which a push on a dynamic body is reckoned.
Stride plan_stride(PhysicsWorld& world, const CharacterState& character, Vec3 wish, Vec3 last_pace, float dt);

}  // namespace tactus
