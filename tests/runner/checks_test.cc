#include "tests/runner/debugging.h"

namespace tactus::test::checks {

// Falls, and objects to step 50 if space is down in it.
struct Touchy {
  int steps = 0;
  NodeId ball;
  std::function<void(Step&)> object = [](Step& step) { step.check(false, "too high: ", 2.5f); };

  Hooks hooks() {
    return {.setup = [this](Scene& scene) { ball = scene.add({.mesh = sphere(1), .body = dynamic_body(1)}); },
            .step = [this](Step& /*step*/) { ++steps; },
            .after_step =
                [this](Step& step) {
                  if (step.index == 50 && step.input.held(Key::space)) object(step);
                },
            .state = [this](State& state) { state("steps", steps); }};
  }
};

TEST(Checks, OneThatFailsEndsARunWithStatus4AndSaysWhereItIs) {
  Touchy app;
  Rig rig(app.hooks(), [](Config& config) { config.debug_tools = true; });
  rig.runner.inject(key_down(Key::space));
  EXPECT_THROW(rig.steps(60), FailedCheck);
  EXPECT_EQ(rig.runner.status(), 4);
  EXPECT_TRUE(contains(rig.runner.failure()->message, "step 50: check failed at checks_test.cc:"));
  EXPECT_TRUE(contains(rig.runner.failure()->message, ": too high: 2.5"));
}

TEST(Checks, CannotBeSwallowedByTheAppAndTakeAnythingThatIsTrueOrFalse) {
  Rig rig(Hooks{.step = [](Step& step) {
    step.check(std::optional(0), std::string("has a value"));
    try {
      step.check(NodeId{}, std::string_view("names nothing"));
    } catch (const std::exception&) {
      step.check(true, "goes on");
    }
  }});
  EXPECT_ERROR(rig.steps(1), "names nothing");
  EXPECT_EQ(rig.runner.status(), 4);
}

class Failing : public ::testing::TestWithParam<std::tuple<PhysicsEngine, bool>> {};
INSTANTIATE_TEST_SUITE_P(, Failing,
                         ::testing::Combine(::testing::Values(PhysicsEngine::tactus, PhysicsEngine::bullet),
                                            ::testing::Bool()));

TEST_P(Failing, AStepPausesAWindowJustBeforeItselfAndTheRunCanGoAnotherWay) {
  const auto [engine, throws] = GetParam();
  const TempDir folder;
  Touchy app;
  if (throws) app.object = [](Step& /*step*/) { throw std::runtime_error("too high"); };
  Debugging run(app.hooks(), [&, engine = engine](Config& config) {
    config.physics.engine = engine;
    config.record = folder / "run";
  });
  Runner& runner = run.runner;
  runner.inject(key_down(Key::space));
  run.frames(50);
  const Hash before = runner.hash();
  for (int attempt = 0; attempt < 2; ++attempt) {
    runner.resume();
    run.frames(5);
    ASSERT_TRUE(runner.paused() && !runner.finished());
    EXPECT_EQ(runner.step(), 50);
    EXPECT_EQ(runner.hash(), before);
    EXPECT_TRUE(contains(runner.pause_reason(), "too high"));
  }
  EXPECT_EQ(std::ranges::count(run.log, '\n'), 1) << run.log;
  EXPECT_EQ(marks_of(runner, TimelineMark::Kind::failure).size(), 1U);
  EXPECT_EQ(runner.status(), throws ? 1 : 4);
  runner.seek(10);
  runner.seek(51);
  EXPECT_EQ(runner.step(), 50);

  runner.take_over();
  runner.inject(key_up(Key::space));
  runner.resume();
  run.frames(20);
  EXPECT_EQ(runner.step(), 70);
  EXPECT_EQ(app.steps, 70);
  EXPECT_FALSE(runner.failure());
  EXPECT_TRUE(marks_of(runner, TimelineMark::Kind::failure).empty());
  runner.shutdown();
  EXPECT_EQ(runner.status(), 0);

  Touchy again;
  Rig replay(again.hooks(), [&](Config& config) { config.replay = folder / "run"; });
  replay.steps(100);
  EXPECT_EQ(replay.runner.hash(), runner.hash());
}

TEST(Checks, OneThatFailsInARollbackKeepsTheLateEventsAfterIt) {
  bool strict = true;
  int nudges = 0;
  Debugging run({.event =
                     [&](Event& event) {
                       event.check(!strict, "a nudge");
                       ++nudges;
                     },
                 .state = [&](State& state) { state("nudges", nudges); }},
                [](Config& config) { config.rollback = true; });
  run.frames(60);
  for (const Duration time : {100ms, 300ms}) run.runner.poster().post(Nudge{}, {.time = time});
  run.frames(1);
  EXPECT_EQ(run.runner.step(), 12);
  strict = false;
  run.runner.seek(60);
  EXPECT_EQ(nudges, 2);
}

TEST(Checks, ThatHoldAndAllTheToolsChangeNoHash) {
  Rig plain(busy);
  Rig watched(busy, [](Config& config) { config.debug_tools = true; });
  Debugger(watched.runner).choose(watched.scene().find("ball"));
  EXPECT_EQ(play(plain, 200), play(watched, 200));
}

TEST(Marks, ShowInputEventsAndTheLogOnceHoweverOftenTheirStepsRun) {
  Debugging run({.setup = [](Scene& scene) { scene.schedule_in(100ms, Spawn{}); },
                 .step =
                     [](Step& step) {
                       if (step.index == 20) step.log("twenty\n%s");
                     }});
  run.frames(5);
  run.runner.inject(key_down(on_pad(Key::pad_a, Pad::second)));
  run.runner.poster().post(Nudge{});
  run.frames(25);
  run.runner.config().log.warn("from outside");
  run.frames(1);
  run.runner.seek(0);
  run.runner.seek(31);
  using Texts = std::vector<std::string>;
  EXPECT_EQ(marks_of(run.runner, TimelineMark::Kind::input), Texts{"5: down pad_a 2"});
  EXPECT_EQ(marks_of(run.runner, TimelineMark::Kind::event), (Texts{"5: nudge", "12: spawn"}));
  EXPECT_EQ(marks_of(run.runner, TimelineMark::Kind::log), (Texts{"20: twenty\\n%s", "30: from outside"}));
  EXPECT_EQ(run.log, "twenty\\n%s\nfrom outside\n");
}

TEST(Marks, OfWhatHappensInEveryStepAreFew) {
  Debugging run({.update = [](Frame& frame) { frame.post(Nudge{}); }});
  run.frames(1700);
  EXPECT_EQ(run.runner.marks().size(), 100U);
}

TEST(PauseWhen, SaysWhyUntilTheRunMovesOn) {
  Debugging run({});
  run.runner.pause_when([](Scene& scene) { return scene.now() >= 100ms; }, "a tenth has passed");
  run.frames(20);
  EXPECT_EQ(run.runner.pause_reason(), "paused before step 12: a tenth has passed");
  EXPECT_TRUE(contains(run.log, "a tenth has passed"));
  run.runner.single_step();
  EXPECT_EQ(run.runner.pause_reason(), "");
}

// Takes set times for a frame, for the app's step and for a stop in a debugger.
struct Stoppable final : Clock {
  Duration time{};
  Duration stop{};
  Duration now() override { return time; }
  Duration stopwatch() override { return time; }
  void tick(Duration timestep) override { time += timestep + stop; }
  Duration time_in_debugger() override { return std::exchange(stop, {}); }
};

TEST(Time, AStopInADebuggerIsPausedAndNotDiscarded) {
  Host host;
  Stoppable clock;
  Runner runner(Launch(busy), host, clock);
  runner.frame();
  clock.stop = 5s;
  runner.frame();
  EXPECT_EQ(runner.stats().ledger.paused, 5s);
  EXPECT_EQ(runner.stats().ledger.discarded, 0s);
  EXPECT_EQ(runner.step(), 2);
}

TEST(Time, TheAppsOwnStepIsToldApartFromPhysics) {
  Rig* clock = nullptr;
  Rig rig(Hooks{.step = [&](Step& /*step*/) { clock->time += 2ms; },
                .after_step = [&](Step& /*step*/) { clock->time += 1ms; }},
          [](Config& config) { config.debug_tools = true; });
  clock = &rig;
  rig.steps(10);
  EXPECT_EQ(rig.runner.stats().app_cost, 3ms);
  EXPECT_EQ(rig.runner.stats().physics_cost, 0ms);
}

}  // namespace tactus::test::checks
