#pragma once

#include "physics/src/collision/proximity.h"
#include "physics/src/world/world.h"

// Conveyors and one-way platforms, as both engines, characters and wheels meet them. Vectors are in world space.
namespace tactus::sim {

inline PlacedGeometry placed(const Proxy& proxy) { return {proxy.geometry, proxy.basis, proxy.origin}; }

Vec3 belt_velocity(const World& world, const Proxy& proxy);
/// Of the part of a body that is at `point`, along a surface with that normal.
Vec3 belt_velocity_at(const World& world, std::uint32_t body, Vec3 point, Vec3 normal);
/// Of A's surface less B's, where body `a` has that manifold.
Vec3 relative_belt_velocity(const World& world, std::uint32_t a, std::uint32_t manifold);

/// The side from which it is solid; zero if that is every side.
Vec3 solid_side(const World& world, const Proxy& proxy);

/// How deep in a one-way surface something may be and still come to stand on it, as a share of its inner radius.
inline constexpr float one_way_footing = 0.1f;

/// Whether a contact counts, for a surface with that solid side. `normal` is out of that surface. What is `too_deep`
/// has come from another side.
inline bool is_solid_to(Vec3 side, Vec3 normal, bool too_deep) {
  constexpr float least_cosine = 0.7f;
  return side == Vec3(0) || (!too_deep && glm::dot(side, normal) > least_cosine * glm::length(side));
}

/// Whether the convex `moving` passes through a one-way `other` as it moves by `travel`, so that no sweep may stop it.
bool slips_through(const World& world, const Proxy& moving, Vec3 travel, const Proxy& other);

}  // namespace tactus::sim
