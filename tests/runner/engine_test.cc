// The runner over Bullet, which cannot be restored exactly.

#include <tactus/runner/recording.h>

#include "physics/internal/known_answers.h"
#include "runner/src/save/stored_run.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"

namespace tactus::test::engine {

void bullet(Config& config) {
  config.physics.engine = PhysicsEngine::bullet;
  config.timeline = true;
}

class BulletRun : public ::testing::Test {
 protected:
  [[nodiscard]] Rig::Adjust recording(std::optional<Duration> last = {}) const {
    return [=, this](Config& config) {
      bullet(config);
      config.record = path, config.record_last = last;
    };
  }
  /// The hash at the end of a replay, which has checked every hash on the way.
  [[nodiscard]] Hash replayed(std::optional<StepIndex> seek = {}) const {
    Rig rig(busy, [&](Config& config) { config.replay = path, config.seek = seek; });
    while (rig.frame(100ms)) continue;
    return rig.runner.hash();
  }

  TempDir folder;
  std::string path = folder / "run.tactus";
};

TEST_F(BulletRun, GoesBackByRunningFromTheStartOfItsTake) {
  Rig rig(busy, bullet);
  for (int take = 0; take < 2; ++take) {
    const std::vector<Hash> hashes = play(rig, 300);
    EXPECT_EQ(rig.runner.timeline().keyframes, 1U);
    for (const StepIndex step : {299, 130, 0, 300}) {
      const StepIndex before = rig.runner.stats().rerun_steps;
      rig.runner.seek(step);
      EXPECT_EQ(rig.runner.hash(), hashes[step]) << step;
      EXPECT_EQ(rig.runner.stats().rerun_steps - before, step);
    }
    rig.runner.reset();
    rig.runner.resume();
  }
  EXPECT_EQ(app_of(rig).first_runs, 600);
  EXPECT_EQ(rig.log(), "");
}

// Each step that is run again takes 10 ms of the host's time.
struct SlowRun {
  std::function<void(Runner&)> command{};
  Rig rig{Hooks{.setup = [](Scene& scene) { scene.add({.mesh = sphere(1), .body = dynamic_body(1)}); },
                .update =
                    [this](Frame& frame) {
                      if (command) std::exchange(command, {})(frame.runner);
                    },
                .step = [this](Step& step) { rig.time += step.rerun ? 10ms : 0ms; }},
          bullet};

