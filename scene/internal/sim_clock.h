#pragma once

#include <tactus/core/state.h>

#include "core/internal/exact_time.h"

namespace tactus {

inline constexpr int highest_rate = 100'000;
/// No time in a state that is read may be further from zero, so that a run can go on from it for years.
inline constexpr Duration latest_saved_time = std::chrono::years(280);

/// The simulation's own time: a rate, a step index and the exact moment at which that step starts.
class SimClock {
 public:
  SimClock(int rate, Duration start) : rate_(rate), origin_(to_ticks(start)) {}

  [[nodiscard]] int rate() const { return rate_; }
  [[nodiscard]] StepIndex step() const { return step_; }
  [[nodiscard]] float dt() const { return 1.0f / static_cast<float>(rate_); }
  /// When the present step starts and ends, rounded down.
  [[nodiscard]] Duration start() const { return floor_duration(at(step_)); }
  [[nodiscard]] Duration end() const { return floor_duration(at(step_ + 1)); }
  /// The first whole nanosecond inside the present step, and the first one beyond it.
  [[nodiscard]] Duration first_instant() const { return first_instant_of(step_); }
  [[nodiscard]] Duration next_instant() const { return first_instant_of(step_ + 1); }
  /// How far into the present step `time` is. Its first instant counts as 0.
  [[nodiscard]] float fraction(Duration time) const;

  void advance() { ++step_; }
  /// As it is at another step of this rate.
  [[nodiscard]] SimClock at_step(StepIndex step) const {
    SimClock clock = *this;
    clock.step_ = step;
    return clock;
  }
  void set_rate(int rate);
  void reset() { *this = SimClock(rate_, {}); }
  /// Reading throws unless a clock can be so.
  void state(State& state);

 private:
  [[nodiscard]] Ticks at(StepIndex step) const { return origin_ + ticks_of_steps(step - origin_step_, rate_); }
  [[nodiscard]] Duration first_instant_of(StepIndex step) const {
    return floor_duration(at(step) + ticks_per_nanosecond - 1);
  }

  int rate_;
  StepIndex step_ = 0;
  StepIndex origin_step_ = 0;  // The first step at this rate, which starts at origin_.
  Ticks origin_;
};

}  // namespace tactus
