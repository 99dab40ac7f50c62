#include <nlohmann/json.hpp>
#include <thread>

#include "tests/runner/busy_app.h"
#include "tests/support/system.h"

namespace tactus::test {
namespace {

void with_debug_tools(Config& config) { config.debug_tools = true; }

TEST(Runner, CallsBackInTheStatedOrder) {
  std::string calls;
  const auto says = [&](const char* name) { return [&calls, name](auto&...) { calls += concat(name, ' '); }; };
  {
    Rig rig({says("configure"),
             says("setup"),
             says("update"),
             says("event"),
             says("step"),
             says("after_step"),
             says("view"),
             says("ui"),
             {},
             says("shutdown")});
    rig.drawing = true;
    rig.runner.poster().post(Spawn{});
    rig.frame(34ms);
    rig.runner.pause();
    rig.drawing = false;
    rig.frame(34ms);
    rig.runner.shutdown();
  }
  EXPECT_EQ(calls, "configure setup update event step after_step step after_step view ui update view shutdown ");
}

TEST(Runner, SingleStepsStayOutsideTheLedger) {
  Rig rig({.update = [](Frame& frame) {
    if (frame.input.pressed(Key::n)) frame.runner.single_step();
  }});
  rig.frame(20ms);
  rig.runner.inject(key_down(Key::n));
  rig.frames(3, 1s);
  const Stats stats = rig.runner.stats();
  EXPECT_EQ(stats.step, 2);
  EXPECT_EQ(stats.manual_steps, 1);
  EXPECT_EQ(stats.ledger, (Ledger{.offered = 20ms, .consumed = 16'666'666ns, .pending = 3'333'334ns, .paused = 3s}));
}

TEST(Runner, ResetKeepsTheSceneAndRestartBuildsItAgain) {
  Rig rig(busy, [](Config& config) { config.set_flag("--crates", "2"); });
  const Hash fresh = rig.runner.hash();
  play(rig, 90);
  const Vec3 ball = rig.scene().position(rig.scene().find("ball"));
  rig.runner.reset();
  EXPECT_EQ(rig.runner.step(), 0);
  EXPECT_EQ(rig.runner.time(), 0s);
  EXPECT_EQ(rig.scene().position(rig.scene().find("ball")), ball);
  rig.runner.restart();
  EXPECT_EQ(rig.runner.hash(), fresh);
  EXPECT_EQ(app_of(rig).crates, 2);
  EXPECT_EQ(rig.ledger().consumed, 1500ms);
}

TEST(Runner, StopsAfterExactlyTheStepsAskedFor) {
  for (const StepIndex steps : {0, 1, 13}) {
    Rig rig(Hooks{}, [&](Config& config) { config.stop_after_steps = steps; });
    rig.frames(10, 100ms);
    EXPECT_TRUE(rig.runner.finished());
    EXPECT_EQ(rig.runner.step(), steps);
  }
}

TEST(Runner, AStepCanEndTheRunOrBuildTheNextLevel) {
  Rig rig({.setup = [](Scene& scene) { scene.add({.name = "one", .mesh = box(Vec3(1)), .body = dynamic_body(1)}); },
           .after_step =
               [](Step& step) {
                 if (step.index == 4) step.finish(7);
                 if (step.index != 2) return;
                 step.scene.clear();
                 step.scene.add({.name = "two"});
               }});
  EXPECT_FALSE(rig.frame(130ms));
  EXPECT_EQ(rig.runner.step(), 5);
  EXPECT_EQ(rig.runner.status(), 7);
  EXPECT_EQ(rig.scene().nodes(), std::vector{rig.scene().find("two")});
  EXPECT_EQ(rig.runner.stats().bodies, 0U);
}

TEST(Runner, AnExceptionNamesTheCallbackAndStepAndStillShutsDown) {
  int shutdowns = 0;
  {
    Rig rig({.after_step = [](Step& step) { step.index == 3 ? throw std::logic_error("no fuel") : 0; },
             .shutdown = [&] { ++shutdowns; }});
    EXPECT_ERROR(rig.frame(100ms), "in after_step() at step 3: no fuel");
    EXPECT_FALSE(rig.frame(100ms));
    EXPECT_EQ(rig.runner.status(), 1);
  }
  EXPECT_EQ(shutdowns, 1);
  EXPECT_ERROR(Rig(Hooks{.setup = [](Scene&) { throw 4; }}), "in setup(): something was thrown");
}

TEST(Wall, PresentationCannotWriteTheSimulation) {
  NodeId node;
  int checked = 0;
  const auto meddle = [&](Frame& frame) {
    const Hash before = frame.runner.hash();
    EXPECT_ERROR(frame.scene.set_position(node, Vec3(1)), "post an event");
    EXPECT_ERROR(frame.scene.body(node).apply_impulse(Vec3(1)), "post an event");
    EXPECT_ERROR(frame.scene.add({}), "post an event");
    EXPECT_ERROR(frame.scene.remove(node), "post an event");
    EXPECT_ERROR(frame.scene.schedule_in(1s, Spawn{}), "post an event");
    EXPECT_ERROR(static_cast<void>(frame.scene.random()), "post an event");
    EXPECT_TRUE(frame.scene.raycast({{0, 5, 0}, {0, -1, 0}}));
    frame.visuals.add({.mesh = sphere(1)});
    frame.visuals.set_view(look_at({1, 2, 3}, Vec3(0)));
    EXPECT_EQ(frame.runner.hash(), before);
    ++checked;
  };
  Rig rig({.setup = [&](Scene& scene) { node = scene.add({.mesh = sphere(1), .body = dynamic_body(1)}); },
           .update = meddle,
           .view = meddle,
           .ui = meddle});
  rig.drawing = true;
  rig.steps(1);
  EXPECT_EQ(checked, 3);
}

TEST(Wall, AStepCanWritePresentationButNotReadIt) {
  Runner* runner = nullptr;
  Rig rig({.step = [&](Step& step) {
    step.scene.visuals().line(Vec3(0), Vec3(1));
    EXPECT_FALSE(step.scene.visuals().add({.mesh = sphere(1), .lifetime = 1s}));
    EXPECT_ERROR(static_cast<void>(step.scene.visuals().view()), "depends on the frame rate");
    EXPECT_ERROR(static_cast<void>(runner->stats()), "a step cannot use it");
    EXPECT_ERROR(runner->pause(), "a step cannot use it");
  }});
  runner = &rig.runner;
  rig.drawing = true;
  rig.steps(1);
  rig.frame(1ms);
  EXPECT_EQ(rig.picture->top_lines.size(), 1U);
}

TEST(Wall, TheDebugToolsNameAFieldThatUpdateWrote) {
  int score = 0;
  const Hooks hooks{.update = [&](Frame&) { ++score; }, .state = [&](State& state) { state("score", score); }};
  Rig rig(hooks, with_debug_tools);
  EXPECT_ERROR(rig.steps(1), "in update() at step 0: it changed the app's simulation state (score: 0 vs 1)");
}

TEST(Wall, AnEditedCopyReachesItsFieldInTheNextStep) {
  float gain = 1;
  std::vector<int> others{1, 2};
  std::vector<float> shown;
  Rig rig({.update =
               [&](Frame& frame) {
                 shown.push_back(frame.edit("gain", gain));
                 if (frame.index == 0) frame.edit("gain", gain) = 3;
                 if (frame.index == 1) frame.edit("others", others).push_back(9);
                 EXPECT_ERROR(static_cast<void>(frame.edit("gian", gain)), "names no field \"gian\"");
               },
           .state =
               [&](State& state) {
                 state("others", others);
                 state("gain", gain);
               }},
          with_debug_tools);
  rig.runner.pause();
  rig.frames(2, 1ms);
  EXPECT_EQ(gain, 1);
  EXPECT_EQ(shown, (std::vector<float>{1, 3}));
  rig.runner.single_step();
  EXPECT_EQ(gain, 3);
  EXPECT_EQ(others, (std::vector{1, 2, 9}));
  rig.runner.step_back();
  EXPECT_EQ(gain, 1);
}

TEST(Runner, PausesAtTheStepWhereAConditionFirstHolds) {
  NodeId ball;
  Rig rig({.setup = [&](Scene& scene) { ball = scene.add({.mesh = sphere(1), .body = dynamic_body(1)}); }});
  rig.runner.pause_when([&](Scene& scene) { return scene.body(ball).linear_velocity().y < -0.5f; });
  rig.frames(3, 130ms);
  EXPECT_EQ(rig.runner.step(), 4);  // 4 × 9.81 / 60 is the first over 0.5.
  rig.runner.resume();
  rig.steps(5);
  EXPECT_FALSE(rig.runner.paused());
}

TEST(Runner, ReportsABodyThatLeavesTheWorld) {
  Rig rig({.setup = [](Scene& scene) { scene.add({.name = "stray", .mesh = sphere(1), .body = dynamic_body(1)}); }},
          [](Config& config) {
            config.physics.bounds = {Vec3(-2), Vec3(2)};
          });
  rig.steps(60);
  EXPECT_TRUE(contains(rig.log(), "node \"stray\" left the world's bounds"));
}

TEST(Runner, DumpsAndTracesKeepAnyNameAsPlainText) {
  const std::string name = "\"%s\" ##箱\\\n";
  Vec2 aim(1, 2);
  Rig rig({.setup =
               [&](Scene& scene) {
                 const NodeId parent = scene.add({.position = {1, 0, 0}});
                 scene.add({.name = name,
                            .parent = parent,
                            .mesh = sphere(1),
                            .body = kinematic_body({.linear_velocity = {0, 3, 0}})});
               },
           .step = [&](Step& step) { const Zone zone = step.zone(name); },
           .state = [&](State& state) { state(name, aim); }},
          [](Config& config) { config.trace = true; });
  rig.frame(1s);

  const auto dump = nlohmann::json::parse(rig.runner.dump());
  EXPECT_EQ(dump["nodes"][0]["rotation"], nlohmann::json({0, 0, 0, 1}));
  EXPECT_FALSE(dump["nodes"][0].contains("linear_velocity"));
  EXPECT_EQ(dump["nodes"][1]["name"], name);
  EXPECT_EQ(dump["nodes"][1]["position"][0], 1);
  EXPECT_EQ(dump["nodes"][1]["linear_velocity"], nlohmann::json({0, 3, 0}));
  EXPECT_EQ(dump["app"][name], nlohmann::json({1, 2}));

  std::map<std::string, int> counts;
  const auto trace = nlohmann::json::parse(rig.runner.trace());
  for (const auto& event : trace["traceEvents"]) ++counts[event["name"]];
  for (const char* once : {"frame", "poll", "update", "schedule", "simulate", "draw", "present", "discard"}) {
    EXPECT_EQ(counts[once], 1) << once;
  }
  EXPECT_EQ(counts["step"], 8);
  EXPECT_EQ(counts[name], 8);
}

TEST(Runner, FlagsRefuseWhatDoesNotSuitThem) {
  Config config;
  int level = 1;
  std::string mode = "easy";
  config.flag("--level", level, "", 1, 9);
  config.flag("mode", mode, "", {"easy", "hard"});
  EXPECT_ERROR(config.set_flag("--level", "2.5"), "--level takes a whole number, not \"2.5\"");
  EXPECT_ERROR(config.set_flag("--level", "10"), "--level must be from 1 to 9");
  EXPECT_ERROR(config.set_flag("--mode", "evil"), "one of easy, hard");
  EXPECT_ERROR(config.flag("--mode", mode, ""), "declared twice");
  EXPECT_EQ(level, 1);
}

TEST(Runner, TwoOnTwoThreadsEachWithWorkersMatchOneAlone) {
  SKIP_WITHOUT_THREADS();
  const auto run = [](int threads) {
    Rig rig(busy, [&](Config& config) { config.threads = threads, config.timeline = true; });
    rig.drawing = true;
    return play(rig, 150);
  };
  std::vector<Hash> other;
  std::thread thread([&] { other = run(3); });
  const std::vector<Hash> own = run(2);
  thread.join();
  EXPECT_EQ(own, other);
  EXPECT_EQ(own, run(1));
}

}  // namespace
TEST(Runner, TheWindowStartsAsConfiguredRefusesBadValuesAndOutlivesARestart) {
  Rig rig({.update = [](Frame& frame) { frame.window.set_title("Level 2"); }}, [](Config& config) {
    config.fullscreen = true, config.msaa = 2, config.size = {640, 480};
  });
  const Hash before = rig.runner.hash();
  Window& window = rig.runner.window();
  EXPECT_TRUE(window.fullscreen());
  EXPECT_ERROR(window.set_msaa(3), "1, 2, 4, 8 or 16");
  EXPECT_ERROR(window.set_render_scale(std::nanf("")), "the render scale must be from 0.25 to 2");
  EXPECT_ERROR(window.set_size({800, 0}), "the height must be from 1");
  EXPECT_EQ(std::tuple(window.msaa(), window.render_scale(), window.size()),
            std::tuple(2, std::nullopt, PixelSize{640, 480}));
  rig.frame(0ms);
  rig.runner.restart();
  EXPECT_EQ(window.title(), "Level 2");
  EXPECT_EQ(rig.runner.hash(), before);
  EXPECT_ERROR(Rig(Hooks{}, [](Config& config) { config.dead_zone = 1; }), "the dead zone");
}

}  // namespace tactus::test
