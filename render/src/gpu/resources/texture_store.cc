#include "render/src/gpu/resources/texture_store.h"

#include <algorithm>

#include "render/src/gpu/resources/fitting.h"

namespace tactus::gpu {
namespace {

GLint wrap_mode(Wrap wrap) {
  if (wrap == Wrap::clamp) return GL_CLAMP_TO_EDGE;
  return wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

GLint filter_mode(TextureFilter filter, Mipmaps mipmaps) {
  const bool linear = filter == TextureFilter::linear;
  if (mipmaps == Mipmaps::linear) return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
  if (mipmaps == Mipmaps::nearest) return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
  return linear ? GL_LINEAR : GL_NEAREST;
}

}  // namespace

PixelFormat format_of(const Device& device, const Image& image, Encoding encoding) {
  if (image.is_hdr()) return {GL_RGBA16F, device.es ? GLenum{GL_RGBA} : GLenum{GL_RGB}, GL_FLOAT, 8};
  return {encoding == Encoding::srgb ? GLenum{GL_SRGB8_ALPHA8} : GLenum{GL_RGBA8}, GL_RGBA, GL_UNSIGNED_BYTE, 4};
}

std::span<const std::byte> pixels_of(const Device& device, const Image& image, std::vector<Vec4>& room) {
  if (!image.is_hdr()) return std::as_bytes(image.pixels());
  if (!device.es) return std::as_bytes(image.hdr_pixels());
  room.clear();
  room.reserve(image.hdr_pixels().size());
  for (const Vec3 pixel : image.hdr_pixels()) room.emplace_back(pixel, 1);
  return std::as_bytes(std::span(room));
}

GLuint TextureStore::texture_for(const Image& own, Encoding encoding) {
  if (const auto found = replacements_.find(own.hash()); found != replacements_.end())
    return found->second.texture.id();
  const TextureObject& copy = copies_.find(own, static_cast<std::uint64_t>(encoding), [&] {
    const Image image = fit_for_texture(own, device_.max_texture_side);
    std::vector<Vec4> room;
    TextureObject made = make_texture(device_, GpuUse::textures, format_of(device_, image, encoding), image.size(),
                                      GL_LINEAR, pixels_of(device_, image, room).data());
    device_.gl.GenerateMipmap(GL_TEXTURE_2D);
    made.set_bytes(made.bytes() * 4 / 3, GpuUse::textures);
    return made;
  });
  return copy.id();
}

void TextureStore::replace(const Image& image, PixelSize size, const std::function<void(GLuint)>& paint) {
  Replacement& replacement = replacements_[image.hash()];
  if (replacement.size != size) {
    replacement.texture =
        make_texture(device_, GpuUse::pictures, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4}, size, GL_LINEAR);
    replacement.texture.set_bytes(replacement.texture.bytes() * 4 / 3, GpuUse::pictures);
    replacement.framebuffer = make_framebuffer(device_, replacement.texture, GL_COLOR_ATTACHMENT0);
    replacement.size = size;
  }
  replacement.fresh = true;
  paint(replacement.framebuffer.id());
  device_.bind(Unit::upload, GL_TEXTURE_2D, replacement.texture.id());
  device_.gl.GenerateMipmap(GL_TEXTURE_2D);
}

void TextureStore::end_replacements() {
  std::erase_if(replacements_, [](const auto& entry) { return !entry.second.fresh; });
  for (auto& entry : replacements_) entry.second.fresh = false;
}

void TextureStore::bind(Unit unit, const Texture& texture, Encoding encoding) {
  device_.bind(unit, GL_TEXTURE_2D, texture_for(texture.image, encoding));
  device_.gl.BindSampler(static_cast<GLuint>(unit), sampler_for(texture.sampler));
}

GLuint TextureStore::sampler_for(const Sampler& sampler) {
  const auto key_of = [](auto... choices) {
    int key = 0;
    ((key = key * 4 + static_cast<int>(choices)), ...);
    return key;
  };
  SamplerObject& object =
      samplers_[key_of(sampler.wrap_u, sampler.wrap_v, sampler.magnify, sampler.minify, sampler.mipmaps)];
  if (object) return object.id();

  const GladGLContext& gl = device_.gl;
  object = SamplerObject(device_);
  const GLint minify = filter_mode(sampler.minify, sampler.mipmaps);
  gl.SamplerParameteri(object.id(), GL_TEXTURE_WRAP_S, wrap_mode(sampler.wrap_u));
  gl.SamplerParameteri(object.id(), GL_TEXTURE_WRAP_T, wrap_mode(sampler.wrap_v));
  gl.SamplerParameteri(object.id(), GL_TEXTURE_MAG_FILTER, filter_mode(sampler.magnify, Mipmaps::none));
  gl.SamplerParameteri(object.id(), GL_TEXTURE_MIN_FILTER, minify);
  // Anisotropy would smooth a texture that asked for hard pixels.
  if (device_.max_anisotropy > 1 && minify == GL_LINEAR_MIPMAP_LINEAR && sampler.magnify == TextureFilter::linear) {
    gl.SamplerParameterf(object.id(), GL_TEXTURE_MAX_ANISOTROPY_EXT, std::min(device_.max_anisotropy, 8.0f));
  }
  return object.id();
}

}  // namespace tactus::gpu
