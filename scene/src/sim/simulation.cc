#include "scene/internal/simulation.h"

#include "core/internal/state_bytes.h"

namespace tactus {
namespace {

void events_state(SceneData& data, State& state) {
  data.events.state(state);
  state("last_event_time", data.last_event_time);
}

struct DumpedNode {
  SceneData* data = nullptr;
  NodeId id;

  void state(State& state) const {
    std::string name = data->scene.name(id);
    Transform world = data->scene.world_transform(id);
    state("name", name);
    state("position", world.position);
    state("rotation", world.rotation);
    if (!data->scene.has_body(id)) return;
    Vec3 linear = data->scene.body(id).linear_velocity();
    Vec3 angular = data->scene.body(id).angular_velocity();
    state("linear_velocity", linear);
    state("angular_velocity", angular);
  }
};

}  // namespace

void begin_step(SceneData& data) {
  data.graph.begin_step();
  data.input.begin();
  data.visual_world.step_lines.clear();
}

void step_physics(SceneData& data) {
  data.animator.step(data, data.clock.end() - data.clock.start());
  data.physics.step(data.clock.dt());
  data.bodies.pull_poses();
  data.ropes.after_physics(data);
  data.moment = data.clock.end();
}

void end_step(SceneData& data) {
  data.moment.reset();
  data.graph.end_step();
  data.clock.advance();
}

void reset_time(SceneData& data) {
  const Duration now = data.clock.first_instant();
  data.events.shift(-now);
  data.last_event_time -= now;
  data.clock.reset();
}

std::size_t SceneSnapshot::bytes() const {
  return sizeof(*this) + values.events.bytes() + values.animator.bytes() + values.ropes.bytes() + graph.bytes() +
         physics.bytes();
}

SceneSnapshot save_scene(const SceneData& data) {
  return {static_cast<const SimulationValues&>(data), data.graph.save(), data.physics.save()};
}

void restore_scene(SceneData& data, const SceneSnapshot& snapshot) {
  static_cast<SimulationValues&>(data) = snapshot.values;
  data.graph.restore(snapshot.graph);
  data.physics.restore(snapshot.physics);
  data.moment.reset();
  data.visual_world.step_lines.clear();
}

Hash StateHashes::whole() const { return hash_bytes(std::as_bytes(std::span(parts))); }

StateHashes hash_simulation(SceneData& data, const StateFunction& app_state) {
  Hasher graph;
  data.graph.hash(graph);
  data.animator.hash(graph);
  data.ropes.hash(graph);
  Hasher physics;
  data.physics.hash(physics);
  return {{hash_state([&](State& state) { data.clock.state(state); }), graph.finish(), physics.finish(),
           hash_state([&](State& state) { events_state(data, state); }),
           hash_state([&](State& state) { data.input.state(state); }),
           hash_state([&](State& state) { data.random.state(state); }), hash_state(app_state)}};
}

void describe_scene(SceneData& data, State& state) {
  state("clock", data.clock);
  data.graph.describe(state);
  state("animation", data.animator);
  state("ropes", data.ropes);
  data.physics.describe(state, [&](NodeId node) { return data.graph.label(node); });
  state.group("events", [&] { events_state(data, state); });
  state("input", data.input);
  state("random", data.random);
}

void dump_nodes(SceneData& data, State& state) {
  std::vector<DumpedNode> nodes;
  for (const NodeId id : data.scene.nodes()) nodes.push_back({&data, id});
  state("nodes", nodes);
}

}  // namespace tactus
