#include "runner/src/tools/plot_book.h"

#include <tactus/core/error.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace tactus {
namespace {

constexpr std::size_t most_plots = 256;
constexpr std::size_t most_points = std::size_t{1} << 17U;

auto first_point_from(std::vector<PlotPoint>& points, StepIndex step) {
  return std::partition_point(points.begin(), points.end(), [&](const PlotPoint& point) { return point.step < step; });
}

// Whether a spreadsheet might take a cell for a formula. Some skip blanks first, and some know the full-width signs.
bool looks_like_formula(std::string_view text) {
  if (!text.empty() && static_cast<unsigned char>(text[0]) < ' ') return true;
  while (!text.empty() && static_cast<unsigned char>(text[0]) <= ' ') text.remove_prefix(1);
  constexpr auto signs = std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
  return std::any_of(signs.begin(), signs.end(), [&](std::string_view sign) { return text.starts_with(sign); });
}

// RFC 4180, and an apostrophe against CSV injection wherever a reader may start a cell: some split at semicolons,
// tabs or line ends without regard to quotes that open in the middle of what they take for a cell.
std::string csv_cell(std::string_view text) {
  constexpr std::string_view other_separators = ";\t\r\n";
  std::string cell;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool may_start_cell = i == 0 || other_separators.find(text[i - 1]) != std::string_view::npos;
    if (may_start_cell && (looks_like_formula(text.substr(i)) || (i > 0 && text[i] == '"'))) cell += '\'';
    cell.append(text[i] == '"' ? 2 : 1, text[i]);
  }
  return text.find_first_of(",\";\t\r\n") == std::string_view::npos ? cell : concat('"', cell, '"');
}

}  // namespace

void PlotBook::add(std::string_view name, StepIndex step, double value) {
  auto plot = std::find_if(plots_.begin(), plots_.end(), [&](const Plot& other) { return other.name == name; });
  if (plot == plots_.end()) {
    if (plots_.size() == most_plots)
      fail("Step::plot: ", in_quotes(name), " is one more than the ", most_plots, " curves allowed");
    plot = plots_.insert(plot, {.name = std::string(name)});
  }
  std::vector<PlotPoint>& points = plot->points;
  if (points.empty() || points.back().step < step) {
    if (points.size() >= most_points) points.erase(points.begin(), points.begin() + most_points / 4);
    return points.push_back({step, value});
  }
  if (step < points.front().step) return;
  const auto place = first_point_from(points, step);
  if (place->step == step) {
    place->value = value;
  } else {
    points.insert(place, {step, value});
  }
}

void PlotBook::drop_from(StepIndex step) {
  for (Plot& plot : plots_) plot.points.erase(first_point_from(plot.points, step), plot.points.end());
}

void PlotBook::drop_before(StepIndex step) {
  for (Plot& plot : plots_) plot.points.erase(plot.points.begin(), first_point_from(plot.points, step));
}

void PlotBook::shrink_to(std::size_t most_bytes) {
  while (bytes() > most_bytes) {
    StepIndex oldest = std::numeric_limits<StepIndex>::max();
    StepIndex newest = 0;
    for (const Plot& plot : plots_) {
      if (plot.points.empty()) continue;
      oldest = std::min(oldest, plot.points.front().step);
      newest = std::max(newest, plot.points.back().step);
    }
    drop_before(oldest + (newest - oldest) / 4 + 1);
  }
}

std::size_t PlotBook::bytes() const {
  std::size_t total = 0;
  for (const Plot& plot : plots_) total += plot.points.size() * sizeof(PlotPoint);
  return total;
}

std::string PlotBook::csv() const {
  std::string text = "step";
  std::map<StepIndex, std::vector<std::string>> rows;
  for (std::size_t column = 0; column < plots_.size(); ++column) {
    text += ',' + csv_cell(plots_[column].name);
    for (const PlotPoint& point : plots_[column].points) {
      rows.try_emplace(point.step, plots_.size()).first->second[column] = concat(point.value);
    }
  }
  for (const auto& [step, cells] : rows) {
    text += concat('\n', step);
    for (const std::string& cell : cells) text += ',' + cell;
  }
  return text + '\n';
}

}  // namespace tactus
