#pragma once

#include <tactus/scene/input.h>

#include <functional>
#include <vector>

namespace tactus {

class Runner;
struct DrawList;

/// The size of what a host draws to.
struct Viewport {
  Vec2 window{1280, 720};  ///< In the points that the cursor is given in.
  Vec2 pixels{1280, 720};  ///< In pixels; more on a dense screen, and zero while minimised.
};

/// Where a Runner gets input and shows pictures. As it stands, this class is the host that has neither.
/// `draws`, `prepare` and `draw` are for Tactus's own hosts, and are not API: DrawList is private.
class Host {
 public:
  virtual ~Host() = default;

  /// Appends what the user did since the last call. Debug keys and closing the window act on `runner` here.
  virtual void poll([[maybe_unused]] Runner& runner, [[maybe_unused]] std::vector<InputEvent>& events) {}
  /// Its size now.
  [[nodiscard]] virtual Viewport viewport() const { return {}; }
  /// Whether someone is watching. If so, a replay pauses at its end; if not, the run ends there.
  [[nodiscard]] virtual bool interactive() const { return false; }
  /// Whether this frame is wanted as a picture. If not, nothing is gathered.
  [[nodiscard]] virtual bool draws() const { return false; }
  /// Called once before the first frame, if it draws, so that compiling shaders counts as start-up time.
  virtual void prepare([[maybe_unused]] const DrawList& list) {}
  /// Draws a picture. `ui` runs the app's `ui` callback, and must be called inside a Dear ImGui frame.
  virtual void draw([[maybe_unused]] Runner& runner, [[maybe_unused]] const DrawList& list,
                    [[maybe_unused]] const std::function<void()>& ui) {}
  /// Shows what was drawn and waits for the next frame's turn. Called every frame, drawn or not.
  virtual void present() {}
};

}  // namespace tactus
