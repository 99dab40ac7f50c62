#pragma once

#include <tactus/core/state_io.h>
#include <tactus/physics/settings.h>

namespace tactus {

/// A hash of what this program's Bullet answers to fixed problems, of the kinds that `engine` gives it. Two programs
/// that differ in it cannot be expected to agree on a run. For our own engine it is the same on every system tested.
Hash bullet_answers(PhysicsEngine engine);

}  // namespace tactus
