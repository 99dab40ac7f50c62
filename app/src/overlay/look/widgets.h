#pragma once

#include <imgui.h>
#include <tactus/core/time.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "app/src/overlay/look/theme.h"

namespace tactus {

/// A short piece of formatted text that needs no heap memory.
class Caption {
 public:
  explicit Caption(const char* format, ...) IM_FMTARGS(2);

  [[nodiscard]] const char* c_str() const { return letters_.data(); }
  operator std::string_view() const { return letters_.data(); }

 private:
  std::array<char, 96> letters_{};
};

/// With a unit that suits it, from "12 µs" to "2.500 s".
Caption time_caption(Duration time);
/// With commas between its thousands.
Caption count_caption(std::int64_t count);
/// In KiB, MiB or GiB.
Caption bytes_caption(std::int64_t bytes);

/// A rectangle of the screen.
struct Area {
  ImVec2 min;
  ImVec2 max;

  [[nodiscard]] float width() const { return max.x - min.x; }
  [[nodiscard]] float height() const { return max.y - min.y; }
};

namespace widgets {

/// `count` times the font's height, so that sizes follow the screen's scale.
float em(float count);

/// Shows the first line of `text` as it is: `%` and `##` mean nothing.
void plain(std::string_view text, ImU32 color = palette::text);
/// At the window's edge, or at `width` in one that takes its size from its content.
void wrapped(std::string_view text, ImU32 color = palette::text, float width = 0);
/// Continues the line, against the right edge.
void at_right(std::string_view text, ImU32 color = palette::text);
/// A rule and a title, with an optional remark at the right.
void heading(std::string_view title, std::string_view remark = {});
/// Explains the last item while the cursor is on it.
void hint(std::string_view text);
/// A small square of colour, then more on the same line.
void swatch(ImU32 color);

/// For what cannot be undone, so that it takes a second click, on a button that is not under the cursor. It opens
/// beside the last item if that was `clicked`. While it returns true, give its answers and call `end_question`.
bool begin_question(const char* id, bool clicked, std::string_view warning);
bool answer(const char* label, std::string_view help);
void end_question();

/// Starts a grid of figures; call ImGui::EndTable if it returns true.
bool begin_figures(const char* id, int columns);
/// One cell of that grid: a name at the left and its value at the right.
void figure(std::string_view name, std::string_view value, ImU32 color = palette::text, ImU32 key = 0);

/// Takes the full width and `height` for a graph, and paints its background. It is an item that can be dragged on.
Area well(const char* id, float height);

/// The triangle before something that can be unfolded.
void fold_arrow(ImVec2 center, bool open);

/// A scrolling list of one-line rows, of which only those in view are made.
template <class ShowRow>
void show_list(const char* id, std::size_t count, float height, const ShowRow& show_row) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::well);
  if (ImGui::BeginChild(id, {0, height})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) show_row(static_cast<std::size_t>(i));
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace widgets
}  // namespace tactus
