#pragma once

#include "render/src/gpu/passes/mesh_painter.h"

namespace tactus::gpu {

/// Screen-space ambient occlusion, at high quality: darkens the ambient light in creases and under things.
class OcclusionPass {
 public:
  explicit OcclusionPass(const MeshPainter::Tools& tools) : tools_(tools) {}

  void prepare(FrameState& frame);
  /// Draws the opaque meshes' depth, works out the occlusion and binds it to its unit.
  void draw(const FrameState& frame);

 private:
  struct Layer {
    TextureObject texture;
    FramebufferObject framebuffer;
  };

  MeshPainter::Tools tools_;
  PixelSize size_;
  Layer depth_;
  Layer noisy_;
  Layer smooth_;
};

}  // namespace tactus::gpu