  explicit SlowRun(bool watched) {
    rig.watched = watched;
    rig.steps(300);
  }
  void in_a_frame(std::function<void(Runner&)> given) {
    command = std::move(given);
    rig.frame(0ms);
  }
};

TEST_F(BulletRun, SpreadsALongWayBackOverFramesForSomeoneWatching) {
  SlowRun run(true);
  Runner& runner = run.rig.runner;
  run.in_a_frame([](Runner& own) { own.seek(250); });
  EXPECT_EQ(runner.step(), 10);
  EXPECT_EQ(runner.timeline().destination, 250);
  run.in_a_frame([](Runner& own) { own.step_back(); });
  EXPECT_EQ(runner.step(), 20);
  run.rig.frames(23, 16ms);
  EXPECT_EQ(runner.step(), 249);
  EXPECT_EQ(runner.timeline().destination, std::nullopt);
  EXPECT_EQ(run.rig.ledger().discarded, 0ms);
}

TEST_F(BulletRun, ArrivesBeforeACommandThatDependsOnWhereItIs) {
  const std::vector<std::pair<std::function<void(Runner&)>, StepIndex>> commands = {
      {&Runner::take_over, 250},
      {&Runner::single_step, 251},
      {&Runner::resume, 250},
      {[](Runner& runner) { EXPECT_EQ(describe_save(runner.save()).step, 250); }, 250},
      {&Runner::restart, 0}};
  for (const auto& [command, step] : commands) {
    SlowRun run(true);
    run.in_a_frame([](Runner& own) { own.seek(250); });
    run.in_a_frame(command);
    EXPECT_EQ(run.rig.runner.step(), step);
    EXPECT_EQ(run.rig.runner.timeline().destination, std::nullopt);
  }
}

TEST_F(BulletRun, LogsItsProgressWithNobodyWatching) {
  SlowRun run(false);
  run.in_a_frame([](Runner& own) { own.seek(250); });
  EXPECT_EQ(run.rig.runner.step(), 250);
  EXPECT_EQ(run.rig.log(), "running from the start: step 100 of 250\nrunning from the start: step 200 of 250\n");
}

TEST_F(BulletRun, ReplaysThroughTakingOverResetsLoadsAndChangesOfEngine) {
  Hash end{};
  {
    Rig rig(busy, recording());
    play(rig, 1200);
    rig.runner.seek(1100);
    rig.runner.take_over();
    rig.runner.resume();
    play(rig, 50, 2);
    const Save save = rig.runner.save();
    rig.runner.reset();
    play(rig, 50, 3);
    rig.runner.load(save);
    EXPECT_TRUE(contains(rig.log(), "will not go on bit for bit"));
    play(rig, 50, 4);
    for (const PhysicsEngine engine : {PhysicsEngine::tactus, PhysicsEngine::bullet}) {
      rig.runner.restart_with(engine);
      EXPECT_EQ(rig.runner.config().physics.engine, engine);
      Rig fresh(busy, [&](Config& config) { config.physics.engine = engine; });
      rig.runner.inject(key_up(Key::space));
      rig.runner.inject(key_up(Key::d));
      rig.steps(100);
      fresh.steps(100);
      EXPECT_EQ(rig.scene().position(rig.scene().find("ball")), fresh.scene().position(fresh.scene().find("ball")));
    }
    end = rig.runner.hash();
  }
  EXPECT_EQ(describe_recording(path).engine, PhysicsEngine::bullet);
  for (const StepIndex seek : {0, 1120, 1170, 1230, 1300, 1440}) EXPECT_EQ(replayed(seek), end) << seek;
}

TEST_F(BulletRun, IsNotChangedByRecordingSavingOrWritingTheTimeline) {
  Rig plain(busy, bullet), rig(busy, recording(1s));
  EXPECT_TRUE(contains(rig.log(), "keeps all of it"));
  const std::string timeline = folder / "timeline.tactus";
  for (int part = 0; part < 2; ++part) {
    ASSERT_TRUE(play(rig, 200, part) == play(plain, 200, part));
    static_cast<void>(rig.runner.save());
    rig.runner.record_timeline(timeline);
  }
  rig.runner.stop_recording();
  for (const std::string& file : {std::string(path), timeline}) {
    path = file;
    EXPECT_EQ(describe_recording(path).steps, 400);
    EXPECT_EQ(replayed(), plain.runner.hash());
  }
}

TEST_F(BulletRun, StartsAfreshForARecordingThatBeginsInTheMiddle) {
  Rig rig(busy, bullet);
  play(rig, 200);
  rig.runner.seek(150);
  EXPECT_ERROR(rig.runner.start_recording(path), "take over first");
  EXPECT_FALSE(std::filesystem::exists(path));
  rig.runner.take_over();
  rig.runner.resume();
  rig.runner.start_recording(path);
  EXPECT_TRUE(contains(rig.log(), "as if it had been loaded here"));
  const std::vector<Hash> hashes = play(rig, 200);
  rig.runner.stop_recording();
  EXPECT_EQ(replayed(), hashes.back());
  EXPECT_EQ(rig.runner.timeline().first, 150);
  rig.runner.seek(300);
  EXPECT_EQ(rig.runner.hash(), hashes[150]);
}

TEST_F(BulletRun, SaysSoWhenItsPastNoLongerFitsTheBudget) {
  Rig plain(busy, bullet), rig(busy, [](Config&config) {
    bullet(config);
    config.timeline_budget = 60'000;
  });
  EXPECT_TRUE(play(rig, 3000) == play(plain, 3000));
  EXPECT_TRUE(contains(rig.log(), "can no longer go back"));
  EXPECT_EQ(std::ranges::count(rig.log(), '\n'), 1);
  EXPECT_LT(rig.runner.timeline().bytes, 60'000U);
  EXPECT_ERROR(rig.runner.seek(2999), "not on the timeline");
  EXPECT_ERROR(rig.runner.record_timeline(path), "has had to forget its start");
}

TEST_F(BulletRun, IsRefusedWithRollbackAndLeavesTheRunAlone) {
  const auto rollback = [](Config& config) { config.rollback = true; };
  EXPECT_ERROR(Rig(busy, [&](Config& config) { bullet(config), rollback(config); }), "use --engine tactus");
  Rig other(busy, bullet), rig(busy, rollback);
  rig.steps(10);
  const Hash before = rig.runner.hash();
  EXPECT_ERROR(rig.runner.restart_with(PhysicsEngine::bullet), "rollback needs an exact restore");
  EXPECT_ERROR(rig.runner.load(other.runner.save()), "rollback needs an exact restore");
  EXPECT_EQ(rig.runner.hash(), before);
  EXPECT_TRUE(rig.frame(16ms));
}

TEST(KnownAnswers, AFileSaysWhatItsBulletComputesAndAnotherOneIsNamed) {
  const auto read_back = [](PhysicsEngine engine, std::optional<Hash> writers) {
    RunSettings written = RunSettings::of({.physics = {.engine = engine}}), read;
    written.writers_bullet = writers;
    MemoryBudget budget = budget_of({});
    unpack_values([&](State& state) { read.state(state); }, pack_values([&](State& state) { written.state(state); }),
                  budget);
    return read;
  };
  EXPECT_NE(bullet_answers(PhysicsEngine::bullet), bullet_answers(PhysicsEngine::tactus));
  for (const PhysicsEngine engine : {PhysicsEngine::tactus, PhysicsEngine::bullet}) {
    EXPECT_EQ(read_back(engine, {}).writers_bullet, bullet_answers(engine));
    EXPECT_EQ(read_back(engine, {}).other_bullet(), std::nullopt);
  }
  EXPECT_TRUE(contains(read_back(PhysicsEngine::bullet, Hash{1}).other_bullet().value_or(""), "fused multiply-adds"));
  EXPECT_TRUE(contains(read_back(PhysicsEngine::tactus, Hash{1}).other_bullet().value_or(""), "convex hulls"));
}

}  // namespace tactus::test::engine
