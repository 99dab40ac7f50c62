#include "app/src/overlay/causes_panel.h"

#include <algorithm>

#include "app/src/overlay/look/widgets.h"
#include "runner/internal/debugger.h"

namespace tactus {
namespace {

using namespace widgets;

void show_influence(const Debugger& debugger, const Influence& influence) {
  const Vec3 impulse = influence.impulse, twist = influence.twist;
  const bool only_turns = impulse == Vec3(0) && twist != Vec3(0);
  ImGui::BeginGroup();
  plain(name_of(influence.kind), influence.by_app() ? palette::green : palette::dim);
  if (influence.giver || (!influence.by_app() && !influence.source.empty())) {
    constexpr std::string_view prefix = "node ";
    ImGui::SameLine();
    const std::string_view label = influence.source;
    plain(label.starts_with("node \"") ? label.substr(prefix.size()) : label,
          influence.giver ? palette::blue : palette::text);
  }
  if (impulse != Vec3(0) || only_turns) {
    at_right(only_turns ? Caption("%.3g N·m·s", glm::length(twist)) : Caption("%.3g N·s", glm::length(impulse)));
  }
  if (influence.by_app()) {
    ImGui::Indent(em(0.8f));
    wrapped(influence.source);
    ImGui::Unindent(em(0.8f));
  }
  ImGui::EndGroup();
  hint(Caption("%.3g, %.3g, %.3g N·s%s", impulse.x, impulse.y, impulse.z,
               influence.giver ? ". Click to choose the other body." : ""));
  if (influence.giver && ImGui::IsItemClicked()) debugger.choose(influence.giver);
}

void show_account(const Debugger& debugger, const StepAccount& account) {
  constexpr std::size_t most_shown = 24;
  std::vector<Influence> influences = account.influences;
  // The app's own first, and then by size.
  std::ranges::stable_sort(influences, std::greater(),
                           [](const Influence& each) { return std::pair(each.by_app(), glm::length(each.impulse)); });
  heading(Caption("Moved in step %s by", count_caption(account.step).c_str()),
          Caption("%.3g m/s", glm::length(account.velocity_change)));
  hint("How much its velocity changed");
  if (influences.empty()) plain("Nothing", palette::dim);
  for (std::size_t at = 0; at < std::min(influences.size(), most_shown); ++at) show_influence(debugger, influences[at]);
  if (influences.size() > most_shown)
    plain(Caption("and %zu smaller ones", influences.size() - most_shown), palette::dim);
}

}  // namespace

void show_causes(Runner& runner) {
  const Debugger debugger(runner);
  const TimelineInfo timeline = runner.timeline();
  // The button comes first, so that it stays under the cursor from one click to the next.
  ImGui::BeginDisabled(!timeline.enabled);
  if (ImGui::Button("Why did it move?", {-1, 0})) debugger.trace_back();
  ImGui::EndDisabled();
  if (debugger.trail().empty())
    hint("Go back to the last large blow that it got, and choose the giver. Click again to go on from there.");
  for (const std::string& line : debugger.trail()) wrapped(line, palette::amber);
  if (const StepAccount* account = debugger.account()) return show_account(debugger, *account);
  if (runner.step() > timeline.first) plain("The next step shows what moves it.", palette::dim);
}

}  // namespace tactus
