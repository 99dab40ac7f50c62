#pragma once

#include <tactus/core/error.h>

#include <functional>
#include <memory>
#include <optional>

#include "tests/bench/physics/physics_scene.h"

namespace tactus::bench {

/// Tactus's timeline has a keyframe this often.
inline constexpr int steps_between_marks = 32;

/// One scene in one engine, at that engine's default settings but for its options.
class PhysicsEngine {
 public:
  virtual ~PhysicsEngine() = default;
  virtual void step() = 0;
  [[nodiscard]] virtual Pose pose(int body) = 0;
  /// The fraction of the way at which the nearest hit is.
  [[nodiscard]] virtual std::optional<float> cast_ray(Vec3 from, Vec3 to) = 0;
  /// Keeps the present state, which must be after a multiple of `steps_between_marks`. Only Tactus and Jolt can.
  virtual void mark() { fail("this engine cannot keep its state"); }
  /// To one of those, counted from 0.
  virtual void go_back(std::size_t /*mark*/) { fail("this engine cannot go back"); }
};

struct EngineOptions {
  int rate = 120;
  int threads = 1;
  bool chains = true;  ///< Only Tactus has the choice.
  bool goes_back = false;
  /// Tactus steps with Bullet, and a bare Bullet world gets the settings that Tactus gives its own.
  bool as_engine_bullet = false;
  bool sorts_pairs = true;  ///< With that, for a bare Bullet world.
};

using MakeScene = std::function<PhysicsScene()>;
/// Gives null if the engine is not in this build.
using MakeEngine = std::unique_ptr<PhysicsEngine> (*)(const PhysicsScene&, const EngineOptions&);

std::unique_ptr<PhysicsEngine> make_tactus(const PhysicsScene& scene, const EngineOptions& options);
/// The stock btDiscreteDynamicsWorld, which has one thread.
std::unique_ptr<PhysicsEngine> make_bullet(const PhysicsScene& scene, const EngineOptions& options);
std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& scene, const EngineOptions& options);
/// With the four substeps that its manual recommends.
std::unique_ptr<PhysicsEngine> make_box3d(const PhysicsScene& scene, const EngineOptions& options);

}  // namespace tactus::bench
