#pragma once

#include "core/internal/exact_math.h"
#include "physics/src/world/broadphase.h"
#include "physics/src/world/seal.h"

// What the step, the handles and a restore all do to bodies. Bodies go by index here, and nothing is checked.
namespace tactus::sim {

/// One on the axes that are not locked.
inline Vec3 freedom(Axes locks) { return {locks.x ? 0 : 1, locks.y ? 0 : 1, locks.z ? 0 : 1}; }

inline bool is_moving(const BodyData& body) { return body.motion.linear != Vec3(0) || body.motion.angular != Vec3(0); }

/// Adds `shift` to a centre of mass and loses none of it: Knuth's two-sum.
inline void move_center(BodyState& state, Vec3 shift) {
  shift += state.remainder;
  const Vec3 sum = state.center + shift;
  const Vec3 taken = sum - state.center;
  state.remainder = (state.center - (sum - taken)) + (shift - taken);
  state.center = sum;
}

/// Throws unless `id` is live, and returns its index.
std::uint32_t index_of(const World& world, BodyId id);
std::uint32_t index_of(const World& world, JointId id);

const Surface& surface_of(const World& world, const Proxy& proxy);

/// Works out a body's derived fields from its setup and pose.
void derive(World& world, std::uint32_t body);
/// Puts a body's origin at `pose`.
void set_pose(BodyData& body, const Pose& pose);
/// The change of angular velocity that `impulse` causes.
Vec3 spin_from(const BodyData& body, Vec3 impulse);

/// Also restarts its time at rest. Static and disabled bodies never wake.
void wake(World& world, std::uint32_t body);
/// Only lists a body that is asleep as awake.
void wake_as_it_is(World& world, std::uint32_t body);
void put_to_sleep(World& world, std::uint32_t body);
/// Wakes the body and everything that touches it, is within its reach or is joined to it.
void wake_around(World& world, std::uint32_t body);
/// Leaves `world.awake` rising, with each awake body once.
void tidy_awake(World& world);

/// Runs `edit`, which changes what a body's proxies or pairs are made from, and makes them again.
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
