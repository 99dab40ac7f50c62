#include "render/src/gpu/resources/framebuffers.h"

#include <tactus/core/error.h>

#include <algorithm>

#include "render/src/assets/srgb.h"

namespace tactus::gpu {

void Framebuffers::resize(PixelSize size, bool multisampled) {
  if (size == size_ && multisampled == static_cast<bool>(multisampled_.framebuffer)) return;
  if (std::max(size.width, size.height) > device_.max_target_side) {
    fail("a picture of ", size.width, "×", size.height, " is more than ", device_.name, " can draw; its limit is ",
         device_.max_target_side, " pixels a side");
  }
  size_ = {};
  plain_ = {};
  multisampled_ = {};
  plain_ = make_attached(size, 0, multisampled);
  if (multisampled) multisampled_ = make_attached(size, std::min(device_.max_samples, 4), true);
  size_ = size;
}

Framebuffers::Attached Framebuffers::make_attached(PixelSize size, int samples, bool high) const {
  const GladGLContext& gl = device_.gl;
  const auto attach = [&](GLenum attachment, GLenum format) {
    RenderbufferObject buffer(device_);
    gl.BindRenderbuffer(GL_RENDERBUFFER, buffer.id());
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    buffer.set_bytes(std::int64_t{4} * size.width * size.height * std::max(samples, 1), GpuUse::pictures);
    return buffer;
  };
  Attached made;
  made.framebuffer = FramebufferObject(device_);
  gl.BindFramebuffer(GL_FRAMEBUFFER, made.framebuffer.id());
  made.color = attach(GL_COLOR_ATTACHMENT0, high ? GL_SRGB8_ALPHA8 : GL_RGBA8);
  if (!high || samples > 0) made.depth = attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
  require_complete_framebuffer(device_);
  return made;
}

void Framebuffers::begin(Vec3 color) const {
  const GladGLContext& gl = device_.gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, (multisampled_.framebuffer ? multisampled_ : plain_).framebuffer.id());
  gl.Viewport(0, 0, size_.width, size_.height);
  gl.Enable(GL_FRAMEBUFFER_SRGB);
  if (!multisampled_.framebuffer) {
    const Rgba8 encoded = to_srgb_pixel(color);
    color = Vec3(encoded.r, encoded.g, encoded.b) / 255.0f;
  }
  gl.ClearColor(color.r, color.g, color.b, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void Framebuffers::present() const {
  const GladGLContext& gl = device_.gl;
  if (multisampled_.framebuffer) copy(multisampled_.framebuffer.id(), plain_.framebuffer.id());
  gl.Disable(GL_FRAMEBUFFER_SRGB);
  if (output_ == Output::window) copy(plain_.framebuffer.id(), 0);
  gl.BindFramebuffer(GL_FRAMEBUFFER, output_framebuffer());
}

void Framebuffers::copy(GLuint from, GLuint to) const {
  const GladGLContext& gl = device_.gl;
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  gl.BlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image Framebuffers::read() const {
  const GladGLContext& gl = device_.gl;
  const auto width = static_cast<std::ptrdiff_t>(size_.width);
  std::vector<Rgba8> pixels(width * size_.height);
  gl.BindFramebuffer(GL_FRAMEBUFFER, output_framebuffer());
  gl.ReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  // GL's rows run from the bottom.
  for (auto top = pixels.begin(), bottom = pixels.end() - width; top < bottom; top += width, bottom -= width) {
    std::swap_ranges(top, top + width, bottom);
  }
  for (Rgba8& pixel : pixels) pixel.a = 255;
  return make_image(size_, std::move(pixels));
}

}  // namespace tactus::gpu
