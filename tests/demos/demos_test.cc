#include <set>

#include <tactus/audio/sound.h>

#include "tests/support/demos.h"

namespace tactus::test {
namespace {

class EveryDemo : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, EveryDemo, ::testing::ValuesIn(demo_names()), [](const auto& demo) { return demo.param; });

TEST_P(EveryDemo, PassesTheDeterminismCheckAndReplaysUnderOtherFrameTimes) {
  const TempDir folder;
  const std::string file = folder / "run.tactus";
  const std::string hash =
      hash_after(GetParam(), volley + Arguments{"--steps", "240", "--check-determinism", "--record", file});
  EXPECT_EQ(hash_after(GetParam(), {"--replay", file, "--frame-ms", "3,41,250"}), hash);
}

TEST_P(EveryDemo, OnBulletReplaysUnderOtherFrameTimesUnlessItNeedsRollback) {
  const TempDir folder;
  const std::string file = folder / "run.tactus";
  const Arguments flags = volley + Arguments{"--steps", "240", "--engine", "bullet", "--record", file};
  if (GetParam() == "rollback") {
    const Outcome outcome = run_demo("rollback", flags);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.errors, "rollback needs an exact restore"));
    return;
  }
  const std::string hash = hash_after(GetParam(), flags);
  EXPECT_EQ(hash_after(GetParam(), {"--replay", file, "--frame-ms", "3,41,250"}), hash);
  EXPECT_NE(hash_after(GetParam(), volley + Arguments{"--steps", "240"}), hash);
}

TEST(Bounce, IsTheListingInTheReadme) {
  EXPECT_TRUE(contains(read_text(source_folder / "README.md"), read_text(source_folder / "demos/bounce/main.cc")));
}

TEST(Bounce, RestsOnTheFloorAndJumpsOnSpace) {
  const TempDir folder;
  const std::string script = folder.write("jump.txt", "2 down space\n");
  const auto dump_at = [&](const char* steps) {
    EXPECT_EQ(run_demo("bounce", {"--steps", steps, "--input", script, "--dump", folder / "dump.json"}).status, 0);
    return nlohmann::json::parse(read_text(folder / "dump.json"));
  };
  EXPECT_NEAR(dump_at("240")["nodes"][1]["position"][1], 0.6, 0.005);
  const auto in_the_air = dump_at("300");
  EXPECT_NEAR(in_the_air["nodes"][1]["position"][1], 0.6 + 5 * 0.5 - 9.81 * 0.125, 0.03);
  EXPECT_EQ(in_the_air["app"]["jumps"], 1);
}

TEST(Playground, HasOneHashAtStep1200UnderAnyFrameTimesDrawnOrNot) {
  const Arguments run = volley + Arguments{"--steps", "1200"};
  const std::string hash = hash_after("playground", run);
  for (const char* frames : {"1", "6.94", "16.67", "33.3", "1000", "2,31.7,0.3,120,8.33"}) {
    EXPECT_EQ(hash_after("playground", run + Arguments{"--frame-ms", frames}), hash) << frames;
  }
  EXPECT_EQ(hash_after("playground",
                       run + Arguments{"--frame-ms", "1000,33.3,60", "--draw", "--size", "96x64", "--threads", "1"}),
            hash);
  EXPECT_NE(hash_after("playground", {"--steps", "1200"}), hash);
}

TEST(DerbysSound, IsAsLongAsItsCapturedFrames) {
  const TempDir folder;
  const Outcome outcome = run_demo("derby", {"--frames", "5", "--frame-ms", "40", "--size", "64x36", "--capture",
                                             folder / "frames", "--audio-out", folder / "sound.wav"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "frames"), {}), 5);
  EXPECT_EQ(load_sound(folder / "sound.wav").duration(), std::chrono::milliseconds(200));
  EXPECT_GT(read_text(folder / "sound.wav").find_last_not_of('\0'), 1000U);
}

TEST(Lab, EachFaultIsCaughtWithItsStepAndField) {
  for (const char* fault : {"wall-clock", "unsaved-state", "global-random"}) {
    const Outcome outcome = run_demo("lab", {"--steps", "600", "--check-determinism", "--fault", fault});
    EXPECT_EQ(outcome.status, 3) << fault;
    EXPECT_TRUE(contains(outcome.errors, "step 60: node \"crate 0\" position."));
  }
  EXPECT_EQ(run_demo("lab", {"--steps", "600", "--check-determinism"}).status, 0);
}

TEST(Lab, ExploringFindsEachBugAndItsRecordingShowsIt) {
  const TempDir folder;
  const std::string file = folder / "bug.tactus";
  for (const auto& [bug, fewest, words] : {std::tuple("wall-jump", 4, "the robot has left the yard"),
                                           {"lost-battery", 4, "left the world's bounds"},
                                           {"empty-charger", 5, "the node id is empty"}}) {
    const Outcome outcome = run_demo("lab", {"--explore", "2000000", "--bug", bug, "--seed", "2", "--record", file});
    ASSERT_EQ(outcome.status, 4) << outcome.errors;
    EXPECT_LE(nlohmann::json::parse(outcome.out)["inputs"], 2 * fewest) << bug;
    EXPECT_TRUE(contains(run_demo("lab", {"--replay", file}).errors, words));
  }
  EXPECT_EQ(run_demo("lab", {"--explore", "30000"}).status, 0);
}

TEST(Rollback, BothPeersEndWithTheHashOfARunWithNoLatency) {
  std::set<std::string> hashes;
  for (int seed = 0; seed < 100; ++seed) {
    const Arguments match{"--steps", "360", "--seed", std::to_string(seed)};
    const auto prompt =
        nlohmann::json::parse(run_demo("rollback", match + Arguments{"--latency", "0", "--jitter", "0"}).out);
    ASSERT_EQ(prompt["rollbacks"], 0);
    const std::string hash = prompt["state_hash"];
    const std::string report = run_demo("rollback", match).errors;
    ASSERT_TRUE(contains(report, "left: step 360, hash " + hash));
    ASSERT_TRUE(contains(report, "right: step 360, hash " + hash));
    ASSERT_FALSE(contains(report, " 0 rollbacks"));
    hashes.insert(hash);
  }
  EXPECT_EQ(hashes.size(), 100U);
}

}  // namespace
}  // namespace tactus::test
