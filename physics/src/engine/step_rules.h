#pragma once

#include "physics/src/engine/engine.h"

// What the API promises of a step, whichever engine runs it.
namespace tactus::sim {

/// Adds a step's gravity, forces and damping to an awake body's velocities. A kinematic one gets its move.
void accelerate(World& world, std::uint32_t index, float dt);
/// Accelerates the bodies that have woken since `stepped` was listed, and adds them to it.
void take_woken(World& world, std::vector<std::uint32_t>& stepped, float dt);

/// Restarts the time at rest of the bodies on those of `joints` whose motors are running.
void keep_driven_awake(World& world, std::span<const std::uint32_t> joints);
/// Counts a step towards a dynamic body's time at rest, or restarts that. `alone` is with no contact or joint.
void count_rest(World& world, std::uint32_t index, bool alone, float dt);
/// More than one step, since whatever keeps a body awake restarts its time at every step.
inline bool has_rested(const PhysicsSettings& settings, float time, float dt) {
  return time >= settings.sleep_time && time > dt;
}

/// Bodies that do not push on each other begin to touch at the first gap, and stop at the second. Both are shares of
/// `touching_size`.
inline constexpr float touching_gap = 0.002f;
inline constexpr float parting_gap = 0.006f;
/// `a` is dynamic.
inline float touching_size(const BodyData& a, const BodyData& b) {
  return b.dynamic() ? std::min(a.inner_radius, b.inner_radius) : a.inner_radius;
}

inline Phase phase_of(bool touched, bool touches) {
  return !touches ? Phase::end : (touched ? Phase::stay : Phase::begin);
}

/// Calls `visit(place, pairs)` with all the active pairs of two bodies at once, for those that start from `first` up to
/// `last`.
template <class Visit>
void for_each_body_pair(std::span<const ActivePair> active, std::size_t first, std::size_t last, const Visit& visit) {
  const auto repeats = [&](std::size_t i) {
    return i > 0 && i < active.size() &&
           std::minmax(active[i].a, active[i].b) == std::minmax(active[i - 1].a, active[i - 1].b);
  };
  while (repeats(first)) ++first;
  for (std::size_t end = first; first < last; first = end) {
    while (repeats(++end)) continue;
    visit(first, active.subspan(first, end - first));
  }
}

}  // namespace tactus::sim
