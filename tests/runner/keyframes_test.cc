// Recordings that start, end or are entered in the middle of a run.

#include "runner/src/recording/recording_file.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"
#include "tests/support/system.h"

namespace tactus::test::keyframes {

const Log quiet([](Severity, std::string_view) {});

class Keyframes : public ::testing::Test {
 protected:
  [[nodiscard]] Rig::Adjust recording(std::optional<Duration> last = {}) const {
    return [=, this](Config& config) {
      config.record = path, config.record_last = last;
      config.timeline = config.rollback = true;
    };
  }
  /// The hash at the end of a replay, which has checked every hash on the way.
  static Hash replayed(const std::string& file, const AppFactory& app = busy, std::optional<StepIndex> seek = {}) {
    Rig rig(app, [&](Config& config) { config.replay = file, config.seek = seek; });
    while (rig.frame(100ms)) continue;
    return rig.runner.hash();
  }
  /// What a crash would leave.
  [[nodiscard]] std::string copy_now() const { return folder.write("copy", read_text(path)); }

  TempDir folder;
  std::string path = folder / "run.tactus";
};

TEST_F(Keyframes, BringAnyStepOfALongRecordingNearAlsoAfterACrash) {
  std::vector<Hash> hashes;
  std::string crashed;
  {
    Rig rig(busy, [&](Config& config) { config.record = path; });
    hashes = play(rig, 7000);
    crashed = copy_now();
  }
  EXPECT_GE(describe_recording(path).keyframes, 3);
  for (const std::string& file : {path, crashed}) {
    Rig rig(busy, [&](Config& config) { config.replay = file, config.timeline = true, config.timeline_budget = 1; });
    for (const StepIndex step : {6999, 7000, 10, 5000, 1024, 1023, 0, 3073}) {
      const StepIndex before = rig.runner.stats().rerun_steps;
      rig.runner.seek(step);
      EXPECT_EQ(rig.runner.hash(), hashes[step]) << step;
      EXPECT_LT(rig.runner.stats().rerun_steps - before, 2048);
      EXPECT_EQ(rig.runner.timeline().first, 0);
    }
  }
  Rig rig(busy, [&](Config& config) { config.replay = path, config.seek = 6500, config.stop_after_steps = 20; });
  EXPECT_LT(rig.runner.stats().rerun_steps, 2048);
  rig.steps(100);
  EXPECT_EQ(rig.runner.hash(), hashes[6520]);
  EXPECT_ERROR(replayed(path, busy, 7001), "there is no step 7001 to seek to: it goes from 0 to 7000");
}

TEST_F(Keyframes, TakingOverAfterAJumpKeepsThePastInReach) {
  std::vector<Hash> hashes;
  {
    Rig rig(busy, recording());
    hashes = play(rig, 1500);
  }
  Rig rig(busy, [&](Config& config) { config.replay = path, config.timeline = true; });
  rig.runner.seek(1300);
  rig.runner.take_over();
  rig.runner.seek(700);
  EXPECT_EQ(rig.runner.hash(), hashes[700]);
  EXPECT_EQ(rig.runner.timeline().last, 1300);
}

TEST_F(Keyframes, ASeekCountsOnThroughResetsRestartsAndLoads) {
  std::vector<Hash> hashes;
  {
    Rig rig(busy, recording());
    Rig other(busy, [](Config& config) { config.seed = 4, config.rate = 90, config.set_flag("--crates", "2"); });
    play(other, 77);
    const auto add = [&](const std::vector<Hash>& more) { hashes.insert(hashes.end(), more.begin() + 1, more.end()); };
    hashes = play(rig, 30, 1);
    rig.runner.reset();
    add(play(rig, 30, 2));
    rig.runner.load(other.runner.save());
    add(play(rig, 30, 3));
    rig.runner.restart();
    add(play(rig, 30, 4));
  }
  EXPECT_EQ(describe_recording(path).steps, 120);
  EXPECT_EQ(describe_recording(path).duration, 1s + 60 * 1000ms / 90 + 666'666ns);
  for (const StepIndex position : {0, 29, 30, 31, 61, 90, 100, 120}) {
    Rig rig(busy, [&](Config& config) { config.replay = path, config.seek = position; });
    EXPECT_EQ(rig.runner.hash(), hashes[position]) << position;
    rig.runner.restart();
    EXPECT_EQ(rig.runner.hash(), hashes[0]);
  }
  EXPECT_EQ(replayed(path), hashes.back());
}

TEST_F(Keyframes, StartARecordingMidRunFromASaveOrFromASeek) {
  Rig rig(busy);
  rig.runner.start_recording(path);  // The next takes its place, in the same file.
  play(rig, 50, 1);
  write_save(folder / "save", rig.runner.save());
  rig.runner.start_recording(path);
  EXPECT_TRUE(rig.runner.recording());
  const Hash end = play(rig, 40, 2).back();
  rig.runner.stop_recording();
  play(rig, 5);
  const RecordingInfo info = describe_recording(path);
  EXPECT_EQ(std::tuple(info.first_step, info.steps, info.final_hash, info.complete), std::tuple(50, 40, end, true));
  EXPECT_EQ(replayed(path), end);

  Hash loaded_end{};
  {
    Rig loaded(busy, [&](Config& config) { config.load = folder / "save", config.record = folder / "loaded"; });
    loaded_end = play(loaded, 40, 3).back();
  }
  std::filesystem::remove(folder / "save");
  EXPECT_EQ(replayed(folder / "loaded"), loaded_end);

  Rig(busy, [&](Config& config) {
    config.replay = path, config.seek = 70, config.record = folder / "trimmed";
  }).steps(50);
  EXPECT_EQ(replayed(folder / "trimmed"), end);
  EXPECT_EQ(diff_recordings(path, folder / "trimmed"),
            "step 50: the second only starts at step 70; from there to step 90 they are the same");
}

TEST_F(Keyframes, AnAppsOwnLoadsAndRecordingsAreLeftOutOfItsReplay) {
  const auto save = std::make_shared<std::optional<Save>>();
  const auto loads = std::make_shared<int>(0);
  const AppFactory app = [&] {
    return std::make_unique<Hooked>(Hooks{.update = [&](Frame& frame) {
      if (frame.runner.step() == 3) *save = frame.runner.save();
      if (frame.runner.step() != 9 || ++*loads > 2) return;
      frame.runner.load(save->value());
      if (frame.runner.timeline().replaying) frame.runner.start_recording(path);
    }});
  };
  Hash end{};
  {
    Rig rig(app, recording());
    rig.steps(30);
    end = rig.runner.hash();
  }
  *loads = 0;
  Rig rig(app, [&](Config& config) { config.replay = path; });
  rig.steps(40);
  EXPECT_EQ(std::pair(rig.runner.hash(), rig.runner.finished()), std::pair(end, true));
}

// Whatever the run does, and wherever it dies, the file plays to where the run was.
TEST_F(Keyframes, SurviveRandomRollbacksBranchesResetsRestartsAndLoads) {
  for (std::uint64_t seed = 0; seed < 9; ++seed) {
    Random random(seed);
    Rig rig(busy, [](Config& config) { config.timeline = config.rollback = true; });
    const Save start = rig.runner.save();
    play(rig, 20);
    rig.runner.start_recording(path, seed % 3 == 0 ? std::nullopt : std::optional(Duration(seed * 100ms)));
    for (int round = 0; round < 25; ++round) {
      const TimelineInfo reach = rig.runner.timeline();
      switch (random.integer(0, 9)) {
        case 0: rig.runner.reset(); break;
        case 1: rig.runner.restart(); break;
        case 2: rig.runner.load(random.chance(0.5f) ? start : rig.runner.save()); break;
        case 3: rig.runner.set_rate(random.integer(30, 200)); break;
        case 4:
        case 5:
          rig.runner.seek(std::max(reach.first, reach.last - random.integer(1, 90)));
          rig.runner.take_over();
          rig.runner.resume();
          break;
        default: rig.runner.poster().post(Nudge{Vec3(1)}, {.time = rig.runner.time() - random.integer(1, 500) * 1ms});
      }
      const Hash hash = play(rig, random.integer(1, seed % 3 == 0 ? 300 : 40), round).back();
      if (round % 4 == 0) {
        ASSERT_EQ(replayed(copy_now()), hash) << "seed " << seed << ", round " << round;
      }
    }
    rig.runner.stop_recording();
    const RecordingInfo info = describe_recording(path);
    EXPECT_EQ(info.final_hash, rig.runner.hash());
    EXPECT_EQ(replayed(path, busy, info.first_step + info.steps), rig.runner.hash()) << seed;
  }
}

TEST_F(Keyframes, KeepAtLeastTheLastSecondsAndAtMostTwiceThatAfterEveryStep) {
  for (const Duration last : {Duration(1s), Duration(130ms)}) {
    Rig rig(busy, recording(last));
    for (int step = 1; step <= 250; ++step) {
      play(rig, 1, step);
      const RecordingInfo info = describe_recording(path, quiet);
      ASSERT_EQ(info.first_step + info.steps, step);
      ASSERT_GE(info.duration + 1ns, std::min(last, rig.runner.time()));
      ASSERT_LE(info.duration, 2 * last);
    }
    EXPECT_EQ(replayed(copy_now()), rig.runner.hash());
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
  EXPECT_ERROR(Rig(busy, [](Config& config) { config.record = null_device, config.record_last = 1s; }), "give a file");
}

TEST_F(Keyframes, HoldAnAssetThatAStepMadeOnceAndSetupsNotAtAll) {
  const auto noise = [](std::uint64_t seed) {
    Random random(seed);
    std::vector<Rgba8> pixels(std::size_t{256} * 256);
    for (Rgba8& pixel : pixels) pixel = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(random.bits()));
    return make_image({256, 256}, pixels);
  };
  const Image late = noise(2);
  const AppFactory app = [&] {
    return std::make_unique<Hooked>(
        Hooks{.setup = [&](Scene& scene) { scene.add({.material = material({.color_texture = {noise(1)}})}); },
              .step =
                  [&](Step& step) {
                    if (step.index == 0) step.scene.add({.name = "fading"});
                    const auto shade = static_cast<float>(step.index) / 10000;
                    step.scene.set_material(step.scene.find("fading"),
                                            material({.roughness = shade, .color_texture = {late}}));
                  }});
  };
  for (const std::optional<Duration> last : {std::optional<Duration>(), std::optional<Duration>(2s)}) {
    Rig rig(app, recording(last));
    rig.steps(5200);
    rig.runner.stop_recording();
    EXPECT_GE(describe_recording(path).keyframes, 2);
    EXPECT_EQ(std::filesystem::file_size(path) / late.pixels().size_bytes(), 1U);
    EXPECT_EQ(replayed(path, app, 5190), rig.runner.hash());
  }
}

TEST_F(Keyframes, CutAnywhereOrEndingInZerosLeaveAFileThatPlaysAndDamageIsAnError) {
  {
    Rig rig(busy, recording(100ms));
    play(rig, 40);
  }
  std::string bytes = read_text(path);
  std::optional<StepIndex> end;
  for (std::size_t size = recording_lead_bytes; size < bytes.size(); size += size + 400 < bytes.size() ? 37 : 1) {
    const std::string cut = bytes.substr(0, size), zeroed = cut + std::string(bytes.size() - size + size % 3, '\0');
    if (!end && contains(error_of([&] { Recording(cut, "r", quiet); }), "holds nothing")) continue;
    const StepIndex held = Recording(cut, "r", quiet).takes().back().end;
    ASSERT_GE(held, std::exchange(end, held).value_or(0));
    const Recording after_power_cut(zeroed, "r", quiet);
    ASSERT_EQ(std::pair(after_power_cut.takes().back().end, after_power_cut.complete()), std::pair(held, false))
        << size;
    if (size % 5 == 0) replayed(folder.write("zeroed", zeroed));
  }
  EXPECT_EQ(end, 40);
  for (std::size_t at = recording_lead_bytes; at < bytes.size(); ++at) {
    const auto bit = static_cast<char>(1U << (at % 7));
    bytes[at] ^= bit;
    EXPECT_ERROR(Recording(bytes, "r", quiet), "r: the recording is damaged at byte") << at;
    bytes[at] ^= bit;
  }
}

TEST_F(Keyframes, ASecondRunCannotRecordToTheSameFile) {
  for (const std::optional<Duration> last : {std::optional<Duration>(), std::optional<Duration>(100ms)}) {
    Rig first(busy, recording(last));
    play(first, 30);
    EXPECT_ERROR(Rig(busy, recording()), "run.tactus: cannot write the recording: another run is recording to it");
    const Hash end = play(first, 30).back();
    first.runner.shutdown();
    EXPECT_EQ(replayed(path), end);
  }
}

TEST_F(Keyframes, TheTimelineCanBeWrittenThoughNothingWasRecorded) {
  Rig rig(busy, [](Config&config) { config.timeline = true; }), twin(busy);
  const std::vector<Hash> hashes = play(rig, 1500);
  play(twin, 1500);
  rig.runner.seek(900);
  rig.runner.record_timeline(path);
  EXPECT_EQ(rig.runner.hash(), hashes[900]);
  EXPECT_EQ(replayed(path), hashes.back());
  EXPECT_EQ(replayed(path, busy, 1400), hashes.back());
  EXPECT_EQ(describe_recording(path).keyframes, 2);
  EXPECT_ERROR(rig.runner.record_timeline(folder / "no/folder"), "cannot write the recording");
  rig.runner.seek(1500);
  rig.runner.resume();
  EXPECT_EQ(play(rig, 20), play(twin, 20));
  EXPECT_ERROR(twin.runner.record_timeline(path), "needs the timeline");
}

}  // namespace tactus::test::keyframes
