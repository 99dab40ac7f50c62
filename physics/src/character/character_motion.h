#pragma once

#include "physics/internal/characters.h"

// How one character moves. The solver does its collisions, as for any dynamic body; this chooses the velocity that
// goes into a step, lifts it onto stairs, and keeps it on the ground afterwards.
namespace tactus {

void steer_character(PhysicsWorld& world, Characters::Entry& character, float dt);
void settle_character(PhysicsWorld& world, Characters::Entry& character);

/// Whether something other than a step has put it at `position`. Turning a node that has a parent moves it by a
/// rounding.
inline bool was_teleported(const Characters::Entry& character, Vec3 position) {
  return glm::distance(position, character.settled_at) > 0.005f;
}

/// Whether the capsule is within a hand's breadth of any body that it is passing through.
bool still_passing_through(PhysicsWorld& world, const Characters::Entry& character);

}  // namespace tactus
