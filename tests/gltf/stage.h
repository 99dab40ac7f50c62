#pragma once

#include <cmath>
#include <functional>
#include <string_view>

#include "scene/internal/scene_owner.h"
#include "tests/support/engine.h"

namespace tactus::test {

/// A scene that a test steps by hand, and whose nodes it asks for by name.
struct Stage {
  explicit Stage(const SceneSettings& settings = {}) : owner(with_engine(settings)), rate(settings.rate) {}

  static SceneSettings with_engine(SceneSettings settings) {
    settings.physics = under_test(settings.physics);
    return settings;
  }

  void run(double seconds, const std::function<void()>& after_step = {}) {
    for (auto steps = std::lround(seconds * rate); steps > 0; --steps) {
      simulation.begin_step();
      simulation.step_physics();
      simulation.end_step();
      for (const TriggerEvent& event : simulation.physics().triggers())
        trigger_events += event.phase == Phase::stay ? 0 : 1;
      if (after_step) after_step();
    }
  }

  Hash hash() {
    return simulation.hash([](State&) {}).whole();
  }
  Body body(std::string_view name) { return scene.body(scene.find(name)); }
  [[nodiscard]] Vec3 where(std::string_view name) const { return scene.world_position(scene.find(name)); }
  /// The direction of one of the node's own axes.
  [[nodiscard]] Vec3 axis(std::string_view name, int which) const {
    return glm::normalize(Vec3(scene.world_matrix(scene.find(name))[which]));
  }

  SceneOwner owner;
  Simulation& simulation = owner.simulation();
  Scene& scene = owner.scene();
  int rate;
  int trigger_events = 0;  // Entries and exits.
};

}  // namespace tactus::test
