#include "physics/src/query/colliders.h"

#include <algorithm>

#include "physics/src/world/world.h"

namespace tactus {

void find_colliders(const PhysicsWorld& world, const Bounds& box, Vec3 motion, std::vector<Collider>& out) {
  const sim::World& data = world.data();
  const sim::BoxCast cast(with_slack(box, box), motion);
  out.clear();
  data.cast_at_proxies(cast, 1, [&](const sim::Proxy& proxy, float /*entry*/) {
    out.push_back(
        {{proxy.geometry, proxy.basis, proxy.origin}, data.ref(proxy.body), proxy.part, proxy.filter, proxy.trigger});
  });
  std::sort(out.begin(), out.end(), [](const Collider& a, const Collider& b) {
    return std::pair(a.body.body, a.part) < std::pair(b.body.body, b.part);
  });
}

}  // namespace tactus
