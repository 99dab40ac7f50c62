#pragma once

#include <imgui.h>
#include <tactus/tactus.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "app/src/platform/platform.h"
#include "runner/internal/debugger.h"
#include "scene/internal/presentation.h"

namespace tactus::test {

struct Nudge {
  static constexpr std::string_view event_name = "nudge";
  float speed = 0;
  void state(State& state) { state("speed", speed); }
};

/// A ball on a floor that counts what reaches it, and misbehaves on request.
class Probe : public App {
 public:
  static constexpr const char* awkward_name = "a \"ball\" %s %n ##1 Шар 球";
#ifdef PROBE_EDITED
  static constexpr bool edited = true;
#else
  static constexpr bool edited = false;
#endif

  void configure(Config& config) override {
    config.size = {800, 600};
    config.flag("--height", height_, "Where the ball starts", 1, 100);
    config.flag("--fail-in", fail_in_, "A callback that throws",
                {"none", "setup", "step", "ui", "shutdown", "layout", "check", "exit", "hang", "abort"});
    config.flag("--finish-with", finish_with_, "A status to end with in step 10");
    config.flag("--unsaved", unsaved_, "Keep state that state() does not name");
    config.flag("--pause-at", pause_at_, "A step to pause before");
    config.flag("--panel", panel_, "Show a green panel with a text field at the top left");
    config.flag("--hold-cursor", hold_cursor_, "Capture the cursor");
    config.flag("--report", report_, "Print a line of JSON every frame");
    config.flag("--asset", asset_, "A packaged model to place");
    config.flag("--window-keys", window_keys_, "F toggles fullscreen, H hides the cursor, R resizes and T renames");
  }

  void setup(Scene& scene) override {
    maybe_fail("setup");
    scene.add({.name = "floor", .position = {0, -0.1f, 0}, .mesh = box({6, 0.2f, 6}), .body = static_body()});
    ball =
        scene.add({.name = awkward_name, .position = {0, height_, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1)});
    scene.visuals().capture_cursor(hold_cursor_);
    if (!asset_.empty()) scene.place(load_model(asset_path(asset_)));
  }

  void update(Frame& frame) override {
    if (frame.index == 0 && pause_at_ > 0) frame.runner.pause_when([this](Scene&) { return steps >= pause_at_; });
    marks_ += frame.input.presses(Key::m);
    if (frame.input.pressed(Key::mouse_right)) frame.post(Nudge{frame.cursor_ray().direction.x});
    if (window_keys_) change_window(frame.input, frame.window);
    if (report_) report(frame);
  }

  void event(Event& event) override {
    if (const auto nudge = event.as<Nudge>()) {
      event.scene.body(ball).apply_impulse({nudge->speed, 0, 0});
      ++nudges;
    }
  }

  void step(Step& step) override {
    if (step.index == 5) maybe_fail("step");
    if (step.index == 1 && broken_) throw std::runtime_error("the probe gave up");
    step.check(fail_in_ != "check" || edited || !step.input.pressed(Key::x), "x was pressed");
    if (fail_in_ == "exit" && !edited && step.input.pressed(Key::k)) std::_Exit(99);
    if (fail_in_ == "abort" && step.index == 30) std::abort();
    if (fail_in_ == "hang" && step.input.pressed(Key::k)) {
      std::ofstream("hanging").close();
      for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    if (step.index == 10 && finish_with_ >= 0) step.finish(finish_with_);
    ++steps;
    presses += step.input.presses(Key::space);
    releases += step.input.releases(Key::space);
    clicks += step.input.presses(Key::mouse_left);
    unclicks += step.input.releases(Key::mouse_left);
    wheel += step.input.wheel().y;
    stick = step.input.axis(PadAxis::left_x, Pad::second);
    pad_presses += step.input.presses(on_pad(Key::pad_a, Pad::second));
    if (step.input.held(Key::mouse_left)) dragged += step.input.motion().x;
    if (step.input.pressed(Key::space)) step.scene.body(ball).apply_impulse({edited ? 1 : 0, 5, 0});
    if (unsaved_) step.scene.body(ball).apply_force({static_cast<float>(++forgotten_), 0, 0});
    step.plot(awkward_name, step.scene.position(ball).y);
    const auto zone = step.zone(awkward_name);
  }

  void ui(Frame& /*frame*/) override {
    maybe_fail("ui");
    if (fail_in_ == "layout") ImGui::Begin("left open");
    typing_ = ImGui::GetIO().WantTextInput;
    if (!panel_) return;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(0, 255, 0, 255));
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SetNextItemWidth(100);
    ImGui::InputText("##text", text_.data(), text_.size());
    ImGui::Dummy({100, 60});
    ImGui::End();
    ImGui::PopStyleColor();
  }

