#pragma once

#include <array>

#include "render/src/assets/view_setup.h"
#include "render/src/gpu/resources/programs.h"

namespace tactus::gpu {

inline constexpr int max_cascades = 4;

/// The Frame block of common.glsl, which says what each field holds.
struct FrameUniforms {
  Vec4 eye{0};
  Vec4 right{0};
  Vec4 up{0};
  Vec4 forward{0};
  Vec4 pixel{0};
  Vec4 depth_terms{0};
  Vec4 to_sun{0};
  Vec4 sun_light{0};
  Vec4 sky_zenith{0};
  Vec4 sky_horizon{0};
  Vec4 sky_ground{0};
  Vec4 ambient_above{0};
  Vec4 ambient_below{0};
  Vec4 fog{0};
  Vec4 slicing{0};
  Mat4 sun_space{1};
  Vec4 cascade_ends{0};
  std::array<Vec4, max_cascades> cascade_scale{};
  std::array<Vec4, max_cascades> cascade_offset{};
  std::array<Mat4, max_shadow_spots> spot_space{};
};

/// What the passes of one picture share. Each adds its uniforms and features while it prepares.
struct FrameState {
  FrameState(const DrawList& drawn, PixelSize picture_size, Quality quality);

  const DrawList& list;
  PixelSize size;
  bool high;
  ViewSetup view;
  Mat4 view_projection;
  FrameUniforms uniforms;
  Features features;  ///< Those that depend on the frame and not on the draw.
};

}  // namespace tactus::gpu
