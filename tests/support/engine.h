#pragma once

#include <tactus/physics/settings.h>

#include <cstdlib>
#include <type_traits>

namespace tactus::test {

/// The tests with known answers run a second time, as Bullet.*, with this variable set.
inline bool on_bullet() {
  static const bool set = std::getenv("TACTUS_TEST_BULLET") != nullptr;
  return set;
}

/// A tolerance or a bound, and Bullet's, which is stated apart.
template <class T>
T or_bullet(T own, std::type_identity_t<T> bullet) {
  return on_bullet() ? bullet : own;
}

inline PhysicsSettings under_test(PhysicsSettings settings) {
  if (on_bullet()) settings.engine = PhysicsEngine::bullet;
  return settings;
}

}  // namespace tactus::test
