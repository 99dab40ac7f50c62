#pragma once

#include <tactus/tactus.h>

#include <array>
#include <deque>
#include <map>
#include <vector>

namespace tactus::test {

/// A scene that uses every kind of simulation state but those of games.h. No expression in it draws two random numbers,
/// since compilers differ in the order.
class Everything : public App {
 public:
  struct Drop {
    static constexpr std::string_view event_name = "drop";
    int kind = 0;
    void state(State& state) { state("kind", kind); }
  };

  void configure(Config& config) override {
    config.seed = 11;
    config.physics.bounds = {Vec3(-60), Vec3(60)};
    config.script = parse_script("0.1 down d\n0.3051 down space\n0.4 up space\n1.5 up d\n2 down space\n2.001 up space");
  }

  void setup(Scene& scene) override {
    make_shapes();
    add_ground(scene);
    add_joints(scene);
    add_movers(scene);
    for (int i = 0; i < 300; ++i) drop(scene, i);
    scene.play(scene.place(load_model(TACTUS_SOURCE_DIR "/demos/scenes/fairground.gltf"), {.position = {0, 0, -35}}));
    scene.schedule_at(std::chrono::microseconds(5001), Drop{});
    scene.cancel(scene.schedule_in(std::chrono::seconds(1), Drop{.kind = 3}));
  }

  void event(Event& event) override {
    const auto dropped = event.as<Drop>();
    if (!dropped) return;
    drop(event.scene, dropped->kind);
    Body body = event.scene.body(debris_.back());
    body.apply_impulse(event.random.direction() * 3.0f, body.pose().position + Vec3(0, 0.1f, 0));
    event.scene.remove(debris_.front());
    debris_.pop_front();
    event.scene.schedule_in(Duration(event.random.integer(1, 90'000'000)), Drop{.kind = dropped->kind + 1});
  }

  void step(Step& step) override {
    Scene& scene = step.scene;
    const auto seconds = static_cast<float>(to_seconds(step.time));
    scene.set_rotation(turntable_, rotation_about({0, 1, 0}, seconds));
    scene.joint(wheel_).set_target_speed(seconds);
    Character hero = scene.character(hero_);
    hero.walk({step.input.axis(Key::a, Key::d) * 3, 0, 0});
    if (step.input.pressed(Key::space) && hero.jump(4)) ++seen_["jump"];
    if (const auto hit = scene.raycast({{0, 20, 0}, {0, -1, 0}}); hit && hit->tag == Kind::debris) {
      scene.body(hit->node).apply_torque({0, hit->distance, 0});
      ++seen_["ray hit"];
    }
    if (const auto hit = scene.sweep(shapes_[0], {{1, 20, 1}}, {0, -20, 0})) heights_ += hit->point.y;
    heights_ += static_cast<float>(scene.overlap(shapes_[1], {{0, 1, 0}}).size());
    edit(step);
  }

  void after_step(Step& step) override {
    for (const Contact& contact : step.contacts) {
      if (contact.phase == Phase::begin) ++seen_["contact"];
      impulses_ += contact.impulse;
      approach_speeds_ += contact.approach_speed;
    }
    if (!step.triggers.empty()) ++seen_["trigger"];
    if (!step.broken_joints.empty()) ++seen_["broken joint"];
    if (!step.disabled_bodies.empty()) seen_["disabled body"] += static_cast<int>(step.disabled_bodies.size());
    if (!step.scene.body(sleeper_).awake()) ++seen_["sleeping body"];
    if (step.scene.character(hero_).hanging()) ++seen_["hanging character"];
  }

  void state(State& state) override {
    state("debris", debris_);
    state("seen", seen_);
    state("heights", heights_);
    state("impulses", impulses_);
    state("approach_speeds", approach_speeds_);
  }

  /// What the scene is meant to bring about, and has not.
  [[nodiscard]] std::vector<std::string_view> missed() const {
    std::vector<std::string_view> names;
    for (const char* name : {"jump", "ray hit", "contact", "trigger", "broken joint", "disabled body", "sleeping body",
                             "hanging character"}) {
      if (!seen_.contains(name)) names.emplace_back(name);
    }
    return names;
  }

  /// Only the two shots are meant to leave the world.
  [[nodiscard]] bool blew_up() const { return seen_.contains("disabled body") && seen_.at("disabled body") > 2; }

 private:
  enum class Kind { debris };

  void make_shapes() {
    const Mesh ring = torus(0.3f, 0.1f);
    shapes_ = {box_shape({0.5f, 0.3f, 0.4f}),
               sphere_shape(0.25f),
               capsule_shape(0.15f, 0.7f),
               cylinder_shape(0.25f, 0.3f),
               cone_shape(0.25f, 0.5f),
               shape_of(dome(0.3f), BodyKind::dynamic),
               compound_shape({{.shape = box_shape({0.6f, 0.1f, 0.1f})}, {sphere_shape(0.15f), {{0.3f, 0, 0}}}}),
               decomposed_shape(ring.data().positions, ring.data().indices)};
  }

  static void add_ground(Scene& scene) {
    HeightFieldDef hills{.columns = 12, .rows = 12};
    for (int i = 0; i < 144; ++i) hills.heights.push_back(scene.random().range(0, 0.4f));
    scene.add({.name = "ground", .mesh = plane({60, 60}), .body = static_body({.shape = plane_shape()})});
    scene.add({.name = "hills", .body = static_body({.shape = height_field_shape(hills)})});
    scene.add({.name = "ring", .position = {0, 0.6f, 0}, .mesh = torus(2, 0.5f), .body = static_body()});
    scene.add({.position = {0, 2, 0}, .body = static_body({.shape = box_shape(Vec3(2)), .trigger = true})});
  }

