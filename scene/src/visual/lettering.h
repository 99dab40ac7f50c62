#pragma once

#include <tactus/scene/text.h>

#include "render/internal/draw_list.h"
#include "scene/src/drawn/drawn_poses.h"
#include "scene/src/visual/passing.h"

namespace tactus {

/// Throws if a field is out of range.
void validate(const TextDef& def);

/// The app's text, on the screen and in the world.
class Lettering {
 public:
  Lettering(const SceneGraph& graph, DrawnPoses& drawn) : graph_(graph), drawn_(drawn) {}

  void add(const TextDef& def, Lasts lasts) { texts_.add(def, lasts); }
  void next_frame() { texts_.next_frame(); }

  /// `density` is pixels a point.
  void collect_window(PixelSize size, float density, DrawList& list) const;
  /// Replaces the list's labels with those that its view sees, in a picture of that size.
  void collect_labels(PixelSize size, float density, DrawList& list) const;

 private:
  const SceneGraph& graph_;
  DrawnPoses& drawn_;
  Passing<TextDef> texts_{graph_};
};

}  // namespace tactus
