#pragma once

#include "tests/bench/physics/engine.h"

namespace tactus::bench {

/// How well an engine has kept a scene's rules; metres. Only dynamic bodies that never sleep are counted.
struct Quality {
  double mean_penetration = 0;  ///< The mean, over the bodies, of how deep each is in anything else.
  double deepest_penetration = 0;
  double mean_joint_gap = 0;
  double widest_joint_gap = 0;
  double mean_height = 0;
  double farthest_drop = 0;   ///< The most that a body is below where it started.
  double farthest_shift = 0;  ///< The most that one has moved sideways.
  int lost = 0;               ///< Bodies under PhysicsScene::lost_below, or not finite. They count in nothing else.
};

/// Judges every engine by one rule, from its poses alone, and with no engine's collision code.
Quality judge(const PhysicsScene& scene, PhysicsEngine& engine);

}  // namespace tactus::bench
