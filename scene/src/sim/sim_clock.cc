#include "scene/internal/sim_clock.h"

#include <tactus/core/error.h>

namespace tactus {

float SimClock::fraction(Duration time) const {
  const Ticks since_start = to_ticks(time) - at(step_);
  if (since_start < ticks_per_nanosecond) return 0;
  const double part = static_cast<double>(since_start * rate_) / static_cast<double>(ticks_per_second);
  return std::min(static_cast<float>(part), 0x1.fffffep-1f);
}

void SimClock::set_rate(int rate) {
  if (rate == rate_) return;
  origin_ = at(step_);
  origin_step_ = step_;
  rate_ = rate;
}

void SimClock::state(State& state) {
  Duration origin = floor_duration(origin_);
  auto origin_ticks = static_cast<std::int64_t>(origin_ % ticks_per_nanosecond);
  state("rate", rate_);
  state("step", step_);
  state("origin_step", origin_step_);
  state("origin", origin);
  state("origin_ticks", origin_ticks);
  if (!state.restoring()) return;
  if (rate_ < 1 || rate_ > highest_rate) fail("the saved state has a rate of ", rate_, " steps a second");
  origin_ = to_ticks(origin) + origin_ticks;
  const bool in_order = origin_step_ >= 0 && step_ >= origin_step_ && origin >= Duration::zero() && origin_ticks >= 0 &&
                        origin_ticks < ticks_per_nanosecond;
  const StepIndex most_steps = std::chrono::floor<std::chrono::seconds>(latest_saved_time).count() * highest_rate;
  if (!in_order || step_ > most_steps || start() > latest_saved_time) fail("the saved state's clock is impossible");
}

}  // namespace tactus
