#include "physics/src/step/seams.h"

#include <algorithm>

#include "physics/src/world/broadphase.h"

namespace tactus::sim {
namespace {

bool seam_before(const Seam& a, const Seam& b) { return std::pair(a.pair, a.manifold) < std::pair(b.pair, b.manifold); }

bool is_covered(const World& world, const Seam& seam, std::span<const Seam> seams) {
  const std::uint32_t rider = seam.lip.on_a ? world.pairs[seam.pair].b : world.pairs[seam.pair].a;
  const Proxy& proxy = world.proxies[rider];
  const float highest = seam.lip.height + deepest_rest(*proxy.geometry) / 8;
  for (const Link& link : world.bodies[proxy.body].links) {
    const Pair& pair = world.pairs[link.pair];
    if (pair.first == none || (pair.a != rider && pair.b != rider)) continue;
    const Vec3 up = into(world.bodies[world.proxies[pair.b].body].basis, pair.a == rider ? seam.lip.up : -seam.lip.up);
    Seam floor{link.pair, 0, {}};
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next, ++floor.manifold) {
      const Manifold& manifold = world.manifolds[index].manifold;
      // Two lips must not each give way to the other.
      if (manifold.count > 0 && glm::dot(manifold.normal, up) > 0.9999f && manifold.least_gap() < highest &&
          !std::binary_search(seams.begin(), seams.end(), floor, seam_before)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

void remove_ghost_contacts(World& world, std::span<Seam> seams) {
  std::sort(seams.begin(), seams.end(), seam_before);
  for (Seam& seam : seams) seam.ghost = is_covered(world, seam, seams);
  for (const Seam& seam : seams) {
    if (!seam.ghost) continue;
    std::uint32_t index = world.pairs[seam.pair].first;
    // What is left of the pair is looked at again in the next step.
    world.manifolds[index].manifold.drift = outdated / 2;
    for (std::uint32_t i = 0; i < seam.manifold; ++i) index = world.manifolds[index].next;
    world.manifolds[index].manifold.count = 0;
  }
  for (const Seam& seam : seams) {
    if (seam.ghost) release_manifolds(world, world.pairs[seam.pair], false);
  }
}

}  // namespace tactus::sim
