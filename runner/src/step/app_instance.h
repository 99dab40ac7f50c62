#pragma once

#include "core/internal/workers.h"
#include "runner/src/step/rollback_window.h"
#include "runner/src/tools/pause_condition.h"

namespace tactus {

/// What Config::threads comes to on this machine.
int thread_count(int wanted);

/// An app that has been set up and given a saved state, and waits to take the running one's place.
struct Successor {
  Successor() = default;
  Successor(const Successor&) = delete;
  Successor& operator=(const Successor&) = delete;
  /// Shuts the app down if it never has.
  ~Successor();

  std::unique_ptr<Stepper> stepper;
  RunSettings settings;
  std::vector<Flag> flags;
  std::optional<StateCopy> state;  ///< The app's, as it was loaded.
  RollbackWindow window;
};

/// The app that is running, and what the runner forgets with it when a restart builds the next.
class AppInstance {
 public:
  /// Calls the app's `setup`. The other three must outlive this.
  AppInstance(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, Timeline& timeline, Trace& trace);

  /// Shuts the app down, and sets up a new one with the same flags and settings, or with a file's.
  void rebuild(const RunSettings* settings = nullptr);
  /// Sets up a new one beside it, with a stored run's settings and state. If that throws, nothing has changed.
  [[nodiscard]] std::shared_ptr<Successor> prepare(const StoredRun& run, Presentation::Restore what);
  /// Shuts the app down, and goes on with that one.
  void replace(Successor& successor);
  void adopt(const StoredRun& run, Presentation::Restore what) { stepper_->adopt(run, config_.save_limits, what); }

  /// Another one after each `rebuild` or `replace`.
  [[nodiscard]] Stepper& stepper() const { return *stepper_; }
  /// How many of those there have been.
  [[nodiscard]] std::uint64_t replacements() const { return replacements_; }
  [[nodiscard]] const SimClock& clock() const { return stepper_->simulation().clock(); }
  [[nodiscard]] const AppFactory& factory() const { return make_app_; }
  [[nodiscard]] PauseCondition& pause_condition() { return pause_condition_; }

  /// Note the runner's frame in which `update` or `view` is about to run. Each counts from its own first, since an app
  /// may take another's place between the two.
  void note_update(std::int64_t frame) { first_frame_ = first_update_ = first_update_.value_or(frame); }
  void note_view(std::int64_t frame) { first_frame_ = first_view_ = first_view_.value_or(frame); }
  /// Which frame of this app the runner's `frame` is.
  [[nodiscard]] std::int64_t own_frame(std::int64_t frame) const { return frame - first_frame_.value_or(frame); }

 private:
  std::unique_ptr<Stepper> set_up(std::unique_ptr<Callbacks> app, const RunSettings& settings);
  void set_up(Successor& successor, std::string_view file);

  AppFactory make_app_;
  Config& config_;
  Timeline& timeline_;
  Trace& trace_;
  Workers workers_;
  std::unique_ptr<Stepper> stepper_;
  PauseCondition pause_condition_;
  std::optional<std::int64_t> first_frame_, first_update_, first_view_;
  std::uint64_t replacements_ = 0;
};

/// Calls the app's `after_flags` with a copy of `config`, for flags that a file or another app has given it.
void show_flags(Callbacks& app, Config config);

}  // namespace tactus
