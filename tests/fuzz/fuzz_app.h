#pragma once

#include <tactus/runner/runner.h>
#include <tactus/runner/step.h>
#include <tactus/scene/visuals.h>

#include <map>

#include "render/internal/draw_list.h"

namespace tactus::fuzz {

/// Low, so that reaching them takes no time.
inline constexpr SaveLimits limits{.file_bytes = 1U << 20U, .memory_bytes = 16U << 20U};
inline const Log quiet([](Severity, std::string_view) {});

/// An app that makes nothing, so that all of the scene comes from the file. The seeds were written under its name.
class Guest final : public Callbacks {
 public:
  void configure(Config& config) override {
    config.name = "guest";
    config.threads = 1;
    config.rollback = true;
    config.log = quiet;
    config.save_limits = limits;
    config.flag("--level", level_, "", 0, 9);
  }
  void setup(Scene& scene) override { scene.visuals().add({.mesh = box(Vec3(1))}); }
  void state(State& state) override {
    state("scores", scores_);
    state("order", order_);
    state("random", random_);
  }

 private:
  int level_ = 0;
  std::map<std::string, std::vector<Vec2>> scores_{{"one", {Vec2(1)}}};
  std::variant<std::optional<NodeId>, Pose, std::array<bool, 2>> order_;
  Random random_;
};

/// Has a draw list gathered, and draws nothing.
class GatheringHost final : public Host {
 public:
  [[nodiscard]] bool draws() const override { return true; }
};

}  // namespace tactus::fuzz
