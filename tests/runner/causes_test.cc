#include <tactus/scene/visuals.h>

#include "scene/internal/input_context.h"
#include "scene/internal/presentation.h"
#include "tests/runner/debugging.h"

namespace tactus::test::causes {

using Kind = Influence::Kind;

// Space strikes the cue, which strikes the red, which strikes the blue, which then bounces off a heavy
// block at rest.
Hooks billiards(float gap) {
  return {.setup =
              [gap](Scene& scene) {
                const Surface slick{.friction = 0, .restitution = 0.9f};
                scene.add({.name = "table",
                           .position = {0, -0.5f, 0},
                           .mesh = box({80, 1, 80}),
                           .body = static_body({.surface = {.friction = 0}})});
                float x = -3;
                for (const char* name : {"cue", "red", "blue"}) {
                  scene.add({.name = name,
                             .position = {x, 0.5f, 0},
                             .mesh = sphere(0.5f),
                             .body = dynamic_body(2, {.surface = slick})});
                  x += x < -2.5f ? 3 : 1 + gap;
                }
                scene.add({.name = "block",
                           .position = {7, 0.5f, 0},
                           .mesh = box(Vec3(1)),
                           .body = dynamic_body(500, {.surface = slick})});
              },
          .step =
              [](Step& step) {
                if (step.input.pressed(Key::space)) step.scene.body(step.scene.find("cue")).apply_impulse({8, 0, 0});
              }};
}

const Influence& influence_of(const Debugger& debugger, Kind kind, std::string_view source = {}) {
  if (debugger.account() == nullptr) throw std::runtime_error("there is no account");
  for (const Influence& influence : debugger.account()->influences) {
    if (influence.kind == kind && influence.source.find(source) != std::string::npos) return influence;
  }
  throw std::runtime_error(concat("there is no ", name_of(kind), " of ", source));
}

class Tracing : public ::testing::TestWithParam<std::tuple<PhysicsEngine, float>> {};
INSTANTIATE_TEST_SUITE_P(, Tracing,
                         ::testing::Values(std::tuple(PhysicsEngine::tactus, 2.0f),
                                           std::tuple(PhysicsEngine::tactus, 0.0f),
                                           std::tuple(PhysicsEngine::bullet, 2.0f)));

TEST_P(Tracing, GoesBackBlowByBlowToTheKeyAndChangesNothing) {
  Debugging run(billiards(std::get<float>(GetParam())),
                [](Config& config) { config.physics.engine = std::get<PhysicsEngine>(GetParam()); });
  run.frames(700);
  run.runner.inject(key_down(Key::space));
  run.frames(std::get<float>(GetParam()) > 0 ? 270 : 260);
  const Hash present = run.runner.hash();
  const StepIndex end = run.runner.step();
  Scene& scene = run.runner.scene();
  ASSERT_GT(scene.body(scene.find("block")).linear_velocity().x, 0) << "the blue should have bounced off it";
  const Debugger debugger(run.runner);
  debugger.choose(scene.find("blue"));
  for (const char* giver : {"red", "cue", "cue"}) {
    const StepIndex before = run.runner.step();
    debugger.trace_back();
    EXPECT_EQ(scene.name(debugger.chosen()), giver) << debugger.trail().back();
    EXPECT_EQ(scene.visuals().highlighted(), debugger.chosen());
    EXPECT_LE(run.runner.step(), before);
  }
  EXPECT_EQ(run.runner.step(), 701);
  EXPECT_EQ(debugger.trail().back(), "Step 700, node \"cue\": Impulse, 8.00 N·s, by step(), on space pressed");
  run.frames(1);
  EXPECT_CLOSE(influence_of(debugger, Kind::impulse).impulse, Vec3(8, 0, 0), 0);
  run.runner.seek(end);
  EXPECT_EQ(run.runner.hash(), present);
}

TEST(Blows, EndsAtTheEventThatMadeAShotWhichIsGoneOnceItHits) {
  Debugging run({.setup =
                     [](Scene& scene) {
                       scene.set_gravity(Vec3(0));
                       scene.add({.name = "target", .mesh = box(Vec3(1)), .body = dynamic_body(1)});
                     },
                 .event =
                     [](Event& event) {
                       event.scene.add({.name = "shot",
                                        .position = {-5, 0, 0},
                                        .mesh = sphere(0.2f),
                                        .body = dynamic_body(1, {.linear_velocity = {10, 0, 0}})});
                     },
                 .after_step =
                     [](Step& step) {
                       for (const Contact& contact : step.contacts) {
                         if (contact.impulse > 0) step.scene.remove(step.scene.find("shot"));
                       }
                     }});
  run.frames(40);
  run.runner.poster().post(Spawn{});
  run.frames(1500);
  const Debugger debugger(run.runner);
  debugger.choose(run.runner.scene().find("target"));
  debugger.trace_back();
  EXPECT_EQ(run.runner.scene().name(debugger.chosen()), "shot");
  EXPECT_TRUE(contains(debugger.trail().back(), "by node \"shot\""));
  debugger.trace_back();
  EXPECT_EQ(run.runner.step(), 41);
  EXPECT_TRUE(contains(debugger.trail().back(), "Created, 10 N·s, by the posted event \"spawn\""));
  debugger.trace_back();
  EXPECT_EQ(run.runner.step(), 41);
  EXPECT_TRUE(contains(debugger.trail().back(), "Nothing else has struck"));
}

TEST(Blows, AHeldKeyIsOneBlowFromItsFirstStepAndAFallIsPutDownToItsSupport) {
  Debugging run(
      {.setup =
           [](Scene& scene) {
             scene.add({.name = "shelf",
                        .mesh = box({1, 1, 1}),
                        .body = dynamic_body(1, {.surface = {.friction = 0},
                                                 .lock_position = {.y = true},
                                                 .lock_rotation = {true, true, true}})});
             scene.add({.name = "vase",
                        .position = {0, 0.6f, 0},
                        .mesh = box(Vec3(0.2f)),
                        .body = dynamic_body(1, {.surface = {.friction = 0}})});
           },
       .step =
           [](Step& step) {
             step.scene.body(step.scene.find("shelf")).apply_force({step.input.axis(Key::a, Key::d) * 30, 0, 0});
           }});
  run.frames(100);
  run.runner.inject(key_down(Key::d));
  run.frames(100);
  const Debugger debugger(run.runner);
  debugger.choose(run.runner.scene().find("vase"));
  debugger.trace_back();
  EXPECT_EQ(run.runner.scene().name(debugger.chosen()), "shelf") << debugger.trail().back();
  debugger.trace_back();
  EXPECT_EQ(run.runner.step(), 101);
  EXPECT_TRUE(contains(debugger.trail().back(), "by step(), on d held"));
}

TEST(Influences, AreEachWhatTheClosedFormSaysAndAddUpToTheChangeOfMomentum) {
  Debugging run(
      {.setup =
           [](Scene& scene) {
             scene.add({.name = "floor", .position = {0, -0.5f, 0}, .mesh = box({9, 1, 9}), .body = static_body()});
             const NodeId crate = scene.add({.name = "crate",
                                             .position = {0, 0.5f, 0},
                                             .mesh = box(Vec3(1)),
                                             .body = dynamic_body(10, {.can_sleep = false})});
             const NodeId balloon = scene.add({.name = "balloon",
                                               .position = {0, 3, 0},
                                               .mesh = sphere(0.2f),
                                               .body = dynamic_body(2, {.gravity_factor = -1})});
             scene.add_joint(balloon, crate, ball_joint({.anchor = {0, 2, 0}}));
           },
       .after_step =
           [](Step& step) {
             step.scene.body(step.scene.find("crate")).apply_force({12, 0, 0});
           }});
  // Just after a keyframe, and chosen afterwards: the step has to be run again, with the one that left the force.
  run.frames(257);
  run.runner.pause();
  const Debugger debugger(run.runner);
  debugger.choose(run.runner.scene().find("crate"));
  EXPECT_EQ(debugger.account(), nullptr);
  run.frames(1);
  constexpr float g = 9.81f / 120;
  EXPECT_CLOSE(influence_of(debugger, Kind::gravity).impulse, Vec3(0, -10 * g, 0), 1e-5f);
  EXPECT_CLOSE(influence_of(debugger, Kind::joint, "balloon").impulse, Vec3(0, 2 * g, 0), 0.01f);
  EXPECT_CLOSE(influence_of(debugger, Kind::contact, "floor").impulse, Vec3(0, 8 * g, 0), 0.01f);
  EXPECT_CLOSE(influence_of(debugger, Kind::force, "after_step()").impulse, Vec3(0.1f, 0, 0), 1e-5f);
  EXPECT_CLOSE(influence_of(debugger, Kind::rest).impulse, Vec3(-0.1f, 0, 0), 0.01f);
  EXPECT_EQ(run.runner.step(), 257);
}

TEST(Path, OfTheChosenBodyIsDrawnFromBeforeItWasChosen) {
  Rig rig(
      Hooks{.setup = [](Scene& scene) { scene.add({.name = "stone", .mesh = sphere(1), .body = dynamic_body(1)}); }},
      with_timeline);
  rig.drawing = true;
  rig.steps(60);
  rig.runner.pause();
  Debugger(rig.runner).choose(rig.scene().find("stone"));
  rig.steps(1);
  ASSERT_EQ(rig.picture->top_lines.size(), 59U);
  EXPECT_CLOSE(rig.picture->top_lines.front().from, Vec3(0), 0.01f);
  EXPECT_CLOSE(rig.picture->top_lines.back().to, rig.scene().position(rig.scene().find("stone")), 1e-5f);
}

TEST(FreeCamera, IsDrawnFromWhateverTheAppsDoesAndLeavesThatAlone) {
  const View apps{.pose = {{0, 0, 9}}};
  Rig rig(Hooks{.view = [&](Frame& frame) { frame.visuals.set_view(apps); }});
  rig.drawing = true;
  rig.steps(1);
  Presentation& presentation = Debugger(rig.runner).presentation();
  presentation.set_free_camera(true);
  InputContext keys;
  keys.apply(key_down(Key::d));
  presentation.steer_free_camera(keys.input(), 1s);
  rig.steps(1);
  EXPECT_CLOSE(rig.picture->view.pose.position, Vec3(5, 0, 9), 1e-5f);
  EXPECT_EQ(rig.scene().visuals().view(), apps);
  presentation.set_free_camera(false);
  rig.steps(1);
  EXPECT_EQ(rig.picture->view, apps);
}

TEST(DebugDrawing, ShowsMeshBoundsAndAxesOnlyWhenAsked) {
  Rig rig(Hooks{.setup = [](Scene& scene) { scene.add({.mesh = box(Vec3(1))}); }});
  rig.drawing = true;
  rig.scene().visuals().set_debug_drawing(true);
  for (const auto& [layers, lines] :
       {std::pair(DebugLayers{}, 0U), {{.mesh_bounds = true}, 12U}, {{.axes = true}, 3U}}) {
    rig.scene().visuals().set_debug_layers(layers);
    rig.runner.restart();
    rig.steps(1);
    EXPECT_EQ(rig.picture->top_lines.size(), lines);
  }
}

}  // namespace tactus::test::causes
