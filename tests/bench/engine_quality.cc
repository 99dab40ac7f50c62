// How far each engine is from the right answer, in scenes that have one. Nothing here is timed.

#include <tactus/app/headless.h>
#include <tactus/core/text.h>

#include <algorithm>

#include "tests/bench/compare.h"

namespace tactus::bench {
namespace {

/// An empty scene at the default settings, but for sleep, which would hide a drift.
class Trial : public Headless<App> {
 public:
  explicit Trial(PhysicsEngine engine)
      : Headless({.threads = 1, .configure = [engine](Config& config) {
                    config.physics.engine = engine;
                    config.physics.sleeping = false;
                    config.log = Log([](Severity, std::string_view) {});
                  }}) {}

  void add_floor() { scene().add({.position = {0, -0.5f, 0}, .mesh = box({200, 1, 200}), .body = static_body()}); }
  NodeId add_cube(Vec3 position, float mass = 1) {
    return scene().add({.position = position, .mesh = box(Vec3(1)), .body = dynamic_body(mass)});
  }
  Vec3 at(NodeId node) { return scene().position(node); }
  void run(int seconds) { steps(StepIndex{seconds} * runner().config().rate); }
  /// The largest that `figure` is after any step of the next `seconds`.
  float most(int seconds, const std::function<float()>& figure) {
    float largest = -unlimited;
    for (int step = 0; step < seconds * runner().config().rate; ++step) {
      steps(1);
      largest = std::max(largest, figure());
    }
    return largest;
  }
};

float drift_of_stack(Trial& trial, int height) {
  trial.add_floor();
  NodeId top;
  for (int i = 0; i < height; ++i) top = trial.add_cube({0, static_cast<float>(i) + 0.5f, 0});
  const Vec3 start = trial.at(top);
  return 1000 * trial.most(60, [&] { return glm::distance(trial.at(top), start); });
}

float sag_under_load(Trial& trial) {
  trial.add_floor();
  trial.add_cube({0, 0.5f, 0});
  const NodeId load = trial.add_cube({0, 1.5f, 0}, 100);
  return 1000 * trial.most(10, [&] { return 1.5f - trial.at(load).y; });
}

float stretch_of_rope(Trial& trial, float load) {
  Scene& scene = trial.scene();
  const NodeId ball = scene.add({.position = {5, -5, 0}, .mesh = sphere(0.3f), .body = dynamic_body(load)});
  const RopeId rope = scene.add_rope({.from = {.point = Vec3(0)}, .to = {.node = ball}, .links = 30});
  return 100 * trial.most(10, [&] { return scene.rope(rope).stretch(); });
}

float loss_of_pendulum(Trial& trial) {
  Scene& scene = trial.scene();
  const NodeId rod = scene.add({.position = {1, 0, 0}, .mesh = box({2, 0.1f, 0.1f}), .body = dynamic_body(1)});
  scene.add_joint(rod, {}, hinge_joint({.anchor = Vec3(0), .axis = {0, 0, 1}}));
  trial.run(30);
  return -100 * trial.most(3, [&] { return trial.at(rod).y; });
}

float loss_of_tumbler(Trial& trial) {
  Scene& scene = trial.scene();
  const NodeId book = scene.add({.mesh = box({0.2f, 0.05f, 0.3f}),
                                 .body = dynamic_body(1, {.angular_velocity = {8, 1, 1}, .gravity_factor = 0})});
  const float start = scene.body(book).kinetic_energy();
  trial.run(5);
  return 100 * (1 - scene.body(book).kinetic_energy() / start);
}

float error_of_bounce(Trial& trial) {
  constexpr float height = 4, restitution = 0.8f;
  trial.add_floor();
  const NodeId ball = trial.scene().add({.position = {0, height + 0.5f, 0},
                                         .mesh = sphere(0.5f),
                                         .body = dynamic_body(1, {.surface = {.restitution = restitution}})});
  trial.run(1);
  const float reached = trial.most(1, [&] { return trial.at(ball).y - 0.5f; });
  return 100 * std::abs(reached / (height * restitution * restitution) - 1);
}

float loss_along_row(Trial& trial) {
  const auto add_ball = [&](float x, float speed) {
    const BodyDef def{.surface = {.restitution = 1}, .linear_velocity = {speed, 0, 0}, .gravity_factor = 0};
    return trial.scene().add({.position = {x, 0, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1, def)});
  };
  NodeId last = add_ball(-2, 3);
  for (int i = 0; i < 4; ++i) last = add_ball(static_cast<float>(i), 0);
  trial.run(1);
  return 100 * (1 - trial.scene().body(last).linear_velocity().x / 3);
}

float loss_over_seams(Trial& trial) {
  constexpr float speed = 5;
  Scene& scene = trial.scene();
  for (int i = 0; i < 20; ++i) scene.add({.position = {i, -0.5f, 0}, .mesh = box({1, 1, 8}), .body = static_body()});
  const NodeId puck =
      scene.add({.position = {0, 0.25f, 0},
                 .mesh = box(Vec3(0.5f)),
                 .body = dynamic_body(1, {.surface = {.friction = 0}, .linear_velocity = {speed, 0, 0}})});
  trial.run(3);
  return 100 * (1 - scene.body(puck).linear_velocity().x / speed);
}

using Experiment = std::function<float(Trial&)>;

class Errors final : public Workload {
 public:
  explicit Errors(PhysicsEngine engine) : engine_(engine) {}

  void run() override {
    const auto add = [&](std::string name, const Experiment& experiment) {
      Trial trial(engine_);
      errors_.push_back({std::move(name), experiment(trial)});
    };
    for (const int height : {10, 25}) {
      add(concat("the top of ", height, " cubes strays in a minute, mm"),
          [=](Trial& trial) { return drift_of_stack(trial, height); });
    }
    add("a cube of 100 kg on one of 1 kg sinks, mm", sag_under_load);
    for (const float load : {1.0f, 80.0f, 1000.0f}) {
      add(concat("a rope of 30 links that swings ", load, " kg stretches, %"),
          [=](Trial& trial) { return stretch_of_rope(trial, load); });
    }
    add("a pendulum loses energy in 30 s, %", loss_of_pendulum);
    add("a tumbling book loses energy in 5 s, %", loss_of_tumbler);
    add("a bounce misses its height, %", error_of_bounce);
    add("the last ball of Newton's cradle lacks speed, %", loss_along_row);
    add("a box without friction loses speed over 15 seams, %", loss_over_seams);
  }
  std::vector<Measure> measure() override { return errors_; }

 private:
  PhysicsEngine engine_;
  std::vector<Measure> errors_;
};

std::string list_errors(const std::vector<Outcome>& outcomes) {
  std::string text;
  for (const Outcome& outcome : outcomes) {
    text += concat("  ", outcome.name, "\n");
    for (const Measure& error : outcome.measures) text += concat("    ", error.name, ": ", fixed(error.value, 2), "\n");
  }
  return text;
}

[[maybe_unused]] const bool quality_row_added =
    add_row({.name = "EngineBullet/Errors",
             .subject = {"Tactus's own", [] { return std::make_unique<Errors>(PhysicsEngine::tactus); }},
             .peers = {{.name = "Bullet", .make = [] { return std::make_unique<Errors>(PhysicsEngine::bullet); }}},
             .warm_up = 0,
             .rounds = 1,
             .runs_per_round = 1,
             .report = list_errors});

}  // namespace
}  // namespace tactus::bench
