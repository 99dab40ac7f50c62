#pragma once

#include <tactus/core/error.h>
#include <tactus/runner/callbacks.h>
#include <tactus/runner/step.h>

#include <set>

#include "runner/src/recording/records.h"
#include "runner/src/step/step_observer.h"
#include "runner/src/tools/cue_book.h"
#include "runner/src/tools/timeline.h"
#include "runner/src/tools/trace.h"
#include "scene/internal/scene_owner.h"

namespace tactus {

/// Throws the exception that is being handled as an Error that says where it came from.
[[noreturn]] void rethrow_from_callback(std::string_view callback, std::optional<StepIndex> step);

/// One app with its scene, and the order of things inside one step. It knows nothing of frames, and only adds
/// curves and marks to the timeline.
class Stepper {
 public:
  /// Calls the app's `setup`.
  Stepper(std::unique_ptr<Callbacks> app, const SceneSettings& settings, Timeline& timeline, Trace& trace);

  /// Runs the next step with what arrived for it, which is in order. With no `cues`, it gives none.
  void run(const Arrivals& arrivals, bool rerun, StepObserver* observer = nullptr, CueBook* cues = nullptr);
  /// Moves the clock over the next step, and nothing else.
  void pass(const Arrivals& arrivals);
  /// What `run` has just thrown, as a failure. The step is half done until the next restore.
  [[nodiscard]] StepFailure failure(const std::exception& thrown) const;
  /// The first body that the latest step disabled, and that `after_step` has neither removed nor teleported.
  [[nodiscard]] std::optional<StepFailure> disabled_body(StepIndex step) const;
  /// For Step::replaying.
  void set_replaying(bool replaying) { replaying_ = replaying; }
  /// Zeroes simulation time, for presentation too.
  void reset_time();
  /// Calls the app's `shutdown`, once.
  void shut_down();

  [[nodiscard]] Wall& wall() { return owner_.wall(); }
  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] Presentation& presentation() { return owner_.presentation(); }
  [[nodiscard]] Scene& scene() { return owner_.scene(); }
  [[nodiscard]] Callbacks& app() { return *app_; }
  [[nodiscard]] const StateFunction& app_state() const { return app_state_; }
  /// The status that the latest step finished the run with, if it did.
  [[nodiscard]] std::optional<int> finish_status() const { return finish_status_; }

  [[nodiscard]] PhysicsEngine engine() const { return simulation_.physics().settings().engine; }
  /// If not, only the first state of a take, at which the engine starts afresh, leads to the same steps again.
  [[nodiscard]] bool restores_exactly() const { return tactus::restores_exactly(engine()); }
  [[nodiscard]] Keyframe save();
  void restore(const Keyframe& keyframe);
  /// Runs `work`, which may restore and step, and then restores the present state, also if that throws.
  void and_come_back(const std::function<void()>& work);
  /// Runs `look` in the simulation's and the app's state of `keyframe`, with no step, and comes back.
  void peek(const Keyframe& keyframe, const std::function<void()>& look);
  enum class SetupAssets { held, left_out };
  /// All of its state, by name.
  [[nodiscard]] Portrait portrait(RunSettings settings, SetupAssets setup_assets);
  /// Takes on such a state, and with `Restore::surroundings` only its scene. If that throws, it may be half changed.
  void adopt(const StoredRun& run, const SaveLimits& limits, Presentation::Restore what);
  /// Lets go of what `setup` made, which only `adopt` needs. After that it finds only what the scene still has.
  void release_setup();
  [[nodiscard]] StateHashes hash() { return simulation_.hash(app_state_); }
  [[nodiscard]] RecordedHashes recorded_hashes() { return RecordedHashes::of(hash(), simulation_); }
  /// Names every hashed field, the app's first, since a difference there is the likelier cause of the rest.
  void describe(State& state);

 private:
  friend class Step;

  struct Outside {
    Duration time{};
    Source source = Source::app;
    const EventData* event = nullptr;  // Null for a key.
    KeyEvent key;
  };

  template <class Call>
  void call(std::string_view callback, const Call& call);
  void note_setup();
  void receive(const Arrival& arrival);
  void apply_recorded(const FieldEdit& edit);
  void fire_events();
  void fire(const EventData& event, Duration time, Source source);
  void listen(detail::InputListener* listener);
  void begin_part(StepObserver::Part part) const;

  SceneOwner owner_;
  Simulation& simulation_ = owner_.simulation();
  std::unique_ptr<Callbacks> app_;  // After the scene, so that it is destroyed first and may hold on to it.
  StateFunction app_state_;
  KnownAssets setup_assets_;  // Once they are released, only their hashes.
  Presentation::Snapshot setup_staging_;
  Timeline& timeline_;
  Trace& trace_;
  StepObserver* observer_ = nullptr;  // Of the step that is running.
  CueBook* cues_ = nullptr;           // Likewise.
  std::optional<StepFailure> failed_check_;
  std::vector<Player> players_;
  std::vector<Outside> outside_;
  std::size_t outside_fired_ = 0;
  std::vector<KeyEvent> key_changes_;
  std::set<std::string> missed_by_edits_;  // Fields that have had their warning.
  std::optional<int> finish_status_;
  std::size_t saved_app_bytes_ = 0;
  bool shut_down_ = false;
  bool released_setup_ = false;
  bool replaying_ = false;
};

}  // namespace tactus
