#pragma once

#include <imgui.h>
#include <tactus/runner/runner.h>

#include <set>
#include <vector>

namespace tactus {

/// Looks into the simulation, and changes nothing in it: the graph, one node and its body, and the app's state.
class Inspector {
 public:
  /// The graph and the chosen node, in the current Dear ImGui window.
  void show_scene(Scene& scene);
  /// What the app's `state` names.
  void show_state(Runner& runner);

  /// Whether the next click on the scene chooses a node, and so is not the app's.
  [[nodiscard]] bool picking() const { return picking_; }
  void stop_picking() { picking_ = false; }

 private:
  struct Row {
    NodeId node;
    int depth = 0;
  };

  void choose(Scene& scene, NodeId node);
  void pick(Scene& scene);
  void list_rows(const Scene& scene);
  void show_row(Scene& scene, const Row& row);

  std::vector<Row> rows_;
  std::set<NodeId> open_;
  NodeId chosen_;
  ImGuiTextFilter filter_;
  bool picking_ = false;
  bool scroll_to_chosen_ = false;
};

}  // namespace tactus
