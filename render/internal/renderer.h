#pragma once

#include <tactus/core/log.h>
#include <tactus/core/time.h>
#include <tactus/render/environment.h>
#include <tactus/render/image.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace tactus {

struct DrawList;
class RenderTarget;

using GlFunction = void (*)();
/// Finds a GL function by name: `glfwGetProcAddress`, or `EglContext::load`.
using GlLoader = GlFunction (*)(const char* name);

/// Where a picture ends up.
enum class Output {
  window,     ///< The context's default framebuffer, which needs no depth, no samples and no sRGB.
  offscreen,  ///< A framebuffer of the target's own.
};

/// What GPU memory is used for.
enum class GpuUse : std::uint8_t {
  meshes,    ///< Vertices, indices and morph targets.
  textures,  ///< Materials' images, and the sky.
  shadows,   ///< Shadow maps.
  pictures,  ///< Framebuffers, and what passes keep at their size.
  frame,     ///< What is sent anew each frame: instances, joints, lines and lights.
};
using GpuBytes = std::array<std::int64_t, 5>;  ///< By GpuUse.

/// What the last picture took.
struct RenderStats {
  std::int64_t draw_calls = 0;         ///< Of meshes and tubes in the main pass: no shadow, sky, grid or line.
  std::int64_t triangles = 0;          ///< In those calls, instances counted.
  std::int64_t instances = 0;          ///< In those calls.
  std::int64_t shadow_draw_calls = 0;  ///< In all shadow maps.
  std::int64_t lights = 0;             ///< Those in view, without the sun.
  std::optional<Duration> gpu_time;    ///< Of a frame or two ago; nothing where timer queries are unsound.
  std::int64_t gpu_bytes = 0;          ///< In buffers, textures and framebuffers.
  std::int64_t gpu_meshes = 0;         ///< Meshes held on the GPU.
  std::int64_t gpu_textures = 0;       ///< Materials' images held on the GPU.
  GpuBytes gpu_bytes_by_use{};
};

/// Draws draw lists with OpenGL 3.3. Its context must be current in every call, the destructor included.
class Renderer {
 public:
  /// Throws if the context is older than 3.3. The driver's debug messages go to `log`.
  explicit Renderer(GlLoader loader, Log log = {});
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Draws a picture and leaves the target's output bound, with its viewport set and sRGB encoding off, so that an
  /// overlay can draw on top. An empty size draws nothing. Throws if the size is more than the driver allows.
  void draw(const DrawList& list, RenderTarget& target, PixelSize size, Quality quality);

  /// Waits until the driver has drawn everything. Offscreen this stands in for a swap.
  void finish();

  [[nodiscard]] const RenderStats& stats() const;
  /// Whether the CPU does the drawing, in which case Quality::low should be the default.
  [[nodiscard]] bool is_software() const;
  /// The driver's name for the device, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
  [[nodiscard]] const std::string& device() const;

 private:
  friend class RenderTarget;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Where one view is drawn. It holds all that depends on a picture's size, so views of different sizes can take turns
/// without making any of it again. It works only with its renderer, and must die first.
class RenderTarget {
 public:
  RenderTarget(Renderer& renderer, Output output);
  RenderTarget(const RenderTarget&) = delete;
  RenderTarget& operator=(const RenderTarget&) = delete;
  ~RenderTarget();

  /// What the output holds now, opaque; empty if the last size was. For a window, call it before swapping.
  [[nodiscard]] Image read_pixels() const;

 private:
  friend class Renderer;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tactus
