#pragma once

#include <tactus/core/log.h>
#include <tactus/runner/stats.h>

#include <optional>
#include <span>

#include "runner/src/frame/scheduler.h"

namespace tactus {

/// Remembers recent frames, works out why time is being discarded, and says so in the log.
class FrameMeter {
 public:
  explicit FrameMeter(Log log);

  /// `now` spaces out the warnings.
  void add(const FrameRecord& frame, const Scheduler::Settings& pace, Duration now);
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

  Log log_;
  std::vector<FrameRecord> history_;
  std::vector<Discard> recent_discards_;
  Duration host_time_{};
  int max_steps_in_frame_ = 0;
  Overload overload_ = Overload::none;
  Duration unreported_{};
  Duration discarded_{};
  std::optional<Duration> warned_at_;
};

}  // namespace tactus
