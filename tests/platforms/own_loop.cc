// A page whose program owns its loop. Space renames it.

#include <tactus/tactus.h>

extern "C" void emscripten_set_main_loop(void (*frame)(), int rate, bool never_return);

namespace {

class Renamed : public tactus::App {
 public:
  void update(tactus::Frame& frame) override {
    if (frame.input.pressed(tactus::Key::space)) frame.window.set_title("heard");
  }
};

struct OwnLoop {
  tactus::Launch launch{[] { return std::make_unique<Renamed>(); }};
  std::unique_ptr<tactus::GraphicsHost> page = tactus::open_window(launch.config);
  tactus::SystemClock clock;
  tactus::Runner runner{std::move(launch), *page, clock};
};

}  // namespace

int main() {
  static OwnLoop loop;
  emscripten_set_main_loop([] { loop.runner.frame(); }, 0, false);
}
