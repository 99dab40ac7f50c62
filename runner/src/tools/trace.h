#pragma once

#include <tactus/runner/clock.h>
#include <tactus/runner/zone.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <string>

namespace tactus {

/// Spans and marks of host time, for a Chrome trace. When it is off, every call returns at once.
class Trace {
 public:
  /// Whose time it is, inside a step.
  enum class Spender { physics, app };

  /// Adds the rest of its scope to a total, if it is given one.
  class Stopwatch {
   public:
    Stopwatch(Clock& clock, Duration* total) : clock_(clock), total_(total) {
      if (total_ != nullptr) start_ = clock_.stopwatch();
    }
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
      if (total_ != nullptr) *total_ += std::max(clock_.stopwatch() - start_, Duration::zero());
    }

   private:
    Clock& clock_;
    Duration* total_;
    Duration start_{};
  };

  /// With `counts_costs`, it keeps what each Spender takes, whether or not it is `on`.
  Trace(Clock& clock, bool on, bool counts_costs = false) : clock_(clock), on_(on), counts_costs_(counts_costs) {}

  [[nodiscard]] Stopwatch charge(Spender spender) {
    return {clock_, counts_costs_ ? &spent_[static_cast<std::size_t>(spender)] : nullptr};
  }
  /// In all.
  [[nodiscard]] Duration spent(Spender spender) const { return spent_[static_cast<std::size_t>(spender)]; }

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
  bool counts_costs_;
  std::array<Duration, 2> spent_{};
  std::set<std::string, std::less<>> names_;
  std::deque<Entry> entries_;
  std::int64_t dropped_ = 0;
};

}  // namespace tactus