  void state(State& state) override {
    state("steps", steps);
    state("presses", presses);
    state("releases", releases);
    state("clicks", clicks);
    state("unclicks", unclicks);
    state("nudges", nudges);
    state("wheel", wheel);
    state("dragged", dragged);
    state("stick", stick);
    state("pad_presses", pad_presses);
  }

  void shutdown() override {
    maybe_fail("shutdown");
    if (fail_in_ != "none") Log().info("the probe has shut down");
  }

  [[nodiscard]] std::string text() const { return text_.data(); }

  NodeId ball;
  int steps = 0;
  int presses = 0;
  int releases = 0;
  int clicks = 0;
  int unclicks = 0;
  int nudges = 0;
  float wheel = 0;
  float dragged = 0;
  float stick = 0;
  int pad_presses = 0;

 private:
  static void change_window(const Input& input, Window& window) {
    if (input.pressed(Key::f)) window.set_fullscreen(!window.fullscreen());
    if (input.pressed(Key::h)) window.set_cursor_hidden(true);
    if (input.pressed(Key::r)) window.set_size({400, 320});
    if (input.pressed(Key::t)) window.set_title(awkward_name);
  }

  void maybe_fail(std::string_view callback) const {
    if (fail_in_ == callback) throw std::runtime_error("the probe gave up");
  }

  void report(Frame& frame) {
    std::string line = dump_state([&](State& out) {
      const auto put = [&](std::string_view name, auto value) { out(name, value); };
      state(out);
      put("frame", frame.index);
      put("step", frame.runner.step());
      put("paused", frame.runner.paused());
      put("replaying", frame.runner.timeline().replaying);
      put("debug_drawing", frame.visuals.debug_drawing());
      put("highlighted", frame.visuals.highlighted() == ball);
      put("width", frame.visuals.window_size().x);
      put("cursor_x", frame.input.cursor().x);
      put("ball_at", frame.visuals.project(frame.scene.position(ball)).value_or(Vec2(0)));
      put("marks", marks_);
      const Debugger debugger(frame.runner);
      put("edited", edited);
      put("ghost", debugger.ghost() ? debugger.ghost()->pieces : 0);
      put("reason", std::string(frame.runner.pause_reason()));
      put("eye", debugger.presentation().drawn_view().pose.position);
      put("typing", typing_);
      put("text", text());
      put("window_width", frame.window.size().width);
      put("fullscreen", frame.window.fullscreen());
      put("nodes", frame.scene.node_count());
      put("paused_seconds", to_seconds(frame.runner.stats().ledger.paused));
    });
    std::erase(line, '\n');
    std::puts(line.c_str());
    std::fflush(stdout);
  }

  float height_ = 3;
  std::string fail_in_ = "none";
  int finish_with_ = -1;
  int pause_at_ = 0;
  bool unsaved_ = false;
  bool panel_ = false;
  bool hold_cursor_ = false;
  bool report_ = false;
  bool window_keys_ = false;
  std::string asset_;
  bool broken_ = take_environment_variable("PROBE_THROWS").has_value();  // As if by an edit.

  int forgotten_ = 0;
  int marks_ = 0;
  bool typing_ = false;
  std::array<char, 32> text_{};
};

}  // namespace tactus::test