  void add_joints(Scene& scene) {
    float x = -10;
    const auto hang = [&](const auto& make) {
      const Vec3 anchor(x += 2, 4, 10);
      const NodeId node = scene.add({.position = anchor + Vec3(0.2f, -0.5f, 0.6f),
                                     .mesh = box({0.3f, 0.4f, 0.5f}),
                                     .body = dynamic_body(2, {.angular_velocity = {1, 2, 3}})});
      return scene.add_joint(node, {}, make(anchor));
    };
    hang([](Vec3 at) { return fixed_joint({.anchor = at, .options = {.break_force = 10}}); });
    hang([](Vec3 at) { return ball_joint({.anchor = at}); });
    wheel_ = hang([](Vec3 at) { return hinge_joint({.anchor = at, .motor = {.max_force = 5}}); });
    hang([](Vec3 at) { return slider_joint({.anchor = at, .axis = {1, 1, 0}, .limit = {-0.5f, 0.5f}}); });
    hang([](Vec3 at) { return cone_twist_joint({.anchor = at, .swing = 0.4f}); });
    hang([](Vec3 at) { return distance_joint({.anchor_a = at - Vec3(0, 0.5f, 0), .anchor_b = at}); });
    hang([](Vec3 at) { return spring_joint({.anchor_a = at - Vec3(0, 0.5f, 0), .anchor_b = at, .damping = 1}); });
    hang([](Vec3 at) {
      return six_axis_joint({.anchor = at,
                             .linear = {locked, Limit{-0.1f, 0.1f, 500, 5}, locked},
                             .angular_motors = {Motor{.position = 0.5f, .max_force = 50, .stiffness = 20}}});
    });
    const NodeId weight = scene.add({.position = {13, 5, 10}, .mesh = sphere(0.4f), .body = dynamic_body(40)});
    wrecker_ = scene.add_rope({.from = {.point = Vec3(10, 5, 10)}, .to = {.node = weight}});
    vine_ = scene.add_rope({.from = {.point = Vec3(-8, 5, 14)}, .to = {.point = Vec3(-8, 1, 14), .loose = true}});
  }

  void add_movers(Scene& scene) {
    turntable_ = scene.add({.position = {-12, 0.1f, 0}, .mesh = cylinder(2, 0.2f), .body = kinematic_body()});
    rider_ = scene.add({.position = {-11, 0.5f, 0}, .mesh = box(Vec3(0.5f)), .body = dynamic_body(1)});
    sleeper_ = scene.add({.position = {20, 0.5f, 20}, .mesh = box(Vec3(1)), .body = dynamic_body(1)});
    hero_ = scene.add({.position = {-12, 0.9f, 14}, .mesh = capsule(0.3f, 1.8f), .character = CharacterDef{}});
    scene.add({.parent = hero_, .position = {0, 1.5f, 0}, .light = Light{}, .camera = Camera{}});
    const auto shoot = [&](Vec3 from, Vec3 velocity) {
      const BodyDef body = dynamic_body(0.1f, {.surface = {.restitution = 0.5f}, .linear_velocity = velocity});
      scene.add({.position = from, .mesh = sphere(0.05f), .body = body});
    };
    shoot({-20, 1, 0}, {300, -5, 0});
    shoot({20, 5, 0}, {100, 20, 0});
  }

  void drop(Scene& scene, int kind) {
    const BodyDef body =
        dynamic_body(scene.random().range(0.5f, 3),
                     {.shape = shapes_[kind % shapes_.size()],
                      .surface = {.rolling_friction = 0.01f, .spinning_friction = 0.01f, .restitution = 0.2f},
                      .angular_damping = 0.1f});
    const Vec3 position = scene.random().in_box({-4, 2, -4}, {4, 9, 4});
    debris_.push_back(
        scene.add({.position = position, .rotation = scene.random().rotation(), .body = body, .tag = Kind::debris}));
  }

  void edit(Step& step) {
    Scene& scene = step.scene;
    switch (step.index) {
      case 60: return scene.set_parent(rider_, turntable_);
      case 90: return scene.set_scale(rider_, {1.5f, 1, 0.5f});
      case 120: return scene.rope(wrecker_).cut(5);
      case 140: return scene.body(rider_).set_mass(7);
      case 170: {
        Character hero = scene.character(hero_);
        return hero.grab(scene.body(scene.rope(vine_).nearest_link(hero.position())).id());
      }
      case 200: return scene.teleport(sleeper_, {20, 3, 20});
      case 220: return scene.set_tint(sleeper_, {1, 0, 0, 1});
      case 400: return scene.character(hero_).release();
      case 450: return scene.set_gravity({0.5f, -8, 0});
      default: return;
    }
  }

  std::array<Shape, 8> shapes_;
  NodeId turntable_, rider_, sleeper_, hero_;
  JointId wheel_;
  RopeId wrecker_, vine_;
  std::deque<NodeId> debris_;
  std::map<std::string, int> seen_;
  float heights_ = 0;
  double impulses_ = 0;
  double approach_speeds_ = 0;
};

}  // namespace tactus::test
