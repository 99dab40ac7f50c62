#include "render/internal/renderer.h"

#include "render/src/gpu/passes/backdrop.h"
#include "render/src/gpu/passes/light_grid.h"
#include "render/src/gpu/passes/marks_pass.h"
#include "render/src/gpu/passes/occlusion_pass.h"
#include "render/src/gpu/passes/particle_pass.h"
#include "render/src/gpu/passes/shadow_pass.h"
#include "render/src/gpu/passes/text_pass.h"
#include "render/src/gpu/resources/framebuffers.h"
#include "render/src/gpu/resources/timer.h"

namespace tactus {

struct RenderTarget::Impl {
  explicit Impl(const gpu::MeshPainter::Tools& tools)
      : framebuffers(tools.device, tools.programs), shadows(tools), occlusion(tools) {}

  gpu::Framebuffers framebuffers;
  gpu::ShadowPass shadows;
  gpu::OcclusionPass occlusion;
  bool has_picture = false;
};

struct Renderer::Impl {
  Impl(const GlLoader& loader, Log log) : device(loader, std::move(log)) {}

  void draw(gpu::FrameState& frame, RenderTarget::Impl& target) {
    timer.begin();
    reset_state();
    prepare(frame, target);
    target.shadows.draw(frame, stats);
    target.occlusion.draw(frame);
    target.framebuffers.begin(gpu::Backdrop::clear_color(frame));
    main_pass(frame);
    target.framebuffers.resolve();
    text.draw(frame.list.labels, target.framebuffers.size());
    leave_state();
    timer.end();
  }

  // The passes and the overlay change these.
  void reset_state() const {
    const GladGLContext& gl = device.gl;
    for (const GLenum off : {GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DITHER}) gl.Disable(off);
    gl.Enable(GL_DEPTH_TEST);
    if (!device.es) gl.Enable(GL_PROGRAM_POINT_SIZE), gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl.DepthFunc(GL_LEQUAL);
    gl.DepthMask(GL_TRUE);
    gl.BlendEquation(GL_FUNC_ADD);
    device.blend_by_alpha();
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 4);
  }

  void prepare(gpu::FrameState& frame, RenderTarget::Impl& target) {
    const auto send_uniforms = [&] {
      fill_block(device, frame_block, gpu::Block::frame, sizeof(frame.uniforms),
                 std::as_bytes(std::span(&frame.uniforms, 1)));
    };
    // Filtering a background runs shaders, and the block must have a buffer.
    if (!frame_block) send_uniforms();
    device.gl.BindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(gpu::Block::frame), frame_block.id());
    queue.build(frame);
    stats.sent_instances = queue.sent_instances();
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
    particles.draw(frame, stats);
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
  gpu::ParticlePass particles{tools};
  gpu::TextPass text{device, programs};
  gpu::Timer timer{device};
  RenderStats stats;
};

