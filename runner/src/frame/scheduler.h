#pragma once

#include <tactus/runner/stats.h>

#include "core/internal/exact_time.h"

namespace tactus {

/// Turns host time into whole steps, and keeps the ledger. It reads no clock and calls nothing, so any history can be
/// tested. Its settings must be in range.
class Scheduler {
 public:
  struct Settings {
    int rate = 120;
    int max_steps = 8;
    double time_scale = 1;
  };

  explicit Scheduler(const Settings& settings);

  /// Adds one frame's host time. Whole steps over the cap are discarded and counted, and the fraction is kept.
  void offer(Duration host_time);
  /// Counts host time that is not offered.
  void withhold(Duration host_time) { paused_ += to_ticks(host_time); }
  /// As `offer`, at `speed` times the time scale, but only as much as makes `room` steps due. The rest is waiting.
  void offer_in_match(Duration host_time, double speed, StepIndex room);
  /// The whole steps that are pending.
  [[nodiscard]] StepIndex due() const { return static_cast<StepIndex>(whole_steps()); }
  /// Books one due step as run.
  void consume() { ++consumed_steps_; }
  /// What is pending, in steps, up to 1.
  [[nodiscard]] float fraction() const;

  /// One step in whole nanoseconds. Offering this every frame, at a scale of 1, makes exactly one step due in each.
  [[nodiscard]] Duration timestep() const;

  [[nodiscard]] int rate() const { return rate_; }
  /// Pending time is kept, and now counts in steps of the new length.
  void set_rate(int rate);
  [[nodiscard]] int max_steps() const { return max_steps_; }
  void set_max_steps(int max_steps) { max_steps_ = max_steps; }
  [[nodiscard]] double time_scale() const { return static_cast<double>(millionths_) / 1e6; }
  void set_time_scale(double scale);

  [[nodiscard]] Ledger ledger() const;

 private:
  void add(Ticks scaled);
  [[nodiscard]] Ticks available() const { return offered_ - consumed_before_ - discarded_before_; }
  [[nodiscard]] Ticks whole_steps() const {
    return available() * rate_ / ticks_per_second - consumed_steps_ - discarded_steps_;
  }

  int rate_;
  int max_steps_;
  std::int64_t millionths_ = 0;
  Ticks offered_ = 0;
  Ticks paused_ = 0;
  Ticks waiting_ = 0;
  // Time is counted in steps while the rate stays the same, and becomes ticks only when it changes.
  Ticks consumed_before_ = 0;
  Ticks discarded_before_ = 0;
  Ticks consumed_steps_ = 0;
  Ticks discarded_steps_ = 0;
  std::int64_t offers_ = 0;  // At this rate, modulo the rate.
};

}  // namespace tactus
