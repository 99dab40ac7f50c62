#pragma once

#include <tactus/runner/config.h>

#include "runner/src/tools/log_tap.h"

namespace tactus {

/// What has gone wrong in a run, and what is to be done about it: a failed step, a replay that has left its recording,
/// a pause condition. It logs each, marks the timeline, and asks for a pause.
class Findings {
 public:
  /// `config` has been decided, and its log is tapped for the timeline. `watched` says that someone is there.
  Findings(Config& config, MarkBook& marks, bool watched);

  /// Whether a failed step pauses the run, where it could end it.
  [[nodiscard]] bool survives_failure() const { return survives_failure_; }
  /// One that ends the run.
  void set_failure(StepFailure failure) { failure_ = std::move(failure); }
  /// One that the run survives, just before that step.
  void pause_for(StepFailure failure);
  /// The step has run well, or it and those after it will get other input.
  void clear_failure_at(StepIndex step) {
    if (failure_ && failure_->step == step) failure_.reset();
  }
  void clear_failure() { failure_.reset(); }
  [[nodiscard]] const std::optional<StepFailure>& failure() const { return failure_; }

  /// Throws a Divergence if the replay is to stop.
  void add_departure(const Departure& departure);
  [[nodiscard]] std::span<const Departure> departures() const { return departures_; }

  /// A pause condition has turned true just before `step`. `reason` may be empty.
  void pause_at(StepIndex step, std::string_view reason);
  /// Whether a pause has been asked for since the last call.
  [[nodiscard]] bool take_pause() { return std::exchange(wants_pause_, false); }
  /// Empty unless the latest pause was asked for at this step.
  [[nodiscard]] std::string_view reason_at(StepIndex step) const {
    return step == reason_step_ ? reason_ : std::string_view();
  }
  void forget_reason() { reason_.clear(); }

  /// Marks `step` with what has been logged since the last call.
  void mark_log(StepIndex step) { tap_.drain(step, marks_); }
  /// The exit status that they call for, if any.
  [[nodiscard]] std::optional<int> status() const;

 private:
  void ask_for_pause(StepIndex step, std::string reason);

  Log log_;  // Not tapped, since these have marks of their own.
  LogTap tap_;
  MarkBook& marks_;
  OnDivergence on_divergence_;
  bool survives_failure_;
  std::optional<StepFailure> failure_;
  std::vector<Departure> departures_;
  std::string reason_;
  StepIndex reason_step_ = 0;
  bool wants_pause_ = false;
};

}  // namespace tactus
