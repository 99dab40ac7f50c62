#include "physics/internal/queries.h"

#include <algorithm>

#include "core/internal/checks.h"
#include "physics/src/query/colliders.h"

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

/// Calls `on_hit` in the order of the bodies' ids. It returns how far the ray still has to look, or a negative number.
template <class OnHit>
void trace_ray(const PhysicsWorld& world, Ray ray, const RayOptions& options, OnHit on_hit) {
  require_finite("ray.origin", ray.origin);
  ray.direction = require_direction("ray.direction", ray.direction);
  if (!(options.max_distance >= 0)) fail("max_distance must be zero or more, not ", options.max_distance);
  float reach = std::min(options.max_distance, plane_reach);
  const QueryFilter filter{options.layers, options.ignore, options.ignore_body, options.triggers};
  for (const Collider& collider : query_candidates(world, {ray.origin, ray.origin}, ray.direction * reach, filter)) {
    if (const auto at = cast_ray(ray, reach, collider.placed)) reach = std::min(reach, on_hit(hit_on(collider, *at)));
    if (reach < 0) return;
  }
}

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

std::optional<Hit> raycast(const PhysicsWorld& world, const Ray& ray, const RayOptions& options) {
  std::optional<Hit> nearest;
  trace_ray(world, ray, options, [&](const Hit& hit) {
    if (!nearest || hit_before(hit, *nearest)) nearest = hit;
    return hit.distance;
  });
  return nearest;
}

bool raycast_any(const PhysicsWorld& world, const Ray& ray, const RayOptions& options) {
  bool any = false;
  trace_ray(world, ray, options, [&](const Hit&) {
    any = true;
    return -1.0f;
  });
  return any;
}

std::vector<Hit> raycast_all(const PhysicsWorld& world, const Ray& ray, const RayOptions& options) {
  std::vector<Hit> hits;
  trace_ray(world, ray, options, [&](const Hit& hit) {
    if (hits.empty() || hits.back().body != hit.body) hits.push_back(hit);
    if (hit_before(hit, hits.back())) hits.back() = hit;
    return options.max_distance;
  });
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
