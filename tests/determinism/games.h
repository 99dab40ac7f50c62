#pragma once

#include <tactus/tactus.h>

namespace tactus::test {

/// A scene with all that a game adds to plain physics, each part of which changes as it runs.
class Games : public App {
 public:
  struct Shove {
    static constexpr std::string_view event_name = "shove";
  };
  static constexpr Action steer{"steer"};

  void configure(Config& config) override {
    config.name = "Games";
    config.bindings = {{steer, Key::a, -0.5f}};
    config.script = parse_script("0.6 down a\n1.4 up a\n1.8 action steer 0.8");
  }

  void setup(Scene& scene) override {
    HeightFieldDef hills{.columns = 30, .rows = 30, .spacing = Vec2(3)};
    for (int i = 0; i < 900; ++i) hills.heights.push_back(scene.random().range(-0.3f, 0));
    scene.add({.mesh = height_field_mesh(hills), .body = static_body({.shape = height_field_shape(hills)})});
    scene.add_vehicle(
        scene.add({.name = "car", .position = {0, 1, 0}, .mesh = box({1.8f, 0.6f, 4}), .body = dynamic_body(900)}));
    const auto slab = [&](Vec3 at, const Surface& surface) {
      scene.add({.position = at, .mesh = box({8, 0.2f, 3}), .body = static_body({.surface = surface})});
    };
    slab({10, 0.1f, 10}, {.velocity = {0.7f, 0, 0}});
    slab({10, 1.5f, 10}, {.one_way = {0, 1, 0}});
    scene.add_water({.position = {-10, 1, 10}, .size = {12, 3, 12}, .flow = {0.2f, 0, 0}});
    float x = 0;
    for (const Mesh& mesh :
         {box(Vec3(0.5f)), sphere(0.3f), capsule(0.2f, 0.9f), cylinder(0.3f, 0.4f), cone(0.3f, 0.6f)}) {
      scene.add(
          {.position = {x - 12, 3, 10}, .rotation = scene.random().rotation(), .mesh = mesh, .body = dynamic_body(20)});
      scene.add({.name = "load", .position = {x + 7, 0.7f, 10}, .mesh = mesh, .body = dynamic_body(20)});
      ++x;
    }
    const NodeId dummy =
        scene.place(load_model(TACTUS_SOURCE_DIR "/demos/derby/assets/dummy.glb"), {.position = {-8, 0, 0}});
    scene.play(dummy, {.clip = "idle"});
    scene.play(dummy, {.clip = "cheer", .weight = 0.5f});
  }

  void event(Event& event) override {
    if (event.is<Shove>()) event.scene.blast({.center = event.scene.position(event.scene.get("car")), .radius = 30});
  }

  void step(Step& step) override {
    Scene& scene = step.scene;
    Vehicle car = scene.vehicle(scene.get("car"));
    car.drive(step.index < 300 ? 0.7f : -1, step.input.action(steer).value);
    const NodeId dummy = scene.get("dummy");
    switch (step.index) {
      case 20: return scene.clip(dummy, "cheer").set_speed(1.7f);
      case 40: return scene.clip(dummy, "cheer").set_weight(0.8f);
      case 60: return scene.add_ragdoll(dummy, {.strength = 0.4f}).apply_impulse({60, 0, 20}, {-8, 1.4f, 0});
      case 100: return static_cast<void>(scene.blast({.center = {9, 0.3f, 10}, .impulse = 170, .lift = 6}));
      case 150: return scene.ragdoll(dummy).drive(0);
      case 220: return scene.set_character(scene.get("load"), {.radius = 0.25f, .height = 0.8f});
      case 260: return car.handbrake(true);
      case 280: return scene.ragdoll(dummy).recover();
      case 330: return scene.set_body(scene.get("load"), dynamic_body(5));
      default: return;
    }
  }
};

}  // namespace tactus::test
