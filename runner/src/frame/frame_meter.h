#pragma once

#include <tactus/core/log.h>
#include <tactus/runner/stats.h>

#include <optional>
#include <span>

#include "runner/src/frame/scheduler.h"
#include "runner/src/tools/trace.h"

namespace tactus::detail {

/// Times the stages of frames, remembers recent ones, works out why time is being discarded, and says so in the log.
class FrameMeter {
 public:
  /// Times the rest of its scope, for the overlay and the trace.
  class Stage {
   public:
    Stage(Clock& clock, Trace& trace, std::string_view name, Duration& time)
        : clock_(clock), time_(time), start_(clock.stopwatch()), zone_(trace.zone(name)) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { time_ = std::max(clock_.stopwatch() - start_, Duration::zero()); }

   private:
    Clock& clock_;
    Duration& time_;
    Duration start_;
    Zone zone_;
  };

  FrameMeter(Clock& clock, Trace& trace, Log log);

  void begin_frame() { frame_ = {}; }
  /// The one under way.
  [[nodiscard]] FrameRecord& frame() { return frame_; }
  [[nodiscard]] Stage stage(std::string_view name, Duration StageTimes::*field) {
    return {clock_, trace_, name, frame_.stages.*field};
  }
  void end_frame(const Scheduler::Settings& pace);
  /// Logs what was discarded since the last warning.
  void flush();

  [[nodiscard]] std::span<const FrameRecord> history() const { return history_; }
  /// Fills in the figures that come from recent frames.
  void report(Stats& stats) const;

 private:
  struct Discard {
    Duration when{};
    Duration amount{};
  };

  [[nodiscard]] Overload diagnose(const Scheduler::Settings& pace) const;

  Clock& clock_;
  Trace& trace_;
  Log log_;
  FrameRecord frame_;
  std::vector<FrameRecord> history_;
  std::vector<Discard> recent_discards_;
  Duration host_time_{};
  int max_steps_in_frame_ = 0;
  Overload overload_ = Overload::none;
  Duration unreported_{};
  Duration discarded_{};
  std::optional<Duration> warned_at_;
};

}  // namespace tactus::detail
