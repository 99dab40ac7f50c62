#include "render/src/gpu/passes/frame_uniforms.h"

namespace tactus::gpu {

FrameState::FrameState(const DrawList& drawn, PixelSize picture_size, Quality quality)
    : list(drawn),
      size(picture_size),
      high(quality == Quality::high),
      view(drawn, picture_size),
      view_projection(view.view_projection()) {
  features.set(Feature::high, high);
  uniforms.eye = {view.eye, view.perspective ? 1 : 0};
  uniforms.right = {view.right, view.half_extent.x};
  uniforms.up = {view.up, view.half_extent.y};
  uniforms.forward = {view.forward, 0};
  uniforms.pixel = {1.0f / size.width, 1.0f / size.height, view.subject_depth * 0.05f, 0};
  uniforms.to_sun = {view.to_sun, 0};
  uniforms.sun_light = {view.sun_light * list.environment.exposure, 0};

  // Clip z is slope * depth + offset, and clip w is the depth or 1.
  const float slope = (view_projection * Vec4(view.forward, 0)).z;
  const float offset = view_projection[3].z;
  uniforms.depth_terms = view.perspective ? Vec4(-offset, 0, slope, -1) : Vec4(-offset, 1, slope, 0);
}

}  // namespace tactus::gpu
