#pragma once

#include <tactus/scene/visuals.h>

#include <vector>

#include "physics/internal/debug_lines.h"
#include "render/internal/draw_list.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {

/// What is drawn over the scene to explain it: the app's lines, the wire picture of physics and the outlined node.
class Annotations {
 public:
  Annotations(const SceneGraph& graph, const PhysicsWorld& physics) : graph_(graph), physics_(physics) {}

  /// It shows until the next step or restore.
  void add_step_line(const DrawLine& line, LineDepth depth);
  /// It shows from the next call of next_frame to the one after.
  void add_frame_line(const DrawLine& line, LineDepth depth) { waiting_lines_.push_back({line, depth}); }
  void next_frame();
  /// Replaces the list's lines with those for its view.
  void collect(DrawList& list);

  [[nodiscard]] NodeId highlighted() const { return highlighted_; }
  void highlight(NodeId node) { highlighted_ = node; }
  [[nodiscard]] bool debug_drawing() const { return debug_drawing_; }
  void set_debug_drawing(bool on) { debug_drawing_ = on; }
  [[nodiscard]] const DebugLayers& layers() const { return layers_; }
  void set_layers(const DebugLayers& layers) { layers_ = layers; }

 private:
  struct AppLine {
    DrawLine line;
    LineDepth depth = LineDepth::on_top;
  };

  void expire_step_lines();
  void append_node_lines();

  const SceneGraph& graph_;
  const PhysicsWorld& physics_;
  std::vector<AppLine> step_lines_;
  std::uint64_t step_lines_epoch_ = 0;
  std::vector<AppLine> frame_lines_;
  std::vector<AppLine> waiting_lines_;
  std::vector<DebugSegment> segments_;
  NodeId highlighted_;
  bool debug_drawing_ = false;
  DebugLayers layers_;
};

}  // namespace tactus
