#pragma once

#include <functional>

#include "physics/src/collision/proximity.h"
#include "physics/src/world/world.h"

namespace tactus::sim {

struct Probed : SurfacePoint {
  const Proxy* proxy = nullptr;
};

/// The nearest thing along a ray that `body` would collide with there, but for the bodies that `passes` picks.
std::optional<Probed> probe(const World& world, std::uint32_t body, const Ray& ray, float reach,
                            const std::function<bool(std::uint32_t)>& passes);

}  // namespace tactus::sim
