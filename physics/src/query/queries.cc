#include "physics/internal/queries.h"

#include <algorithm>
#include <tuple>

#include "core/internal/checks.h"
#include "core/internal/compiler/hints.h"
#include "physics/src/engine/surface_rules.h"
#include "physics/src/query/colliders.h"
#include "physics/src/query/probe.h"
#include "physics/src/world/broadphase.h"

namespace tactus {
namespace {

/// The colliders that a query has to look at. The list lasts until this thread's next query.
std::span<const Collider> query_candidates(const PhysicsWorld& world, const Bounds& box, Vec3 motion,
                                           const QueryFilter& filter) {
  thread_local std::vector<Collider> found;
  find_colliders(world, box, motion, found);
  std::erase_if(found, [&](const Collider& collider) {
    return !filter.layers.intersects(collider.filter.layers) || (collider.trigger && !filter.triggers) ||
           collider.body.body == filter.ignore_body || (filter.ignore && collider.body.node == filter.ignore);
  });
  return found;
}

Hit hit_on(const Collider& collider, const SurfacePoint& at) {
  return {collider.body, at.point, at.normal, at.distance};
}

/// Calls `on_hit(proxy, at)`, in no fixed order. It returns how far the ray still has to look, or a negative number.
template <class OnHit>
void trace_ray(const sim::World& world, Ray ray, const RayOptions& options, const OnHit& on_hit) {
  require_finite("ray.origin", ray.origin);
  ray.direction = require_direction("ray.direction", ray.direction);
  if (!(options.max_distance >= 0)) fail("max_distance must be zero or more, not ", options.max_distance);
  float reach = std::min(options.max_distance, plane_reach);
  world.cast_at_proxies({{ray.origin, ray.origin}, ray.direction}, reach, [&](const sim::Proxy& proxy, float entry) {
    if (!options.layers.intersects(proxy.filter.layers) || (proxy.trigger && !options.triggers)) return;
    if (options.ignore_body && world.body_ids.id_at(proxy.body) == options.ignore_body) return;
    if (options.ignore && world.setups[proxy.body].node == options.ignore) return;
    std::optional<SurfacePoint> at = cast_ray(ray, reach, {proxy.geometry, proxy.basis, proxy.origin});
    if (!at) return;
    // No rounding may put a hit before its box, or the order of visits could decide whether it is seen.
    at->distance = std::max(at->distance, entry);
    reach = std::min(reach, on_hit(proxy, *at));
  });
}

/// A ray's hit, before its body has been looked up.
struct ProxyHit {
  const sim::Proxy* proxy;
  SurfacePoint at;

