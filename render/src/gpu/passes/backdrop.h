#pragma once

#include <tactus/core/state_io.h>

#include "render/src/gpu/passes/frame_uniforms.h"

namespace tactus::gpu {

/// The environment: its ambient light and fog, the background and the ground grid.
class Backdrop {
 public:
  Backdrop(Device& device, Programs& programs) : device_(device), programs_(programs) {}

  /// Sets the frame's ambient light and fog. A background image that is new is filtered here, once.
  void prepare(FrameState& frame);
  /// The colour to clear to.
  [[nodiscard]] static Vec3 clear_color(const FrameState& frame);
  /// Draws where the depth buffer is still clear.
  void draw_background(const FrameState& frame);
  /// Blends over what has been drawn, at high quality. At low quality MarksPass draws the grid as lines.
  void draw_grid(const FrameState& frame);

 private:
  void load_images(const Background& background);
  TextureObject make_cube(int side, int levels, PixelFormat format, std::span<const Image> faces = {});
  void fill_faces(const TextureObject& cube, int level, int side, Features features, float roughness);

  Device& device_;
  Programs& programs_;
  Hash images_{};  ///< Of the background that the two cube maps were made from.
  bool hdr_ = false;
  TextureObject background_;
  TextureObject filtered_;
};

}  // namespace tactus::gpu
