#pragma once

#include <tactus/core/transform.h>

#include <cstdint>
#include <string_view>

namespace tactus {

class State;

/// What steps a physics world.
enum class PhysicsEngine : std::uint8_t {
  tactus,  ///< Our own. It alone restores exactly, as rollback needs.
  bullet,  ///< Bullet's btDiscreteDynamicsWorld.
};

/// "tactus" or "bullet", as `--engine` takes it.
std::string_view engine_name(PhysicsEngine engine);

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
  PhysicsEngine engine = PhysicsEngine::tactus;  ///< What steps the world.

  /// Names its fields to a State, all but `engine`: that belongs to a run, and a state can go on under either.
  void state(State& state);
};

}  // namespace tactus
