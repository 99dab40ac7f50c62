#include <tactus/runner/script.h>

#include "tests/runner/busy_app.h"

namespace tactus::test {
namespace {

TEST(Timeline, EverySeekFindsTheStateThatWasThere) {
  Rig rig(busy, with_timeline);
  std::vector<Hash> hashes = play(rig, 100);
  rig.runner.set_rate(144);
  const std::vector<Hash> later = play(rig, 150, 2);
  hashes.insert(hashes.end(), later.begin() + 1, later.end());
  const Ledger ledger = rig.ledger();
  Random random(5);
  for (int i = 0; i < 40; ++i) {
    const int step = random.integer(0, 250);
    rig.runner.seek(step);
    ASSERT_EQ(rig.runner.hash(), hashes[step]) << step;
  }
  EXPECT_TRUE(rig.runner.paused());
  EXPECT_EQ(rig.ledger(), ledger);
  EXPECT_EQ(app_of(rig).first_runs, 250);
  EXPECT_ERROR(rig.runner.seek(251), "goes from 0 to 250");
}

TEST(Timeline, AStepBackRerunsFewSteps) {
  Rig rig(busy, with_timeline);
  const std::vector<Hash> hashes = play(rig, 70);
  for (int step = 69; step >= -1; --step) {
    const StepIndex before = rig.runner.stats().rerun_steps;
    rig.runner.step_back();
    ASSERT_EQ(rig.runner.hash(), hashes[std::max(step, 0)]);
    ASSERT_LT(rig.runner.stats().rerun_steps - before, 32);
  }
}

TEST(Timeline, IsOffUnlessAskedFor) {
  Rig rig(busy);
  play(rig, 40);
  EXPECT_EQ(rig.runner.timeline().keyframes, 0U);
  EXPECT_ERROR(rig.runner.step_back(), "needs the timeline");
}

TEST(Timeline, RunningOnFromThePastIgnoresLiveInputUntilThePresent) {
  Rig rig(busy, with_timeline);
  const std::vector<Hash> hashes = play(rig, 120);
  rig.runner.seek(20);
  rig.runner.resume();
  for (int step = 21; step <= 120; ++step) {
    EXPECT_TRUE(rig.runner.timeline().replaying);
    rig.runner.inject(step % 2 == 0 ? key_up(Key::space) : key_down(Key::space));
    rig.runner.poster().post(Nudge{Vec3(1)});
    rig.steps(1);
    ASSERT_EQ(rig.runner.hash(), hashes[step]);
  }
  EXPECT_FALSE(rig.runner.timeline().replaying);
}

TEST(Timeline, TakingOverBranchesAndReleasesWhatThePastHeld) {
  std::vector<bool> held(40);
  Rig rig({.step =
               [&](Step& step) {
                 held[step.index] = step.input.held(Key::d);
                 step.plot("a,b", step.input.presses(Key::space));
               }},
          [](Config& config) { config.timeline = true, config.script = parse_script("0.25 down space"); });
  rig.runner.inject(key_down(Key::d));
  rig.steps(20);
  rig.runner.inject(key_up(Key::d));
  rig.steps(20);
  rig.runner.seek(10);
  rig.runner.take_over();
  EXPECT_EQ(rig.runner.timeline().last, 10);
  EXPECT_EQ(rig.runner.plots()[0].points.size(), 10U);
  rig.runner.resume();
  rig.steps(6);
  EXPECT_TRUE(held[9]);
  EXPECT_FALSE(held[10]);
  EXPECT_TRUE(rig.runner.plots_csv().starts_with("step,\"a,b\"\n0,0\n"));
  EXPECT_TRUE(rig.runner.plots_csv().ends_with("14,0\n15,1\n"));  // The script goes on.
}

// R1
TEST(Timeline, FiftyBodiesRestoredMidContactRunOnTheSame) {
  Rig rig({.setup =
               [](Scene& scene) {
                 scene.add({.mesh = box({20, 1, 20}), .body = static_body()});
                 const Shape pair = compound_shape(
                     {{.shape = box_shape(Vec3(0.4f))}, {.shape = sphere_shape(0.2f), .pose = {{0.3f, 0, 0}}}});
                 for (int i = 0; i < 50; ++i) {
                   const Vec3 place = scene.random().in_sphere(0.5f) + Vec3(0, 1.5f + 0.3f * static_cast<float>(i), 0);
                   scene.add({.position = place,
                              .mesh = box(Vec3(0.4f)),
                              .body = dynamic_body(1, {.shape = i % 3 == 0 ? pair : Shape()})});
                 }
               }},
          with_timeline);
  const std::vector<Hash> hashes = play(rig, 200);
  rig.runner.seek(100);
  EXPECT_GT(rig.runner.stats().contacts, 10U);
  for (int step = 101; step <= 200; ++step) {
    rig.runner.single_step();
    ASSERT_EQ(rig.runner.hash(), hashes[step]);
  }
}

// R2
TEST(Timeline, GoingBackOverARemovalAndAnAdditionUndoesBoth) {
  NodeId a;
  NodeId b;
  Rig rig({.setup = [&](Scene& scene) { a = scene.add({.mesh = sphere(1), .body = dynamic_body(1)}); },
           .step =
               [&](Step& step) {
                 if (step.index == 12) step.scene.remove(a);
                 if (step.index == 13) b = step.scene.add({.mesh = box(Vec3(1)), .body = dynamic_body(2)});
               }},
          with_timeline);
  const std::vector<Hash> hashes = play(rig, 15);
  const NodeId first_b = std::exchange(b, {});
  rig.runner.seek(10);
  EXPECT_TRUE(rig.scene().contains(a));
  EXPECT_FALSE(rig.scene().contains(first_b));
  rig.runner.seek(15);
  EXPECT_EQ(b, first_b);
  EXPECT_EQ(rig.runner.hash(), hashes[15]);
}

TEST(Timeline, StaysInItsBudgetByThinningAndThenForgetting) {
  constexpr std::size_t budget = 400'000;
  std::int64_t sum = 0;
  Rig rig({.event = [&](Event& event) { sum = sum * 3 % 1000003 + event.index; },
           .state = [&](State& state) { state("sum", sum); }},
          [&](Config& config) { config.timeline = true, config.timeline_budget = budget; });
  std::vector<Hash> hashes{rig.runner.hash()};
  for (int step = 0; step < 20000; ++step) {
    if (step > 15000) rig.runner.poster().post(Spawn{});
    if (step == 15000) {
      EXPECT_EQ(rig.runner.timeline().first, 0);
      EXPECT_LT(rig.runner.timeline().keyframes, 15000U / 32);
    }
    rig.steps(1);
    hashes.push_back(rig.runner.hash());
    ASSERT_LE(rig.runner.timeline().bytes, budget);
  }
  const StepIndex first = rig.runner.timeline().first;
  EXPECT_GT(first, 15000);
  rig.runner.seek(first + 5);
  EXPECT_EQ(rig.runner.hash(), hashes[first + 5]);
}

void with_rollback(Config& config) { config.rollback = true; }

TEST(Rollback, LateEventsEndAsIfTheyHadBeenOnTime) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Random random(seed);
    Rig prompt(busy);
    Rig late(busy, with_rollback);
    std::multimap<int, std::pair<Nudge, Post>> in_flight;
    for (int step = 0; step < 200; ++step) {
      if (step == 70) {
        prompt.runner.set_rate(90);
        late.runner.set_rate(90);
      }
      if (step < 140 && random.chance(0.2f)) {
        const Nudge nudge{random.in_sphere()};
        const Post post{prompt.runner.time() + Duration(random.integer(1, 30'000'000)), sender(1), step};
        prompt.runner.poster().post(nudge, post);
        in_flight.insert({step + random.integer(0, 50), {nudge, post}});
      }
      for (auto [due, end] = in_flight.equal_range(step); due != end; ++due) {
        late.runner.poster().post(due->second.first, due->second.second);
      }
      prompt.steps(1);
      late.steps(1);
    }
    EXPECT_EQ(late.runner.hash(), prompt.runner.hash());
    EXPECT_EQ(late.ledger(), prompt.ledger());
    EXPECT_EQ(late.runner.stats().max_steps_in_frame, 1);
    EXPECT_GT(late.runner.stats().rollbacks, 10);
    EXPECT_EQ(app_of(late).first_runs, 200);
  }
}

