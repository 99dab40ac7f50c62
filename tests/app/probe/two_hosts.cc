// Opens a window and an offscreen host, the one that the argument names first, and fails unless both draw the same.

#include <tactus/tactus.h>

namespace {

class Ball : public tactus::App {
 public:
  void configure(tactus::Config& config) override { config.size = {96, 64}; }
  void setup(tactus::Scene& scene) override { scene.add({.mesh = tactus::sphere(1)}); }
};

struct Hosted {
  explicit Hosted(bool in_window)
      : host(in_window ? open_window(launch.config) : open_offscreen(launch.config)),
        runner(std::move(launch), *host, clock) {}

  tactus::Launch launch{[] { return std::make_unique<Ball>(); }};
  tactus::VirtualClock clock;
  std::unique_ptr<tactus::GraphicsHost> host;
  tactus::Runner runner;
};

}  // namespace

int main(int argc, char** argv) {
  const bool window_first = argc > 1 && std::string_view(argv[1]) == "window";
  auto first = std::make_unique<Hosted>(window_first);
  Hosted second(!window_first);
  for (int frame = 0; frame < 3; ++frame) {
    first->runner.frame();
    second.runner.frame();
  }
  const tactus::Image picture = first->host->screenshot(first->runner);
  first.reset();
  return picture.at(48, 32) != picture.at(2, 32) && picture == second.host->screenshot(second.runner) ? 0 : 1;
}
