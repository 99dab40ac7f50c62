#pragma once

#include <tactus/render/image.h>
#include <tactus/runner/config.h>
#include <tactus/runner/host.h>

#include <cstdint>
#include <functional>
#include <memory>

namespace tactus {

/// A host that draws, with the app's `ui` and, if the Runner has the debug tools on, the overlay. With one of these
/// you can own the loop:
///
///     Launch launch([] { return std::make_unique<Bounce>(); });
///     const auto window = open_window(launch.config);
///     SystemClock clock;
///     Runner runner(std::move(launch), *window, clock);
///     while (runner.frame()) {}
///
/// All of them must be used from one thread, since Dear ImGui has one current context. Deriving from it is not API.
class GraphicsHost : public Host {
 public:
  /// Draws the runner's latest state and returns the picture. Call it between frames.
  [[nodiscard]] virtual Image screenshot(Runner& runner) = 0;
  /// Hands the picture of each frame to `sink` from now on. An empty one stops that.
  virtual void capture(std::function<void(const Image&)> sink) = 0;
  /// Changes its size. Offscreen, an empty size stops drawing, as minimising a window does.
  virtual void resize(PixelSize size) = 0;
  /// Where a window is on the desktop, in points. Nothing offscreen, or where the system does not say.
  [[nodiscard]] virtual std::optional<Vec2> position() const { return std::nullopt; }
  /// Moves a window there, where the system allows that.
  virtual void move_to([[maybe_unused]] Vec2 position) {}
  /// Hides a window, or shows it again.
  virtual void set_visible([[maybe_unused]] bool visible) {}
  /// The draw calls of the last picture's main pass, in all its views.
  [[nodiscard]] virtual std::int64_t draw_calls() const = 0;
};

/// Which frames an offscreen host draws.
enum class Drawing {
  every_frame,  ///< All.
  on_request,   ///< Only those that are captured, and screenshots.
};

/// Opens a window with the title, size and quality of `config`. Use it from the main thread. Throws if there is no
/// display or no OpenGL 3.3.
std::unique_ptr<GraphicsHost> open_window(const Config& config);

/// Starts OpenGL with no display, at the size and quality of `config`. Throws if there is no driver.
std::unique_ptr<GraphicsHost> open_offscreen(const Config& config, Drawing drawing = Drawing::every_frame);

/// A host with no input and no picture that still has a size, so that rays and projections agree with a window's.
class BlindHost final : public Host {
 public:
  /// Pretends to be of `size`.
  explicit BlindHost(PixelSize size) : size_(size.width, size.height) {}

  [[nodiscard]] Viewport viewport() const override { return {size_, size_}; }

 private:
  Vec2 size_;
};

}  // namespace tactus
