#include <tactus/core/error.h>

#include <filesystem>

#include "app/src/hosts/fed_host.h"
#include "app/src/hosts/page/page_calls.h"

namespace tactus {
namespace {

GlLoader open_page() {
  switch (page::tactus_page_open()) {
    case page::Opened::no_page: fail("there is no page here, as under node. Use --headless to run without one");
    case page::Opened::no_webgl_2:
      fail(
          "this needs WebGL 2, which this browser does not have or has turned off. Try a current Chrome, Firefox, Edge "
          "or Safari, with hardware acceleration on");
    case page::Opened::yes: break;
  }
  return page::emscripten_webgl_get_proc_address;
}

class PageHost final : public FedHost {
 public:
  explicit PageHost(const Config& config) : FedHost(config, open_page()) {
    const page::Status status = measure();
    fullscreen_ = status.fullscreen != 0;
    if (!config.size_in_pixels) return;
    page::tactus_page_set_size(config.size.width / status.density, config.size.height / status.density);
    measure();
  }

  void resize(PixelSize size) override { page::tactus_page_set_size(size.width, size.height); }

 private:
  void pump(Runner& runner) override {
    follow(runner.window());
    for (page::Event event; page::tactus_page_take_event(&event);) {
      if (event.kind == page::Event::letter) {
        type(std::filesystem::path(std::u32string(1, event.code)).string());
      } else {
        send({.kind = static_cast<InputEvent::Kind>(event.kind),
              .key = static_cast<Key>(event.code),
              .value = event.value});
      }
    }
    for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
      page::Gamepad raw;
      page::tactus_page_read_gamepad(pad, &raw);
      PadState state{.axes = raw.axes};
      std::ranges::copy(raw.buttons, state.buttons.begin());
      set_pad(pad, state);
    }
    FedHost::pump(runner);
    page::tactus_page_set_input(cursor_mode(), has_debug_keys());
  }

  // The wait for the GPU falls between frames.
  [[nodiscard]] std::optional<Duration> time_on_picture(const FrameRecord& frame) const override {
    return frame.host_time - (frame.stages.poll + frame.stages.update + frame.stages.schedule + frame.stages.simulate);
  }

  void follow(Window& window) {
    if (window.title() != title_) page::tactus_page_set_title((title_ = window.title()).c_str());
    if (window.fullscreen() != fullscreen_) page::tactus_page_set_fullscreen(window.fullscreen());
    // The user can leave fullscreen, and enter it, through the browser.
    window.set_fullscreen(fullscreen_ = measure().fullscreen != 0);
  }

  page::Status measure() {
    page::Status status;
    page::tactus_page_read_status(&status);
    if (status.context_lost != 0) {
      fail(
          "the browser has lost the WebGL context, as when a graphics driver restarts or memory runs out. Reload the "
          "page");
    }
    set_target({.size = status.pixels, .density = status.density});
    return status;
  }

  std::string title_;
  bool fullscreen_ = false;
};

}  // namespace

std::unique_ptr<GraphicsHost> open_window(const Config& config) {
  validate(config);
  return std::make_unique<PageHost>(config);
}

std::unique_ptr<GraphicsHost> open_offscreen(const Config& /*config*/, Drawing /*drawing*/) {
  fail("a build for the browser draws only on its page, so with --headless it makes no picture");
}

}  // namespace tactus
