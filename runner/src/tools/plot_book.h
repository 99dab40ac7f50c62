#pragma once

#include <tactus/runner/stats.h>

#include <span>

namespace tactus {

/// The curves that steps plot. Each keeps its latest points, so the whole is bounded.
class PlotBook {
 public:
  /// Replaces the point that this step gave before, if any. One before a curve's first point was dropped, and stays so.
  void add(std::string_view name, StepIndex step, double value);
  void drop_from(StepIndex step);
  void drop_before(StepIndex step);
  /// Drops the oldest points, a quarter of the steps at a time, until the rest fit.
  void shrink_to(std::size_t most_bytes);

  [[nodiscard]] std::span<const Plot> plots() const { return plots_; }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::string csv() const;

 private:
  std::vector<Plot> plots_;
};

}  // namespace tactus
