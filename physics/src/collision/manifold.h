#pragma once

#include <tactus/core/math.h>

#include <algorithm>
#include <array>
#include <span>

#include "physics/src/collision/features.h"

namespace tactus::sim {

/// What two surfaces combine to.
struct ContactMaterial {
  float friction = 0;
  float rolling_friction = 0;
  float spinning_friction = 0;
  float restitution = 0;
};

/// Up to four points at which two proxies touch or are about to. It is state, and has no padding. Vectors are in the
/// axes of body B unless they say otherwise.
struct Manifold {
  Vec3 offset{0};         ///< From B's centre to A's, when the points were last right.
  Vec3 remainder{0};      ///< What rounding left out of that, if it is long for the size of the proxies.
  Quat turn{1, 0, 0, 0};  ///< A's rotation then.
  float drift = 0;        ///< How far the two have moved against each other since the points were found.
  Vec3 normal{0};         ///< From B to A.
  Features features = no_features;
  std::uint16_t normal_on_a = 0;  ///< 1 if it turns with A, and the points stay on B. Otherwise the reverse.
  std::uint32_t count = 0;
  std::array<Vec3, 4> points{};   ///< From A's centre.
  std::array<float, 4> gaps{};    ///< Negative when they overlap.
  std::array<float, 4> forces{};  ///< Of the last step, from which the next one starts.
  Vec3 friction_force{0};         ///< Likewise, in world axes.
  Vec3 friction_torque{0};        ///< Likewise, in world axes.
  ContactMaterial material{};

  [[nodiscard]] float least_gap() const { return *std::min_element(gaps.begin(), gaps.begin() + count); }
};

/// Of one pair.
inline constexpr std::uint32_t max_manifolds = 8;

/// A `drift` that makes the next step find the points and the material afresh. Half of it keeps the material.
inline constexpr float outdated = 1e9f;

/// Its state: see world/fields.h.
void manifold_fields(auto& fields, auto& manifold) {
  fields.plain("offset", manifold.offset);
  fields.plain("remainder", manifold.remainder);
  fields.plain("turn", manifold.turn);
  fields.plain("drift", manifold.drift);
  fields.plain("normal", manifold.normal);
  fields.plain("features", manifold.features);
  fields.plain("normal_on_a", manifold.normal_on_a);
  fields.plain("count", manifold.count);
  fields.plain("points", manifold.points);
  fields.plain("gaps", manifold.gaps);
  fields.plain("forces", manifold.forces);
  fields.plain("friction_force", manifold.friction_force);
  fields.plain("friction_torque", manifold.friction_torque);
  fields.plain("friction", manifold.material.friction);
  fields.plain("rolling_friction", manifold.material.rolling_friction);
  fields.plain("spinning_friction", manifold.material.spinning_friction);
  fields.plain("restitution", manifold.material.restitution);
}

/// Where A is against B, as a Manifold has it.
struct RelativePose {
  Vec3 offset;
  Vec3 remainder;
  Quat turn;
};

/// What `follow` needs to know of the two shapes.
struct FollowedShapes {
  float skin_a, skin_b;
  float size;  ///< How far from a point turning matters.
};

/// Carries the points, the gaps and the normal along to a new pose. Returns how far the surfaces have moved.
float follow(Manifold& manifold, const RelativePose& now, const FollowedShapes& shapes);

/// Each old point hands its force to the nearest new one, so the solver starts with the load that it ended with.
void inherit_forces(const Manifold& old, std::span<Manifold> fresh, bool a_is_smaller);

}  // namespace tactus::sim
