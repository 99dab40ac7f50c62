// What settings of release 0.1 do, by its manual and by mechanics, so that it holds for any solver. Never edit it.

#include <gtest/gtest.h>

#include "tests/compat/release_0_1.h"
#include "tests/support/expect.h"

namespace release_0_1 {
namespace {

/// An app that has the scene which a test builds.
class Stage : public App {
 public:
  explicit Stage(std::function<void(Scene&)> build) : build_(std::move(build)) {}

  void setup(Scene& scene) override { build_(scene); }
  void event(Event& event) override { heard.push_back(event.time); }
  void after_step(Step& step) override {
    broken.insert(broken.end(), step.broken_joints.begin(), step.broken_joints.end());
  }
  void state(State& state) override { state("heard", heard); }

  std::vector<Duration> heard;
  std::vector<BrokenJoint> broken;

 private:
  std::function<void(Scene&)> build_;
};

HeadlessOptions with_physics(const PhysicsSettings& physics) {
  return {.configure = [physics](Config& config) { config.physics = physics; }};
}

void add_floor(Scene& scene) {
  scene.add({.position = {0, -0.5f, 0}, .body = static_body({.shape = box_shape({40, 1, 40})})});
}

Body body_named(HeadlessRun& run, std::string_view name) { return run.scene().body(run.scene().find(name)); }

/// Whether a puck on ice is asleep after two seconds.
bool sleeps_while_sliding(float speed, float sleep_speed) {
  Headless<Stage> run(with_physics({.sleep_speed = sleep_speed}), [&](Scene& scene) {
    add_floor(scene);
    const BodyDef puck{.shape = box_shape(Vec3(1)), .surface = {.friction = 0}, .linear_velocity = {speed, 0, 0}};
    scene.add({.name = "puck", .position = {0, 0.5f, 0}, .body = dynamic_body(1, puck)});
  });
  run.steps(240);
  return !body_named(run, "puck").awake();
}

TEST(Settings01, OnlyABodySlowerThanSleepSpeedSleeps) {
  EXPECT_TRUE(sleeps_while_sliding(0.03f, 0.05f));
  EXPECT_FALSE(sleeps_while_sliding(0.07f, 0.05f));
  EXPECT_TRUE(sleeps_while_sliding(0.9f, 1));
  EXPECT_FALSE(sleeps_while_sliding(1.1f, 1));
}

float rebound_from(float speed, float bounce_speed) {
  Headless<Stage> run(
      with_physics({.gravity = Vec3(0), .sleeping = false, .bounce_speed = bounce_speed}), [&](Scene& scene) {
        add_floor(scene);
        const BodyDef ball{
            .shape = sphere_shape(0.5f), .surface = {.restitution = 0.8f}, .linear_velocity = {0, -speed, 0}};
        scene.add({.name = "ball", .position = {0, 0.6f, 0}, .body = dynamic_body(1, ball)});
      });
  run.steps(90);
  return body_named(run, "ball").linear_velocity().y;
}

TEST(Settings01, OnlyAnImpactFasterThanBounceSpeedBounces) {
  EXPECT_NEAR(rebound_from(0.4f, 0.5f), 0, 0.03);
  EXPECT_NEAR(rebound_from(0.4f, 0.3f), 0.32, 0.03);
  EXPECT_NEAR(rebound_from(2, 2.5f), 0, 0.1);
  EXPECT_NEAR(rebound_from(2, 1.5f), 1.6, 0.1);
}

/// A beam of 10 kg, welded to the world 1 m from its middle, so that the weld bears 98.1 N·m.
auto cantilever(float break_torque) {
  return [=](Scene& scene) {
    const NodeId beam = scene.add(
        {.name = "beam", .position = {1, 0, 0}, .body = dynamic_body(10, {.shape = box_shape({2, 0.2f, 0.2f})})});
    scene.add_joint(beam, {}, fixed_joint({.anchor = Vec3(0), .options = {.break_torque = break_torque}}));
  };
}

TEST(Settings01, AJointBreaksOnlyAboveBreakTorque) {
  Headless<Stage> strong({}, cantilever(150));
  strong.steps(120);
  EXPECT_TRUE(strong.app().broken.empty());
  EXPECT_CLOSE(body_named(strong, "beam").pose().position, Vec3(1, 0, 0), 0.05f);

  Headless<Stage> weak({}, cantilever(80));
  weak.steps(120);
  ASSERT_EQ(weak.app().broken.size(), 1U);
  EXPECT_GT(weak.app().broken[0].torque, 80);
  EXPECT_FALSE(weak.scene().contains(weak.app().broken[0].joint));
  EXPECT_LT(body_named(weak, "beam").pose().position.y, -2);
}

TEST(Settings01, VelocityAtAddsTheSpinAboutTheCentreOfMass) {
  Headless<Stage> run({}, [](Scene& scene) {
    const BodyDef top{.shape = box_shape(Vec3(2)),
                      .linear_velocity = {1, 2, 3},
                      .angular_velocity = {0, 4, 0},
                      .center_of_mass = Vec3(0.5f, 0, 0)};
    scene.add({.name = "top",
               .position = {10, 0, 0},
               .rotation = rotation_about({0, 0, 1}, pi),
               .body = dynamic_body(1, top)});
  });
  const Body top = body_named(run, "top");
  EXPECT_CLOSE(top.velocity_at({9.5f, 0, 0}), Vec3(1, 2, 3), 1e-4f);
  EXPECT_CLOSE(top.velocity_at({10.5f, 7, 0}), Vec3(1, 2, -1), 1e-4f);
  EXPECT_CLOSE(top.velocity_at({9.5f, 0, 2}), Vec3(9, 2, 3), 1e-4f);
}

void add_walker(Scene& scene, const CharacterDef& def) {
  add_floor(scene);
  scene.character(scene.add({.name = "walker", .position = {0, 0.9f, 0}, .character = def})).walk({2, 0, 0});
}

/// Where the feet are after two seconds of walking at a stair that begins at x = 1.
Vec3 feet_at_stair(float stair, float step_height) {
  Headless<Stage> run({}, [&](Scene& scene) {
    add_walker(scene, {.step_height = step_height});
    scene.add({.position = {6, stair / 2, 0}, .body = static_body({.shape = box_shape({10, stair, 10})})});
  });
  run.steps(240);
  return run.scene().character(run.scene().find("walker")).feet();
}

TEST(Settings01, ACharacterClimbsOnlyStairsWithinStepHeight) {
  for (const auto& [stair, enough, too_little] : {std::array{0.25f, 0.3f, 0.15f}, std::array{0.45f, 0.5f, 0.3f}}) {
    EXPECT_NEAR(feet_at_stair(stair, enough).y, stair, 0.03);
    EXPECT_GT(feet_at_stair(stair, enough).x, 2);
    EXPECT_NEAR(feet_at_stair(stair, too_little).y, 0, 0.03);
    EXPECT_LT(feet_at_stair(stair, too_little).x, 1);
  }
}

/// How much a character speeds up a crate of 1,000 kg on ice in a second of leaning on it.
float speed_gained_under(float push_force) {
  Headless<Stage> run(with_physics({.sleeping = false}), [&](Scene& scene) {
    add_walker(scene, {.push_force = push_force});
    const BodyDef crate{.shape = box_shape(Vec3(2)), .surface = {.friction = 0}};
    scene.add({.name = "crate", .position = {1.32f, 1, 0}, .body = dynamic_body(1000, crate)});
  });
  run.steps(60);
  const float before = body_named(run, "crate").linear_velocity().x;
  run.steps(120);
  return body_named(run, "crate").linear_velocity().x - before;
}

TEST(Settings01, ACharacterLeansWithPushForce) {
  EXPECT_NEAR(speed_gained_under(200), 0.2, 0.04);
  EXPECT_NEAR(speed_gained_under(800), 0.8, 0.16);
}

TEST(Settings01, OnlyAnEventWithinRollbackWindowIsTakenLate) {
  for (const Duration window : {Duration(200ms), Duration(1500ms)}) {
    std::string warnings;
    const auto configure = [&](Config& config) {
      config.rollback = true;
      config.rollback_window = window;
      config.log = Log([&](Severity /*severity*/, std::string_view message) { warnings += message; });
    };
    Headless<Stage> run({.rate = 100, .configure = configure}, add_floor);
    run.steps(300);
    const Duration in_time = 3s - window + 20ms;
    run.post(Bell{}, {.time = in_time});
    run.steps(1);
    EXPECT_EQ(run.runner().stats().rollbacks, 1);
    EXPECT_EQ(warnings, "");

    run.post(Bell{}, {.time = 3s - window - 20ms});
    run.steps(1);
    EXPECT_EQ(run.app().heard, std::vector{in_time});
    EXPECT_EQ(run.runner().stats().refused_events, 1);
    EXPECT_NE(warnings, "");
  }
}

}  // namespace
}  // namespace release_0_1
