#pragma once

#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "core/internal/wall.h"
#include "scene/internal/presentation.h"
#include "scene/internal/simulation.h"

namespace tactus {

/// Makes one scene: its two sides, the wall between them, and the handles through which an app reaches them.
class SceneOwner {
 public:
  explicit SceneOwner(const SceneSettings& settings = {});
  SceneOwner(const SceneOwner&) = delete;
  SceneOwner& operator=(const SceneOwner&) = delete;
  ~SceneOwner();

  [[nodiscard]] Wall& wall() { return wall_; }
  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] Presentation& presentation() { return presentation_; }
  [[nodiscard]] Scene& scene() { return scene_; }

 private:
  Wall wall_;
  std::unique_ptr<NodeChanges> changes_;
  Simulation simulation_;
  Presentation presentation_;
  Visuals visuals_;
  Scene scene_;
};

/// Names `nodes`, as `--dump` writes them.
void dump_nodes(Scene& scene, State& state);

}  // namespace tactus
