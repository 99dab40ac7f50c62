#include "app/src/overlay/timeline_bar.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/src/overlay/widgets.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

using namespace widgets;

/// Lays steps along an area.
struct StepAxis {
  Area area;
  StepIndex first;
  StepIndex last;

  [[nodiscard]] float x_of(StepIndex step) const {
    const double part = static_cast<double>(step - first) / static_cast<double>(std::max<StepIndex>(last - first, 1));
    return area.min.x + (area.width() - 1) * static_cast<float>(std::clamp(part, 0.0, 1.0));
  }
  [[nodiscard]] StepIndex step_at(float x) const {
    const double part = std::clamp((x - area.min.x) / std::max(area.width() - 1, 1.0f), 0.0f, 1.0f);
    return first + std::llround(part * static_cast<double>(last - first));
  }
};

/// Seeks while the last item is dragged on.
void scrub(Runner& runner, const StepAxis& axis) {
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid() || !runner.timeline().enabled) return;
  const StepIndex step = axis.step_at(ImGui::GetMousePos().x);
  if (step != runner.step()) runner.seek(step);
}

void show_scrubber(Runner& runner, const TimelineInfo& timeline) {
  const StepAxis axis{well("scrubber", em(1.2f)), timeline.first, timeline.last};
  const Area& area = axis.area;
  scrub(runner, axis);
  if (ImGui::IsItemHovered()) {
    hint(Caption("Step %s. Red marks discarded time.", count_caption(axis.step_at(ImGui::GetMousePos().x)).c_str()));
  }
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const float now = axis.x_of(runner.step());
  const float inset = em(0.4f);
  paint.AddRectFilled({area.min.x, area.min.y + inset}, {area.max.x, area.max.y - inset}, palette::control);
  paint.AddRectFilled({area.min.x, area.min.y + inset}, {now, area.max.y - inset}, palette::deep_blue);
  float marked = -1;
  for (const DiscardMark& mark : runner.discards()) {
    const float x = std::floor(axis.x_of(mark.step));
    if (mark.step < timeline.first || x == std::exchange(marked, x)) continue;
    paint.AddRectFilled({x - 1, area.min.y + 2}, {x + 1, area.max.y - 2}, palette::red);
  }
  paint.AddRectFilled({now - em(0.2f), area.min.y}, {now + em(0.2f), area.max.y}, palette::text, em(0.2f));
  if (!timeline.destination) return;
  const float goal = axis.x_of(*timeline.destination);
  paint.AddRectFilled({goal - em(0.2f), area.min.y}, {goal + em(0.2f), area.max.y}, palette::amber, em(0.2f));
}

struct ValueRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

/// Points that share a column of pixels are drawn as their whole range, so that a spike of one step still shows.
ValueRange draw_curve(std::span<const PlotPoint> points, const StepAxis& axis, ImU32 color) {
  ValueRange range;
  for (const PlotPoint& point : points) {
    if (std::isfinite(point.value)) range.include(point.value);
  }
  const auto y_of = [&](double value) {
    const double part = range.high > range.low ? (value / 2 - range.low / 2) / (range.high / 2 - range.low / 2) : 0.5;
    return axis.area.max.y - 3 - (axis.area.height() - 6) * static_cast<float>(part);
  };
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

void show_plot(Runner& runner, const TimelineInfo& timeline, const Plot& plot, ImU32 color) {
  const std::span<const PlotPoint> points = plot.points;
  StepAxis axis{well("plot", em(2.8f)), timeline.first, timeline.last};
  if (!timeline.enabled && !points.empty()) axis = {axis.area, points.front().step, points.back().step};
  scrub(runner, axis);
  const ValueRange range = draw_curve(points, axis, color);
  if (range.low <= range.high) hint(Caption("From %.6g to %.6g", range.low, range.high));

  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const Area& area = axis.area;
  const float now = std::floor(axis.x_of(runner.step()));
  paint.AddRectFilled({now, area.min.y}, {now + 1, area.max.y}, palette::dim);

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

void show_plots(Runner& runner, const TimelineInfo& timeline) {
  constexpr std::array colors{palette::green, palette::amber, palette::violet, palette::teal};
  constexpr std::size_t most_in_view = 3;
  const std::span<const Plot> plots = runner.plots();
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  const float rows = static_cast<float>(std::min(plots.size(), most_in_view));
  if (ImGui::BeginChild("plots", {0, rows * (em(2.8f) + gap) - gap + 1})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(plots.size()), em(2.8f) + gap);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        ImGui::PushID(i);
        show_plot(runner, timeline, plots[i], colors[i % colors.size()]);
        ImGui::PopID();
      }
    }
  }
  ImGui::EndChild();
}

