#include "physics/src/query/colliders.h"

#include <algorithm>

#include "physics/src/world/world.h"

namespace tactus {

void find_colliders(const PhysicsWorld& world, const Bounds& box, Vec3 motion, std::vector<Collider>& out) {
  // The slack covers the rounding of the test below, for a ray that only grazes a box.
  const float slack = 1e-4f + 1e-6f * glm::length(box.center());
  const Bounds fat{box.min - slack, box.max + slack};
  const auto meets = [&](const Bounds& other) {
    const auto [enter, leave] = overlap_span(fat, motion, other);
    return enter <= leave * 1.00001f;
  };
  const sim::World& data = world.data();
  out.clear();
  data.visit_proxies(meets, [&](const sim::Proxy& leaf) {
    if (!meets(leaf.box)) return;
    out.push_back(
        {{leaf.geometry, leaf.basis, leaf.origin}, data.ref(leaf.body), leaf.part, leaf.filter, leaf.trigger});
  });
  std::sort(out.begin(), out.end(), [](const Collider& a, const Collider& b) {
    return std::pair(a.body.body, a.part) < std::pair(b.body.body, b.part);
  });
}

}  // namespace tactus