  bool operator<(const ProxyHit& other) const {
    return std::tie(at.distance, proxy->body, proxy->part) <
           std::tie(other.at.distance, other.proxy->body, other.proxy->part);
  }
  [[nodiscard]] Hit in(const sim::World& world) const {
    return {world.ref(proxy->body), at.point, at.normal, at.distance};
  }
};

/// Checks the shape and the pose of a sweep or an overlap, and calls `visit` with each part in its place.
template <class Visit>
void for_each_part(const Shape& shape, Pose pose, Visit visit) {
  if (!shape) fail("the query's shape is empty");
  if (!ShapeData::of(shape).solid)
    fail("the query's shape must be made of convex parts, with no plane, mesh or height field");
  require_finite("the query's position", pose.position);
  pose.rotation = require_rotation("the query's rotation", pose.rotation);
  for (const ShapeLeaf& leaf : ShapeData::of(shape).leaves) visit(place_leaf(leaf, pose));
}

bool hit_before(const Hit& a, const Hit& b) {
  return a.distance != b.distance ? a.distance < b.distance : a.body < b.body;
}

}  // namespace

TACTUS_FLATTEN std::optional<Hit> raycast(const PhysicsWorld& world, const Ray& ray, const RayOptions& options) {
  ProxyHit nearest{};
  trace_ray(world.data(), ray, options, [&](const sim::Proxy& proxy, const SurfacePoint& at) {
    if (const ProxyHit hit{&proxy, at}; nearest.proxy == nullptr || hit < nearest) nearest = hit;
    return at.distance;
  });
  return nearest.proxy != nullptr ? std::optional(nearest.in(world.data())) : std::nullopt;
}

TACTUS_FLATTEN std::optional<sim::Probed> sim::probe(const World& world, std::uint32_t body, const Ray& ray,
                                                     float reach, const std::function<bool(std::uint32_t)>& passes) {
  const Filter& filter = world.setups[body].def.filter;
  const RayOptions options{
      .max_distance = reach, .layers = filter.collides_with, .ignore_body = world.body_ids.id_at(body)};
  ProxyHit nearest{};
  trace_ray(world, ray, options, [&](const Proxy& proxy, const SurfacePoint& at) {
    const bool collides = proxy.filter.accepts(filter) && !kept_apart(world, body, proxy.body) && !passes(proxy.body);
    if (!collides || !is_solid_to(solid_side(world, proxy), at.normal, false)) return reach;
    if (const ProxyHit hit{&proxy, at}; nearest.proxy == nullptr || hit < nearest) nearest = hit;
    return at.distance;
  });
  return nearest.proxy != nullptr ? std::optional(Probed{nearest.at, nearest.proxy}) : std::nullopt;
}

bool raycast_any(const PhysicsWorld& world, const Ray& ray, const RayOptions& options) {
  bool any = false;
  trace_ray(world.data(), ray, options, [&](const sim::Proxy&, const SurfacePoint&) {
    any = true;
    return -1.0f;
  });
  return any;
}

std::vector<Hit> raycast_all(const PhysicsWorld& world, const Ray& ray, const RayOptions& options) {
  thread_local std::vector<ProxyHit> found;
  found.clear();
  trace_ray(world.data(), ray, options, [&](const sim::Proxy& proxy, const SurfacePoint& at) {
    found.push_back({&proxy, at});
    return options.max_distance;
  });
  std::sort(found.begin(), found.end(), [](const ProxyHit& a, const ProxyHit& b) {
    return a.proxy->body != b.proxy->body ? a.proxy->body < b.proxy->body : a < b;
  });
  std::vector<Hit> hits;
  for (const ProxyHit& hit : found) {
    if (hits.empty() || hits.back().body.index != hit.proxy->body) hits.push_back(hit.in(world.data()));
  }
  std::sort(hits.begin(), hits.end(), hit_before);
  return hits;
}

std::optional<Hit> sweep(const PhysicsWorld& world, const Shape& shape, const Pose& from, Vec3 motion,
                         const QueryFilter& filter) {
  require_finite("the sweep's motion", motion);
  const float length = glm::length(motion);
  require_between("the length of the sweep's motion", length, 0, plane_reach);
  std::optional<Hit> nearest;
  for_each_part(shape, from, [&](const PlacedGeometry& part) {
    if (length == 0) return;
    for (const Collider& collider : query_candidates(world, part.bounds(), motion, filter)) {
      // The slack lets a tie be seen, so that the lower id wins it.
      const float reach = nearest ? std::min(length, nearest->distance * 1.001f) : length;
      const auto at = cast_convex(part, motion / length, reach, collider.placed);
      if (at && (!nearest || hit_before(hit_on(collider, *at), *nearest))) nearest = hit_on(collider, *at);
    }
  });
  return nearest;
}

float room_among_scenery(const PhysicsWorld& world, float radius, const Ray& way, float reach,
                         const QueryFilter& filter) {
  Geometry ball;
  ball.radius = ball.inner_radius = ball.outer_radius = radius;
  const Bounds start{way.origin - radius, way.origin + radius};
  for (const Collider& collider : query_candidates(world, start, way.direction * reach, filter)) {
    if (world.kind(collider.body.body) == BodyKind::dynamic) continue;
    const auto at = cast_convex({&ball, Mat3(1), way.origin}, way.direction, reach, collider.placed);
    if (at) reach = std::min(reach, at->distance);
  }
  return reach;
}

std::vector<BodyRef> overlap(const PhysicsWorld& world, const Shape& shape, const Pose& pose,
                             const QueryFilter& filter) {
  std::vector<BodyRef> bodies;
  thread_local std::vector<SurfacePoint> points;
  for_each_part(shape, pose, [&](const PlacedGeometry& part) {
    for (const Collider& collider : query_candidates(world, part.bounds(), Vec3(0), filter)) {
      points.clear();
      find_near_points(part, 0, collider.placed, points);
      if (!points.empty()) bodies.push_back(collider.body);
    }
  });
  std::sort(bodies.begin(), bodies.end(), [](const BodyRef& a, const BodyRef& b) { return a.body < b.body; });
  const auto same = [](const BodyRef& a, const BodyRef& b) { return a.body == b.body; };
  bodies.erase(std::unique(bodies.begin(), bodies.end(), same), bodies.end());
  return bodies;
}

}  // namespace tactus
