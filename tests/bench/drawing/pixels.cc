#include <spawn.h>
#include <sys/wait.h>
#include <tactus/core/error.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "tests/bench/drawing/cubes.h"

namespace tactus::bench {
namespace {

const bool added_with_pixels = add_cube_rows();

#ifdef TACTUS_PLAYGROUND

/// The program itself, with its overlay, through five seconds of its script at 30 frames/s. Start-up is counted.
class PlaygroundRun : public Workload {
 public:
  void run() override {
    const std::string count = concat(frames);
    const std::array<const char*, 14> arguments{TACTUS_PLAYGROUND,
                                                "--headless",
                                                "--draw",
                                                "--quality",
                                                "low",
                                                "--size",
                                                "1280x720",
                                                "--frame-ms",
                                                "33.333",
                                                "--frames",
                                                count.c_str(),
                                                "--input",
                                                TACTUS_PLAYGROUND_SCRIPT,
                                                nullptr};
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = 1;
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, const_cast<char**>(arguments.data()), environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0) {
      fail(TACTUS_PLAYGROUND, " failed");
    }
    rates_.push_back(frames / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }

  std::vector<Measure> measure() override {
    return {{"frames/s (target 30)", *std::min_element(rates_.begin() + 1, rates_.end())}};
  }

 private:
  static constexpr int frames = 150;
  std::vector<double> rates_;  // The first is the warm-up, which fills the driver's shader cache.
};

const bool added_playground = add_row({.name = "Drawing/Playground/150 frames/low",
                                       .subject = {"Tactus", [] { return std::make_unique<PlaygroundRun>(); }},
                                       .warm_up = 1,
                                       .rounds = 3,
                                       .runs_per_round = 1});

#endif

}  // namespace
}  // namespace tactus::bench
