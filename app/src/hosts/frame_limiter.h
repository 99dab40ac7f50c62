#pragma once

#include <tactus/core/time.h>

#include <algorithm>

namespace tactus {

/// Keeps frames from coming much faster than the screen shows them. Its period is a little shorter than the screen's,
/// so where vsync works it never waits. It reads no clock.
class FrameLimiter {
 public:
  explicit FrameLimiter(int refresh_rate) : period_(970'000'000 / refresh_rate) {}

  /// How long to wait, after a frame that was presented at `now`. A late frame is not made up for.
  [[nodiscard]] Duration wait(Duration now) {
    due_ = std::max(due_ + period_, now);
    return due_ - now;
  }

 private:
  Duration period_;
  Duration due_ = Duration::min();
};

}  // namespace tactus
