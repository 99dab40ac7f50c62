#pragma once

#include <tactus/core/log.h>
#include <tactus/core/time.h>
#include <tactus/render/environment.h>
#include <tactus/render/gl.h>
#include <tactus/render/image.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace tactus {

struct DrawList;
struct DrawText;
class RenderTarget;

/// How finely a picture is drawn.
struct Finish {
  Quality quality = Quality::low;
  std::optional<int> msaa{};  ///< Samples a pixel, up to what the device has. By default 4 at high quality, else 1.
  float scale = 1;            ///< The scene is drawn at this share of the picture's width and height.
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
  std::int64_t draw_calls = 0;  ///< Of the main pass's meshes, tubes and particles: no shadow, sky, grid or line.
  std::int64_t triangles = 0;   ///< In those calls, instances counted.
  std::int64_t instances = 0;   ///< In those calls.
  std::int64_t shadow_draw_calls = 0;  ///< In all shadow maps.
  std::int64_t lights = 0;             ///< Those in view, without the sun.
  std::optional<Duration> gpu_time;    ///< Of a frame or two ago; nothing where timer queries are unsound.
  std::int64_t gpu_bytes = 0;          ///< In buffers, textures and framebuffers.
  std::int64_t gpu_meshes = 0;         ///< Meshes held on the GPU.
  std::int64_t gpu_textures = 0;       ///< Materials' images held on the GPU.
  GpuBytes gpu_bytes_by_use{};
  std::int64_t compiled_programs = 0;  ///< That were needed for the first time.
  std::int64_t sent_instances = 0;     ///< From main memory. Resting ones are sent only once.
  std::int64_t particles = 0;          ///< Of the emitters in view, alive or not.
};

/// Draws draw lists with OpenGL 3.3 or WebGL 2. Its context must be current in every call, the destructor included.
class Renderer {
 public:
  /// Throws if the context is older. The driver's debug messages go to `log`.
  explicit Renderer(const GlLoader& loader, Log log = {});
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Draws a picture and leaves it bound, with its viewport set, so that an overlay can draw on top. An empty size
  /// draws nothing. Throws if the size is more than the driver allows.
  void draw(const DrawList& list, RenderTarget& target, PixelSize size, const Finish& finish);
  /// As `draw`, but also compiles and loads what the batches that are out of view will need.
  void warm_up(DrawList list, RenderTarget& target, PixelSize size, const Finish& finish);
  /// Gives the target a black picture, for others to be placed in, and leaves it bound.
  void clear(RenderTarget& target, PixelSize size);
  /// Copies one target's picture into another's, at that corner from its top left, and leaves that bound.
  void place(const RenderTarget& from, RenderTarget& into, glm::ivec2 corner);
  /// Draws text over the target's picture, and leaves that bound.
  void write(std::span<const DrawText> texts, RenderTarget& target);
  /// From now on, materials show the target's present picture in place of `image`.
  void replace_image(const Image& image, const RenderTarget& target);
  /// Ends that for the images that have not been replaced since the last call.
  void end_replacements();
  /// Copies the target's picture to the bottom left of a framebuffer of any format, and leaves that bound.
  void show(const RenderTarget& target, FramebufferId framebuffer);
  /// Undoes the settings with which another user of the context could spoil a picture, beyond those that `draw` makes.
  void reclaim_context();

  /// Waits until the driver has drawn everything. Offscreen this stands in for a swap.
  void finish();

  [[nodiscard]] const RenderStats& stats() const;
  /// Whether the CPU does the drawing, in which case Quality::low should be the default.
  [[nodiscard]] bool is_software() const;
  /// Whether the context is of OpenGL ES, as WebGL's is.
  [[nodiscard]] bool is_es() const;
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
  explicit RenderTarget(Renderer& renderer);
  RenderTarget(const RenderTarget&) = delete;
  RenderTarget& operator=(const RenderTarget&) = delete;
  ~RenderTarget();

  /// The picture as it is now, opaque; empty if the last size was.
  [[nodiscard]] Image read_pixels() const;

 private:
  friend class Renderer;
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tactus
