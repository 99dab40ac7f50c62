#pragma once

#include <tactus/runner/runner.h>
#include <tactus/runner/step.h>

#include <filesystem>

#include "tests/bench/compare.h"

// What the runner's benchmarks share.
namespace tactus::bench {

/// An app on a Runner of its own, one step a frame on one thread.
template <class AppType>
class Frames : public Workload {
 public:
  explicit Frames(int count, const std::function<void(Config&)>& adjust = {})
      : runner_(launch(count, adjust), host_, clock_) {}

  void run() override { runner_.frame(); }

 protected:
  Runner& runner() { return runner_; }

 private:
  static Launch launch(int count, const std::function<void(Config&)>& adjust) {
    Launch made([count] { return std::make_unique<AppType>(count); });
    made.config.threads = 1;
    if (adjust) adjust(made.config);
    return made;
  }

  Host host_;
  VirtualClock clock_;
  Runner runner_;
};

/// Boxes that never sleep, heaped in a pit.
class AwakeHeap final : public Callbacks {
 public:
  explicit AwakeHeap(int count) : count_(count) {}

  void configure(Config& config) override { config.physics.sleeping = false; }
  void setup(Scene& scene) override {
    scene.add({.body = static_body({.shape = plane_shape()})});
    for (int side = 0; side < 4; ++side) {
      const Quat turn = rotation_about({0, 1, 0}, static_cast<float>(side) * pi / 2);
      scene.add(
          {.position = turn * Vec3(0, 10, 10), .rotation = turn, .mesh = box({20, 20, 1}), .body = static_body()});
    }
    for (int i = 0; i < count_; ++i) {
      const std::div_t layer = std::div(i, 100);
      const std::div_t cell = std::div(layer.rem, 10);
      const Vec3 place = Vec3(cell.rem - 4.5, layer.quot + 0.6, cell.quot - 4.5) * 1.8f;
      scene.add(
          {.position = place, .rotation = scene.random().rotation(), .mesh = box(Vec3(1)), .body = dynamic_body(1)});
    }
  }

 private:
  int count_;
};

/// A path for a file, which is removed with this.
class ScratchFile {
 public:
  ScratchFile() = default;
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  const std::string path =
      std::filesystem::temp_directory_path() / concat("tactus-bench-", SystemClock().now().count());
};

}  // namespace tactus::bench
