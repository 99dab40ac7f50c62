#pragma once

#include <tactus/core/time.h>

#include <vector>

namespace tactus {

/// The host's time. A Runner offers the simulation what passes on it, and nothing else.
class Clock {
 public:
  virtual ~Clock() = default;

  /// The time since any fixed moment. If it goes backwards, that counts as no time.
  [[nodiscard]] virtual Duration now() = 0;
  /// Called as each frame begins, with the step rate, so that a virtual clock can move on.
  virtual void begin_frame([[maybe_unused]] int rate) {}
  /// The time by which costs are measured, for the overlay and traces.
  [[nodiscard]] virtual Duration stopwatch() { return now(); }
};

/// Real time, from the system's monotonic clock.
class SystemClock final : public Clock {
 public:
  [[nodiscard]] Duration now() override;
};

/// Moves only when told to. What passes before the first frame is start-up time, and is not offered.
class ManualClock final : public Clock {
 public:
  /// Starts at `start`.
  explicit ManualClock(Duration start = {}) : now_(start) {}

  /// Moves it, either way.
  void advance(Duration time) { now_ += time; }
  [[nodiscard]] Duration now() override { return now_; }

 private:
  Duration now_;
};

/// Gives every frame, the first included, a set length, however long it really takes. Costs are still real.
class VirtualClock final : public Clock {
 public:
  /// Frames take each of `frame_times` in turn, cycling. With none, each takes exactly one timestep.
  explicit VirtualClock(std::vector<Duration> frame_times = {}, Duration start = {});

  [[nodiscard]] Duration now() override { return now_; }
  void begin_frame(int rate) override;
  [[nodiscard]] Duration stopwatch() override { return SystemClock().now(); }

 private:
  std::vector<Duration> frame_times_;
  Duration now_;
  std::int64_t frames_ = 0;
  int rate_ = 0;
};

}  // namespace tactus
