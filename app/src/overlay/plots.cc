#include "app/src/overlay/plots.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tactus {
namespace {

using namespace widgets;

constexpr std::size_t most_plots_in_view = 3;

struct ValueRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] float y_of(double value, const Area& area) const {
    const double part = high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
    return area.max.y - 3 - (area.height() - 6) * static_cast<float>(part);
  }
};

/// Points that share a column of pixels are drawn as their whole range, so that a spike of one step still shows.
ValueRange draw_curve(std::span<const PlotPoint> points, const StepAxis& axis, ImU32 color) {
  ValueRange range;
  for (const PlotPoint& point : points) {
    if (std::isfinite(point.value)) range.include(point.value);
  }
  const auto y_of = [&](double value) { return range.y_of(value, axis.area); };
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  std::optional<ImVec2> previous;
  for (std::size_t i = 0; i < points.size();) {
    const float x = std::floor(axis.x_of(points[i].step));
    const StepIndex column_end = std::max(axis.step_at(x + 1), points[i].step + 1);
    ValueRange column;
    for (; i < points.size() && points[i].step < column_end; ++i) {
      if (!std::isfinite(points[i].value)) continue;
      if (previous && column.low > column.high) paint.AddLine(*previous, {x, y_of(points[i].value)}, color, 1.5f);
      column.include(points[i].value);
      previous = ImVec2(x, y_of(points[i].value));
    }
    if (column.high > column.low) paint.AddLine({x, y_of(column.low)}, {x, y_of(column.high)}, color, 1.5f);
  }
  return range;
}

void explain_point(std::span<const PlotPoint> points, const StepAxis& axis, const ValueRange& range, ImU32 color) {
  if (!ImGui::IsItemHovered() || points.empty()) return;
  const StepIndex step = axis.step_at(ImGui::GetMousePos().x);
  auto point = std::min(std::ranges::lower_bound(points, step, {}, &PlotPoint::step), points.end() - 1);
  if (point != points.begin() && step - std::prev(point)->step < point->step - step) --point;
  hint(Caption("%.6g at step %s\nFrom %.6g to %.6g", point->value, count_caption(point->step).c_str(), range.low,
               range.high));
  if (std::isfinite(point->value)) {
    ImGui::GetWindowDrawList()->AddCircleFilled({axis.x_of(point->step), range.y_of(point->value, axis.area)},
                                                em(0.22f), color);
  }
}

void show_plot(Runner& runner, const TimelineInfo& timeline, TimelineZoom& zoom, const Plot& plot, ImU32 color) {
  const std::span<const PlotPoint> points = plot.points;
  StepAxis axis = zoom.along(well("plot", em(2.8f)));
  if (!timeline.enabled && !points.empty()) axis = {axis.area, points.front().step, points.back().step};
  // With more curves than fit, the wheel scrolls them.
  zoom.handle_mouse(runner, axis, runner.plots().size() <= most_plots_in_view);
  const std::span in_view(std::ranges::lower_bound(points, axis.first, {}, &PlotPoint::step),
                          std::ranges::upper_bound(points, axis.last, {}, &PlotPoint::step));
  explain_point(in_view, axis, draw_curve(in_view, axis, color), color);

  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const Area& area = axis.area;
  const float now = std::floor(axis.x_of(runner.step()));
  if (axis.shows(runner.step())) paint.AddRectFilled({now, area.min.y}, {now + 1, area.max.y}, palette::dim);

  const auto next = std::partition_point(points.begin(), points.end(),
                                         [&](const PlotPoint& point) { return point.step < runner.step(); });
  const Caption value = next == points.begin() ? Caption(" ") : Caption("  %.6g", std::prev(next)->value);
  const char* name = plot.name.data();
  const char* name_end = name + std::min(plot.name.find('\n'), plot.name.size());
  const ImVec2 at{area.min.x + em(0.4f), area.min.y + em(0.15f)};
  const float name_width = ImGui::CalcTextSize(name, name_end).x;
  paint.AddRectFilled(area.min, {at.x + name_width + ImGui::CalcTextSize(value.c_str()).x + em(0.4f), at.y + em(1.15f)},
                      palette::well, ImGui::GetStyle().FrameRounding);
  paint.AddText(at, color, name, name_end);
  paint.AddText({at.x + name_width, at.y}, palette::text, value.c_str());
}

}  // namespace

void show_plots(Runner& runner, const TimelineInfo& timeline, TimelineZoom& zoom) {
  constexpr std::array colors{palette::green, palette::amber, palette::violet, palette::teal};
  const std::span<const Plot> plots = runner.plots();
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  const float rows = static_cast<float>(std::min(plots.size(), most_plots_in_view));
  if (ImGui::BeginChild("plots", {0, rows * (em(2.8f) + gap) - gap + 1})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(plots.size()), em(2.8f) + gap);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        ImGui::PushID(i);
        show_plot(runner, timeline, zoom, plots[i], colors[i % colors.size()]);
        ImGui::PopID();
      }
    }
  }
  ImGui::EndChild();
}

}  // namespace tactus
