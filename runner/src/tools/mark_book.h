#pragma once

#include <tactus/runner/findings.h>

#include <span>
#include <vector>

#include "runner/internal/arrival.h"

namespace tactus {

/// What happened along the timeline, for the scrubber. It keeps the latest marks, so the whole is bounded.
class MarkBook {
 public:
  /// One that is off keeps nothing.
  explicit MarkBook(bool on) : on_(on) {}

  /// A step that runs again gives no second mark, and what happens in every step is marked only now and then.
  void add(StepIndex step, TimelineMark::Kind kind, std::string_view text);
  /// Marks each of them.
  void add(StepIndex step, const Arrivals& arrivals);
  void drop_from(StepIndex step);
  void drop_before(StepIndex step);

  [[nodiscard]] bool on() const { return on_; }
  [[nodiscard]] std::span<const TimelineMark> marks() const { return marks_; }

 private:
  void insert(StepIndex step, TimelineMark::Kind kind, std::string_view text, StepIndex spacing);

  bool on_;
  std::vector<TimelineMark> marks_;
};

}  // namespace tactus
