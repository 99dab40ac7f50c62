#pragma once

#include <tactus/render/image.h>

#include <optional>
#include <string>

namespace tactus {

struct Config;

/// The window, or the page, as the app wants it: `frame.window.set_fullscreen(true)`. It starts as Config and the flags
/// say, and a change shows from the next frame on. None of it is in a hash, a save or a recording, and a restart keeps
/// it. A value that is out of range throws a UsageError and changes nothing.
class Window {
 public:
  /// As `config` says.
  explicit Window(const Config& config);

  [[nodiscard]] const std::string& title() const { return title_; }  ///< In its title bar or its tab.
  void set_title(std::string title) { title_ = std::move(title); }   ///< Any text, in UTF-8.
  /// In points, which are pixels except on a dense screen. It follows the user's own resizing.
  [[nodiscard]] PixelSize size() const { return size_; }
  void set_size(PixelSize size);  ///< From 1 to 16,384 a side. While it is fullscreen, this is the size to go back to.
  /// Whether it covers its screen, at that screen's own resolution.
  [[nodiscard]] bool fullscreen() const { return fullscreen_; }
  void set_fullscreen(bool on) { fullscreen_ = on; }   ///< A browser may wait for the next click or key.
  [[nodiscard]] bool vsync() const { return vsync_; }  ///< Whether frames wait for the screen. A browser's always do.
  void set_vsync(bool on) { vsync_ = on; }             ///< Off, they come as fast as they can.
  [[nodiscard]] bool cursor_hidden() const { return cursor_hidden_; }  ///< Over the scene; over a panel it shows.
  void set_cursor_hidden(bool hidden) { cursor_hidden_ = hidden; }     ///< Visuals::capture_cursor also holds it.
  [[nodiscard]] std::optional<int> msaa() const { return msaa_; }      ///< As Config::msaa.
  void set_msaa(std::optional<int> samples);                           ///< 1, 2, 4, 8 or 16; nothing for the default.
  [[nodiscard]] std::optional<float> render_scale() const { return render_scale_; }  ///< As Config::render_scale.
  void set_render_scale(std::optional<float> scale);  ///< From 0.25 to 2; nothing for the default.

 private:
  std::string title_;
  PixelSize size_;
  bool fullscreen_;
  bool vsync_;
  bool cursor_hidden_;
  std::optional<int> msaa_;
  std::optional<float> render_scale_;
};

}  // namespace tactus
