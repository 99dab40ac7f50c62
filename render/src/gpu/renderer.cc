#include "render/internal/renderer.h"

#include "render/src/gpu/passes/backdrop.h"
#include "render/src/gpu/passes/light_grid.h"
#include "render/src/gpu/passes/marks_pass.h"
#include "render/src/gpu/passes/occlusion_pass.h"
#include "render/src/gpu/passes/shadow_pass.h"
#include "render/src/gpu/resources/framebuffers.h"
#include "render/src/gpu/resources/timer.h"

namespace tactus {

struct RenderTarget::Impl {
  Impl(const gpu::MeshPainter::Tools& tools, Output output)
      : framebuffers(tools.device, output), shadows(tools), occlusion(tools) {}

  gpu::Framebuffers framebuffers;
  gpu::ShadowPass shadows;
  gpu::OcclusionPass occlusion;
  bool has_picture = false;
};

struct Renderer::Impl {
  Impl(GlLoader loader, Log log) : device(loader, std::move(log)) {}

  void draw(gpu::FrameState& frame, RenderTarget::Impl& target) {
    timer.begin();
    reset_state();
    prepare(frame, target);
    target.shadows.draw(frame, stats);
    target.occlusion.draw(frame);
    target.framebuffers.begin(gpu::Backdrop::clear_color(frame));
    main_pass(frame);
    target.framebuffers.present();
    leave_state();
    timer.end();
  }

  // Whoever else uses the context may have changed any of this.
  void reset_state() const {
    const GladGLContext& gl = device.gl;
    for (const GLenum off : {GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DITHER}) gl.Disable(off);
    for (const GLenum on : {GL_DEPTH_TEST, GL_PROGRAM_POINT_SIZE, GL_TEXTURE_CUBE_MAP_SEAMLESS}) gl.Enable(on);
    gl.DepthFunc(GL_LEQUAL);
    gl.DepthMask(GL_TRUE);
    gl.BlendEquation(GL_FUNC_ADD);
    gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
  }

  void prepare(gpu::FrameState& frame, RenderTarget::Impl& target) {
    const auto send_uniforms = [&] {
      fill_block(device, frame_block, gpu::Block::frame, sizeof(frame.uniforms),
                 std::as_bytes(std::span(&frame.uniforms, 1)));
    };
    if (!frame_block) send_uniforms();  // Filtering a background runs shaders, and the block must have a buffer.
    target.framebuffers.resize(frame.size, frame.high);
    queue.build(frame);
    backdrop.prepare(frame);
    stats.lights = lights.prepare(frame);
    target.shadows.prepare(frame);
    target.occlusion.prepare(frame);
    marks.prepare(frame);
    send_uniforms();
  }

  void main_pass(const gpu::FrameState& frame) {
    shade(queue.opaque, frame);
    device.gl.DepthMask(GL_FALSE);
    backdrop.draw_background(frame);
    device.gl.Enable(GL_BLEND);
    backdrop.draw_grid(frame);
    marks.draw_lines(frame);
    shade(queue.blended, frame);
    marks.draw_on_top(frame);
  }

  void shade(const std::vector<gpu::Draw>& draws, const gpu::FrameState& frame) {
    gpu::MeshPainter painter(tools, frame.view_projection);
    for (const gpu::Draw& draw : draws) {
      if (draw.in_view > 0) painter.shade(draw, frame, stats);
    }
  }

  // As an overlay expects to find it.
  void leave_state() const {
    const GladGLContext& gl = device.gl;
    gl.Disable(GL_CULL_FACE);
    gl.DepthMask(GL_TRUE);
    gl.BindVertexArray(0);
    gl.BindSampler(0, 0);
    gl.ActiveTexture(GL_TEXTURE0);
  }

  gpu::Device device;
  gpu::Programs programs{device};
  gpu::MeshStore meshes{device};
  gpu::TextureStore textures{device};
  gpu::DrawQueue queue{device, meshes};
  gpu::MeshPainter::Tools tools{device, programs, textures, queue};
  gpu::BufferObject frame_block;
  gpu::Backdrop backdrop{device, programs};
  gpu::LightGrid lights{device};
  gpu::MarksPass marks{tools};
  gpu::Timer timer{device};
  RenderStats stats;
};

Renderer::Renderer(GlLoader loader, Log log) : impl_(std::make_unique<Impl>(loader, std::move(log))) {}

Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, RenderTarget& target, PixelSize size, Quality quality) {
  Impl& impl = *impl_;
  impl.stats = {};
  target.impl_->has_picture = false;
  if (!size.empty()) {
    gpu::FrameState frame(list, size, quality);
    impl.draw(frame, *target.impl_);
    target.impl_->has_picture = true;
  }
  impl.meshes.sweep();
  impl.textures.sweep();
  impl.stats.gpu_time = impl.timer.latest();
  impl.stats.gpu_bytes_by_use = impl.device.bytes;
  for (const std::int64_t bytes : impl.device.bytes) impl.stats.gpu_bytes += bytes;
  impl.stats.gpu_meshes = impl.meshes.size();
  impl.stats.gpu_textures = impl.textures.size();
}

void Renderer::finish() { impl_->device.gl.Finish(); }

const RenderStats& Renderer::stats() const { return impl_->stats; }

bool Renderer::is_software() const { return impl_->device.software; }

const std::string& Renderer::device() const { return impl_->device.name; }

RenderTarget::RenderTarget(Renderer& renderer, Output output)
    : impl_(std::make_unique<Impl>(renderer.impl_->tools, output)) {}

RenderTarget::~RenderTarget() = default;

Image RenderTarget::read_pixels() const { return impl_->has_picture ? impl_->framebuffers.read() : Image(); }

}  // namespace tactus
