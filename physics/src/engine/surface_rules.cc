#include "physics/src/engine/surface_rules.h"

#include "physics/src/world/bodies.h"

namespace tactus::sim {

Vec3 belt_velocity(const World& world, const Proxy& proxy) {
  const BodyData& body = world.bodies[proxy.body];
  return body.conveys ? body.basis * surface_of(world, proxy).velocity : Vec3(0);
}

Vec3 belt_velocity_at(const World& world, std::uint32_t body, Vec3 point, Vec3 normal) {
  if (!world.bodies[body].conveys) return Vec3(0);
  Vec3 velocity(0);
  float nearest = unlimited;
  for (const std::uint32_t index : world.bodies[body].proxies) {
    const Bounds box = placed(world.proxies[index]).bounds();
    const float distance = squared(point - glm::clamp(point, box.min, box.max));
    if (distance < nearest) velocity = belt_velocity(world, world.proxies[index]);
    nearest = std::min(nearest, distance);
  }
  return velocity - normal * glm::dot(normal, velocity);
}

Vec3 relative_belt_velocity(const World& world, std::uint32_t a, std::uint32_t manifold) {
  for (const Link& link : world.bodies[a].links) {
    const Pair& pair = world.pairs[link.pair];
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
      if (index != manifold) continue;
      return belt_velocity(world, world.proxies[pair.a]) - belt_velocity(world, world.proxies[pair.b]);
    }
  }
  return Vec3(0);
}

Vec3 solid_side(const World& world, const Proxy& proxy) {
  const BodyData& body = world.bodies[proxy.body];
  return body.one_way ? body.basis * surface_of(world, proxy).one_way : Vec3(0);
}

bool slips_through(const World& world, const Proxy& moving, Vec3 travel, const Proxy& other) {
  const Vec3 side = solid_side(world, other);
  if (side == Vec3(0)) return false;
  if (glm::dot(side, travel) >= 0) return true;
  thread_local std::vector<SurfacePoint> points;
  points.clear();
  find_near_points(placed(moving), 0, placed(other), points);
  return std::ranges::any_of(points, [&](const SurfacePoint& point) {
    return !is_solid_to(side, point.normal, point.distance < -one_way_footing * moving.geometry->inner_radius);
  });
}

}  // namespace tactus::sim
