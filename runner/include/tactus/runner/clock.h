#pragma once

#include <tactus/core/time.h>

#include <optional>
#include <vector>

namespace tactus {

/// The host's time. A Runner offers the simulation what passes on it, and nothing else.
class Clock {
 public:
  virtual ~Clock() = default;

  /// The time since any fixed moment. If it goes backwards, that counts as no time.
  [[nodiscard]] virtual Duration now() = 0;
  /// Called once a frame, just before `now`, so that a virtual clock can move on. `timestep` is one step, rounded to
  /// whole nanoseconds in such a way that the rounding never adds up.
  virtual void tick([[maybe_unused]] Duration timestep) {}
  /// The time by which costs are measured, for the overlay and traces. By default real time.
  [[nodiscard]] virtual Duration stopwatch();
  /// Called once a frame, just after `now`: how much of the time since the last call the program spent stopped in a
  /// debugger, or in a hidden tab. That counts as paused.
  [[nodiscard]] virtual Duration time_in_debugger() { return {}; }
};

/// Real time, from the system's monotonic clock.
class SystemClock final : public Clock {
 public:
  [[nodiscard]] Duration now() override;
  /// Of a frame that took over a quarter of a second with a debugger attached, the part in which nothing was computed.
  /// In a browser, all of a frame during which the tab was hidden.
  [[nodiscard]] Duration time_in_debugger() override;

 private:
  std::optional<Duration> last_wall_time_;
  Duration last_processor_time_{};
  int times_hidden_ = 0;
};

/// Moves only when told to, also for costs. What passes before the first frame is start-up time, and is not offered.
class ManualClock final : public Clock {
 public:
  /// Starts at `start`.
  explicit ManualClock(Duration start = {}) : now_(start) {}

  /// Moves it, either way.
  void advance(Duration time) { now_ += time; }
  [[nodiscard]] Duration now() override { return now_; }
  [[nodiscard]] Duration stopwatch() override { return now_; }

 private:
  Duration now_;
};

/// Gives every frame, the first included, a set length, however long it really takes. Costs are still real.
class VirtualClock final : public Clock {
 public:
  /// Frames take each of `frame_times` in turn, cycling. With none, each takes exactly one timestep.
  explicit VirtualClock(std::vector<Duration> frame_times = {}, Duration start = {});

  [[nodiscard]] Duration now() override { return now_; }
  void tick(Duration timestep) override;

 private:
  std::vector<Duration> frame_times_;
  Duration now_;
  std::size_t frames_ = 0;
};

}  // namespace tactus
