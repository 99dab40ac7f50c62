#include "app/src/overlay/timeline_bar.h"

#include <tactus/net/match.h>

#include <algorithm>
#include <cmath>

#include "app/src/overlay/plots.h"
#include "app/src/overlay/scrubber.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

using namespace widgets;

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

void show_reason(const Runner& runner) {
  const std::string_view reason = runner.pause_reason();
  const bool fails = runner.failure() && runner.failure()->step == runner.step();
  constexpr std::size_t longest = 600;
  const bool says_so = fails && reason.find(runner.failure()->message) != std::string_view::npos;
  if (fails && !says_so) wrapped(std::string_view(runner.failure()->message).substr(0, longest), palette::pink);
  if (!reason.empty()) wrapped(reason.substr(0, longest), says_so ? palette::pink : palette::amber);
}

void show_start_over(Runner& runner) {
  const bool asked = row_button("Start over...", "Reset or restart, which wipes the timeline");
  if (!begin_question("start over", asked, "Either one wipes the timeline.")) return;
  if (answer("Reset", "Zero the simulation time and the step index, and keep the scene")) runner.reset();
  if (answer("Restart", "Build the app and its scene anew (Shift+F5)")) runner.restart();
  end_question();
}

}  // namespace

void TimelineBar::show(Runner& runner) {
  const TimelineInfo timeline = runner.timeline();
  zoom_.update(timeline, runner.step());
  show_reason(runner);
  if (plots_open_ && !runner.plots().empty()) show_plots(runner, timeline, zoom_);
  if (timeline.enabled) show_scrubber(runner, timeline, zoom_);
  show_buttons(runner, timeline);
}

void TimelineBar::show_plot_buttons(const Runner& runner) {
  if (runner.plots().empty()) return;
  if (row_button("Plots", "Show or hide the curves")) plots_open_ = !plots_open_;
  export_requested_ |= row_button("CSV", "Save the curves in the working directory");
}

void TimelineBar::show_buttons(Runner& runner, const TimelineInfo& timeline) {
  if (match_status(runner).active()) {
    ImGui::AlignTextToFramePadding();
    plain("A match cannot be paused or rewound.", palette::dim);
    return show_plot_buttons(runner);
  }
  if (ImGui::Button(runner.paused() ? "Resume###pause" : "Pause###pause", {em(5), 0})) {
    runner.paused() ? runner.resume() : runner.pause();
  }
  hint("F5");
  if (row_button("Back", "One step back (F9)", timeline.enabled && runner.step() > timeline.first)) runner.step_back();
  if (row_button("Step", "One step (F10)")) runner.single_step();
  show_speed(runner);
  show_plot_buttons(runner);
  if (zoom_.zoomed() && row_button("Show all", "Zoom out to the whole timeline")) zoom_.show_all();
  show_start_over(runner);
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
