#pragma once

#include <tactus/core/math.h>

#include <span>

namespace tactus {

/// The vectors that go at least `least` along the unit `normal`.
struct HalfSpace {
  Vec3 normal{0};
  float least = 0;
};

/// The vector nearest to `wish` that is in all of `spaces`, each of which must hold zero. Clipping against one after
/// another would push the result back into those that came before.
Vec3 nearest_within(std::span<const HalfSpace> spaces, Vec3 wish);

}  // namespace tactus
