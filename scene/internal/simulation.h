#pragma once

#include <array>
#include <string_view>

#include "scene/src/api/scene_data.h"

// What is done to the simulation as a whole.
namespace tactus {

/// A step is these three, with the app's callbacks between them.
void begin_step(SceneData& data);
void step_physics(SceneData& data);
void end_step(SceneData& data);

/// Zeroes simulation time and the step index. Scheduled events keep their delays.
void reset_time(SceneData& data);

struct SceneSnapshot {
  SimulationValues values;
  SceneGraph::Image graph;
  PhysicsWorld::Snapshot physics;

  [[nodiscard]] std::size_t bytes() const;
};

SceneSnapshot save_scene(const SceneData& data);
void restore_scene(SceneData& data, const SceneSnapshot& snapshot);

/// The parts that are hashed apart, so that a mismatch can say which one it is in. Recordings keep this order.
inline constexpr std::array<std::string_view, 7> state_part_names{"clock", "graph",  "physics", "events",
                                                                  "input", "random", "app"};

struct StateHashes {
  std::array<Hash, state_part_names.size()> parts{};

  [[nodiscard]] Hash whole() const;
  friend bool operator==(const StateHashes&, const StateHashes&) = default;
};

StateHashes hash_simulation(SceneData& data, const StateFunction& app_state);

/// Names every hashed field but the app's. It is slow, and meant for saying where two runs differ.
void describe_scene(SceneData& data, State& state);

/// Names `nodes`, as `--dump` writes them.
void dump_nodes(SceneData& data, State& state);

}  // namespace tactus
