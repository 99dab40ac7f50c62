#pragma once

#include <array>

#include "runner/internal/debugger.h"

namespace tactus {

/// What the app's `state` names, as a tree. A number can be typed over, which posts an edit.
class StatePanel {
 public:
  /// In the current Dear ImGui window.
  void show(Runner& runner);

 private:
  void show_row(Runner& runner, const StateRow& row);
  void show_page_control(const StateRow& row);
  void show_value(Runner& runner, const StateRow& row, std::size_t part);
  void commit(Runner& runner, ValueNumber number, std::string_view text);

  StateQuery query_;
  std::array<char, 128> filter_{};
  // By path, since a value's number changes when a list before it grows.
  std::optional<std::pair<std::string, std::size_t>> editing_;
  std::array<char, 48> typed_{};
  bool needs_focus_ = false;
  std::string problem_;
};

}  // namespace tactus
