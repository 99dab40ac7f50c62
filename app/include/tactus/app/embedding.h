#pragma once

#include <tactus/app/hosts.h>
#include <tactus/render/gl.h>

#include <memory>
#include <string_view>

namespace tactus {

/// Where an Embedding draws.
struct EmbeddedTarget {
  FramebufferId framebuffer{};  ///< It needs only colour, of any format and number of samples.
  PixelSize size{};             ///< Of the picture, which goes at the bottom left. Empty draws nothing.
  float density = 1;            ///< Pixels a point, from 0.25 to 16. The cursor is given in points.
};

/// What the app wants of the cursor.
enum class CursorMode {
  shown,     ///< As usual.
  hidden,    ///< Unseen, and free to move.
  captured,  ///< Unseen and held: send `mouse_motion`, and not `cursor_at`.
};

/// Shows a Runner, with its panels and its overlay, in a window of your own. You own the OpenGL 3.3 core context, the
/// framebuffer and the loop, and pass the user's input in:
///
///     Embedding embedding(launch.config, glfwGetProcAddress);
///     Runner runner(std::move(launch), embedding.host(), clock);
///     embedding.set_target({.size = {1280, 720}});
///     embedding.send(key_down(Key::space));
///     runner.frame();
///
/// The context must be current when this is made or destroyed, and for each frame and screenshot. A frame expects
/// nothing of OpenGL's state, and leaves the target bound and the rest changed.
class Embedding {
 public:
  /// Takes the quality, the dead zone and the log of `config`. Throws if there is no such context.
  Embedding(const Config& config, const GlLoader& loader);
  Embedding(const Embedding&) = delete;
  Embedding& operator=(const Embedding&) = delete;
  ~Embedding();

  /// For the Runner, which must die first.
  [[nodiscard]] GraphicsHost& host();

  /// For the frames from now on; until then nothing is drawn. Throws, and changes nothing, if it is out of range.
  void set_target(const EmbeddedTarget& target);
  /// For the next frame. As in a window, it goes to the app unless a panel or a debug key takes it. A press of a key
  /// that is down is a repeat. Throws if the event is not valid.
  void send(const InputEvent& event);
  /// Letters for a panel's text field, in UTF-8.
  void type(std::string_view text);
  /// As of the last frame.
  [[nodiscard]] CursorMode cursor_mode() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tactus
