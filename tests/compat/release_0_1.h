#pragma once

// A program written against release 0.1. Never edit it: it has to build and behave the same with every later release.

#include <imgui.h>
#include <tactus/tactus.h>

#include <map>
#include <string>
#include <vector>

namespace release_0_1 {

using namespace tactus;
using namespace std::chrono_literals;

enum class Kind { ball, goal };
enum class Layer { world, toys };

struct Kick {
  static constexpr std::string_view event_name = "kick";
  Vec3 impulse{0};
  void state(State& state) { state("impulse", impulse); }
};

struct Bell {
  static constexpr std::string_view event_name = "bell";
};

/// What reached the steps. None of it depends on how physics turns out.
struct Tally {
  int presses = 0;
  int bells = 0;
  std::vector<Duration> kick_times;
  Vec3 kicked{0};
  Vec2 cursor{0};
  float wheel = 0;
  float stick = 0;

  void state(State& state) {
    state("presses", presses);
    state("bells", bells);
    state("kick_times", kick_times);
    state("kicked", kicked);
    state("cursor", cursor);
    state("wheel", wheel);
    state("stick", stick);
  }
};

class Yard : public App {
 public:
  void configure(Config& config) override {
    config.name = "yard";
    config.title = "The yard";
    config.size = {640, 360};
    config.rate = 100;
    config.max_steps = 4;
    config.physics.iterations = 12;
    config.flag("--crates", crates, "how many", 0, 10);
    config.flag("--night", night, "no sun");
    config.flag("--team", team, "whose yard", {"red", "blue"});
  }

  void setup(Scene& scene) override {
    scene.add({.name = "floor", .position = {0, -0.5f, 0}, .mesh = box({40, 1, 40}), .body = static_body()});
    ball = scene.add({.name = "ball",
                      .position = {0, 1, 0},
                      .mesh = sphere(0.25f),
                      .material = material({.color = rgb(0xff8800), .roughness = 0.3f}),
                      .body = dynamic_body(
                          1, {.surface = {.friction = 0.8f, .restitution = 0.4f}, .filter = {.layers = Layer::toys}}),
                      .tag = Kind::ball});
    scene.add(
        {.name = "goal", .body = static_body({.shape = box_shape({2, 1, 2}), .trigger = true}), .tag = Kind::goal});
    for (int i = 0; i < crates; ++i) {
      scene.add({.name = concat("crate ", i),
                 .position = scene.random().in_box({5, 1, 5}, {9, 4, 9}),
                 .mesh = rounded_box(Vec3(0.5f), 0.05f),
                 .tint = Vec4(hsv(0.1f, 0.5f, 1), 1),
                 .body = dynamic_body(2)});
    }
    const NodeId door = scene.add({.position = {-4, 1.1f, 0}, .mesh = box({1, 2, 0.1f}), .body = dynamic_body(10)});
    hinge = scene.add_joint(door, {}, hinge_joint({.anchor = {-4.5f, 1, 0}, .motor = {.speed = 1, .max_force = 500}}));
    rope = scene.add_rope({.from = {.point = Vec3(0, 5, -6)}, .to = {.point = Vec3(2, 5, -6), .loose = true}});
    hero = scene.add({.position = {0, 0.9f, 6}, .mesh = capsule(0.3f, 1.8f), .character = CharacterDef{}});
    scene.add({.parent = hero, .position = {0, 1, 0}, .light = Light{.kind = LightKind::spot, .intensity = 50}});
    scene.schedule_in(105ms, Bell{});
    scene.visuals().set_environment({.sun = {.intensity = night ? 0.0f : 3.0f}, .grid = {.visible = true}});
  }

  void update(Frame& frame) override {
    if (frame.input.pressed(Key::k)) frame.post(Kick{{0, 2, 0}});
    if (frame.input.pressed(Key::g)) frame.edit("gain", gain) = 2.5f;
  }

  void event(Event& event) override {
    if (event.is<Bell>()) ++tally.bells;
    if (const auto kick = event.as<Kick>()) {
      event.scene.body(ball).apply_impulse(kick->impulse * gain);
      tally.kick_times.push_back(event.time);
      tally.kicked += kick->impulse;
    }
  }

  void step(Step& step) override {
    tally.presses += step.input.presses(Key::space);
    tally.cursor = step.input.cursor();
    tally.wheel += step.input.wheel().y;
    tally.stick = step.input.axis(PadAxis::left_x);
    step.scene.character(hero).walk({2 * step.input.axis(Key::a, Key::d), 0, 0});
    step.plot("height", step.scene.world_position(ball).y);
  }

  void after_step(Step& step) override {
    for (const Contact& contact : step.contacts) {
      if (contact.phase == Phase::begin && contact.involves(Kind::ball)) ++meetings["floor"];
    }
    for (const TriggerEvent& visit : step.triggers) {
      if (visit.phase == Phase::begin && visit.trigger.tag == Kind::goal) ++meetings["goal"];
    }
  }

  void view(Frame& frame) override {
    frame.visuals.set_view(look_at({0, 4, 12}, frame.visuals.drawn(ball).position));
    frame.visuals.line({0, 0, 0}, frame.cursor_ray().at(5));
  }

  void ui(Frame& frame) override { ImGui::SliderFloat("Gain", &frame.edit("gain", gain), 0, 3); }

  void state(State& state) override {
    state("tally", tally);
    state("meetings", meetings);
    state("gain", gain);
  }

  int crates = 1;
  bool night = false;
  std::string team = "red";
  NodeId ball, hero;
  JointId hinge;
  RopeId rope;
  Tally tally;
  std::map<std::string, int> meetings;
  float gain = 1;
};

/// The run that format_1.tactus holds: 100 steps with every kind of input, a branch and a change of rate.
inline void play(Headless<Yard>& run) {
  run.tap(Key::space);
  run.press(Key::d);
  run.inject(cursor_at({320, 90}));
  run.inject(wheel_turn({0, 3}));
  run.inject(pad_axis(PadAxis::left_x, 0.5f));
  run.post(Kick{{0.25f, 0, 0}}, {.time = 55ms, .source = sender(1)});
  run.steps(30);
  run.tap(Key::g);
  run.steps(20);
  run.tap(Key::space);
  run.steps(10);
  run.runner().seek(45);
  run.runner().take_over();
  run.runner().resume();
  run.steps(35);
  run.tap(Key::k);
  run.runner().set_rate(50);
  run.steps(20);
}

inline HeadlessOptions recording_options(const std::string& file) {
  return {.seed = 42,
          .flags = {{"--crates", "3"}, {"--night", "true"}, {"--team", "blue"}},
          .script = "0.2 down space\n0.21 up space\n",
          .record = file,
          .timeline = true};
}

}  // namespace release_0_1
