#pragma once

#include <tactus/core/time.h>

#include <algorithm>

namespace tactus {

/// Keeps frames from coming faster than the screen shows them. It reads no clock.
class FrameLimiter {
 public:
  /// Who sets the pace.
  enum class Lead {
    vsync,    ///< The period is a little shorter than the screen's, so where vsync works this never waits.
    limiter,  ///< It is the screen's.
  };

  explicit FrameLimiter(int refresh_rate, Lead lead = Lead::vsync) : lead_(lead) { set_rate(refresh_rate); }

  void set_rate(int refresh_rate) {
    period_ = Duration((lead_ == Lead::vsync ? 970'000'000 : 1'000'000'000) / refresh_rate);
  }

  /// How long to wait, after a frame that was presented at `now`. A late frame is not made up for.
  [[nodiscard]] Duration wait(Duration now) {
    due_ = std::max(due_ + period_, now);
    return due_ - now;
  }

 private:
  Lead lead_;
  Duration period_{};
  Duration due_ = Duration::min();
};

}  // namespace tactus