TEST(Rollback, RefusesWhatIsOlderThanItsWindowAndKeepsNoMore) {
  Rig rig(busy, with_rollback);
  rig.steps(300);
  rig.runner.poster().post(Nudge{}, {.time = 4s - 1ns});
  rig.runner.poster().post(Nudge{}, {.time = 4s});
  rig.steps(1);
  EXPECT_EQ(app_of(rig).pushes, 1);
  EXPECT_EQ(rig.runner.stats().refused_events, 1);
  EXPECT_TRUE(contains(rig.log(), "beyond the rollback window"));
  EXPECT_LE(rig.runner.timeline().keyframes, 17U);
}

TEST(Rollback, WithoutItALateEventIsRefused) {
  Rig rig(busy, with_timeline);
  rig.steps(10);
  rig.runner.poster().post(Nudge{}, {.time = 100ms});
  rig.steps(1);
  EXPECT_EQ(app_of(rig).pushes, 0);
  EXPECT_TRUE(contains(rig.log(), "need Config::rollback"));
}

void with_check(Config& config) { config.check_determinism = true; }

TEST(CheckDeterminism, PassesASoundAppAndChangesNothing) {
  Rig plain(busy);
  Rig checked(busy, with_check);
  EXPECT_EQ(play(checked, 150), play(plain, 150));
  EXPECT_EQ(app_of(checked).first_runs, 150);
}