Renderer::Renderer(const GlLoader& loader, Log log) : impl_(std::make_unique<Impl>(loader, std::move(log))) {}

Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, RenderTarget& target, PixelSize size, const Finish& finish) {
  Impl& impl = *impl_;
  impl.stats = {};
  target.impl_->has_picture = false;
  if (!size.empty()) {
    const float scale =
        std::min<float>(finish.scale, 1.0f * impl.device.max_target_side / std::max(size.width, size.height));
    const auto scaled = [&](int side) {
      return std::clamp(static_cast<int>(std::lround(side * scale)), 1, impl.device.max_target_side);
    };
    gpu::FrameState frame(list, {scaled(size.width), scaled(size.height)}, finish.quality);
    frame.uniforms.pixel.w = scale;
    const int samples = std::max(std::min(finish.msaa.value_or(frame.high ? 4 : 1), impl.device.max_samples), 1);
    const std::int64_t programs = impl.programs.size();
    target.impl_->framebuffers.reshape({size, frame.size, samples, frame.high});
    impl.draw(frame, *target.impl_);
    impl.stats.compiled_programs = impl.programs.size() - programs;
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

void Renderer::warm_up(DrawList list, RenderTarget& target, PixelSize size, const Finish& finish) {
  // One instance of no size, where the eye is, so that shadow maps have it too.
  const Instance nothing{to_affine(Transform{.position = list.view.pose.position, .scale = Vec3(0)}), {}};
  for (Batch& batch : list.batches) {
    const bool deformed = !batch.joints.empty() || !batch.morph_weights.empty();
    if ((deformed || !batch.mirrored) && batch.in_view.empty()) batch.in_view.push_back(nothing);
  }
  list.particles.push_back(
      {.position = list.view.pose.apply({0, 0, -1}), .extent = Vec3(1e6f), .lifetime = 1, .count = 1});
  draw(list, target, size, finish);
}

void Renderer::clear(RenderTarget& target, PixelSize size) {
  target.impl_->has_picture = false;
  if (size.empty()) return;
  gpu::Framebuffers& framebuffers = target.impl_->framebuffers;
  impl_->reset_state();
  framebuffers.reshape({size, size});
  framebuffers.begin(Vec3(0));
  framebuffers.resolve();
  target.impl_->has_picture = true;
}

void Renderer::place(const RenderTarget& from, RenderTarget& into, glm::ivec2 corner) {
  if (!from.impl_->has_picture || !into.impl_->has_picture) return;
  from.impl_->framebuffers.place_in(into.impl_->framebuffers, corner);
  impl_->leave_state();
}

void Renderer::write(std::span<const DrawText> texts, RenderTarget& target) {
  if (!target.impl_->has_picture) return;
  target.impl_->framebuffers.bind_picture();
  impl_->text.draw(texts, target.impl_->framebuffers.size());
  impl_->leave_state();
}

void Renderer::replace_image(const Image& image, const RenderTarget& target) {
  if (!target.impl_->has_picture) return;
  const gpu::Framebuffers& framebuffers = target.impl_->framebuffers;
  impl_->textures.replace(image, framebuffers.size(),
                          [&](GLuint framebuffer) { framebuffers.copy_to_texture(framebuffer); });
  impl_->leave_state();
}

void Renderer::end_replacements() { impl_->textures.end_replacements(); }

void Renderer::show(const RenderTarget& target, FramebufferId framebuffer) {
  if (!target.impl_->has_picture) return;
  target.impl_->framebuffers.show(framebuffer);
  impl_->leave_state();
}

void Renderer::reclaim_context() {
  const gpu::Device& device = impl_->device;
  const GladGLContext& gl = device.gl;
  for (const GLenum off :
       {GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_POLYGON_OFFSET_FILL}) {
    gl.Disable(off);
  }
  if (!device.es) {
    for (const GLenum off :
         {GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_DEPTH_CLAMP, GL_SAMPLE_MASK, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH})
      gl.Disable(off);
    for (GLenum plane = 0; plane < 8; ++plane) gl.Disable(GL_CLIP_DISTANCE0 + plane);
    gl.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
    gl.Enable(GL_MULTISAMPLE);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }
  device.es ? gl.ClearDepthf(1) : gl.ClearDepth(1);
  device.set_depth_range(0, 1);
  gl.ClearStencil(0);
  gl.StencilMask(~0U);
  gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  gl.LineWidth(1);
  for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER}) gl.BindBuffer(target, 0);
  for (const GLenum setting :
       {GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_ROW_LENGTH}) {
    gl.PixelStorei(setting, 0);
  }
  gl.PixelStorei(GL_PACK_ALIGNMENT, 4);
  for (GLuint unit = 0; unit < static_cast<GLuint>(gpu::Unit::upload); ++unit) gl.BindSampler(unit, 0);
}

void Renderer::finish() { impl_->device.gl.Finish(); }

const RenderStats& Renderer::stats() const { return impl_->stats; }

bool Renderer::is_software() const { return impl_->device.software; }

bool Renderer::is_es() const { return impl_->device.es; }

const std::string& Renderer::device() const { return impl_->device.name; }

RenderTarget::RenderTarget(Renderer& renderer) : impl_(std::make_unique<Impl>(renderer.impl_->tools)) {}

RenderTarget::~RenderTarget() = default;

Image RenderTarget::read_pixels() const { return impl_->has_picture ? impl_->framebuffers.read() : Image(); }

}  // namespace tactus
