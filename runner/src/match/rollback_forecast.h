#pragma once

#include <tactus/core/time.h>

#include <algorithm>
#include <utility>

namespace tactus {

/// Chooses the states that are kept in and just after a rollback. Each costs a part of a step, and lacking one costs a
/// step if a later rollback would have started there. No result depends on it.
class RollbackForecast {
 public:
  void note_rollback(StepIndex first, StepIndex present, StepIndex confirmed) {
    const StepIndex since = present - std::exchange(present_, present);
    streak_ = since <= most_steps_in_streak ? std::min(streak_ + 1, long_streak) : 0;
    next_first_ = first + since;
    confirmed_ = confirmed;
  }

  /// The slowest peer's next turn is for the confirmed step, or some frames after that.
  [[nodiscard]] bool wants(StepIndex step) const {
    if (step == confirmed_) return true;
    // While a stick moves, the next rollback comes at once, and throws away all states after its start.
    if (streak_ == long_streak) return step == next_first_ || step > present_ + most_steps_in_streak;
    return (step - confirmed_) % steps_in_frame == 0 || step > present_ + steps_in_frame;
  }

 private:
  static constexpr StepIndex steps_in_frame = 2;  // At the usual rates.
  static constexpr StepIndex most_steps_in_streak = 3 * steps_in_frame;
  static constexpr int long_streak = 4;

  StepIndex present_ = 0;
  StepIndex confirmed_ = 0;
  StepIndex next_first_ = 0;
  int streak_ = 0;
};

}  // namespace tactus
