#pragma once

#include <tactus/core/log.h>
#include <tactus/core/random.h>

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "core/internal/known_assets.h"
#include "physics/internal/physics_world.h"
#include "scene/internal/event_queue.h"
#include "scene/internal/roster.h"
#include "scene/internal/sim_clock.h"

namespace tactus {

class Animator;
class BodySync;
class NodeChanges;
class RagdollSet;
class RopeSet;
class SceneGraph;
class VehicleSet;
class WaterSet;

struct SceneSettings {
  int rate = 120;
  Duration start_time{};
  std::uint64_t seed = 0;
  PhysicsSettings physics{};
  Workers* workers = nullptr;
  Log log{};
  int local_players = 1;
};

/// The parts that are hashed apart, so that a mismatch can say which one it is in. Recordings keep this order.
inline constexpr std::array<std::string_view, 7> state_part_names{"clock", "graph",  "physics", "events",
                                                                  "input", "random", "app"};
inline constexpr std::size_t graph_part = 1;
inline constexpr std::size_t events_part = 3;
inline constexpr std::size_t input_part = 4;
inline constexpr std::size_t app_part = 6;

struct StateHashes {
  std::array<Hash, state_part_names.size()> parts{};

  [[nodiscard]] Hash whole() const;
  friend bool operator==(const StateHashes&, const StateHashes&) = default;
};

/// Everything that a later step depends on, and what is done to it as a whole. It knows nothing of presentation, and
/// none of its parts knows it.
class Simulation {
 public:
  /// Where the nodes are, which is a small part of a Snapshot.
  class Places {
    friend class Simulation;
    struct Content;
    std::shared_ptr<const Content> content_;
  };

  /// Immutable, and cheap to copy.
  class Snapshot {
   public:
    [[nodiscard]] const SimClock& clock() const;
    /// The memory that it does not share with `beside`, which may be empty.
    [[nodiscard]] std::size_t bytes(const Snapshot& beside) const;

   private:
    friend class Simulation;
    struct Content;
    std::shared_ptr<const Content> content_;
  };

  Simulation(const SceneSettings& settings, const Wall& wall, NodeChanges& changes);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// A step is these three, with the app's callbacks between them. `rerun` says that it has run before.
  void begin_step(bool rerun = false);
  void step_physics();
  void end_step();
  [[nodiscard]] bool rerun() const { return rerun_; }
  /// For one event of a step that has run before, which that run did not have.
  void set_rerun(bool rerun) { rerun_ = rerun; }

  /// Makes `time`, inside the present step, the moment at which an event fires and its impulses act.
  void begin_event(Duration time);
  /// Returns to the step's start.
  void end_events();
  [[nodiscard]] Duration last_event_time() const;
  /// What Scene::now says.
  [[nodiscard]] Duration now() const;

  void set_rate(int rate);
  /// Zeroes simulation time and the step index. Scheduled events keep their delays.
  void reset_time();
  /// Removes every node and scheduled event.
  void clear();

  /// These two cost what has changed since the last of either.
  [[nodiscard]] Snapshot save() const;
  void restore(const Snapshot& snapshot);
  /// Runs `look` in another state, with no step, and comes back, also if that throws. Drawing blends on as it did.
  void peek(const Snapshot& snapshot, const std::function<void()>& look);
  /// For `visit_displaced`, after a restore and some steps.
  [[nodiscard]] Places places() const;
  /// The nodes in world space that `other` has too, and somewhere else, each with its transform there.
  void visit_displaced(const Places& other, const std::function<void(NodeId, const Transform&)>& visit) const;
  [[nodiscard]] StateHashes hash(const StateFunction& app_state);
  /// Names all of it, both ways, between steps. A read that throws has changed nothing.
  void state(NamedFields& fields);
  /// The same names, for saying where two runs differ. It is slow.
  void describe(State& state);
  /// The assets that `state` would name, at far less cost.
  void add_assets(KnownAssets& assets) const;

  [[nodiscard]] const Log& log() const { return log_; }
  [[nodiscard]] const SimClock& clock() const;
  [[nodiscard]] Random& random();
  [[nodiscard]] EventQueue& events();
  [[nodiscard]] const EventQueue& events() const;
  [[nodiscard]] InputContext& input();
  [[nodiscard]] const InputContext& input() const;
  /// Whether no step has run, before a reset either.
  [[nodiscard]] bool at_start() const;
  [[nodiscard]] Roster& roster();
  /// Those who will be in the next step, unless they leave.
  [[nodiscard]] std::vector<PlayerId> players() const;
  [[nodiscard]] std::size_t player_count() const;
  [[nodiscard]] PhysicsWorld& physics() { return physics_; }
  [[nodiscard]] const PhysicsWorld& physics() const { return physics_; }
  [[nodiscard]] std::size_t node_count() const;
  /// Such as `node "crate 7"`, for a message.
  [[nodiscard]] std::string label(NodeId node) const;

  // Only the scene library has the headers of these.
  [[nodiscard]] SceneGraph& graph() { return *graph_; }
  [[nodiscard]] const SceneGraph& graph() const { return *graph_; }
  [[nodiscard]] BodySync& bodies() { return *bodies_; }
  [[nodiscard]] Animator& animator();
  [[nodiscard]] RopeSet& ropes();
  [[nodiscard]] const RopeSet& ropes() const;
  [[nodiscard]] VehicleSet& vehicles();
  [[nodiscard]] RagdollSet& ragdolls();
  [[nodiscard]] WaterSet& waters();

 private:
  struct Values;

  Log log_;
  std::unique_ptr<Values> values_;
  std::unique_ptr<SceneGraph> graph_;
  PhysicsWorld physics_;
  std::unique_ptr<BodySync> bodies_;
  mutable Snapshot base_;  // The graph and the physics count their changes from it, but only while someone holds it.
  std::optional<Duration> moment_;  // Inside a step, where now() is not the step's start.
  bool rerun_ = false;
};

}  // namespace tactus
