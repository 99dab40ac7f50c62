#include "app/src/overlay/look/widgets.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

namespace tactus {

Caption::Caption(const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  std::vsnprintf(letters_.data(), letters_.size(), format, values);
  va_end(values);
}

Caption time_caption(Duration time) {
  const double seconds = to_seconds(time);
  if (time.count() == 0) return Caption("0");
  if (seconds < 1e-3) return Caption(seconds < 1e-5 ? "%.1f µs" : "%.0f µs", seconds * 1e6);
  if (seconds < 1) return Caption(seconds < 0.1 ? "%.2f ms" : "%.1f ms", seconds * 1e3);
  return Caption(seconds < 1000 ? "%.3f s" : "%.1f s", seconds);
}

Caption count_caption(std::int64_t count) {
  if (count < 1000) return Caption("%d", static_cast<int>(count));
  return Caption("%s,%03d", count_caption(count / 1000).c_str(), static_cast<int>(count % 1000));
}

Caption bytes_caption(std::int64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  if (mebibytes < 1) return Caption("%.0f KiB", mebibytes * 1024);
  if (mebibytes < 1024) return Caption(mebibytes < 10 ? "%.1f MiB" : "%.0f MiB", mebibytes);
  return Caption("%.2f GiB", mebibytes / 1024);
}

namespace widgets {
namespace {

void colored(std::string_view text, ImU32 color) {
  const char* start = text.empty() ? "" : text.data();
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(start, start + text.size());
  ImGui::PopStyleColor();
}

}  // namespace

float em(float count) { return count * ImGui::GetFontSize(); }

void plain(std::string_view text, ImU32 color) { colored(text.substr(0, text.find('\n')), color); }

void wrapped(std::string_view text, ImU32 color, float width) {
  ImGui::PushTextWrapPos(width);
  colored(text, color);
  ImGui::PopTextWrapPos();
}

void at_right(std::string_view text, ImU32 color) {
  if (text.empty()) return;
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0f));
  plain(text, color);
}

void heading(std::string_view title, std::string_view remark) {
  ImGui::Spacing();
  ImGui::Separator();
  plain(title, palette::blue);
  at_right(remark, palette::dim);
}

void hint(std::string_view text) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
  ImGui::BeginTooltip();
  wrapped(text, palette::text, em(22));
  ImGui::EndTooltip();
}

void swatch(ImU32 color) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled({at.x, at.y + em(0.27f)}, {at.x + em(0.53f), at.y + em(0.8f)}, color, 2);
  ImGui::Dummy({em(0.53f), em(1)});
  ImGui::SameLine(0, em(0.35f));
}

bool begin_question(const char* id, bool clicked, std::string_view warning) {
  if (clicked) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return false;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  if (low.y > ImGui::GetIO().DisplaySize.y / 2) {
    ImGui::SetNextWindowPos({low.x, low.y - em(0.3f)}, ImGuiCond_Always, {0, 1});
  } else {
    ImGui::SetNextWindowPos({high.x, high.y + em(0.3f)}, ImGuiCond_Always, {1, 0});
  }
  if (!ImGui::BeginPopup(id)) return false;
  plain(warning, palette::amber);
  return true;
}

bool answer(const char* label, std::string_view help) {
  const bool clicked = ImGui::Button(label);
  hint(help);
  ImGui::SameLine();
  if (clicked) ImGui::CloseCurrentPopup();
  return clicked;
}

void end_question() {
  if (ImGui::Button("Cancel")) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

bool begin_figures(const char* id, int columns) {
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(em(0.5f), ImGui::GetStyle().CellPadding.y));
  const bool open = ImGui::BeginTable(id, columns, ImGuiTableFlags_SizingStretchSame);
  ImGui::PopStyleVar();
  return open;
}

void figure(std::string_view name, std::string_view value, ImU32 color, ImU32 key) {
  ImGui::TableNextColumn();
  ImGui::BeginGroup();
  if (key != 0) swatch(key);
  plain(name, palette::dim);
  at_right(value, color);
  ImGui::EndGroup();
}

void fold_arrow(ImVec2 center, bool open) {
  const float r = em(0.27f);
  ImGui::GetWindowDrawList()->AddTriangleFilled({center.x - r, center.y - r}, {center.x + r, center.y - (open ? r : 0)},
                                                {center.x - (open ? 0 : r), center.y + r}, palette::dim);
}

Area well(const char* id, float height) {
  ImGui::InvisibleButton(id, {std::max(ImGui::GetContentRegionAvail().x, 1.0f), height});
  const Area area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, palette::well, ImGui::GetStyle().FrameRounding);
  return area;
}

}  // namespace widgets
}  // namespace tactus
