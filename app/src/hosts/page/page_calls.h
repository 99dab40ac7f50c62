#pragma once

#include <tactus/app/embedding.h>

#include <array>
#include <cstdint>

// What platform/web.js does for the page. It reads and writes these structs by their layout, and knows these numbers.
namespace tactus::page {

struct Event {
  /// An InputEvent::Kind, or `letter`.
  std::int32_t kind = 0;
  std::int32_t code = 0;  ///< A Key, or a letter's code point.
  Vec2 value{0};

  static constexpr std::int32_t letter = -1;
};

struct Status {
  PixelSize pixels;
  float density = 1;
  std::int32_t fullscreen = 0;
  std::int32_t context_lost = 0;
};

/// In the order of PadState.
struct Gamepad {
  std::array<float, 15> buttons{};
  std::array<float, 6> axes{};
};

/// What the user asks of the page itself.
enum class Request : std::int32_t { none, open_dropped_file, download_recording, download_save };

enum class Opened : std::int32_t { yes, no_page, no_webgl_2 };

extern "C" {
/// Makes the page's WebGL context current, and listens for input. Later calls change nothing.
Opened tactus_page_open();
GlFunction emscripten_webgl_get_proc_address(const char* name);
/// Calls `frame` for each of the screen's frames from now on, while the page is shown.
void tactus_page_animate(void (*frame)());

/// False if there is none.
bool tactus_page_take_event(Event* event);
void tactus_page_read_status(Status* status);
void tactus_page_read_gamepad(Pad pad, Gamepad* gamepad);
/// For a dropped file, `path` gets its name.
Request tactus_page_take_request(char* path, std::size_t room);

void tactus_page_set_title(const char* title);
/// In points. Until this is called, the picture fills the page.
void tactus_page_set_size(float width, float height);
void tactus_page_set_fullscreen(bool on);
/// With `function_keys`, the browser does not act on F5 and the like.
void tactus_page_set_input(CursorMode cursor, bool function_keys);
/// Which of the page's buttons are of use, and whether a run is going on.
void tactus_page_offer(bool recording, bool save, bool running);
}

}  // namespace tactus::page
