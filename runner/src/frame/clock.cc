#include <tactus/core/error.h>
#include <tactus/runner/clock.h>

#include <algorithm>
#include <utility>

#include "core/internal/system_calls.h"

namespace tactus {

Duration Clock::stopwatch() { return SystemClock().now(); }

Duration SystemClock::now() { return std::chrono::steady_clock::now().time_since_epoch(); }

Duration SystemClock::time_in_debugger() {
  constexpr Duration shortest_stop = std::chrono::milliseconds(250);
  const Duration wall = now();
  const Duration processor = processor_time();
  const Duration passed = wall - std::exchange(last_wall_time_, wall).value_or(wall);
  const Duration idle = passed - (processor - std::exchange(last_processor_time_, processor));
  if (std::exchange(times_hidden_, times_hidden()) != times_hidden()) return passed;
  return idle > shortest_stop && being_debugged() ? idle : Duration::zero();
}

VirtualClock::VirtualClock(std::vector<Duration> frame_times, Duration start)
    : frame_times_(std::move(frame_times)), now_(start) {
  for (const Duration time : frame_times_) {
    if (time < Duration::zero()) throw UsageError(concat("a frame cannot take ", time.count(), " ns"));
  }
}

void VirtualClock::tick(Duration timestep) {
  const Duration frame = frame_times_.empty() ? timestep : frame_times_[frames_++ % frame_times_.size()];
  if (now_ > Duration::max() - frame) fail("the virtual clock has run for 292 years, which is as far as it goes");
  now_ += frame;
}

}  // namespace tactus
