#pragma once

#include <tactus/core/time.h>

#include <algorithm>
#include <utility>

namespace tactus {

/// Chooses the states that a rollback keeps on its way. Each costs up to a quarter of a step, and lacking one costs a
/// step if a later rollback would have started there. No result depends on it.
class RollbackForecast {
 public:
  void note_rollback(StepIndex first, StepIndex present) {
    const StepIndex since = present - std::exchange(present_, present);
    streak_ = since <= most_steps_in_streak ? std::min(streak_ + 1, long_streak) : 0;
    next_first_ = first + since;
  }

  /// While a stick moves, the next rollback comes at once, and throws away all states after its start.
  [[nodiscard]] bool expects_rollback(StepIndex present) const {
    return streak_ == long_streak && present - present_ <= most_steps_in_streak;
  }

  /// During a rollback. The slowest peer's next turn is for the confirmed step, or soon after.
  [[nodiscard]] bool wants(StepIndex step, StepIndex confirmed) const {
    if (step <= confirmed) return step == confirmed;
    return streak_ == long_streak ? step == next_first_ : step == confirmed + 1 || step == present_ || step % 2 == 0;
  }

 private:
  static constexpr StepIndex most_steps_in_streak = 6;
  static constexpr int long_streak = 4;

  StepIndex present_ = 0;
  StepIndex next_first_ = 0;
  int streak_ = 0;
};

}  // namespace tactus