/// Goes on in the same row if `width` fits there.
void continue_row(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

bool row_button(const char* label, std::string_view help, bool enabled = true) {
  continue_row(ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x);
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Button(label);
  ImGui::EndDisabled();
  hint(help);
  return clicked;
}

void set_speed(Runner& runner, float scale) {
  runner.set_time_scale(scale);
  if (runner.config().replay.empty()) return;
  // The cap suits real time, and would hold a fast replay back.
  const int faster = static_cast<int>(std::ceil(scale));
  runner.set_max_steps(std::min(runner.config().max_steps * faster, most_steps_in_frame));
}

void show_speed(Runner& runner) {
  continue_row(em(7));
  auto scale = static_cast<float>(runner.time_scale());
  ImGui::SetNextItemWidth(em(7));
  if (ImGui::SliderFloat("##speed", &scale, 0.05f, 20, "%.2f×",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp) &&
      std::isfinite(scale)) {
    set_speed(runner, scale);
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) set_speed(runner, 1);
  hint("The time scale. Right-click for real time.");
}

}  // namespace

void TimelineBar::show(Runner& runner) {
  const TimelineInfo timeline = runner.timeline();
  if (plots_open_ && !runner.plots().empty()) show_plots(runner, timeline);
  if (timeline.enabled) show_scrubber(runner, timeline);
  show_buttons(runner, timeline);
}

void TimelineBar::show_buttons(Runner& runner, const TimelineInfo& timeline) {
  if (ImGui::Button(runner.paused() ? "Resume###pause" : "Pause###pause", {em(5), 0})) {
    runner.paused() ? runner.resume() : runner.pause();
  }
  hint("F5");
  if (row_button("Back", "One step back (F9)", timeline.enabled && runner.step() > timeline.first)) runner.step_back();
  if (row_button("Step", "One step (F10)")) runner.single_step();
  if (row_button("Reset", "Zero the simulation time and the step index, and keep the scene")) runner.reset();
  if (row_button("Restart", "Build the app and its scene anew (Shift+F5)")) runner.restart();
  show_speed(runner);
  if (!runner.plots().empty()) {
    if (row_button("Plots", "Show or hide the curves")) plots_open_ = !plots_open_;
    export_requested_ |= row_button("CSV", "Save the curves in the working directory");
  }
  if (timeline.replaying) {
    ImGui::PushStyleColor(ImGuiCol_Button, palette::deep_blue);
    if (row_button("Take over", "Drop what happened after this step, and heed live input again")) runner.take_over();
    ImGui::PopStyleColor();
  }
  if (!timeline.enabled) return;
  const Caption place("Step %s of %s", count_caption(runner.step()).c_str(), count_caption(timeline.last).c_str());
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(place.c_str()).x) return ImGui::NewLine();
  at_right(place, palette::dim);
  hint(Caption("From step %s: %zu keyframes in %s of %s", count_caption(timeline.first).c_str(), timeline.keyframes,
               bytes_caption(static_cast<std::int64_t>(timeline.bytes)).c_str(),
               bytes_caption(static_cast<std::int64_t>(timeline.budget)).c_str()));
}

}  // namespace tactus
