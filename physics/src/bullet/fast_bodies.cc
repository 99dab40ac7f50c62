#include "physics/src/bullet/fast_bodies.h"

#include "physics/src/engine/surface_rules.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// The farthest that the centre of any of its parts goes, or a little more.
float farthest_way(const BodyData& body) {
  const float way = glm::length(body.shift);
  if (body.proxies.size() < 2) return way;
  return way + 2 * glm::length(body.turned - body.motion.pose.rotation) * body.outer_radius;
}

// Where the centre of one of its parts goes.
Vec3 way_of(const Proxy& proxy, const BodyData& body) {
  if (body.proxies.size() < 2 || !body.dynamic() || !body.motion.awake) return body.shift;
  const Vec3 arm = center_of(proxy) - body.motion.center;
  return body.shift + (body.turned * into(body.basis, arm) - arm);
}

}  // namespace

void FastBodies::stop(std::span<const std::uint32_t> stepped, std::span<const Touch> touches) {
  suspects_.clear();
  // One that is deep in a thin wall could be pressed through it at any speed.
  for (const Touch& touch : touches) {
    auto [body, wall] = touch.bodies;
    if (!world_.bodies[body].dynamic()) std::swap(body, wall);
    const bool deep = touch.least_gap < -world_.bodies[body].inner_radius / 4;
    if (deep && !world_.bodies[wall].dynamic() && is_swept(world_, body)) suspects_.push_back(body);
  }
  for (const std::uint32_t index : stepped) {
    const BodyData& body = world_.bodies[index];
    if (4 * farthest_way(body) <= body.inner_radius || !is_swept(world_, index)) continue;
    if (body.dynamic()) {
      suspects_.push_back(index);
      continue;
    }
    for (const Link& link : body.links) {
      const Pair& pair = world_.pairs[link.pair];
      if (!pair.trigger && world_.within_reach(pair)) suspects_.push_back(link.other);
    }
  }
  // One that is carried may be carried into something else.
  for (int round = 0; round < 2; ++round) {
    std::sort(suspects_.begin(), suspects_.end());
    suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
    stops_.clear();
    for (const std::uint32_t index : suspects_) stops_.push_back(first_stop(index));
    suspects_.clear();
    for (const Stop& stop : stops_) {
      if (stop.fraction == 1) continue;
      BodyData& body = world_.bodies[stop.body];
      body.shift = glm::mix(stop.carried * glm::sign(Vec3(body.mass.inverse)), body.shift, stop.fraction);
      if (body.proxies.size() > 1) {
        body.turned = glm::normalize(body.motion.pose.rotation * (1 - stop.fraction) + body.turned * stop.fraction);
      }
      if (stop.carried != Vec3(0)) suspects_.push_back(stop.body);
    }
  }
}

// Of two convex parts the thinner is swept, or it could pass beside the other's ball.
FastBodies::Stop FastBodies::first_stop(std::uint32_t index) {
  const BodyData& body = world_.bodies[index];
  Stop first{index};
  if (!body.motion.awake) return first;
  for (const std::uint32_t proxy_index : body.proxies) {
    const Proxy& proxy = world_.proxies[proxy_index];
    const float size = proxy.geometry->inner_radius;
    const Vec3 way = way_of(proxy, body);
    world_.visit_proxies(swept(proxy.geometry->bounds_at(proxy.basis, proxy.origin), way), [&](const Proxy& other) {
      const Vec3 other_shift = world_.bodies[other.body].shift, travel = way - other_shift;
      const bool wall = other.kind != BodyKind::dynamic;
      if (!wall && !(4 * squared(travel) > size * size)) return;
      if (other.trigger || !may_meet(world_, proxy, other) || slips_through(world_, proxy, travel, other)) return;
      // Without that share it could be edged through a wall, by half of the rest in each step.
      float fraction = sweeper_.sweep_ball(proxy, travel, other, wall ? 0.7f : 0);
      if (is_convex(other.shape) && other.geometry->outer_radius < 2 * proxy.geometry->outer_radius) {
        fraction = std::min(fraction, sweeper_.sweep_ball(other, -travel, proxy));
      }
      const Vec3 carried = other.kind == BodyKind::kinematic ? other_shift : Vec3(0);
      // Ties go by value, since the trees' order depends on history.
      const auto key = [](float share, Vec3 v) { return std::tuple(share, v.x, v.y, v.z); };
      if (key(fraction, carried) < key(first.fraction, first.carried)) first = {index, fraction, carried};
    });
  }
  return first;
}

}  // namespace tactus::sim
