#include "app/src/overlay/time_panel.h"

#include <tactus/net/match.h>

#include <algorithm>
#include <cmath>

#include "app/src/overlay/look/widgets.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

using namespace widgets;

ImU32 red_unless_zero(Duration discarded) { return discarded.count() > 0 ? palette::red : palette::text; }

void show_clock(const Runner& runner, const Stats& stats) {
  if (!begin_figures("clock", 2)) return;
  figure("Step", count_caption(stats.step));
  figure("Time", Caption("%.3f s", to_seconds(stats.time)));
  figure("Timestep", time_caption(Duration(1'000'000'000 / runner.rate())));
  figure("Rate", Caption("%s Hz", count_caption(runner.rate()).c_str()));
  figure("Step cost", time_caption(stats.step_cost));
  hint("Host time for one step. Above the timestep, the simulation cannot keep up.");
  figure("Cap", Caption("%d a frame", runner.max_steps()));
  hint("The most steps in one frame. Time for more is discarded.");
  figure("In physics", time_caption(stats.physics_cost));
  hint("The part of a step's cost that is physics, with animation and characters.");
  figure("In the app", time_caption(stats.app_cost));
  hint("The part that is the app's event, step and after_step. The rest is the timeline and recording.");
  ImGui::EndTable();
}

/// A bar a frame: its steps, and on top of them in red those that it discarded.
void show_steps_graph(const Runner& runner, const Stats& stats) {
  constexpr std::size_t frames = 150;
  const std::span<const FrameRecord> history = runner.history().last(std::min(runner.history().size(), frames));
  heading("Steps per frame", Caption("%d now, %d at most", stats.last_frame.steps, stats.max_steps_in_frame));
  const Area area = well("steps", em(3.6f));

  // There is room for half as many again as the cap, so that one long stall does not flatten the rest.
  float tallest = static_cast<float>(std::min(runner.max_steps(), 16));
  for (const FrameRecord& frame : history) tallest = std::max(tallest, static_cast<float>(frame.steps));
  const auto y_of = [&](float steps) { return area.max.y - area.height() * std::min(steps / (tallest * 1.5f), 1.0f); };
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const float width = area.width() / frames;
  float x = area.max.x - width * static_cast<float>(history.size());
  for (const FrameRecord& frame : history) {
    const float top = y_of(static_cast<float>(frame.steps));
    paint.AddRectFilled({x, top}, {x + width, area.max.y}, palette::blue);
    if (frame.discarded.count() > 0) {
      const auto lost = static_cast<float>(to_seconds(frame.discarded) * runner.rate());
      paint.AddRectFilled({x, std::min(y_of(static_cast<float>(frame.steps) + lost), top - 2)}, {x + width, top},
                          palette::red);
    }
    x += width;
  }
  if (static_cast<float>(runner.max_steps()) <= tallest) {
    const float cap = std::floor(y_of(static_cast<float>(runner.max_steps())));
    paint.AddRectFilled({area.min.x, cap}, {area.max.x, cap + 1}, palette::grey);
    paint.AddText({area.min.x + em(0.3f), cap - em(1.05f)}, palette::dim, "cap");
  }
}

void show_ledger(const Runner& runner, const Stats& stats) {
  const Ledger& ledger = stats.ledger;
  heading("Ledger");
  hint("Offered = consumed + discarded + pending, to the nanosecond.");
  if (!begin_figures("ledger", 2)) return;
  figure("Offered", time_caption(ledger.offered));
  hint("Unpaused host time, times the time scale.");
  figure("Discarded", time_caption(ledger.discarded), red_unless_zero(ledger.discarded));
  hint("Whole steps over the cap, in all. They never ran.");
  figure("Consumed", time_caption(ledger.consumed));
  figure("  last second", time_caption(stats.discarded_last_second), red_unless_zero(stats.discarded_last_second));
  const bool put_off = to_seconds(ledger.pending) * runner.rate() > 1.001;
  figure("Pending", time_caption(ledger.pending), put_off ? palette::amber : palette::text);
  hint("A fraction of a step, and any steps that the frame budget has put off.");
  figure("  this frame", time_caption(stats.last_frame.discarded), red_unless_zero(stats.last_frame.discarded));
  if (ledger.paused.count() > 0) figure("Paused", time_caption(ledger.paused));
  if (ledger.waiting.count() > 0) figure("Waiting", time_caption(ledger.waiting));
  if (runner.frame_budget().count() > 0) figure("Budget", time_caption(runner.frame_budget()));
  if (stats.manual_steps > 0) figure("Single steps", count_caption(stats.manual_steps));
  if (stats.rerun_steps > 0) figure("Re-run steps", count_caption(stats.rerun_steps));
  if (stats.rollbacks > 0) figure("Rollbacks", count_caption(stats.rollbacks));
  if (stats.refused_events > 0) figure("Refused", count_caption(stats.refused_events), palette::amber);
  ImGui::EndTable();
}

void show_diagnosis(Overload overload) {
  if (overload == Overload::none) return;
  ImGui::Spacing();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Indent(em(0.7f));
  const std::string_view cause = cause_of(overload);
  wrapped(Caption("Discarding: %.*s", static_cast<int>(cause.size()), cause.data()), palette::red);
  wrapped(advice_for(overload));
  ImGui::Unindent(em(0.7f));
  ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + em(0.2f), ImGui::GetItemRectMax().y}, palette::red);
}

void show_stages(const StageTimes& times, const GraphicsReport& graphics) {
  struct Stage {
    const char* name;
    Duration time;
    ImU32 color;
  };
  const std::array<Stage, 6> stages{{{"Poll", times.poll, palette::teal},
                                     {"Update", times.update, palette::violet},
                                     {"Schedule", times.schedule, palette::amber},
                                     {"Simulate", times.simulate, palette::blue},
                                     {"Draw", times.draw, palette::green},
                                     {"Present", times.present, palette::grey}}};
  Duration total{};
  for (const Stage& stage : stages) total += stage.time;
  const std::optional<Duration> gpu = graphics.stats.gpu_time;
  heading("Stages", gpu ? Caption("%s, GPU %s", time_caption(total).c_str(), time_caption(*gpu).c_str())
                        : Caption("%s a frame", time_caption(total).c_str()));
  hint(graphics.device);

  const Area bar = well("stages", em(0.45f));
  float x = bar.min.x;
  for (const Stage& stage : stages) {
    if (stage.time.count() <= 0) continue;
    const float end = x + bar.width() * static_cast<float>(to_seconds(stage.time) / to_seconds(total));
    ImGui::GetWindowDrawList()->AddRectFilled({x, bar.min.y}, {end, bar.max.y}, stage.color);
    x = end;
  }
  if (!begin_figures("stage times", 2)) return;
  for (const std::size_t i : {0, 3, 1, 4, 2, 5}) {
    figure(stages[i].name, time_caption(stages[i].time), palette::text, stages[i].color);
  }
  ImGui::EndTable();
}

void show_counts(const Stats& stats, const RenderStats& drawn, std::optional<std::int64_t> memory) {
  const auto count = [](std::size_t value) { return count_caption(static_cast<std::int64_t>(value)); };
  heading("Counts");
  if (!begin_figures("counts", 2)) return;
  figure("Nodes", count(stats.nodes));
  figure("Draws", count_caption(drawn.draw_calls));
  hint(Caption("In the main pass. Shadows take %s more.", count_caption(drawn.shadow_draw_calls).c_str()));
  figure("Bodies", count(stats.bodies));
  figure("Triangles", count_caption(drawn.triangles));
  figure("Awake", count(stats.awake_bodies));
  figure("Memory", memory ? bytes_caption(*memory) : Caption("unknown"));
  hint("All that the process holds, the timeline included.");
  figure("Contacts", count(stats.contacts));
  figure("Joints", count(stats.joints));
  ImGui::EndTable();
  heading("On the GPU", bytes_caption(drawn.gpu_bytes));
  if (!begin_figures("gpu", 2)) return;
  constexpr std::array uses{"Meshes", "Textures", "Shadows", "Pictures", "Each frame"};
  for (std::size_t use = 0; use < uses.size(); ++use) figure(uses[use], bytes_caption(drawn.gpu_bytes_by_use[use]));
  ImGui::EndTable();
}

void show_engine(Runner& runner) {
  const Config& config = runner.config();
  const bool bullet = config.physics.engine == PhysicsEngine::bullet;
  ImGui::AlignTextToFramePadding();
  plain("Engine", palette::dim);
  ImGui::SameLine();
  plain(bullet ? "Bullet" : "Tactus", palette::text);
  const char* label = bullet ? "Restart with Tactus...###engine" : "Restart with Bullet...###engine";
  const float width = ImGui::CalcTextSize(label, nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x;
  ImGui::SameLine(ImGui::GetContentRegionMax().x - width);
  const bool ruled_out = needs_exact_restore(config) || match_status(runner).active();
  ImGui::BeginDisabled(ruled_out);
  const bool asked = ImGui::Button(label);
  ImGui::EndDisabled();
  hint(ruled_out ? "Matches, rollback and the determinism check need an exact restore, which Bullet does not have"
                 : "Try the other physics engine, which wipes the timeline");
  if (!begin_question("other engine", asked, "That wipes the timeline.")) return;
  if (answer("Restart", "Build the app and its scene anew, under the other physics engine"))
    runner.restart_with(bullet ? PhysicsEngine::tactus : PhysicsEngine::bullet);
  end_question();
}

}  // namespace

void show_status(const Runner& runner, const Stats& stats) {
  const TimelineInfo timeline = runner.timeline();
  const bool replaying = timeline.replaying;
  if (timeline.destination) {
    const double done = static_cast<double>(stats.step - timeline.first) /
                        static_cast<double>(std::max<StepIndex>(*timeline.destination - timeline.first, 1));
    swatch(palette::amber);
    plain(Caption("Running from the start: %.0f%%", 100 * done), palette::amber);
  } else if (runner.paused()) {
    const bool fails = runner.failure() && runner.failure()->step == stats.step;
    const ImU32 color = fails ? palette::pink : palette::amber;
    swatch(color);
    plain(fails ? "Paused before a failure" : replaying ? "Paused in the past" : "Paused", color);
  } else {
    const ImU32 color = stats.overload != Overload::none ? palette::red : replaying ? palette::violet : palette::green;
    swatch(color);
    plain(Caption("%s at %.2f× real time", replaying ? "Replaying" : "Running", stats.real_speed), color);
  }
  at_right(Caption("%.0f fps", stats.frame_rate));
}

void show_time(Runner& runner, const Stats& stats, const GraphicsReport& graphics, std::optional<std::int64_t> memory) {
  show_engine(runner);
  show_clock(runner, stats);
  show_steps_graph(runner, stats);
  show_ledger(runner, stats);
  show_diagnosis(stats.overload);
  show_stages(stats.stages, graphics);
  show_counts(stats, graphics.stats, memory);
}

}  // namespace tactus
