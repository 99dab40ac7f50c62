#pragma once

#include <tactus/runner/clock.h>
#include <tactus/runner/config.h>

#include "runner/src/frame/scheduler.h"

namespace tactus::detail {

/// As Scheduler::offer_in_match takes them.
struct MatchPace {
  double speed = 1;
  StepIndex room = 0;
};

/// Reads the host's clock, and decides how much of its time the Scheduler is offered and how much a frame may use.
class Pacer {
 public:
  Pacer(Clock& clock, const Config& config);

  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] bool paused() const { return paused_; }
  /// Returns whether that is a change.
  bool set_paused(bool paused) { return std::exchange(paused_, paused) != paused; }
  [[nodiscard]] Duration frame_budget() const { return frame_budget_; }
  void set_frame_budget(Duration budget) { frame_budget_ = budget; }

  [[nodiscard]] bool started() const { return last_reading_.has_value(); }
  /// Time before this is not offered.
  void start() { last_reading_ = clock_.now(); }
  /// Runs `work`, whose host time counts as paused.
  void off_the_clock(const std::function<void()>& work);
  /// Likewise, if it returns true.
  void off_the_clock_if(const std::function<bool()>& work);
  /// Once a frame: enters the time since the last call in the ledger, and in `frame` with what of it was discarded.
  void read_clock(int rate, FrameRecord& frame, std::optional<MatchPace> match = {});
  [[nodiscard]] Duration now() { return clock_.now(); }
  /// What the latest reading found had passed.
  [[nodiscard]] Duration latest_host_time() const { return latest_host_time_; }
  /// Whether that was offered, and not withheld for a pause.
  [[nodiscard]] bool offered_time() const { return offered_time_; }
  /// Books a step at `rate`, if one is due and a frame that has run `steps` has room for it.
  [[nodiscard]] bool book_step(int rate, int steps);

 private:
  Clock& clock_;
  Scheduler scheduler_;
  Duration frame_budget_;
  bool paused_;
  std::optional<Duration> last_reading_;
  Duration off_the_clock_{};  // Since that reading.
  Duration latest_host_time_{};
  bool offered_time_ = false;
};

}  // namespace tactus::detail
