#pragma once

#include <tactus/runner/clock.h>
#include <tactus/runner/zone.h>

#include <deque>
#include <set>
#include <string>

namespace tactus {

/// Spans and marks of host time, for a Chrome trace. When it is off, every call returns at once.
class Trace {
 public:
  Trace(Clock& clock, bool on) : clock_(clock), on_(on) {}

  /// `number` is shown as the span's index, unless it is negative.
  Zone zone(std::string_view name, std::int64_t number = -1);
  void close(std::size_t entry);
  /// A moment, with an amount of time such as what was discarded.
  void mark(std::string_view name, Duration amount);

  [[nodiscard]] std::string json(std::string_view process) const;

 private:
  struct Entry {
    const std::string* name = nullptr;
    Duration start{};
    Duration length{};
    std::int64_t number = 0;
    bool is_mark = false;
  };

  bool add(std::string_view name, std::int64_t number, bool is_mark);

  Clock& clock_;
  bool on_;
  std::set<std::string, std::less<>> names_;
  std::deque<Entry> entries_;
  std::int64_t dropped_ = 0;
};

}  // namespace tactus
