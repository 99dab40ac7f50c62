#pragma once

#include <tactus/runner/stats.h>

#include <span>

namespace tactus {

/// The curves that steps plot. Each keeps its latest points, so the whole is bounded.
class PlotBook {
 public:
  /// Replaces the point that this step gave before, if any.
  void add(std::string_view name, StepIndex step, double value);
  void drop_from(StepIndex step);
  void drop_before(StepIndex step);
  void clear() { plots_.clear(); }

  [[nodiscard]] std::span<const Plot> plots() const { return plots_; }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::string csv() const;

 private:
  std::vector<Plot> plots_;
};

}  // namespace tactus