TEST(CheckDeterminism, NamesTheStepAndTheField) {
  NodeId crate;
  float unsaved = 1.25f;
  Rig rig({.setup = [&](Scene& scene) { crate = scene.add({.name = "crate 7"}); },
           .step =
               [&](Step& step) {
                 step.scene.set_position(crate, {0, unsaved, 0});
                 if (step.index == 412) unsaved += 0.25f;
               }},
          with_check);
  EXPECT_ERROR(rig.steps(500), "step 412: node \"crate 7\" position.y: 1.25 vs 1.5");
  EXPECT_EQ(rig.runner.status(), 3);
}

TEST(Timeline, ARestartForgetsThePauseConditionAndCountsFramesAgain) {
  std::vector<std::int64_t> frames;
  Rig rig({.update = [&](Frame& frame) { frames.push_back(frame.index); }});
  rig.runner.pause_when([](Scene& scene) { return scene.now() > 60ms; });
  rig.steps(2);
  rig.runner.restart();
  rig.steps(6);
  EXPECT_FALSE(rig.runner.paused());
  EXPECT_EQ(frames, (std::vector<std::int64_t>{0, 1, 0, 1, 2, 3, 4, 5}));
}

TEST(Timeline, SticksAndTheCursorAreTheUsersAfterATakeOverOrARestart) {
  Vec3 seen(0);
  Rig rig({.step = [&](Step& step) { seen = {step.input.cursor(), step.input.axis(PadAxis::left_x)}; }}, with_timeline);
  rig.runner.inject(pad_axis(PadAxis::left_x, 1));
  rig.steps(5);
  rig.runner.inject(pad_axis(PadAxis::left_x, 0.25f));
  rig.runner.inject(cursor_at({7, 8}));
  rig.steps(5);
  rig.runner.seek(3);
  rig.runner.take_over();
  rig.runner.single_step();
  EXPECT_EQ(seen, Vec3(7, 8, 0.25f));
  rig.runner.restart();
  rig.runner.single_step();
  EXPECT_EQ(seen, Vec3(7, 8, 0.25f));
}

TEST(Timeline, AStepThatRunsAgainAddsNoDecor) {
  Rig rig({.step = [](Step& step) { step.scene.visuals().add({.mesh = sphere(1), .lifetime = 1h}); }}, with_timeline);
  rig.drawing = true;
  rig.scene().visuals().set_view(look_at({0, 0, 20}, Vec3(0)));
  rig.steps(5);
  rig.runner.step_back();
  rig.steps(1);
  EXPECT_EQ(rig.drawn_positions().size(), 5U);
}

}  // namespace
}  // namespace tactus::test
