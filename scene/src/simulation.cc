#include "scene/internal/simulation.h"

#include <algorithm>

#include "core/internal/stored_assets.h"
#include "scene/src/rigs/ragdoll_set.h"
#include "scene/src/rigs/vehicle_set.h"
#include "scene/src/rigs/water_set.h"
#include "scene/src/sim/animator.h"
#include "scene/src/sim/body_sync.h"
#include "scene/src/sim/rope_set.h"

namespace tactus {
namespace {

void check_bodies_on_nodes(const SceneGraph::Saved& graph, const PhysicsWorld::Snapshot& physics) {
  const std::vector<BodyRef> bodies = physics.bodies();
  for (const BodyRef& ref : bodies) {
    if (!graph.ids->contains(ref.node) || graph.nodes[ref.node.index].body != ref.body) {
      fail("in the saved state, body ", ref.body.index, " is not its node's");
    }
  }
  std::size_t with_bodies = 0;
  for (Slot slot = 0; slot < graph.nodes.size(); ++slot) with_bodies += graph.nodes[slot].body != BodyId{} ? 1 : 0;
  if (with_bodies != bodies.size()) fail("in the saved state, a node has a body that does not exist");
}

}  // namespace

/// The parts whose copy is their snapshot.
struct Simulation::Values {
  SimClock clock;
  Random random;
  Duration last_event_time{};
  Roster roster;
  EventQueue events{};
  InputContext input{};
  Animator animator{};
  RopeSet ropes{};
  VehicleSet vehicles{};
  RagdollSet ragdolls{};
  WaterSet waters{};
};

struct Simulation::Places::Content {
  SceneGraph::Snapshot graph;
};

struct Simulation::Snapshot::Content {
  Values values;
  SceneGraph::Snapshot graph;
  PhysicsWorld::Snapshot physics;
};

Simulation::Simulation(const SceneSettings& settings, const Wall& wall, NodeChanges& changes)
    : log_(settings.log),
      values_(std::make_unique<Values>(Values{SimClock(settings.rate, settings.start_time), Random(settings.seed),
                                              settings.start_time, Roster(settings.local_players)})),
      graph_(std::make_unique<SceneGraph>(changes)),
      physics_(settings.physics, settings.workers, &wall),
      bodies_(std::make_unique<BodySync>(*graph_, physics_)) {}

Simulation::~Simulation() = default;

void Simulation::begin_step(bool rerun) {
  rerun_ = rerun;
  graph_->begin_step();
  values_->input.begin();
  values_->roster.begin_step(at_start());
}

void Simulation::step_physics() {
  const SimClock& time = clock();
  values_->ragdolls.before_animation(*this);
  values_->animator.step(*graph_, *bodies_, time.end() - time.start());
  values_->ragdolls.after_animation(*this);
  values_->waters.step(*graph_, physics_, time.dt());
  values_->vehicles.before_physics(*graph_, physics_, time.dt());
  physics_.step(time.dt());
  for (const std::string& warning : physics_.warnings()) log().warn(concat("step ", time.step(), ": ", warning));
  bodies_->pull_poses();
  values_->vehicles.after_physics(*graph_, *bodies_, physics_, time.dt());
  values_->ragdolls.after_physics(*this, time.end() - time.start());
  values_->ropes.sweep(*graph_);
  moment_ = time.end();
}

void Simulation::end_step() {
  moment_.reset();
  graph_->end_step();
  values_->roster.end_step();
  values_->clock.advance();
}

void Simulation::begin_event(Duration time) {
  moment_ = values_->last_event_time = time;
  physics_.set_impulse_fraction(clock().fraction(time));
}

void Simulation::end_events() {
  moment_.reset();
  physics_.set_impulse_fraction(0);
}

Duration Simulation::last_event_time() const { return values_->last_event_time; }
Duration Simulation::now() const { return moment_ ? *moment_ : clock().start(); }
void Simulation::set_rate(int rate) { values_->clock.set_rate(rate); }

void Simulation::reset_time() {
  const Duration shift = -clock().first_instant();
  values_->events.shift(shift);
  values_->last_event_time += shift;
  values_->clock.reset();
}

void Simulation::clear() {
  for (Slot slot = 0; slot < graph_->slots(); ++slot) {
    if (graph_->live(slot) && graph_->node(slot).parent == no_slot) bodies_->remove(slot);
  }
  values_->events.clear();
  values_->animator = {};
}

const SimClock& Simulation::Snapshot::clock() const { return content_->values.clock; }

std::size_t Simulation::Snapshot::bytes(const Snapshot& beside) const {
  if (!content_) return 0;
  const Values& values = content_->values;
  const SceneGraph::Saved nothing;
  return sizeof(Content) + values.events.bytes() + values.roster.bytes() + values.animator.bytes() +
         values.ropes.bytes() + values.vehicles.bytes() + values.ragdolls.bytes() + values.waters.bytes() +
         content_->graph->bytes_beside(beside.content_ ? *beside.content_->graph : nothing) +
         content_->physics.bytes(beside.content_ ? beside.content_->physics : PhysicsWorld::Snapshot());
}

Simulation::Snapshot Simulation::save() const {
  base_.content_ =
      std::make_shared<const Snapshot::Content>(Snapshot::Content{*values_, graph_->save(), physics_.save()});
  return base_;
}

void Simulation::restore(const Snapshot& snapshot) {
  *values_ = snapshot.content_->values;
  graph_->restore(snapshot.content_->graph);
  physics_.restore(snapshot.content_->physics);
  base_ = snapshot;
  // A step that failed may have left these.
  end_events();
  physics_.log_pushes(nullptr);
}

void Simulation::peek(const Snapshot& snapshot, const std::function<void()>& look) {
  const Snapshot present = save();
  const std::uint64_t epoch = graph_->epoch();
  const auto come_back = [&] {
    restore(present);
    graph_->resume_epoch(epoch);
  };
  try {
    restore(snapshot);
    look();
  } catch (...) {
    come_back();
    throw;
  }
  come_back();
}

Simulation::Places Simulation::places() const {
  Places places;
  places.content_ = std::make_shared<const Places::Content>(Places::Content{graph_->save()});
  return places;
}

void Simulation::visit_displaced(const Places& other,
                                 const std::function<void(NodeId, const Transform&)>& visit) const {
  const SceneGraph::Saved& there = *other.content_->graph;
  graph_->transforms_unlike(there).for_each_item(std::min(graph_->slots(), there.transforms.size()), [&](Slot slot) {
    const NodeTransform& stored = graph_->transform(slot);
    const bool same_space = graph_->live(slot) && there.ids->contains(graph_->id(slot)) && stored.in_world &&
                            (there.nodes[slot].body || there.nodes[slot].parent == no_slot);
    if (same_space && stored.current != there.transforms[slot]) visit(graph_->id(slot), there.transforms[slot]);
  });
}

Hash StateHashes::whole() const { return hash_bytes(std::as_bytes(std::span(parts))); }

StateHashes Simulation::hash(const StateFunction& app_state) {
  const auto hash_part = [](auto& part) { return hash_state([&](State& state) { part.state(state); }); };
  Hasher graph;
  graph_->hash(graph);
  values_->animator.hash(graph);
  values_->ropes.hash(graph);
  values_->vehicles.hash(graph);
  values_->ragdolls.hash(graph);
  values_->waters.hash(graph);
  Hasher physics;
  physics_.hash(physics);
  Hasher events;
  values_->events.hash(events);
  events.add(values_->last_event_time);
  return {{hash_part(values_->clock), graph.finish(), physics.finish(), events.finish(),
           values_->roster.hash_with(hash_state([&](State& state) { values_->input.hashed_state(state); })),
           hash_part(values_->random), hash_state(app_state)}};
}

void Simulation::state(NamedFields& fields) {
  Values values = *values_;
  SceneGraph::Snapshot graph = fields.restoring() ? nullptr : graph_->save();
  PhysicsWorld::Snapshot physics = fields.restoring() ? PhysicsWorld::Snapshot() : physics_.save();
  fields("clock", values.clock);
  SceneGraph::state(fields, graph, graph_.get());
  fields.group("animation", [&] { values.animator.state(fields); });
  values.ropes.state(fields);
  values.vehicles.state(fields);
  values.ragdolls.state(fields);
  values.waters.state(fields);
  fields.group("events", [&] {
    values.events.state(fields);
    fields("last_event_time", values.last_event_time);
  });
  fields("input", values.input);
  fields("players", values.roster);
  fields("random", values.random);
  physics.state(fields, [&](NodeId node) { return label(node); });
  if (!fields.restoring()) return;
  check_bodies_on_nodes(*graph, physics);
  if (values.last_event_time > values.clock.end() ||
      values.last_event_time < values.clock.start() - latest_saved_time) {
    fail("in the saved state, the last event is at an impossible time");
  }
  *values_ = std::move(values);
  graph_->restore(graph);
  physics_.restore(physics);
}

void Simulation::describe(State& state) {
  KnownAssets assets;
  NamedFields fields(state, assets);
  this->state(fields);
}

void Simulation::add_assets(KnownAssets& assets) const {
  for (Slot slot = 0; slot < graph_->slots(); ++slot) {
    const NodeData& node = graph_->node(slot);
    add_asset(node.mesh, assets);
    add_asset(node.material, assets);
    add_asset(graph_->extras(slot).unscaled_shape, assets);
    if (node.body) add_asset(physics_.shape(node.body), assets);
  }
  for (const std::shared_ptr<const RopeData>& rope : ropes().all()) {
    if (rope) add_asset(rope->material, assets);
  }
  values_->animator.add_assets(assets);
}

const SimClock& Simulation::clock() const { return values_->clock; }
Random& Simulation::random() { return values_->random; }
EventQueue& Simulation::events() { return values_->events; }
const EventQueue& Simulation::events() const { return values_->events; }
InputContext& Simulation::input() { return values_->input; }
const InputContext& Simulation::input() const { return values_->input; }
// A reset after any step leaves the last event, or the start that stands for it, before time zero.
bool Simulation::at_start() const { return clock().step() == 0 && values_->last_event_time >= Duration::zero(); }
Roster& Simulation::roster() { return values_->roster; }
std::vector<PlayerId> Simulation::players() const { return values_->roster.ids(at_start()); }
std::size_t Simulation::player_count() const { return values_->roster.size(); }
std::size_t Simulation::node_count() const { return graph_->size(); }
std::string Simulation::label(NodeId node) const { return graph_->label(node); }
Animator& Simulation::animator() { return values_->animator; }
RopeSet& Simulation::ropes() { return values_->ropes; }
const RopeSet& Simulation::ropes() const { return values_->ropes; }
VehicleSet& Simulation::vehicles() { return values_->vehicles; }
RagdollSet& Simulation::ragdolls() { return values_->ragdolls; }
WaterSet& Simulation::waters() { return values_->waters; }

}  // namespace tactus
