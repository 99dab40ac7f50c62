#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "render/internal/renderer.h"

namespace tactus::gpu {

/// Each sampler in the shaders has a texture unit of its own. The first six are a material's, in its order.
enum class Unit : GLuint {
  color_texture,
  metallic_roughness_texture,
  normal_texture,
  occlusion_texture,
  emissive_texture,
  transmission_texture,
  sun_shadow_map,
  spot_shadow_map,
  environment_map,
  background_map,
  occlusion_map,
  deformations,
  morph_targets,
  source_depth,
  source_image,
  upload,  ///< Read by no shader.
};

/// The binding points of the uniform blocks.
enum class Block : GLuint { frame, lights, light_masks };

/// One context's functions and limits.
class Device {
 public:
  Device(const GlLoader& loader, Log log);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  void set(GLenum capability, bool on) const { (on ? gl.Enable : gl.Disable)(capability); }
  void set_depth_range(float from, float to) const { es ? gl.DepthRangef(from, to) : gl.DepthRange(from, to); }
  /// The usual blend function, which whatever sets another puts back.
  void blend_by_alpha() const {
    gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
  void bind(Unit unit, GLenum target, GLuint texture) const;

  GladGLContext gl{};
  std::string name;
  bool software = false;
  bool es = false;  ///< WebGL 2, which is OpenGL ES 3.0.
  int max_texture_side = 0;
  int max_cube_side = 0;
  int max_target_side = 0;
  int max_samples = 0;
  float max_anisotropy = 1;
  GpuBytes bytes{};  ///< Held by all Objects.

 private:
  static void GLAD_API_PTR receive(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                   const GLchar* message, const void* self);

  Log log_;
  bool listening_ = false;
  mutable int messages_ = 0;
};

/// Owns one GL object and counts its memory.
template <auto Generate, auto Delete>
class Object {
 public:
  Object() = default;
  explicit Object(Device& device) : device_(&device) { (device.gl.*Generate)(1, &id_); }
  Object(Object&& other) noexcept { swap(other); }
  Object& operator=(Object&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Object() {
    if (device_ == nullptr) return;
    set_bytes(0, use_);
    (device_->gl.*Delete)(1, &id_);
  }

  explicit operator bool() const { return device_ != nullptr; }
  [[nodiscard]] GLuint id() const { return id_; }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }
  void set_bytes(std::int64_t bytes, GpuUse use) {
    device_->bytes[static_cast<std::size_t>(std::exchange(use_, use))] -= std::exchange(bytes_, bytes);
    device_->bytes[static_cast<std::size_t>(use)] += bytes;
  }

 private:
  void swap(Object& other) {
    std::swap(device_, other.device_);
    std::swap(id_, other.id_);
    std::swap(bytes_, other.bytes_);
    std::swap(use_, other.use_);
  }

  Device* device_ = nullptr;
  GLuint id_ = 0;
  std::int64_t bytes_ = 0;
  GpuUse use_ = GpuUse::frame;
};

using BufferObject = Object<&GladGLContext::GenBuffers, &GladGLContext::DeleteBuffers>;
using TextureObject = Object<&GladGLContext::GenTextures, &GladGLContext::DeleteTextures>;
using SamplerObject = Object<&GladGLContext::GenSamplers, &GladGLContext::DeleteSamplers>;
using QueryObject = Object<&GladGLContext::GenQueries, &GladGLContext::DeleteQueries>;
using VertexArrayObject = Object<&GladGLContext::GenVertexArrays, &GladGLContext::DeleteVertexArrays>;
using FramebufferObject = Object<&GladGLContext::GenFramebuffers, &GladGLContext::DeleteFramebuffers>;
using RenderbufferObject = Object<&GladGLContext::GenRenderbuffers, &GladGLContext::DeleteRenderbuffers>;

/// How a texture is stored, and how its pixels are passed.
struct PixelFormat {
  GLenum internal;
  GLenum layout;
  GLenum type;
  int bytes;
};

/// A 2D texture of one level that clamps at its edges. It is left bound to Unit::upload.
TextureObject make_texture(Device& device, GpuUse use, PixelFormat format, PixelSize size, GLint filter,
                           const void* pixels = nullptr);

/// A framebuffer that draws into one texture, as colour or as depth. It is left bound.
FramebufferObject make_framebuffer(Device& device, const TextureObject& texture, GLenum attachment);

/// Throws unless the bound framebuffer can be drawn to.
void require_complete_framebuffer(const Device& device);

/// Binds `buffer`, making it on first use and growing it to hold `bytes`. What it held is lost.
void reserve(Device& device, GpuUse use, BufferObject& buffer, GLenum target, std::size_t bytes,
             GLenum usage = GL_STREAM_DRAW);

/// Puts `bytes` at the start of a uniform block of `block_size` bytes, and binds the block.
void fill_block(Device& device, BufferObject& buffer, Block block, std::size_t block_size,
                std::span<const std::byte> bytes);

/// GL takes offsets into buffers as pointers.
inline const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Sends `items`, and makes each one instance's attributes in the bound vertex array, from location 0.
template <std::size_t Count>
void stream_instances(Device& device, BufferObject& buffer, std::span<const std::array<Vec4, Count>> items) {
  const GladGLContext& gl = device.gl;
  reserve(device, GpuUse::frame, buffer, GL_ARRAY_BUFFER, items.size_bytes());
  gl.BufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(items.size_bytes()), items.data());
  for (GLuint location = 0; location < Count; ++location) {
    gl.VertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(items[0]), buffer_offset(location * sizeof(Vec4)));
    gl.VertexAttribDivisor(location, 1);
    gl.EnableVertexAttribArray(location);
  }
}

}  // namespace tactus::gpu
