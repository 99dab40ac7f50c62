#include "render/internal/draw_list.h"

#include <glm/gtc/packing.hpp>

namespace tactus {

PackedTint pack_tint(Vec4 tint) {
  constexpr float largest_half = 65504;
  PackedTint packed;
  for (int i = 0; i < 4; ++i) packed.halves[i] = glm::packHalf1x16(glm::clamp(tint[i], 0.0f, largest_half));
  return packed;
}

void DrawList::clear_instances() {
  for (Batch& batch : batches) {
    batch.in_view.clear();
    batch.shadow_only.clear();
    batch.resting.clear();
    batch.poses_in_view.clear();
    batch.poses_shadow_only.clear();
  }
}

void DrawList::clear() {
  clear_instances();
  lights.clear();
  highlights.clear();
  lines.clear();
  top_lines.clear();
  tubes.clear();
  tube_points.clear();
  particles.clear();
  labels.clear();
  window_text.clear();
}

}  // namespace tactus
