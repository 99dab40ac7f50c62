#include "render/src/gpu/resources/framebuffers.h"

#include <tactus/core/error.h>

#include <algorithm>

#include "render/src/assets/srgb.h"

namespace tactus::gpu {

void Framebuffers::reshape(const Shape& shape) {
  if (shape == shape_) return;
  for (const PixelSize size : {shape.picture, shape.scene}) {
    if (std::max(size.width, size.height) <= device_.max_target_side) continue;
    fail("a picture of ", size.width, "×", size.height, " is more than ", device_.name, " can draw; its limit is ",
         device_.max_target_side, " pixels a side");
  }
  shape_ = {};
  multisampled_ = {};
  samples_ = {};
  depth_ = {};
  scene_ = {};
  picture_ = {};
  const GLenum format = shape.high ? GL_SRGB8_ALPHA8 : GL_RGBA8;
  if (shape.high || shape.scene != shape.picture) picture_ = make_layer(shape.picture, GL_RGBA8);
  scene_ = make_layer(shape.scene, format);
  if (shape.samples > 1) {
    multisampled_ = FramebufferObject(device_);
    device_.gl.BindFramebuffer(GL_FRAMEBUFFER, multisampled_.id());
    samples_ = attach(GL_COLOR_ATTACHMENT0, format, shape);
  }
  depth_ = attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, shape);
  require_complete_framebuffer(device_);
  shape_ = shape;
}

Framebuffers::Layer Framebuffers::make_layer(PixelSize size, GLenum format) const {
  Layer layer;
  layer.color = make_texture(device_, GpuUse::pictures, {format, GL_RGBA, GL_UNSIGNED_BYTE, 4}, size, GL_LINEAR);
  layer.framebuffer = make_framebuffer(device_, layer.color, GL_COLOR_ATTACHMENT0);
  return layer;
}

RenderbufferObject Framebuffers::attach(GLenum attachment, GLenum format, const Shape& shape) const {
  const GladGLContext& gl = device_.gl;
  RenderbufferObject buffer(device_);
  gl.BindRenderbuffer(GL_RENDERBUFFER, buffer.id());
  gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, shape.samples > 1 ? shape.samples : 0, format, shape.scene.width,
                                    shape.scene.height);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
  buffer.set_bytes(std::int64_t{4} * shape.scene.width * shape.scene.height * shape.samples, GpuUse::pictures);
  return buffer;
}

void Framebuffers::begin(Vec3 color) const {
  const GladGLContext& gl = device_.gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, (multisampled_ ? multisampled_ : scene_.framebuffer).id());
  gl.Viewport(0, 0, shape_.scene.width, shape_.scene.height);
  if (!device_.es) gl.Enable(GL_FRAMEBUFFER_SRGB);
  if (!shape_.high) {
    const Rgba8 encoded = to_srgb_pixel(color);
    color = Vec3(encoded.r, encoded.g, encoded.b) / 255.0f;
  }
  gl.ClearColor(color.r, color.g, color.b, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void Framebuffers::resolve() const {
  const GladGLContext& gl = device_.gl;
  if (multisampled_) {
    const auto [width, height] = shape_.scene;
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_.id());
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, scene_.framebuffer.id());
    gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  if (!device_.es) gl.Disable(GL_FRAMEBUFFER_SRGB);
  if (picture_.framebuffer)
    return paint(scene_, picture_.framebuffer.id(), shape_.high ? Features{Feature::high} : Features{});
  gl.BindFramebuffer(GL_FRAMEBUFFER, scene_.framebuffer.id());
}

void Framebuffers::show(FramebufferId framebuffer) const { paint(picture(), static_cast<GLuint>(framebuffer), {}); }

void Framebuffers::place_in(const Framebuffers& other, glm::ivec2 corner) const {
  paint(picture(), other.picture().framebuffer.id(), {}, {corner.x, other.size().height - corner.y - size().height});
  device_.gl.Viewport(0, 0, other.size().width, other.size().height);
}

void Framebuffers::copy_to_texture(GLuint framebuffer) const {
  if (!device_.es) device_.gl.Enable(GL_FRAMEBUFFER_SRGB);
  paint(picture(), framebuffer, {Feature::to_texture});
  if (!device_.es) device_.gl.Disable(GL_FRAMEBUFFER_SRGB);
}

// Not a blit, which can neither go into a multisampled buffer nor, in WebGL, leave an sRGB one's codes as they are.
void Framebuffers::paint(const Layer& from, GLuint to, Features features, glm::ivec2 corner) const {
  const GladGLContext& gl = device_.gl;
  gl.BindFramebuffer(GL_FRAMEBUFFER, to);
  gl.Viewport(corner.x, corner.y, shape_.picture.width, shape_.picture.height);
  for (const GLenum off : {GL_BLEND, GL_DEPTH_TEST, GL_SCISSOR_TEST}) gl.Disable(off);
  device_.bind(Unit::source_image, GL_TEXTURE_2D, from.color.id());
  programs_.cover_viewport(programs_.use(Shader::copy, features));
}

Image Framebuffers::read() const {
  const GladGLContext& gl = device_.gl;
  const auto width = static_cast<std::ptrdiff_t>(shape_.picture.width);
  std::vector<Rgba8> pixels(width * shape_.picture.height);
  gl.BindFramebuffer(GL_FRAMEBUFFER, picture().framebuffer.id());
  gl.ReadPixels(0, 0, shape_.picture.width, shape_.picture.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  // GL's rows run from the bottom.
  for (auto top = pixels.begin(), bottom = pixels.end() - width; top < bottom; top += width, bottom -= width) {
    std::swap_ranges(top, top + width, bottom);
  }
  for (Rgba8& pixel : pixels) pixel.a = 255;
  return make_image(shape_.picture, std::move(pixels));
}

}  // namespace tactus::gpu
