#pragma once

#include <tactus/core/transform.h>

namespace tactus {

class State;

/// How a physics world is simulated. All of it changes results, so recordings store it.
struct PhysicsSettings {
  Vec3 gravity{0, -9.81f, 0};  ///< M/s².
  int iterations = 10;         ///< Solver passes in a usual step. More are stiffer, and more expensive.
  bool sleeping = true;        ///< Whether bodies at rest stop being simulated.
  float sleep_speed = 0.05f;   ///< A body slower than this is at rest; m/s.
  float sleep_spin = 0.05f;    ///< A body that turns more slowly than this is at rest; rad/s.
  float sleep_time = 0.5f;     ///< How long touching bodies must all be at rest before they sleep; seconds.
  float bounce_speed = 0.5f;   ///< Slower impacts do not bounce; m/s.
  bool chains = true;          ///< Whether chains of joints are recognised and solved exactly.
  /// A body whose centre leaves this box is disabled and reported.
  Bounds bounds{Vec3(-100000), Vec3(100000)};

  /// Names its fields to a State.
  void state(State& state);
};

}  // namespace tactus
