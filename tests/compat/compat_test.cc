#include <gtest/gtest.h>

#include "tests/compat/stored_0_2.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace release_0_1 {
namespace {

constexpr const char* format_1 = TACTUS_SOURCE_DIR "/tests/compat/format_1.tactus";

void expect_all_input(const Yard& yard) {
  EXPECT_EQ(yard.crates, 3);
  EXPECT_TRUE(yard.night);
  EXPECT_EQ(yard.team, "blue");
  EXPECT_EQ(yard.gain, 2.5f);
  EXPECT_EQ(yard.tally.presses, 2) << "the third was on the branch that was dropped";
  EXPECT_EQ(yard.tally.bells, 1);
  EXPECT_EQ(yard.tally.kick_times, (std::vector<Duration>{55ms, 800ms}));
  EXPECT_EQ(yard.tally.kicked, Vec3(0.25f, 2, 0));
  EXPECT_EQ(yard.tally.cursor, Vec2(320, 90));
  EXPECT_EQ(yard.tally.wheel, 3);
  EXPECT_EQ(yard.tally.stick, 0.5f);
}

TEST(Compatibility, AProgramWrittenFor01StillWorks) {
  const test::TempDir folder;
  Headless<Yard> run(recording_options(folder / "run.tactus"));
  play(run);
  const Yard& yard = run.app();
  expect_all_input(yard);
  Scene& scene = run.scene();
  EXPECT_EQ(run.runner().time(), 1200ms);
  EXPECT_EQ(run.runner().plots()[0].points.size(), 100U);
  EXPECT_GE(yard.meetings.at("floor"), 1);
  EXPECT_GE(yard.meetings.at("goal"), 1);
  EXPECT_NEAR(scene.joint(yard.hinge).speed(), 1, 0.01);
  EXPECT_LT(scene.rope(yard.rope).stretch(), 0.01);
  EXPECT_TRUE(scene.character(yard.hero).on_ground());
  EXPECT_EQ(scene.raycast({{-10, 5, 10}, {0, -1, 0}}).value_or(Hit{}).node, scene.find("floor"));
}

TEST(Compatibility, TheCommandLineOf01StillWorks) {
  const test::TempDir folder;
  const std::string stats = folder / "stats.json", dump = folder / "dump.json", trace = folder / "trace.json";
  const std::vector<const char*> arguments{
      "yard",        "--headless",  "--steps",      "6",          "--rate",        "60",
      "--max-steps", "2",           "--time-scale", "0.5",        "--seed",        "3",
      "--threads",   "2",           "--frame-ms",   "10,40",      "--size",        "64x64",
      "--quality",   "low",         "--crates",     "2",          "--debug-tools", "--check-determinism",
      "--stats",     stats.c_str(), "--dump",       dump.c_str(), "--trace",       trace.c_str()};
  EXPECT_EQ(run<Yard>(static_cast<int>(arguments.size()), arguments.data()), 0);
  for (const char* key : {"frames", "step", "sim_time_ns", "offered_ns", "consumed_ns", "discarded_ns", "pending_ns",
                          "paused_ns", "manual_steps", "max_steps_in_frame", "state_hash", "bodies", "awake_bodies"}) {
    EXPECT_TRUE(test::contains(test::read_text(stats), in_quotes(key)));
  }
  EXPECT_TRUE(test::contains(test::read_text(dump), "crate 1"));
  EXPECT_TRUE(test::contains(test::read_text(trace), "traceEvents"));
}

TEST(Compatibility, ARecordingOfFormat1OpensWhole) {
  const RecordingInfo info = describe_recording(format_1);
  EXPECT_EQ(info.format, 1);
  EXPECT_EQ(info.app, "yard");
  EXPECT_EQ(info.seed, 42U);
  EXPECT_EQ(info.steps, 100);
  EXPECT_EQ(info.duration, 1200ms);
  EXPECT_TRUE(info.complete);

  Headless<Yard> run({.replay = format_1});
  EXPECT_EQ(run.to_end(), 0);
  EXPECT_EQ(run.runner().time(), 1200ms);
  expect_all_input(run.app());
}

void expect_visitors(Scene& scene) {
  EXPECT_EQ(scene.mesh(scene.find("rock")).triangle_count(), 4U);
  EXPECT_EQ(scene.material(scene.find("rock")).def().color_texture.image.at(1, 0), (Rgba8{5, 6, 7, 8}));
  EXPECT_NEAR(scene.body(scene.find("rock")).shape().volume(), 1 / 6.0 + pi / 3, 1e-5);
  EXPECT_EQ(scene.raycast({{10.2f, 5, -9.8f}, {0, -1, 0}}).value_or(Hit{}).node, scene.find("tent"));
  EXPECT_NEAR(scene.raycast({{-10, 5, 10}, {0, -1, 0}}).value_or(Hit{}).point.y, 1, 1e-5);
  EXPECT_TRUE(scene.playing(scene.find("dancer")));
}

void expect_save_loads(const std::string& file) {
  const SaveInfo info = describe_save(read_save(file));
  EXPECT_EQ(std::tuple(info.app, info.seed, info.rate, info.step, info.time), std::tuple("yard", 42, 50, 100, 1200ms));
  EXPECT_EQ(info.notes.at(0).second, "one");

  Headless<Yard> run({.configure = [](Config& config) { config.rollback = true; }, .load = file});
  EXPECT_EQ(run.runner().time(), 1200ms);
  EXPECT_TRUE(info.simulation_version != simulation_version || run.hash() == info.hash);
  expect_all_input(run.app());
  expect_visitors(run.scene());
  EXPECT_NEAR(run.scene().joint(run.app().hinge).speed(), 1, 0.01);
  EXPECT_TRUE(run.scene().character(run.app().hero).on_ground());
  const float hero_was_at = run.scene().position(run.app().hero).x;
  run.steps(251);
  EXPECT_EQ(run.app().tally.bells, 2);
  EXPECT_NEAR(run.scene().position(run.app().hero).x - hero_was_at, 10, 0.1) << "the key D is still down";
  EXPECT_LT(run.scene().rope(run.app().rope).stretch(), 0.01);
}

void expect_recording_plays(const std::string& file) {
  const RecordingInfo info = describe_recording(file);
  EXPECT_EQ(std::tuple(info.app, info.seed, info.steps, info.duration, info.keyframes, info.complete),
            std::tuple("yard", 42, 1210, 23400ms, 2, true));
  for (const std::optional<StepIndex> seek : {std::optional<StepIndex>(), std::optional<StepIndex>(1200)}) {
    Headless<Yard> run({.replay = file, .configure = [&](Config& config) { config.seek = seek; }});
    EXPECT_EQ(run.to_end(), 0);
    EXPECT_EQ(run.runner().time(), 22s);
    EXPECT_EQ(std::pair(run.app().tally.bells, run.app().tally.presses), std::pair(2, 2));
    expect_visitors(run.scene());
  }
}

TEST(Compatibility, ASaveOfFormat1LoadsWhole) { expect_save_loads(TACTUS_SOURCE_DIR "/tests/compat/save_1.save"); }

TEST(Compatibility, ARecordingOfFormat2OpensWhole) {
  expect_recording_plays(TACTUS_SOURCE_DIR "/tests/compat/format_2.tactus");
}

TEST(Compatibility, TheSameRunStoredTodayOpensAlike) {
  const test::TempDir folder;
  release_0_2::store(folder / "save", folder / "recording");
  expect_save_loads(folder / "save");
  expect_recording_plays(folder / "recording");
}

}  // namespace
}  // namespace release_0_1
