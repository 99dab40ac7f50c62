#include "runner/src/recording/recorder.h"
#include "runner/src/recording/recording_file.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"
#include "tests/support/system.h"

namespace tactus::test {
namespace {

class Recordings : public ::testing::Test {
 protected:
  [[nodiscard]] Rig::Adjust recording(const Rig::Adjust& more = {}) const {
    return [=, this](Config& config) {
      config.record = path;
      if (more) more(config);
    };
  }
  [[nodiscard]] Rig::Adjust replaying(const Rig::Adjust& more = {}) const {
    return [=, this](Config& config) {
      config.replay = path;
      if (more) more(config);
    };
  }
  std::vector<Hash> record(int steps, std::uint64_t seed = 1) {
    Rig rig(busy, recording());
    return play(rig, steps, seed);
  }
  Hash replayed(Duration frame = 70ms) {
    Rig rig(busy, replaying());
    while (rig.frame(frame)) rig.runner.poster().post(Nudge{Vec3(1)});
    return rig.runner.hash();
  }

  TempDir folder;
  std::string path = folder / "run.tactus";
};

TEST_F(Recordings, ReplayUnderAnyFrameTimesWithTheirOwnSettings) {
  Hash end{};
  {
    Rig rig(busy, recording([](Config& config) {
              config.seed = 9;
              config.rate = 90;
              config.physics.iterations = 4;
              config.set_flag("--crates", "2");
            }));
    end = play(rig, 180).back();
  }
  for (const Duration frame : {1ms, 33ms, 1000ms}) EXPECT_EQ(replayed(frame), end);
  const RecordingInfo info = describe_recording(path);
  EXPECT_EQ(info.app, "Busy");
  EXPECT_EQ(info.steps, 180);
  EXPECT_EQ(info.duration, 2s);
  EXPECT_EQ(info.final_hash, end);
  EXPECT_EQ(info.flags, (decltype(info.flags){{"--crates", "2"}}));
  EXPECT_GT(info.inputs, 0);
  EXPECT_GT(info.events, 0);
  EXPECT_TRUE(info.complete);
}

TEST_F(Recordings, FollowBranchesRollbacksRatesResetsAndRestarts) {
  Hash end{};
  {
    Rig rig(busy, recording([](Config& config) { config.timeline = config.rollback = true; }));
    play(rig, 30, 1);
    rig.runner.set_rate(100);
    rig.runner.restart();
    play(rig, 60, 2);
    rig.runner.seek(25);
    rig.runner.take_over();
    rig.runner.resume();
    play(rig, 20, 3);
    rig.runner.poster().post(Nudge{Vec3(1)}, {.time = 200ms});
    play(rig, 20, 4);
    rig.runner.step_back();
    rig.runner.resume();
    rig.steps(3);
    rig.runner.reset();
    play(rig, 20, 5);
    rig.runner.reset();
    end = rig.runner.hash();
    EXPECT_EQ(rig.runner.stats().rollbacks, 1);
  }
  EXPECT_EQ(replayed(), end);
  EXPECT_EQ(describe_recording(path).steps, 30 + 67 + 20);
}

TEST_F(Recordings, CanBeScrubbedAndTakenOverInAWindow) {
  const std::vector<Hash> hashes = record(100);
  Rig rig(busy, replaying(with_timeline));
  rig.watched = true;
  rig.runner.seek(80);
  rig.runner.seek(33);
  EXPECT_EQ(rig.runner.hash(), hashes[33]);
  rig.runner.resume();
  rig.steps(200);
  EXPECT_TRUE(rig.runner.paused());
  EXPECT_EQ(rig.runner.hash(), hashes[100]);
  rig.runner.take_over();
  rig.runner.resume();
  rig.steps(5);
  EXPECT_EQ(rig.runner.step(), 105);
}

TEST_F(Recordings, HoldTheView) {
  const View view = look_at({1, 2, 3}, Vec3(0));
  {
    Rig rig(busy, recording());
    rig.steps(5);
    rig.scene().visuals().set_view(view);
    rig.steps(5);
  }
  Rig rig(busy, replaying());
  rig.steps(4);
  EXPECT_NE(rig.scene().visuals().view(), view);
  rig.steps(1);
  EXPECT_EQ(rig.scene().visuals().view(), view);
}

TEST_F(Recordings, NameTheFirstStepAndThePartThatDiffers) {
  record(50);
  Rig rig(busy, replaying());
  rig.steps(20);
  app_of(rig).pushes += 1;
  const std::string error = error_of([&] { rig.steps(20); });
  EXPECT_TRUE(error.starts_with("step 20: ")) << error;
  EXPECT_TRUE(contains(error, "the state differs in: app;"));
  EXPECT_EQ(rig.runner.status(), 3);
}

TEST_F(Recordings, DiffGivesTheFirstStepThatDiffers) {
  const auto nudged = [&](const char* name, int step, int length) {
    Rig rig(busy, [&](Config& config) { config.record = folder / name; });
    rig.runner.poster().post(Nudge{Vec3(1)}, {.time = step * 1000ms / 60 + 1ms});
    rig.steps(length);
    return (folder / name).string();
  };
  const std::string a = nudged("a", 17, 40);
  EXPECT_EQ(diff_recordings(a, nudged("b", 17, 40)), std::nullopt);
  EXPECT_TRUE(
      contains(diff_recordings(a, nudged("b", 30, 40)).value(), "step 17: the state differs in: graph, physics"));
  EXPECT_TRUE(contains(diff_recordings(a, nudged("b", 17, 30)).value(), "step 30: the second has ended"));
}

TEST_F(Recordings, HoldAStepsInputBeforeItRuns) {
  std::string at_crash;
  const auto crashing = [&](Step& step) {
    if (!step.input.pressed(Key::x)) return;
    at_crash = read_text(path);
    fail("crash");
  };
  {
    Rig rig(Hooks{.step = crashing}, recording());
    rig.steps(7);
    rig.runner.inject(key_down(Key::x));
    EXPECT_ERROR(rig.steps(1), "crash");
  }
  EXPECT_TRUE(describe_recording(path).complete);
  folder.write("run.tactus", at_crash);
  Rig rig(Hooks{.step = crashing}, replaying());
  EXPECT_TRUE(contains(rig.log(), "cut off"));
  EXPECT_ERROR(rig.steps(100), "at step 7: crash");
}

// Where the header, the first segment's own record and its hashes end.
std::size_t after_opening(const std::string& file) {
  RecordWalk walk(std::as_bytes(std::span(file)), RecordingFormat::second);
  for (int record = 0; record < 4; ++record) walk.next();
  return walk.offset();
}

TEST_F(Recordings, CutAnywhereAreAWarningAndDamagedAnywhereAnError) {
  record(12);
  std::string bytes = read_text(path);
  int warnings = 0;
  const Log log([&](Severity, std::string_view) { ++warnings; });
  const auto parse = [&](std::size_t size) { return Recording(bytes.substr(0, size), "r", log); };
  StepIndex steps = 0;
  const std::size_t after_header = after_opening(bytes);
  for (std::size_t size = after_header; size < bytes.size(); ++size) {
    const StepIndex held = parse(size).takes()[0].end;
    ASSERT_GE(held, std::exchange(steps, held));
  }
  EXPECT_EQ(steps, 12);
  EXPECT_EQ(static_cast<std::size_t>(warnings), bytes.size() - after_header);
  EXPECT_ERROR(parse(20), "cut off inside its header");
  for (std::size_t at = 12; at < bytes.size(); ++at) {
    bytes[at] ^= 0x10;
    EXPECT_ERROR(parse(bytes.size()), "r: the recording is damaged at byte") << at;
    bytes[at] ^= 0x10;
  }
}

TEST_F(Recordings, OfAnotherAppOrANewerFormatAreRefused) {
  record(3);
  EXPECT_ERROR(Rig(Hooks{}, replaying()), "recorded by the app \"Busy\", not by \"Hooked\"");
  std::string bytes = read_text(path);
  bytes[8] = 3;
  folder.write("run.tactus", bytes);
  EXPECT_ERROR(Rig(busy, replaying()), "has format 3, and this release reads up to 2");
  folder.write("run.tactus", "{\"asset\": {\"version\": \"2.0\"}}");
  EXPECT_FALSE(is_recording(path));
  EXPECT_ERROR(Rig(busy, replaying()), "not a Tactus recording");
}

TEST_F(Recordings, OfAnotherSimulationVersionPlayWithoutTheirHashes) {
  Recorder recorder(path, {simulation_version - 1, "Busy", 0, 60, 8, 1, {}, {}, {}}, [](State& /*state*/) {});
  recorder.begin_take(TakeStart::launch, {60, {}}, {});
  recorder.begin_step({{.what = EventData::of(Nudge{})}}, {});
  recorder.add_hashes({});
  recorder.finish();
  Rig rig(busy, replaying());
  rig.steps(5);
  EXPECT_EQ(app_of(rig).pushes, 1);
  EXPECT_EQ(rig.runner.status(), 0);
  EXPECT_TRUE(contains(rig.log(), "its hashes no longer apply"));
}

// Writes the takes of a recording again, as another simulation version would have: with other hashes.
void restamp(const std::string& from, const std::string& to, int version) {
  const Recording recording = Recording::load(from, {});
  RunSettings header = recording.header();
  header.simulation_version = version;
  Recorder recorder(to, header, [](State& /*state*/) {});
  for (const Take& take : recording.takes()) {
    recorder.begin_take(take.start, {header.rate, {}}, {});
    for (StepIndex step = 0; step < take.end; ++step) {
      recorder.begin_step(recording.arrivals(take, step), {});
      recorder.add_hashes({});
    }
  }
  recorder.finish();
}

TEST_F(Recordings, OfAnotherSimulationVersionPlayWholeAndDiffByTheirInputs) {
  Hash end{};
  {
    Rig rig(busy, [&](Config& config) { config.record = folder / "now", config.seed = 5; });
    play(rig, 30, 1);
    rig.runner.set_rate(90);
    rig.runner.restart();
    play(rig, 30, 2);
    rig.runner.reset();
    end = play(rig, 30, 3).back();
  }
  restamp(folder / "now", folder / "same", simulation_version);
  EXPECT_THROW(Rig(busy, [&](Config& config) { config.replay = folder / "same"; }), Divergence);

  restamp(folder / "now", folder / "old", simulation_version - 1);
  Rig rig(busy, [&](Config& config) { config.replay = folder / "old", config.record = folder / "again"; });
  rig.steps(100);
  rig.runner.shutdown();
  EXPECT_EQ(rig.runner.status(), 0);
  EXPECT_EQ(rig.runner.hash(), end);
  EXPECT_TRUE(contains(rig.log(), "its hashes no longer apply"));
  EXPECT_EQ(describe_recording(folder / "old").steps, 90);
  EXPECT_EQ(diff_recordings(folder / "old", folder / "now", rig.runner.config().log), std::nullopt);
  EXPECT_TRUE(contains(rig.log(), "only their inputs are compared"));
  EXPECT_EQ(describe_recording(folder / "again").simulation_version, simulation_version);
  EXPECT_EQ(diff_recordings(folder / "again", folder / "now"), std::nullopt);
}

TEST_F(Recordings, AreLeftAloneByARunThatCannotStart) {
  record(3);
  const std::string before = read_text(path);
  EXPECT_THROW(Rig(busy, recording([](Config& config) { config.rate = 0; })), UsageError);
  EXPECT_THROW(Rig(Hooks{.setup = [](Scene&) { fail("no level"); }}, recording()), Error);
  EXPECT_ERROR(Rig(busy, recording(replaying())), "cannot record over the file that it replays");
  EXPECT_EQ(read_text(path), before);
}

TEST_F(Recordings, ReportAFullDisk) {
  SKIP_UNLESS_LINUX();
  path = "/dev/full";
  EXPECT_ERROR(Rig(busy, recording()), "/dev/full: cannot write the recording: No space left on device");
}

// It gives a command from `update` once it has run ten steps, which depends on where frames fall.
class Commander final : public Callbacks {
 public:
  explicit Commander(void (Runner::*command)()) : command_(command) {}

