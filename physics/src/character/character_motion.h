#pragma once

#include "physics/internal/characters.h"

// How one character moves. The solver does its collisions, as for any dynamic body; this chooses the velocity that
// goes into a step, lifts it onto stairs, and keeps it on the ground afterwards.
namespace tactus {

/// Before a step.
void steer_character(PhysicsWorld& world, CharacterState& character, float dt);
/// After a step: follows the ground down, and finds what it stands on.
void ground_character(PhysicsWorld& world, CharacterState& character);

/// Whether something other than a step has put it at `position`.
bool was_teleported(const CharacterState& character, Vec3 position);

/// Whether the capsule is still near any body that it is passing through.
bool still_passing_through(PhysicsWorld& world, const CharacterState& character);

}  // namespace tactus
