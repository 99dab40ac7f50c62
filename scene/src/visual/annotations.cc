#include "scene/src/visual/annotations.h"

namespace tactus {

void Annotations::add_step_line(const DrawLine& line, LineDepth depth) {
  expire_step_lines();
  step_lines_.push_back({line, depth});
}

void Annotations::next_frame() {
  expire_step_lines();
  frame_lines_ = waiting_lines_;
  waiting_lines_.clear();
}

void Annotations::collect(DrawList& list) {
  list.lines.clear();
  list.top_lines.clear();
  if (debug_drawing_) {
    segments_.clear();
    append_debug_lines(physics_, list.view.pose.position, segments_);
    for (const DebugSegment& line : segments_) list.top_lines.push_back({line.from, line.to, Vec4(line.color, 1)});
  }
  for (const auto* lines : {&step_lines_, &frame_lines_}) {
    for (const auto& [line, depth] : *lines) (depth == LineDepth::on_top ? list.top_lines : list.lines).push_back(line);
  }
}

void Annotations::expire_step_lines() {
  if (std::exchange(step_lines_epoch_, graph_.epoch()) != graph_.epoch()) step_lines_.clear();
}

}  // namespace tactus