  void update(Frame& frame) override {
    if (steps_ >= 10 && !std::exchange(commanded_, true)) (frame.runner.*command_)();
  }
  void step(Step& /*step*/) override { ++steps_; }
  void state(State& state) override { state("steps", steps_); }

 private:
  void (Runner::*command_)();
  int steps_ = 0;
  bool commanded_ = false;
};

TEST_F(Recordings, AnAppsOwnCommandsDoNotDerailItsReplay) {
  for (const auto command : {&Runner::restart, &Runner::reset, &Runner::pause}) {
    const AppFactory commander = [=] { return std::make_unique<Commander>(command); };
    Hash end{};
    {
      Rig rig(commander, recording());
      for (int frame = 0; frame < 7; ++frame, rig.runner.resume()) rig.frame(50ms);
      end = rig.runner.hash();
    }
    Rig rig(commander, replaying());
    rig.steps(100);
    EXPECT_TRUE(rig.runner.finished());
    EXPECT_EQ(rig.runner.hash(), end);
  }
}

TEST_F(Recordings, ScrubbingOverAFinishDoesNotEndTheRunThatTakesOver) {
  const Hooks finisher{.step = [](Step& step) {
    if (step.index == 9) step.finish(4);
  }};
  Rig(finisher, recording()).steps(20);
  Rig rig(finisher, replaying(with_timeline));
  rig.runner.seek(10);
  rig.runner.seek(2);
  rig.runner.take_over();
  rig.runner.resume();
  rig.steps(3);
  EXPECT_FALSE(rig.runner.finished());
}

TEST_F(Recordings, CommandsAfterAFailedStepLeaveItReadable) {
  {
    Rig rig(Hooks{.step = [](Step& step) { step.index == 3 ? fail("ouch") : void(); }}, recording(with_timeline));
    EXPECT_ERROR(rig.steps(5), "ouch");
    EXPECT_ERROR(rig.runner.restart(), "the run is over");
    EXPECT_ERROR(rig.runner.seek(1), "has ended with an error");
  }
  EXPECT_EQ(describe_recording(path).steps, 4);
}

}  // namespace
}  // namespace tactus::test
