#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

/// Wakes its bodies, and lets them collide again. `joint` is a live index.
void remove_joint(World& world, std::uint32_t joint);

}  // namespace tactus::sim
