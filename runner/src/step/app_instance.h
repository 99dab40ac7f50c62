#pragma once

#include "core/internal/workers.h"
#include "runner/src/step/stepper.h"
#include "runner/src/tools/pause_condition.h"

namespace tactus {

/// The app that is running, and what the runner forgets with it when a restart builds the next.
class AppInstance {
 public:
  /// Calls the app's `setup`. The other three must outlive this.
  AppInstance(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, PlotBook& plots, Trace& trace);

  /// Shuts the app down, and sets up a new one with the same flags and settings.
  void rebuild();

  /// Another one after each `rebuild`.
  [[nodiscard]] Stepper& stepper() const { return *stepper_; }
  [[nodiscard]] const SimClock& clock() const { return stepper_->simulation().clock(); }
  [[nodiscard]] PauseCondition& pause_condition() { return pause_condition_; }

  /// Notes the runner's frame in which `update` runs.
  void note_update(std::int64_t frame) { first_frame_ = first_frame_.value_or(frame); }
  /// Which frame of this app the runner's `frame` is.
  [[nodiscard]] std::int64_t own_frame(std::int64_t frame) const { return frame - first_frame_.value_or(frame); }

 private:
  void set_up(std::unique_ptr<Callbacks> app);

  AppFactory make_app_;
  Config& config_;
  PlotBook& plots_;
  Trace& trace_;
  Workers workers_;
  std::unique_ptr<Stepper> stepper_;
  PauseCondition pause_condition_;
  std::optional<std::int64_t> first_frame_;
};

}  // namespace tactus
