#include "render/src/gpu/passes/occlusion_pass.h"

namespace tactus::gpu {

void OcclusionPass::prepare(FrameState& frame) {
  frame.features.set(Feature::screen_occlusion, frame.high && !tools_.queue.opaque.empty());
  const PixelSize size = frame.high ? frame.size : PixelSize{};
  if (size == size_) return;
  const auto make_layer = [&](PixelFormat format, GLenum attachment) {
    Layer layer;
    if (size.empty()) return layer;
    layer.texture = make_texture(tools_.device, GpuUse::pictures, format, size, GL_NEAREST);
    layer.framebuffer = make_framebuffer(tools_.device, layer.texture, attachment);
    return layer;
  };
  size_ = {};
  depth_ = make_layer({GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4}, GL_DEPTH_ATTACHMENT);
  noisy_ = make_layer({GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1}, GL_COLOR_ATTACHMENT0);
  smooth_ = make_layer({GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1}, GL_COLOR_ATTACHMENT0);
  size_ = size;
}

void OcclusionPass::draw(const FrameState& frame) {
  if (!frame.features.has(Feature::screen_occlusion)) return;
  const Device& device = tools_.device;
  const GladGLContext& gl = device.gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, depth_.framebuffer.id());
  gl.Viewport(0, 0, size_.width, size_.height);
  gl.Clear(GL_DEPTH_BUFFER_BIT);
  MeshPainter painter(tools_, frame.view_projection);
  for (const Draw& draw : tools_.queue.opaque) {
    if (draw.in_view > 0 && draw.mesh->mode == GL_TRIANGLES) painter.depth(draw);
  }

  Programs& programs = tools_.programs;
  gl.BindFramebuffer(GL_FRAMEBUFFER, noisy_.framebuffer.id());
  device.bind(Unit::source_depth, GL_TEXTURE_2D, depth_.texture.id());
  programs.cover_viewport(programs.use(Shader::occlusion));
  gl.BindFramebuffer(GL_FRAMEBUFFER, smooth_.framebuffer.id());
  device.bind(Unit::source_image, GL_TEXTURE_2D, noisy_.texture.id());
  programs.cover_viewport(programs.use(Shader::occlusion, {Feature::blur}));
  device.bind(Unit::occlusion_map, GL_TEXTURE_2D, smooth_.texture.id());
}

}  // namespace tactus::gpu
