#pragma once

#include <cmath>

#include "physics/src/collision/convex.h"
#include "physics/src/world/world.h"

namespace tactus::sim {

/// `proxy` in the axes of `space`, measured from its origin.
inline Convex seen_from(const Proxy& proxy, const Proxy& space) {
  return {proxy.geometry,
          Mat3(into(space.basis, proxy.basis[0]), into(space.basis, proxy.basis[1]), into(space.basis, proxy.basis[2])),
          into(space.basis, offset_between(proxy, space))};
}

/// Answers questions about whole ways: what a trigger has seen, and where a fast body must stop. Each thread has its
/// own.
class Sweeper {
 public:
  /// Whether two proxies overlap, or did on the way if `a` has just moved by `travel` against `b`.
  bool overlap(const Proxy& a, const Proxy& b, Vec3 travel);

  /// The fraction of `travel` after which a ball inside the convex `moving` meets `proxy`; more than 1 if it never
  /// does. A ball that starts out touching shrinks to half its distance, unless that distance is under `least_share` of
  /// its radius: then it may not start.
  float sweep_ball(const Proxy& moving, Vec3 travel, const Proxy& proxy, float least_share = 0);

 private:
  template <class Visit>
  void for_each_piece(const Proxy& moving, Vec3 travel, const Proxy& proxy, const Visit& visit);

  std::vector<std::uint32_t> triangles_;
};

/// Whether a body's move in this step may be cut short.
inline bool is_swept(const World& world, std::uint32_t index) {
  const BodyDef& def = world.setups[index].def;
  return def.continuous && !def.trigger && std::isfinite(squared(world.bodies[index].shift));
}

inline Vec3 center_of(const Proxy& proxy) { return proxy.origin + proxy.basis * proxy.geometry->center; }
/// Of the ball that is swept.
inline float swept_radius(const Proxy& proxy) { return 0.75f * proxy.geometry->inner_radius; }

}  // namespace tactus::sim
