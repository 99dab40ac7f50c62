#pragma once

#include <tactus/physics/query.h>

#include <optional>
#include <vector>

// Questions about where bodies are. None changes the world, and no answer depends on how it came to be as it is.
namespace tactus {

/// The nearest hit. A ray passes out of a solid that it starts inside without hitting it. Its direction may have any
/// length but zero.
std::optional<Hit> raycast(const PhysicsWorld& world, const Ray& ray, const RayOptions& options = {});

/// Whether there is any hit, which is quicker to find out.
bool raycast_any(const PhysicsWorld& world, const Ray& ray, const RayOptions& options = {});

/// The first hit on each body, nearest first.
std::vector<Hit> raycast_all(const PhysicsWorld& world, const Ray& ray, const RayOptions& options = {});

/// The first thing that `shape` meets as it moves from `from` by `motion`, without turning. Something that it touches
/// or overlaps at the start is a hit, at distance 0, only if the motion goes further into it. `shape` is made of
/// convex parts.
std::optional<Hit> sweep(const PhysicsWorld& world, const Shape& shape, const Pose& from, Vec3 motion,
                         const QueryFilter& filter = {});

/// How far a ball gets along `way`, up to `reach`, before it meets a static or kinematic body.
float room_among_scenery(const PhysicsWorld& world, float radius, const Ray& way, float reach,
                         const QueryFilter& filter);

/// The bodies that `shape` overlaps, in the order of their ids. `shape` is made of convex parts.
std::vector<BodyRef> overlap(const PhysicsWorld& world, const Shape& shape, const Pose& pose,
                             const QueryFilter& filter = {});

}  // namespace tactus
