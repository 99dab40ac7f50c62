#pragma once

#include "scene/src/visual/camera_rig.h"
#include "scene/src/visual/decor_set.h"
#include "scene/src/visual/gatherer.h"

namespace tactus {

struct AppLine {
  DrawLine line;
  LineDepth depth = LineDepth::on_top;
};

/// All presentation state.
struct VisualWorld {
  CameraRig camera;
  Environment environment;
  DecorSet decor;
  std::vector<AppLine> step_lines;
  std::vector<AppLine> frame_lines;
  NodeId highlighted;
  Vec2 window{1280, 720};
  bool cursor_captured = false;
  bool debug_drawing = false;
  Gatherer gatherer;
};

}  // namespace tactus
