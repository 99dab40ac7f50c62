#pragma once

#include <vector>

#include "render/src/gpu/passes/mesh_painter.h"

namespace tactus::gpu {

/// The side in texels of one spot light's shadow map.
inline int spot_map_side(const FrameState& frame) { return frame.high ? 1024 : 512; }

/// The tangent of half the angle that a spot light's shadow map covers: its cone, and room for the filter.
float spot_map_spread(const Light& light);

/// Cascaded shadow maps: the sun's in one atlas, as four cascades or as one map at low quality, and spot lights' in
/// another.
class ShadowPass {
 public:
  explicit ShadowPass(const MeshPainter::Tools& tools) : tools_(tools) {}

  /// Fits the maps to the view, and tells the frame how to read them.
  void prepare(FrameState& frame);
  /// Draws them and binds them to their units.
  void draw(const FrameState& frame, RenderStats& stats);

 private:
  struct Map {
    Mat4 view_projection{1};
    glm::ivec2 corner{0};  ///< In the atlas.
  };
  struct Atlas {
    TextureObject texture;
    FramebufferObject framebuffer;
    int side = 0;
    int map_side = 0;
    int count = 0;
    std::array<Map, 4> maps;
  };

  void resize(Atlas& atlas, int map_side, int maps_across, PixelFormat format);
  void fit_cascades(FrameState& frame);
  void fit_single_map(FrameState& frame);
  void place_sun_map(FrameState& frame, const Bounds& covered, Vec2 size);
  void fit_spots(FrameState& frame);
  [[nodiscard]] Bounds find_casters(const FrameState& frame);
  void draw_atlas(const Atlas& atlas, Features features, const FrameState& frame, RenderStats& stats) const;

  MeshPainter::Tools tools_;
  Atlas sun_;
  Atlas spots_;
  const Draw* ground_ = nullptr;  ///< Left out of the sun's map.
};

}  // namespace tactus::gpu
