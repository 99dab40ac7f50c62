#include "core/internal/decimal.h"
#include "runner/src/frame/scheduler.h"
#include "tests/runner/busy_app.h"

namespace tactus::test {
namespace {

void at_120_hz(Config& config) { config.rate = 120; }

TEST(Scheduler, KeepsTheFractionWhenItDiscards) {
  Scheduler scheduler({.rate = 100, .max_steps = 4});
  scheduler.offer(75ms);
  ASSERT_EQ(scheduler.due(), 4);
  for (int i = 0; i < 4; ++i) scheduler.consume();
  EXPECT_EQ(scheduler.ledger(), (Ledger{.offered = 75ms, .consumed = 40ms, .discarded = 30ms, .pending = 5ms}));
  EXPECT_FLOAT_EQ(scheduler.fraction(), 0.5f);
}

TEST(Scheduler, DriftsByNothingInTenHours) {
  Scheduler scheduler({.rate = 120});
  StepIndex steps = 0;
  for (int frame = 0; frame < 36000 * 25; ++frame) {
    scheduler.offer(40ms);
    for (StepIndex due = scheduler.due(); due > 0; --due, ++steps) scheduler.consume();
  }
  EXPECT_EQ(steps, 36000 * 120);
  EXPECT_EQ(scheduler.ledger(), (Ledger{.offered = 10h, .consumed = 10h}));
}

TEST(Time, TheFirstTwoThousandFramesOf1667RunTwoStepsEach) {
  Rig rig(Hooks{}, at_120_hz);
  for (int frame = 1; frame <= 2000; ++frame) {
    rig.frame(16670us);
    ASSERT_EQ(rig.runner.step(), 2 * frame);
  }
}

TEST(Time, SimulationTimeIsExactAfterTenHours) {
  Rig rig(Hooks{}, [](Config& config) { config.rate = 3, config.max_steps = 3000; });
  rig.frames(36, 1000s);
  EXPECT_EQ(rig.runner.time(), 10h);
}

// The model counts in units of 1/(10^15 × 5040) s, in which every rate here has whole steps.
TEST(Time, TheLedgerIsExactAfterEveryFrameOfAnyHistory) {
  __extension__ using Wide = __int128;
  constexpr std::int64_t per_ns = std::int64_t{5040} * 1'000'000;
  constexpr std::array rates{1, 7, 30, 60, 90, 120, 144, 240, 1000};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Rig rig;
    Wide offered = 0;
    Wide consumed = 0;
    Wide discarded = 0;
    Duration paused{};
    std::int64_t millionths = 1'000'000;
    for (int frame = 0; frame < 400; ++frame) {
      if (random.chance(0.05f)) rig.runner.set_rate(rates[random.integer(0, rates.size() - 1)]);
      if (random.chance(0.05f)) rig.runner.set_max_steps(random.integer(1, 12));
      if (random.chance(0.05f))
        rig.runner.set_time_scale(static_cast<double>(millionths = random.integer(1, 4'000'000)) / 1e6);
      if (random.chance(0.05f)) rig.runner.paused() ? rig.runner.resume() : rig.runner.pause();
      const Duration length(random.integer(0, random.chance(0.1f) ? 900'000'000 : 30'000'000));
      const StepIndex before = rig.runner.step();
      rig.frame(length);

      Wide steps = 0;
      const Wide dt = Wide{per_ns} * 1'000'000'000 / rig.runner.rate();
      if (rig.runner.paused()) {
        paused += length;
      } else {
        offered += Wide{length.count()} * millionths * 5040;
        const Wide due = (offered - consumed - discarded) / dt;
        steps = std::min<Wide>(due, rig.runner.max_steps());
        consumed += steps * dt;
        discarded += (due - steps) * dt;
      }
      const auto ns = [](Wide units) { return Duration(static_cast<std::int64_t>(units / per_ns)); };
      const Ledger expected{ns(offered), ns(consumed), ns(discarded), ns(offered) - ns(consumed) - ns(discarded),
                            paused};
      ASSERT_EQ(rig.ledger(), expected) << "seed " << seed << ", frame " << frame;
      ASSERT_EQ(rig.runner.step() - before, static_cast<StepIndex>(steps));
      ASSERT_EQ(rig.runner.time(), expected.consumed);
    }
  }
}

TEST(Time, AVirtualClockRunsOneStepAFrameAcrossPausesAndRates) {
  Rig rig(Hooks{}, at_120_hz);
  for (const int rate : {120, 7, 144, 999}) {
    rig.runner.set_rate(rate);
    for (int frame = 0; frame < 300; ++frame) {
      frame % 7 == 3 ? rig.runner.pause() : rig.runner.resume();
      rig.steps(1);
      ASSERT_EQ(rig.runner.stats().last_frame.steps, rig.runner.paused() ? 0 : 1);
    }
  }
}

// T5
TEST(Time, DearStepsNeverPassTheCapAndAreNamedAsTheCause) {
  Rig* self = nullptr;
  Rig rig({.step = [&](Step&) { self->time += 25ms; }});
  self = &rig;
  rig.frames(100, 16ms);
  const Stats stats = rig.runner.stats();
  EXPECT_EQ(stats.max_steps_in_frame, 8);
  EXPECT_GT(stats.ledger.discarded, 1s);
  EXPECT_EQ(stats.ledger.offered, rig.time - 8 * 25ms);
  EXPECT_EQ(stats.ledger.consumed, rig.runner.time());
  EXPECT_LT(stats.ledger.pending, 17ms);
  EXPECT_NEAR(stats.real_speed, (8 / 60.0) / 0.216, 0.001);
  EXPECT_EQ(stats.overload, Overload::steps_too_dear);
  EXPECT_FALSE(contains(advice_for(stats.overload), "cap"));
  const std::string log = rig.log();
  EXPECT_TRUE(contains(log, "steps are too expensive"));
  EXPECT_FALSE(contains(log, "raise the cap"));
  EXPECT_LE(std::count(log.begin(), log.end(), '\n'), 5);  // 21 s, and a warning at most every 5.
}

TEST(Time, TellsSlowDrawingFromOneStall) {
  Rig rig;
  rig.frames(10, 16ms);
  rig.frame(900ms);
  rig.frame(16ms);
  EXPECT_EQ(rig.runner.stats().overload, Overload::stall);
  EXPECT_TRUE(contains(rig.log(), "one long stall"));
  EXPECT_EQ(rig.runner.stats().discarded_last_second, rig.ledger().discarded);
  rig.frames(70, 16ms);
  EXPECT_EQ(rig.runner.stats().overload, Overload::none);
  EXPECT_EQ(rig.runner.stats().discarded_last_second, 0s);
  rig.frames(3, 300ms);
  EXPECT_EQ(rig.runner.stats().overload, Overload::drawing_too_slow);
  EXPECT_EQ(rig.runner.discards().size(), 4U);
}

TEST(Time, DoesNotBlameDrawingForAHighTimeScale) {
  Rig rig;
  rig.runner.set_time_scale(20);
  rig.frames(10, 16ms);
  EXPECT_EQ(rig.runner.stats().overload, Overload::time_scale_too_high);
}

// T6
TEST(Time, TheTimeScaleDoesNotChangeResults) {
  std::vector<Hash> hashes;
  for (const double scale : {0.25, 1.0, 4.0}) {
    Rig rig(busy, [&](Config& config) { config.time_scale = scale, config.stop_after_steps = 600; });
    while (rig.frame(16ms)) {
    }
    EXPECT_EQ(rig.runner.step(), 600);
    hashes.push_back(rig.runner.hash());
  }
  EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

// T7
TEST(Time, UptimeChangesNeitherStepsNorBlending) {
  const auto history = [](Duration start) {
    Rig rig(Hooks{}, {}, start);
    std::vector<std::pair<StepIndex, float>> seen;
    for (int frame = 0; frame < 200; ++frame) {
      rig.frame(6'944'444ns + frame * 1001ns);
      seen.emplace_back(rig.runner.step(), rig.runner.blend());
    }
    return seen;
  };
  for (const Duration start : {1h, 24h, 8766h}) EXPECT_EQ(history(start), history(0s));
}

TEST(Time, AClockThatGoesBackwardsCountsAsNoTime) {
  Rig rig;
  rig.frame(50ms);
  rig.frame(-10s);
  rig.frame(50ms);
  EXPECT_EQ(rig.ledger().offered, 100ms);
}

TEST(Time, StartUpAndRestartsAreNotOffered) {
  Rig* self = nullptr;
  Rig rig({.setup = [&](Scene&) {
    if (self != nullptr) self->time += 3s;
  }});
  self = &rig;
  rig.time += 5s;
  rig.frame(50ms);
  rig.runner.restart();
  rig.frame(50ms);
  EXPECT_EQ(rig.ledger(), (Ledger{.offered = 100ms, .consumed = 100ms, .paused = 3s}));
  EXPECT_EQ(rig.runner.step(), 3);
}

TEST(Time, TheBudgetPutsStepsOffAndTheCapStillBoundsThem) {
  Rig* self = nullptr;
  Duration cost = 15ms;
  Rig rig({.step = [&](Step&) { self->time += cost; }},
          [](Config& config) { config.rate = 100, config.frame_budget = 25ms; });
  self = &rig;
  rig.frame(50ms);
  EXPECT_EQ(rig.ledger(), (Ledger{.offered = 50ms, .consumed = 20ms, .pending = 30ms}));
  cost = 1s;
  rig.frames(3, 0ms);
  EXPECT_EQ(rig.runner.step(), 5);  // One a frame, however expensive.
  EXPECT_EQ(rig.ledger().pending, 70ms);
  EXPECT_GT(rig.ledger().discarded, 1s);
}

TEST(Time, TheBudgetNeverChangesAResult) {
  const auto hash_with = [](Duration budget) {
    struct Ticking final : Clock {
      Duration time{};
      Duration now() override { return time += 9ms; }
      void tick(Duration /*timestep*/) override { time += 40ms; }
    } clock;
    Host host;
    Launch launch(busy);
    launch.config.frame_budget = budget;
    launch.config.stop_after_steps = 200;
    launch.config.log = Log([](Severity, std::string_view) {});
    launch.config.script = {{505ms, key_down(Key::space)}};
    Runner runner(std::move(launch), host, clock);
    while (runner.frame()) {
    }
    return std::pair(runner.hash(), runner.stats().max_steps_in_frame);
  };
  const auto free = hash_with(0ms);
  const auto tight = hash_with(10ms);
  EXPECT_EQ(free.first, tight.first);
  EXPECT_LT(tight.second, free.second);
}

TEST(Time, RefusesSettingsThatMakeNoSense) {
  Rig rig;
  EXPECT_ERROR(rig.runner.set_rate(0), "the rate must be from 1 to 100000, not 0");
  EXPECT_ERROR(rig.runner.set_max_steps(-1), "max steps must be from 1");
  for (const double scale : {0.0, -1.0, std::nan(""), HUGE_VAL})
    EXPECT_ERROR(rig.runner.set_time_scale(scale), "time scale");
  EXPECT_ERROR(rig.runner.set_frame_budget(-1ms), "frame budget");
  EXPECT_THROW(Rig(Hooks{}, [](Config& config) { config.size = {0, 5}; }), UsageError);
  rig.frame(100ms);
  EXPECT_EQ(rig.runner.step(), 6);
}

TEST(Time, DecimalsAreReadExactly) {
  EXPECT_EQ(parse_duration("16.67", 1ms), 16670us);
  EXPECT_EQ(parse_duration("31557600.000000001", 1s), 8766h + 1ns);
  EXPECT_EQ(parse_duration(".5", 1s), 500ms);
  EXPECT_EQ(parse_duration("5E-3", 1s), 5ms);
  EXPECT_EQ(parse_duration("0.0000000015", 1s), 2ns);
  for (const char* bad : {"", ".", "-1", "1,5", "nan", "1e", "1.2.3", "1e30"})
    EXPECT_FALSE(parse_duration(bad, 1s)) << bad;
  EXPECT_EQ(seconds_text(10s), "10");
  EXPECT_EQ(seconds_text(-250ms), "-0.25");
}

}  // namespace
}  // namespace tactus::test
