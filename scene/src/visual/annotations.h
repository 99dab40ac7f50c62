#pragma once

#include <tactus/scene/visuals.h>

#include <vector>

#include "physics/internal/debug_lines.h"
#include "render/internal/draw_list.h"
#include "scene/src/visual/passing.h"

namespace tactus {

/// What is drawn over the scene to explain it: the app's lines, the wire picture of physics and the outlined node.
class Annotations {
 public:
  Annotations(const SceneGraph& graph, const PhysicsWorld& physics) : graph_(graph), physics_(physics) {}

  void add_line(const DrawLine& line, LineDepth depth, Lasts lasts) { lines_.add({line, depth}, lasts); }
  void next_frame() { lines_.next_frame(); }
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

  void append_node_lines();

  const SceneGraph& graph_;
  const PhysicsWorld& physics_;
  Passing<AppLine> lines_{graph_};
  std::vector<DebugSegment> segments_;
  NodeId highlighted_;
  bool debug_drawing_ = false;
  DebugLayers layers_;
};

}  // namespace tactus
