#pragma once

#include <imgui.h>
#include <tactus/runner/runner.h>

#include <set>
#include <vector>

namespace tactus {

/// Looks into the simulation, and changes nothing in it: the graph, and one node with its body and what moves it.
class Inspector {
 public:
  /// Once a frame, before `show`: whether something else than its own list has chosen a node since.
  [[nodiscard]] bool has_news(Runner& runner);
  /// In the current Dear ImGui window.
  void show(Runner& runner);

  /// Whether the next click on the scene chooses a node, and so is not the app's.
  [[nodiscard]] bool picking() const { return picking_; }
  void stop_picking() { picking_ = false; }

 private:
  struct Row {
    NodeId node;
    int depth = 0;
  };

  void pick(Runner& runner);
  void list_rows(const Scene& scene);
  void show_row(Runner& runner, const Row& row);

  std::vector<Row> rows_;
  std::set<NodeId> open_;
  NodeId chosen_;  // As it last saw it.
  ImGuiTextFilter filter_;
  bool picking_ = false;
  int frames_to_scroll_ = 0;
};

}  // namespace tactus
