#pragma once

#include "core/internal/exact_math.h"
#include "physics/src/world/world.h"

// What the step, the handles and a restore all do to bodies. Bodies go by index here, and nothing is checked.
namespace tactus::sim {

inline Bounds grown(const Bounds& box, float margin) { return {box.min - margin, box.max + margin}; }
inline Bounds swept(const Bounds& box, Vec3 travel) {
  return {box.min + glm::min(travel, Vec3(0)), box.max + glm::max(travel, Vec3(0))};
}
/// One on the axes that are not locked.
inline Vec3 freedom(Axes locks) { return {locks.x ? 0 : 1, locks.y ? 0 : 1, locks.z ? 0 : 1}; }

/// Throws unless `id` is live, and returns its index.
std::uint32_t index_of(const World& world, BodyId id);
std::uint32_t index_of(const World& world, JointId id);

const Surface& surface_of(const World& world, const Leaf& leaf);

/// Works out a body's derived fields from its setup and pose.
void derive(World& world, std::uint32_t body);
/// Ends every edit of a setup.
void seal_body(World& world, std::uint32_t body);
void seal_joint(World& world, std::uint32_t joint);
/// Puts a body's origin at `pose`.
void set_pose(BodyData& body, const Pose& pose);
/// The change of angular velocity that `impulse` causes.
Vec3 spin_from(const World& world, std::uint32_t body, Vec3 impulse);

/// Also restarts its time at rest. Static and disabled bodies never wake.
void wake(World& world, std::uint32_t body);
void put_to_sleep(World& world, std::uint32_t body);
/// Wakes the body and everything that touches it, is within its reach or is joined to it.
void wake_around(World& world, std::uint32_t body);
/// Leaves `world.awake` rising, with each awake body once.
void tidy_awake(World& world);

/// Runs `edit`, which changes what a body's leaves or pairs are made from, and makes them again.
template <class Edit>
void rebuild(World& world, std::uint32_t body, const Edit& edit);

void remove_joint(World& world, std::uint32_t joint);

// The broadphase.

/// Makes a body's leaves and their pairs.
void attach(World& world, std::uint32_t body);
/// Removes them, and leaves a Parting for each body that it touched.
void detach(World& world, std::uint32_t body);
/// Moves a body's leaves to its pose. `refit` must follow before the trees are used.
void place_leaves(World& world, std::uint32_t body);
/// Keeps the trees and the pairs up with the leaves' reaches.
void refit(World& world, std::uint32_t body);
/// Makes or removes the pairs of two bodies after a change in whether they may collide.
void refilter(World& world, std::uint32_t a, std::uint32_t b);
/// Whether two bodies ignore each other, or share a joint that stops them from colliding.
bool kept_apart(const World& world, std::uint32_t a, std::uint32_t b);
/// Whether two leaves collide, or one is a trigger that sees the other.
bool may_meet(const World& world, const Leaf& a, const Leaf& b);
/// The pair of two leaves, which is made if need be.
std::uint32_t pair_of(World& world, std::uint32_t leaf_a, std::uint32_t leaf_b);
/// Frees a pair's manifolds: all, or those without points.
void release_manifolds(World& world, Pair& pair, bool all);

template <class Edit>
void rebuild(World& world, std::uint32_t body, const Edit& edit) {
  wake_around(world, body);
  detach(world, body);
  edit();
  seal_body(world, body);
  derive(world, body);
  attach(world, body);
  wake_around(world, body);
}

}  // namespace tactus::sim
