#include "tests/runner/busy_app.h"

namespace tactus::test {
namespace {

// Runs at 60 Hz with a budget of 200 kB, and posts as late as the rollback window allows every half second.
void expect_no_refusals(const Hooks& hooks, const std::function<void(Rig&)>& each_step = {},
                        std::size_t most_bytes = 200'000) {
  for (const bool seekable : {false, true}) {
    Rig rig(hooks, [&](Config& config) {
      config.rollback = true;
      config.timeline = seekable;
      config.timeline_budget = 200'000;
    });
    rig.steps(60);
    for (int step = 0; step < 600; ++step) {
      if (step % 30 == 0) rig.runner.poster().post(Spawn{}, {.time = rig.runner.next_step_time() - 1s});
      if (each_step) each_step(rig);
      rig.steps(1);
      ASSERT_LE(rig.runner.timeline().bytes, most_bytes);
    }
    EXPECT_EQ(rig.runner.stats().refused_events, 0) << rig.log();
    EXPECT_EQ(rig.runner.stats().rollbacks, 20);
    EXPECT_LE(rig.runner.stats().rerun_steps, 20 * 130);
  }
}

void plot_forty_curves(Step& step) {
  for (int curve = 0; curve < 40; ++curve) step.plot(concat(curve), curve);
}

TEST(LongRuns, PlotsLeaveRollbackAlone) { expect_no_refusals({.step = &plot_forty_curves}); }

TEST(LongRuns, ALargeInputLogLeavesRollbackAlone) {
  expect_no_refusals({}, [](Rig& rig) { rig.runner.poster().send({"chat", std::string(1000, 'a')}); });
}

TEST(LongRuns, AStateOverTheBudgetLeavesRollbackAloneAndStaysBounded) {
  std::vector<float> cells(50'000);
  expect_no_refusals({.state = [&](State& state) { state("cells", cells); }}, {}, 1'100'000);
}

TEST(LongRuns, CurvesLoseTheirOwnOldestPointsAndNotTheTimelinesSteps) {
  Rig rig({.step = &plot_forty_curves},
          [](Config& config) { config.timeline = true, config.timeline_budget = 400'000; });
  rig.steps(640);
  EXPECT_EQ(rig.runner.timeline().first, 0);
  const std::vector<PlotPoint>& points = rig.runner.plots()[39].points;
  const StepIndex first_point = points.front().step;
  EXPECT_GT(first_point, 0);
  EXPECT_GT(points.size(), 100U);
  rig.runner.seek(20);
  EXPECT_EQ(points.front().step, first_point);
  EXPECT_EQ(points.back().step, 639);
}

TEST(LongRuns, KeyframesStayCloseForAMinuteAndFewBeyondIt) {
  Rig rig(Hooks{}, [](Config& config) { config.timeline = config.rollback = true, config.max_steps = 1000; });
  rig.frames(40, 10s);
  const TimelineInfo timeline = rig.runner.timeline();
  EXPECT_EQ(timeline.first, 0);
  EXPECT_LT(timeline.keyframes, 3600U / 32 + 256 + 50);
  for (StepIndex back = 1; back < 3600; back += 97) {
    const StepIndex before = rig.runner.stats().rerun_steps;
    rig.runner.seek(timeline.last - back);
    ASSERT_LT(rig.runner.stats().rerun_steps - before, 32) << back;
  }
}

TEST(Settings, ARestartKeepsItsRateWhateverFollows) {
  using Then = void (*)(Runner&);
  for (const Then then :
       std::initializer_list<Then>{[](Runner& runner) { runner.take_over(); }, [](Runner& runner) { runner.reset(); },
                                   [](Runner& runner) { runner.restart(); }}) {
    Rig rig(Hooks{}, with_timeline);
    rig.runner.set_rate(50);
    rig.steps(5);
    rig.runner.restart();
    rig.steps(5);
    rig.runner.seek(0);
    then(rig.runner);
    rig.runner.single_step();
    EXPECT_EQ(rig.runner.rate(), 50);
    EXPECT_EQ(rig.runner.time(), 20ms);
  }
}

TEST(Settings, TakingOverKeepsTheRateOfItsStepOrOneThatIsWaiting) {
  Rig rig(Hooks{}, with_timeline);
  rig.steps(10);
  rig.runner.set_rate(50);
  rig.steps(10);
  const auto rate_from = [&](StepIndex step) {
    rig.runner.seek(step);
    rig.runner.take_over();
    return rig.runner.rate();
  };
  EXPECT_EQ(rate_from(15), 50);
  EXPECT_EQ(rate_from(9), 60);
  rig.runner.set_rate(30);
  EXPECT_EQ(rate_from(5), 30);
}

TEST(Settings, TheOthersOutlastARestartASeekAndAReset) {
  Rig rig(busy, [](Config& config) { config.timeline = true, config.set_flag("--crates", "2"); });
  rig.runner.set_max_steps(3);
  rig.runner.set_time_scale(2);
  rig.runner.set_frame_budget(5ms);
  rig.scene().visuals().set_debug_drawing(true);
  rig.steps(5);
  rig.runner.restart();
  rig.steps(5);
  rig.runner.seek(0);
  rig.runner.reset();
  rig.runner.restart();
  EXPECT_EQ(rig.runner.max_steps(), 3);
  EXPECT_EQ(rig.runner.time_scale(), 2);
  EXPECT_EQ(rig.runner.frame_budget(), 5ms);
  EXPECT_TRUE(rig.runner.paused());
  EXPECT_TRUE(rig.scene().visuals().debug_drawing());
  EXPECT_EQ(app_of(rig).crates, 2);
}

TEST(LargeState, TheWatchAndTheCheckNameTheElement) {
  std::vector<std::uint8_t> cells(1'000'000, 200);
  const auto state = [&](State& visitor) { visitor("cells", cells); };
  Rig watched({.update = [&](Frame&) { cells[876'543] = 1; }, .state = state},
              [](Config& config) { config.debug_tools = true; });
  EXPECT_ERROR(watched.steps(1), "(cells[876543]: 200 vs 1)");
  EXPECT_EQ(cells[876'543], 200);

  std::uint8_t unsaved = 0;
  Rig checked({.step = [&](Step&) { cells[999'999] = ++unsaved; }, .state = state},
              [](Config& config) { config.check_determinism = true; });
  EXPECT_ERROR(checked.steps(1), "step 0: app.cells[999999]: 1 vs 2");
  EXPECT_EQ(cells[999'999], 1);
}

TEST(LargeState, AnEditOfOneArrayPassesOverTheOthers) {
  std::vector<int> before(100, 1);
  std::vector<int> edited(100, 2);
  std::deque<int> after(100, 3);
  Rig rig({.update = [&](Frame& frame) { frame.edit("edited", edited)[70] = -300; },
           .state =
               [&](State& state) {
                 state("before", before);
                 state("edited", edited);
                 state("after", after);
               }});
  rig.steps(1);
  EXPECT_EQ(edited[70], -300);
  EXPECT_EQ(edited[71], 2);
  EXPECT_EQ(before, std::vector(100, 1));
  EXPECT_EQ(after, std::deque(100, 3));
}

}  // namespace
}  // namespace tactus::test
