#pragma once

#include <span>

#include "physics/src/collision/lips.h"
#include "physics/src/world/world.h"

namespace tactus::sim {

/// A manifold that has a lip, in world axes.
struct Seam {
  std::uint32_t pair;
  std::uint32_t manifold;  ///< Its place in the pair's list.
  Lip lip;
  bool ghost = false;
};

/// Internal edge removal across proxies: frees each manifold whose lip is no higher than another floor that its rider
/// has a contact with. The order of `seams`, which it changes, has no effect.
void remove_ghost_contacts(World& world, std::span<Seam> seams);

}  // namespace tactus::sim
