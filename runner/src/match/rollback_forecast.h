#pragma once

#include <tactus/core/time.h>

#include <algorithm>
#include <utility>

namespace tactus {

/// Chooses the states that a rollback keeps on its way. Each costs about a tenth of a step, and lacking one costs a
/// step if a later rollback would have started there. No result depends on it.
class RollbackForecast {
 public:
  void note_rollback(StepIndex first, StepIndex present) {
    const StepIndex since = present - std::exchange(present_, present);
    streak_ = since <= most_steps_in_streak ? std::min(streak_ + 1, long_streak) : 0;
    next_first_ = first + since;
  }

  [[nodiscard]] bool wants(StepIndex step, StepIndex confirmed) const {
    // The slowest peer's next turn is for the confirmed step, or soon after.
    if (step <= confirmed + 1) return step >= confirmed;
    // While a stick moves, the next rollback comes at once, and would throw all later states away.
    if (streak_ == long_streak) return step == next_first_;
    return step % 2 == 0;
  }

 private:
  static constexpr StepIndex most_steps_in_streak = 6;
  static constexpr int long_streak = 4;

  StepIndex present_ = 0;
  StepIndex next_first_ = 0;
  int streak_ = 0;
};

}  // namespace tactus
