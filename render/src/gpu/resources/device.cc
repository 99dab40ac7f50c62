#include "render/src/gpu/resources/device.h"

#include <tactus/core/error.h>

#include <algorithm>

namespace tactus::gpu {

namespace {

std::string gl_string(const GladGLContext& gl, GLenum which) {
  const auto* text = reinterpret_cast<const char*>(gl.GetString(which));
  return text != nullptr ? text : "";
}

GLADapiproc load_with(void* loader, const char* name) { return (*static_cast<GlLoader*>(loader))(name); }

}  // namespace

Device::Device(const GlLoader& loader, Log log) : log_(std::move(log)) {
  GlLoader own = loader;
  gl.GetString = own ? reinterpret_cast<PFNGLGETSTRINGPROC>(own("glGetString")) : nullptr;
  es = gl.GetString != nullptr && gl_string(gl, GL_VERSION).starts_with("OpenGL ES");
  if (!own || (es ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&gl, load_with, &own) == 0) {
    fail("no OpenGL: there is no current context to draw with");
  }
  name = gl_string(gl, GL_RENDERER);
  // A browser gives its own name there, and the device's through an extension.
  constexpr GLenum unmasked_renderer = 0x9246;
  if (es && gl_string(gl, GL_EXTENSIONS).find("WEBGL_debug_renderer_info") != std::string::npos) {
    name = gl_string(gl, unmasked_renderer);
  }
  if (name.empty()) name = "an unknown device";
  if ((es ? gl.ES_VERSION_3_0 : gl.VERSION_3_3) == 0) {
    fail("Tactus needs OpenGL 3.3, which ", name, " does not have in this context; update its driver");
  }

  for (const char* known : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"}) {
    software = software || name.find(known) != std::string::npos;
  }
  gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_side);
  gl.GetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &max_cube_side);
  gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &max_target_side);
  gl.GetIntegerv(GL_MAX_SAMPLES, &max_samples);
  max_target_side = std::min(max_target_side, max_texture_side);
  if (gl.EXT_texture_filter_anisotropic != 0 && !software) {
    gl.GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &max_anisotropy);
  }
  // Only in a debug context, since waiting for messages stops a driver from using threads.
  GLint flags = 0;
  if (!es) gl.GetIntegerv(GL_CONTEXT_FLAGS, &flags);
  void* owners_listener = nullptr;
  const bool debugs = gl.KHR_debug != 0 && (flags & GL_CONTEXT_FLAG_DEBUG_BIT) != 0;
  if (debugs) gl.GetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &owners_listener);
  listening_ = debugs && owners_listener == nullptr;
  if (listening_) {
    gl.Enable(GL_DEBUG_OUTPUT);
    gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl.DebugMessageCallback(receive, this);
  }
}

Device::~Device() {
  if (listening_) gl.DebugMessageCallback(nullptr, nullptr);
}

void Device::receive(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum severity, GLsizei /*length*/,
                     const GLchar* message, const void* self) {
  // Drivers narrate their allocations and recompilations, which nobody can act on. NVIDIA's does so at low severity.
  const bool narration = severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE ||
                         (severity == GL_DEBUG_SEVERITY_LOW && type == GL_DEBUG_TYPE_OTHER);
  if (narration) return;
  const auto& device = *static_cast<const Device*>(self);
  constexpr int most = 20;
  if (device.messages_ == most) return;
  const std::string text = concat("OpenGL: ", message, ++device.messages_ == most ? " (no more will be shown)" : "");
  type == GL_DEBUG_TYPE_ERROR ? device.log_.error(text) : device.log_.warn(text);
}

void Device::bind(Unit unit, GLenum target, GLuint texture) const {
  gl.ActiveTexture(GL_TEXTURE0 + static_cast<GLuint>(unit));
  gl.BindTexture(target, texture);
}

TextureObject make_texture(Device& device, GpuUse use, PixelFormat format, PixelSize size, GLint filter,
                           const void* pixels) {
  const GladGLContext& gl = device.gl;
  TextureObject texture(device);
  device.bind(Unit::upload, GL_TEXTURE_2D, texture.id());
  gl.TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.internal), size.width, size.height, 0, format.layout,
                format.type, pixels);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  texture.set_bytes(std::int64_t{format.bytes} * size.width * size.height, use);
  return texture;
}

FramebufferObject make_framebuffer(Device& device, const TextureObject& texture, GLenum attachment) {
  const GladGLContext& gl = device.gl;
  FramebufferObject framebuffer(device);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.id(), 0);
  if (attachment == GL_DEPTH_ATTACHMENT) {
    const GLenum none = GL_NONE;
    gl.DrawBuffers(1, &none);
    gl.ReadBuffer(GL_NONE);
  }
  require_complete_framebuffer(device);
  return framebuffer;
}

void require_complete_framebuffer(const Device& device) {
  if (device.gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    fail(device.name,
         " cannot make the buffers for this picture; try a smaller size, or less of --msaa, --render-scale or "
         "--quality");
  }
}

void reserve(Device& device, GpuUse use, BufferObject& buffer, GLenum target, std::size_t bytes, GLenum usage) {
  if (!buffer) buffer = BufferObject(device);
  device.gl.BindBuffer(target, buffer.id());
  const auto needed = static_cast<std::int64_t>(bytes);
  // Orphaning: new storage, so that filling it does not wait for the draws that read the old. A browser sees to that.
  const bool orphans = usage == GL_STREAM_DRAW && !device.es && needed > 0;
  if (needed <= buffer.bytes() && !orphans) return;
  if (needed > buffer.bytes()) buffer.set_bytes(std::max(needed, buffer.bytes() * 3 / 2), use);
  device.gl.BufferData(target, static_cast<GLsizeiptr>(buffer.bytes()), nullptr, usage);
}

void fill_block(Device& device, BufferObject& buffer, Block block, std::size_t block_size,
                std::span<const std::byte> bytes) {
  reserve(device, GpuUse::frame, buffer, GL_UNIFORM_BUFFER, block_size);
  if (!bytes.empty())
    device.gl.BufferSubData(GL_UNIFORM_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), bytes.data());
  device.gl.BindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(block), buffer.id());
}

}  // namespace tactus::gpu
