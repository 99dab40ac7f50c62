#pragma once

#include <tactus/core/log.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include "core/internal/wall.h"
#include "scene/internal/input_context.h"
#include "scene/internal/sim_clock.h"
#include "scene/src/sim/animator.h"
#include "scene/src/sim/body_sync.h"
#include "scene/src/sim/event_queue.h"
#include "scene/src/sim/rope_set.h"
#include "scene/src/visual/drawn_poses.h"
#include "scene/src/visual/visual_world.h"

namespace tactus {

struct SceneSettings {
  int rate = 120;
  Duration start_time{};
  std::uint64_t seed = 0;
  PhysicsSettings physics{};
  Workers* workers = nullptr;
  Log log{};
};

/// The parts of the simulation whose copy is their snapshot.
struct SimulationValues {
  SimClock clock;
  Random random;
  Duration last_event_time{};
  EventQueue events{};
  InputContext input{};
  Animator animator{};
  RopeSet ropes{};
};

/// What a Scene and its Visuals are views of. The functions of simulation.h step, save and hash it.
struct SceneData : SimulationValues {
  explicit SceneData(const SceneSettings& settings = {})
      : SimulationValues{SimClock(settings.rate, settings.start_time), Random(settings.seed), settings.start_time},
        log(settings.log),
        physics(settings.physics, settings.workers, &wall) {}

  Log log;
  Wall wall;
  SceneGraph graph;
  PhysicsWorld physics;
  BodySync bodies{graph, physics};
  std::optional<Duration> moment;  // What Scene::now says inside a step, where that is not the step's start.
  bool rerun = false;              // Whether the step under way has run before.

  DrawnPoses drawn{graph};
  VisualWorld visual_world;

  Scene scene{*this};
  Visuals visuals{*this};
};

}  // namespace tactus
