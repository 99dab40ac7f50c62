#include "app/src/overlay/state_panel.h"

#include <tactus/core/error.h>

#include "app/src/overlay/look/widgets.h"
#include "core/internal/decimal.h"

namespace tactus {
namespace {

using namespace widgets;

// Several on a line are shown in short.
std::string shown_text(const StateRow& row, std::size_t part) {
  const std::string& text = row.values[part].text;
  const std::optional<float> number = row.values.size() > 1 && text.size() > 6 ? parse_float(text) : std::nullopt;
  return number ? std::string(Caption("%.4g", *number)) : text;
}

float width_of_text(const std::string& text) { return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x; }

}  // namespace

void StatePanel::show(Runner& runner) {
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##filter", "Filter by name", filter_.data(), filter_.size()))
    query_.filter = filter_.data();
  const std::vector<StateRow> rows = Debugger(runner).state_rows(query_);
  if (rows.empty())
    return wrapped(query_.filter.empty() ? "The app's state() names nothing." : "No field has that in its name.",
                   palette::dim);
  constexpr std::size_t rows_in_view = 22;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(em(0.2f), 0));
  const float height = static_cast<float>(std::min(rows.size(), rows_in_view)) * ImGui::GetTextLineHeightWithSpacing();
  show_list("state", rows.size(), height, [&](std::size_t at) {
    ImGui::PushID(rows[at].path.c_str());
    show_row(runner, rows[at]);
    ImGui::PopID();
  });
  ImGui::PopStyleVar();
  if (rows.size() == StateQuery::most_rows) wrapped("There is more: close something, or filter.", palette::dim);
  if (!problem_.empty()) return wrapped(problem_, palette::amber);
  wrapped(runner.timeline().replaying ? "Take over to edit."
                                      : "Click a number to change it, from the next step on. That is recorded.",
          palette::dim);
}

void StatePanel::show_row(Runner& runner, const StateRow& row) {
  const float indent = em(0.8f) * static_cast<float>(std::min(row.depth, 12));
  if (row.kind == StateRow::Kind::values) {
    ImGui::Dummy({1, em(1)});
  } else {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::InvisibleButton("fold", {indent + em(1.3f) + width_of_text(row.name), em(1)});
    if (clicked && query_.open.erase(row.path) == 0) query_.open.emplace(row.path, 0);
    fold_arrow({corner.x + indent + em(0.6f), corner.y + em(0.5f)}, row.open);
  }
  ImGui::SameLine(indent + em(query_.filter.empty() ? 1.3f : 0.3f));
  plain(row.name, row.kind == StateRow::Kind::values ? palette::dim : palette::text);
  if (row.kind == StateRow::Kind::items) show_page_control(row);

  float width = 0;
  for (std::size_t part = 0; part < row.values.size(); ++part) {
    width += (editing_ == std::pair(row.path, part) ? em(6) : width_of_text(shown_text(row, part))) + em(0.6f);
  }
  for (std::size_t part = 0; part < row.values.size(); ++part) {
    ImGui::SameLine(0, em(0.6f));
    if (part == 0)
      ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0f));
    ImGui::PushID(static_cast<int>(part));
    show_value(runner, row, part);
    ImGui::PopID();
  }
}

void StatePanel::show_page_control(const StateRow& row) {
  const auto opened = query_.open.find(row.path);
  if (opened != query_.open.end() && opened->second >= row.items) opened->second = 0;
  if (opened != query_.open.end() && row.items > StateQuery::items_a_page) {
    std::uint64_t first = opened->second;
    const std::uint64_t least = 0, most = row.items - 1;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(7));
    ImGui::SliderScalar("##page", ImGuiDataType_U64, &first, &least, &most, "from %llu", ImGuiSliderFlags_AlwaysClamp);
    hint("The first of the hundred items shown. Ctrl+click to type it.");
    opened->second = first;
  }
  at_right(Caption("%s items  ", count_caption(static_cast<std::int64_t>(row.items)).c_str()), palette::dim);
}

void StatePanel::show_value(Runner& runner, const StateRow& row, std::size_t part) {
  const StateRow::Value& value = row.values[part];
  if (value.number && editing_ == std::pair(row.path, part)) {
    if (std::exchange(needs_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(6));
    const bool entered = ImGui::InputText("##value", typed_.data(), typed_.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (entered) commit(runner, *value.number, typed_.data());
    if (entered || ImGui::IsItemDeactivated()) editing_.reset();
    return;
  }
  const bool editable = value.number && !runner.timeline().replaying;
  plain(shown_text(row, part), row.node ? palette::blue : palette::text);
  if (row.node || row.values.size() > 1) hint(row.node ? std::string_view("Click to choose it") : value.text);
  if (!ImGui::IsItemClicked()) return;
  if (row.node) Debugger(runner).choose(row.node);
  if (!editable) return;
  if (value.text == "true" || value.text == "false")
    return commit(runner, *value.number, value.text == "true" ? "false" : "true");
  editing_ = {row.path, part};
  needs_focus_ = true;
  typed_[value.text.copy(typed_.data(), typed_.size() - 1)] = '\0';
}

void StatePanel::commit(Runner& runner, ValueNumber number, std::string_view text) {
  try {
    Debugger(runner).edit_value(number, text);
    problem_.clear();
  } catch (const Error& error) {
    problem_ = error.what();
  }
}

}  // namespace tactus
