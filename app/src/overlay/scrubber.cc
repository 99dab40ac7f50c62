#include "app/src/overlay/scrubber.h"

#include <algorithm>
#include <cmath>

namespace tactus {
namespace {

using namespace widgets;
using MarkKind = TimelineMark::Kind;

// By kind.
constexpr std::array mark_colors{palette::teal,  palette::green,  palette::text,
                                 palette::amber, palette::violet, palette::pink};

// From the top; ems.
constexpr float lane_height = 0.42f;
constexpr float track_top = 1.55f;
constexpr float track_bottom = 1.95f;
constexpr float scrubber_height = 2.4f;

ImU32 color_of_mark(const TimelineMark& mark) { return mark_colors[static_cast<std::size_t>(mark.kind)]; }

template <class Item>
std::span<const Item> between_steps(std::span<const Item> items, StepIndex first, StepIndex last) {
  return {std::ranges::lower_bound(items, first, {}, &Item::step),
          std::ranges::upper_bound(items, last, {}, &Item::step)};
}

void draw_marks(std::span<const TimelineMark> marks, const StepAxis& axis) {
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const Area& area = axis.area;
  std::array<float, 3> marked{-1, -1, -1};
  for (const TimelineMark& mark : marks) {
    if (mark.kind > MarkKind::log) continue;
    const auto lane = static_cast<std::size_t>(mark.kind);
    const float x = std::floor(axis.x_of(mark.step)),
                top = area.min.y + em(0.15f + lane_height * static_cast<float>(lane));
    if (std::exchange(marked[lane], x) != x)
      paint.AddRectFilled({x - 1, top}, {x + 1, top + em(lane_height) - 1}, color_of_mark(mark));
  }
  for (const TimelineMark& mark : marks) {
    if (mark.kind <= MarkKind::log) continue;
    const float x = std::floor(axis.x_of(mark.step));
    paint.AddRectFilled({x - 1, area.min.y}, {x + 1, area.min.y + em(track_bottom)}, color_of_mark(mark));
    paint.AddTriangleFilled({x - em(0.45f), area.min.y}, {x + em(0.45f), area.min.y}, {x, area.min.y + em(0.65f)},
                            color_of_mark(mark));
  }
}

void draw_discards(std::span<const DiscardMark> discards, const StepAxis& axis) {
  float marked = -1;
  for (const DiscardMark& mark : discards) {
    const float x = std::floor(axis.x_of(mark.step));
    if (x == std::exchange(marked, x)) continue;
    ImGui::GetWindowDrawList()->AddRectFilled({x - 1, axis.area.min.y + em(track_bottom) + 2},
                                              {x + 1, axis.area.max.y - 1}, palette::red);
  }
}

// What is within a few pixels of the cursor, the gravest first.
void explain_marks(const Runner& runner, const StepAxis& axis) {
  constexpr std::size_t most_lines = 8;
  const float x = ImGui::GetMousePos().x;
  const StepIndex first = axis.step_at(x - 4), last = axis.step_at(x + 4);
  const std::span<const TimelineMark> near = between_steps(runner.marks(), first, last);
  ImGui::BeginTooltip();
  plain(Caption("Step %s", count_caption(axis.step_at(x)).c_str()));
  std::size_t lines = 0;
  for (const bool grave : {true, false}) {
    for (const TimelineMark& mark : near) {
      if ((mark.kind > MarkKind::log) != grave || ++lines > most_lines) continue;
      plain(count_caption(mark.step), palette::dim);
      ImGui::SameLine();
      wrapped(mark.text, color_of_mark(mark), em(26));
    }
  }
  if (lines > most_lines) plain(Caption("and %zu more", lines - most_lines), palette::dim);
  Duration discarded{};
  for (const DiscardMark& mark : between_steps(runner.discards(), first, last)) discarded += mark.time;
  if (discarded.count() > 0) plain(Caption("%s discarded", time_caption(discarded).c_str()), palette::red);
  if (lines == 0)
    wrapped("Input, events and the log, from the top. The wheel zooms, and the right button slides.", palette::dim,
            em(26));
  ImGui::EndTooltip();
}

// A click in the lanes goes to the nearest mark, which a long timeline's pixels are too coarse to hit.
bool seek_to_mark(Runner& runner, const StepAxis& axis) {
  const ImVec2 click = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left];
  if (!ImGui::IsItemActive() || ImGui::IsMouseDragging(ImGuiMouseButton_Left) ||
      click.y > axis.area.min.y + em(track_top - 0.15f))
    return false;
  const std::span<const TimelineMark> near =
      between_steps(runner.marks(), axis.step_at(click.x - 5), axis.step_at(click.x + 5));
  const auto order = [&](const TimelineMark& mark) {
    return std::pair(mark.kind <= MarkKind::log, std::abs(axis.x_of(mark.step) - click.x));
  };
  if (near.empty()) return false;
  if (ImGui::IsItemActivated()) runner.seek(std::ranges::min(near, {}, order).step);
  return true;
}

}  // namespace

void show_scrubber(Runner& runner, const TimelineInfo& timeline, TimelineZoom& zoom) {
  const StepAxis axis = zoom.along(well("scrubber", em(scrubber_height)));
  const Area& area = axis.area;
  if (!seek_to_mark(runner, axis)) zoom.handle_mouse(runner, axis);
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) explain_marks(runner, axis);
  ImDrawList& paint = *ImGui::GetWindowDrawList();
  const float top = area.min.y + em(track_top), bottom = area.min.y + em(track_bottom);
  paint.AddRectFilled({area.min.x, top}, {area.max.x, bottom}, palette::control);
  paint.AddRectFilled({area.min.x, top}, {axis.x_of(runner.step()), bottom}, palette::deep_blue);
  draw_discards(between_steps(runner.discards(), axis.first, axis.last), axis);
  draw_marks(between_steps(runner.marks(), axis.first, axis.last), axis);
  const auto handle = [&](StepIndex step, ImU32 color) {
    const float x = axis.x_of(step);
    if (axis.shows(step))
      paint.AddRectFilled({x - em(0.2f), top - em(0.3f)}, {x + em(0.2f), bottom + em(0.3f)}, color, em(0.2f));
  };
  handle(runner.step(), palette::text);
  if (timeline.destination) handle(*timeline.destination, palette::amber);
}

}  // namespace tactus
