// The lab: nine crates in a glass box, which gusts toss, and the yard beside it.

#pragma once

#include <imgui.h>
#include <tactus/tactus.h>

#include <chrono>
#include <cstdlib>

#include "yard.h"

namespace lab {

using namespace std::chrono_literals;

struct Gust {
  static constexpr std::string_view event_name = "gust";
};

struct Breeze {
  static constexpr std::string_view event_name = "breeze";
};

// Sped up, so that the microseconds between two runs of a step move a crate by more than a float's last bit.
inline Duration fast_host_time() { return std::chrono::steady_clock::now().time_since_epoch() % 1300us * 1000; }

class Lab : public App {
 public:
  void configure(Config& config) override {
    config.title = "Tactus lab";
    config.debug_tools = true;
    config.flag("--fault", fault_, "The mistake to make", {"none", "wall-clock", "unsaved-state", "global-random"});
    config.flag("--bug", yard_.bug, "The bug in the game", {"none", "wall-jump", "lost-battery", "empty-charger"});
    config.physics.bounds = {Vec3(-30), Vec3(30)};
  }

  void setup(Scene& scene) override {
    scene.add({.name = "floor", .position = {0, -0.1f, 0}, .mesh = box({9, 0.2f, 9}), .body = static_body()});
    const Material glass = material({.color = rgb(0xbfe3ff), .opacity = 0.2f});
    for (int side = 0; side < 4; ++side) {
      const Quat turn = rotation_about({0, 1, 0}, static_cast<float>(side) * pi / 2);
      scene.add({.name = "pane",
                 .position = turn * Vec3(0, 1.5f, 4.4f),
                 .rotation = turn,
                 .mesh = box({8.6f, 3, 0.2f}),
                 .material = glass,
                 .body = static_body()});
    }
    for (int i = 0; i < 9; ++i) {
      const std::div_t cell = std::div(i, 3);
      crates_.push_back(scene.add({.name = concat("crate ", i),
                                   .position = Vec3(cell.rem * 2 - 2, 0.4, cell.quot * 2 - 2),
                                   .mesh = box(Vec3(0.8f)),
                                   .material = material({.color = hsv(static_cast<float>(i) / 9, 0.7f, 0.9f)}),
                                   .body = dynamic_body(1)}));
    }
    scene.schedule_in(500ms, Gust{});
    yard_.setup(scene);
    scene.visuals().orbit({.target = Vec3(1.5f, 0, 5), .distance = 17, .yaw = degrees(12), .pitch = degrees(36)});
  }

  // Two of the faults show only when a step runs again. In a match, this makes the other peers roll back all the time.
  void update(Frame& frame) override {
    if (fault_ != "none" && match_status(frame.runner).phase == MatchPhase::playing) frame.post(Breeze{});
  }

  // Twice a second a gust tosses the next crate.
  void event(Event& event) override {
    if (!event.is<Gust>()) return;
    Body crate = event.scene.body(crates_[gusts_++ % crates_.size()]);
    const Vec3 impulse(sway(event), strength(event), 0);
    crate.apply_impulse(impulse, crate.center_of_mass() + Vec3(0, 0, 0.05f));
    event.scene.schedule_in(500ms, Gust{});
  }

  void step(Step& step) override {
    step.plot("crate 0 height", step.scene.position(crates_[0]).y);
    yard_.step(step);
  }

  void after_step(Step& step) override { yard_.after_step(step); }

  void ui(Frame& /*frame*/) override {
    ImGui::SetNextWindowPos({12, 12}, ImGuiCond_FirstUseEver);
    ImGui::Begin("Lab", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::Text("Fault: %s", fault_.c_str());
    ImGui::TextUnformatted("Scrub back and play on. With a fault,\nthe past comes out differently each time.");
    ImGui::Separator();
    ImGui::Text("Bug: %s", yard_.bug.c_str());
    ImGui::TextUnformatted(
        "Arrows drive, Space jumps, E lifts the\nbattery and T throws it. On the charger,\n3 1 4 2 gives it back.");
    ImGui::End();
  }

  void state(State& state) override {
    // Fault: a field that steps change is left out, so going back does not restore it.
    if (fault_ != "unsaved-state") state("gusts", gusts_);
    state("yard", yard_);
  }

 private:
  [[nodiscard]] float sway(const Event& event) const {
    // Fault: the host's clock is another in every run. Simulation time is not.
    const Duration now = fault_ == "wall-clock" ? fast_host_time() : event.time;
    return static_cast<float>(to_seconds(now % 1300ms)) * 2 - 1.3f;
  }

  [[nodiscard]] float strength(Event& event) const {
    // Fault: the process's generator is in no snapshot. The scene's is.
    const float chance =
        fault_ == "global-random" ? static_cast<float>(std::rand() % 1000) / 1000 : event.random.uniform();
    return 4 + 2 * chance;
  }

  std::string fault_ = "none";
  std::vector<NodeId> crates_;
  std::size_t gusts_ = 0;
  Yard yard_;
};

}  // namespace lab
