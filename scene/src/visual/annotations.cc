#include "scene/src/visual/annotations.h"

namespace tactus {

void Annotations::collect(DrawList& list) {
  list.lines.clear();
  list.top_lines.clear();
  if (debug_drawing_) {
    segments_.clear();
    constexpr float usual_focus_distance = 10;
    const float distance = list.focus_distance > 0 ? list.focus_distance : usual_focus_distance;
    append_debug_lines(physics_, list.view.pose.apply({0, 0, -distance}), segments_, layers_);
    append_node_lines();
    for (const DebugSegment& line : segments_) {
      (line.on_top ? list.top_lines : list.lines).push_back({line.from, line.to, Vec4(line.color, 1)});
    }
  }
  lines_.for_each(
      [&](const AppLine& own) { (own.depth == LineDepth::on_top ? list.top_lines : list.lines).push_back(own.line); });
}

void Annotations::append_node_lines() {
  for (Slot slot = 0; (layers_.mesh_bounds || layers_.axes) && slot < graph_.slots(); ++slot) {
    if (!graph_.live(slot) || !graph_.node(slot).shown) continue;
    const Bounds bounds = graph_.mesh_bounds(slot);
    if (layers_.mesh_bounds && !bounds.empty()) append_box_lines(bounds, debug_colors::mesh_bounds, segments_);
    const float length = bounds.empty() ? 0.25f : std::clamp(glm::length(bounds.size()) * 0.4f, 0.02f, 1.0f);
    if (layers_.axes) append_axis_lines(graph_.world_transform(slot).pose(), length, segments_);
  }
}

}  // namespace tactus
