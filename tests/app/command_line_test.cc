#include "tests/app/probe.h"
#include "tests/app/sandbox.h"

namespace tactus::test::command_line {

class Flags : public Sandbox {};
class Outputs : public Sandbox {};
class Endings : public Sandbox {};

TEST_F(Flags, StepsAndFramesAreExact) {
  EXPECT_EQ(stats_of({"--steps", "0"})["step"], 0);
  EXPECT_EQ(stats_of({"--frames", "0"})["frames"], 0);
  EXPECT_EQ(stats_of({"--steps", "010"})["step"], 10);
  EXPECT_EQ(stats_of({"--steps", "7", "--frame-ms", "50"})["step"], 7);
  const Json stats = stats_of({"--frames=30", "--rate", "1", "--rate", "60"});
  EXPECT_EQ(stats["frames"], 30);
  EXPECT_EQ(stats["step"], 30);
  EXPECT_EQ(stats["sim_time_ns"], 500000000);
  EXPECT_EQ(stats["bodies"], 2);
  EXPECT_EQ(stats["awake_bodies"], 1);
  EXPECT_EQ(stats["draw_calls"], 0);
}

TEST_F(Flags, FrameTimesAreExactDecimalsAndTheLedgerBalances) {
  const Outcome outcome =
      headless({"--frames", "3", "--frame-ms", "16.67,75.000001", "--rate", "100", "--max-steps", "4", "--stats", "-"});
  const Json stats = Json::parse(outcome.out);
  EXPECT_EQ(stats["offered_ns"], 108340001);
  EXPECT_EQ(stats["consumed_ns"], 60000000);
  EXPECT_EQ(stats["discarded_ns"], 40000000);
  EXPECT_EQ(stats["pending_ns"], 8340001);
  EXPECT_EQ(stats["max_steps_in_frame"], 4);
  EXPECT_TRUE(contains(outcome.errors, "iscard"));

  EXPECT_EQ(stats_of({"--frames", "10", "--frame-ms", "10", "--time-scale", "0.333333"})["offered_ns"], 33333300);
  const Json paused = stats_of({"--paused", "--frames", "10", "--frame-ms", "10"});
  EXPECT_EQ(paused["step"], 0);
  EXPECT_EQ(paused["paused_ns"], 100000000);
}

TEST_F(Flags, OnlyTheSeedTheInputAndTheAppsFlagsChangeTheHash) {
  dir.write("jump.txt", "0.005 down space\n0.25 up space\n");
  const auto hash = [&](const Arguments& flags) { return stats_of(flags + Arguments{"--steps", "90"})["state_hash"]; };
  const Json plain = hash({});
  EXPECT_EQ(hash({"--frame-ms", "1,33.3", "--time-scale", "2", "--threads", "2", "--budget-ms", "5"}), plain);
  EXPECT_EQ(hash({"--draw", "--debug-tools", "--size", "64x48", "--frame-ms", "60", "--check-determinism"}), plain);
  EXPECT_NE(hash({"--seed", "18446744073709551615"}), plain);
  EXPECT_NE(hash({"--input", "jump.txt"}), plain);
  EXPECT_NE(hash({"--height", "4"}), plain);
}

TEST_F(Flags, ABadValueIsOneMessageThatNamesTheFlag) {
  const std::vector<std::pair<std::string, Arguments>> cases{
      {"--rate", {"0", "-60", "nan", "inf", "59.94", "100001", "", "0x10"}},
      {"--max-steps", {"0", "-1", "nan", "inf", "99999999999"}},
      {"--time-scale", {"0", "-1", "nan", "inf", "1e-9", "1e400", "1,5"}},
      {"--size", {"0x0", "-4x4", "nanxnan", "infx4", "640", "640x", "4x4x4", "99999x10"}},
      {"--frame-ms", {"0", "-1", "nan", "inf", "10,", "10,,20", "1e30"}},
      {"--steps", {"-1", "1.5"}},
      {"--seed", {"-1", "18446744073709551616"}},
      {"--threads", {"-1", "65"}},
      {"--quality", {"best"}},
      {"--screenshot", {"picture.jpg"}},
      {"--height", {"0", "nan", "tall"}},
      {"--fail-in", {"never"}},
  };
  for (const auto& [flag, values] : cases) {
    for (const std::string& value : values) {
      EXPECT_TRUE(refused(headless({"--frames", "1", flag, value}), 2, flag)) << flag << ' ' << value;
    }
  }
}

TEST_F(Flags, BadUsageSaysWhatIsWrong) {
  EXPECT_TRUE(refused(headless({"--step", "1"}), 2, "there is no flag \"--step\""));
  EXPECT_TRUE(refused(headless({"extra"}), 2, "unexpected argument \"extra\""));
  EXPECT_TRUE(refused(headless({"--steps"}), 2, "--steps"));
  EXPECT_TRUE(refused(headless({"--stats", "--draw"}), 2, "--stats"));
  EXPECT_TRUE(refused(headless({"--paused", "--steps", "5"}), 2, "--frames"));
  EXPECT_TRUE(refused(run({PROBE, "--draw"}), 2, "--headless"));
  EXPECT_EQ(files(), Arguments{});
}

TEST_F(Flags, HelpListsTheAppsOwnFlagsAndVersionTheRelease) {
  const Outcome help = run({PROBE, "--help"});
  EXPECT_EQ(help.status, 0);
  for (const char* part : {"--frame-ms", "--no-debug-tools", "--height", "Where the ball starts [3]"}) {
    EXPECT_TRUE(contains(help.out, part));
  }
  EXPECT_EQ(run({PROBE, "--version"}).out, "probe (Tactus 0.2.0)\n");
}

TEST_F(Flags, AnAppCannotTakeTheNameOfAStandardFlag) {
  struct Clash : App {
    void configure(Config& config) override { config.flag("--draw", on, "A second meaning"); }
    bool on = false;
  };
  const std::array<const char*, 3> words{"clash", "--headless", "--steps=0"};
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(tactus::run<Clash>(words.size(), words.data()), 1);
  EXPECT_TRUE(contains(::testing::internal::GetCapturedStderr(), "--draw"));
}

TEST_F(Flags, DebugToolsFollowTheAppsBuildUnlessAFlagSaysOtherwise) {
  const auto overlay_of = [&](const Arguments& command) {
    EXPECT_EQ(run(command + Arguments{"--headless", "--steps", "3", "--screenshot", "a.png"}).status, 0);
    return shows_overlay(load_image(dir / "a.png"));
  };
  EXPECT_FALSE(overlay_of({PROBE}));
  EXPECT_TRUE(overlay_of({PROBE, "--debug-tools"}));
  EXPECT_TRUE(overlay_of({DEBUG_PROBE}));
  EXPECT_FALSE(overlay_of({DEBUG_PROBE, "--debug-tools", "--no-debug-tools"}));
}

TEST_F(Outputs, NamesStayPlainTextInTheDumpAndTheTrace) {
  dir.write("jump.txt", "0.005 down space\n");
  ASSERT_EQ(headless({"--steps", "60", "--input", "jump.txt", "--dump", "d.json", "--trace", "t.json"}).status, 0);
  const Json dump = json_in("d.json");
  EXPECT_EQ(dump["app"]["presses"], 1);
  EXPECT_EQ(dump["nodes"][1]["name"], Probe::awkward_name);
  EXPECT_NEAR(dump["nodes"][1]["linear_velocity"][1].get<double>(), 5 - 9.81 / 2, 0.01);
  int zones = 0;
  const Json trace = json_in("t.json");
  for (const Json& event : trace["traceEvents"]) zones += event["name"] == Probe::awkward_name ? 1 : 0;
  EXPECT_EQ(zones, 60);
  EXPECT_EQ(files(), (Arguments{"d.json", "jump.txt", "t.json"}));
}

TEST_F(Outputs, TheScreenshotHasItsSizeAndTheAppsPanelWithoutDebugTools) {
  EXPECT_GT(stats_of({"--steps", "0", "--panel", "--size", "320x200", "--screenshot", "a.PNG"})["draw_calls"], 0);
  const Image picture = load_image(dir / "a.PNG");
  EXPECT_EQ(picture.size(), (PixelSize{320, 200}));
  EXPECT_EQ(picture.at(50, 70), (Rgba8{0, 255, 0, 255}));
}

TEST_F(Outputs, CaptureWritesANumberedPictureOfEveryFrame) {
  ASSERT_EQ(headless({"--frames", "3", "--frame-ms", "60", "--size", "160x120", "--capture", "a/b"}).status, 0);
  EXPECT_EQ(files("a/b"), (Arguments{"frame-000000.png", "frame-000001.png", "frame-000002.png"}));
  EXPECT_FALSE(load_image(dir / "a/b/frame-000000.png") == load_image(dir / "a/b/frame-000002.png"));
}

// With no limit on its steps, a run that did not fail at the start would never end.
TEST_F(Outputs, AnUnwritablePathFailsAtTheStart) {
  dir.write("file", "");
  for (const char* flag : {"--stats", "--dump", "--trace", "--screenshot", "--record"}) {
    EXPECT_TRUE(refused(headless({flag, "missing/out.png"}), 1, "missing/out.png")) << flag;
    EXPECT_TRUE(refused(headless({flag, dir.path() / ""}), 1, "directory")) << flag;
  }
  EXPECT_TRUE(refused(headless({"--capture", "file/frames"}), 1, "--capture"));
  EXPECT_EQ(files(), Arguments{"file"});
}

TEST_F(Outputs, ARunThatCannotStartChangesNoFile) {
  const Arguments outputs{"--record", "r", "--stats", "s", "--screenshot", "p"};
  for (const char* name : {"r", "s", "p"}) dir.write(name, "precious");
  dir.write("bad.txt", "0 down space\n0.5 sideways space\n");
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--rate", "0"}), 2, "--rate"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--input", "absent.txt"}), 1, "absent.txt"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--input", "bad.txt"}), 1, "2"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--replay", "bad.txt"}), 1, "bad.txt"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--dump", "missing/d"}), 1, "--dump"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--fail-in", "setup"}), 1, "setup"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--replay", "./r"}), 2, "--record and --replay"));
  EXPECT_TRUE(refused(headless(outputs + Arguments{"--input", "s"}), 2, "--stats and --input"));
  EXPECT_TRUE(refused(run(Arguments{PROBE} + outputs), 1, "--headless"));
  EXPECT_TRUE(
      refused(run(Arguments{PROBE, "--headless"} + outputs, {"__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"}), 1, "EGL"));
  for (const char* name : {"r", "s", "p"}) EXPECT_EQ(read_text(dir / name), "precious");
}

TEST_F(Outputs, NoPictureMeansNoNeedOfGl) {
  EXPECT_EQ(run({PROBE, "--headless", "--steps", "5"}, {"__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"}).status, 0);
}

TEST_F(Outputs, AFullDiskIsReportedAndTheOtherFilesAreStillWritten) {
  EXPECT_TRUE(refused(headless({"--steps", "5", "--stats", "/dev/full", "--dump", "d.json"}), 1, "No space left"));
  EXPECT_EQ(json_in("d.json")["app"]["steps"], 5);
  EXPECT_TRUE(refused(headless({"--steps", "5", "--record", "/dev/full"}), 1, "No space left"));
}

TEST_F(Outputs, AWriteThatFailsHalfwayLeavesTheOldFile) {
  dir.write("t.json", "precious");
  const Outcome outcome =
      run({"sh", "-c", "trap '' XFSZ; ulimit -f 2; exec \"$0\" --headless --steps 200 --trace t.json", PROBE});
  EXPECT_TRUE(refused(outcome, 1, "--trace"));
  EXPECT_EQ(read_text(dir / "t.json"), "precious");
  EXPECT_EQ(files(), Arguments{"t.json"});
}

TEST_F(Outputs, ALinkIsWrittenThrough) {
  dir.write("real.json", "old");
  std::filesystem::create_symlink("real.json", dir / "link.json");
  ASSERT_EQ(headless({"--steps", "2", "--stats", "link.json"}).status, 0);
  EXPECT_EQ(json_in("real.json")["step"], 2);
}

TEST_F(Endings, AStepGivesTheExitStatus) {
  EXPECT_EQ(headless({"--finish-with", "7", "--stats", "s.json"}).status, 7);
  EXPECT_EQ(json_in("s.json")["step"], 11);
}

TEST_F(Endings, AnExceptionNamesItsCallbackAndStepAndShutsDown) {
  const Outcome outcome = headless({"--fail-in", "step", "--stats", "s.json"});
  EXPECT_EQ(outcome.status, 1);
  for (const char* part : {"step 5", "the probe gave up", "the probe has shut down"}) {
    EXPECT_TRUE(contains(outcome.errors, part));
  }
  EXPECT_EQ(json_in("s.json")["step"], 5);
  EXPECT_TRUE(refused(headless({"--fail-in", "shutdown", "--steps", "1"}), 1, "shutdown"));

  const Outcome in_ui = headless({"--fail-in", "ui", "--draw", "--size", "32x32", "--screenshot", "a.png"});
  EXPECT_EQ(in_ui.status, 1);
  EXPECT_TRUE(contains(in_ui.errors, "ui"));
  const Outcome left_open = headless({"--fail-in", "layout", "--draw", "--size", "32x32"});
  EXPECT_EQ(left_open.status, 1);
  EXPECT_TRUE(contains(left_open.errors, "ImGui::Begin(\"left open\") has no ImGui::End"));
}

TEST_F(Endings, ADivergenceExitsWithThree) {
  EXPECT_TRUE(refused(headless({"--unsaved", "--check-determinism", "--steps", "5"}), 3, "step 0"));
}

TEST_F(Endings, AHeadlessRunThatPausesItselfEnds) {
  EXPECT_TRUE(
      refused(headless({"--pause-at", "20", "--steps", "100", "--stats", "s.json"}), 0, "paused before step 20"));
  EXPECT_EQ(json_in("s.json")["step"], 20);
}

/// Signals a run with no end once it has passed step 50.
Outcome interrupt(const TempDir& dir, int signal) {
  dir.write("jump.txt", "0.1 down space\n");
  Process probe({PROBE, "--headless", "--report", "--input", "jump.txt", "--record", "r", "--stats", "s.json"},
                dir.path());
  while (Json::parse(probe.line().value())["step"] <= 50) {
  }
  probe.signal(signal);
  return probe.finish();
}

TEST_F(Endings, SigintAndSigtermFinishTheRecordingAndWriteTheStats) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::filesystem::remove(dir / "s.json");
    EXPECT_EQ(interrupt(dir, signal).status, 0);
    EXPECT_TRUE(describe_recording(dir / "r").complete);
    const Outcome replay = headless({"--replay", "r", "--stats", "replayed.json"});
    EXPECT_EQ(replay.errors, "");
    EXPECT_EQ(json_in("replayed.json")["state_hash"], json_in("s.json")["state_hash"]);
  }
}

TEST_F(Endings, AKilledRunReplaysAsFarAsItGot) {
  EXPECT_EQ(interrupt(dir, SIGKILL).status, 128 + SIGKILL);
  EXPECT_EQ(files(), (Arguments{"jump.txt", "r"}));
  const Outcome replay = headless({"--replay", "r", "--dump", "d.json"});
  EXPECT_TRUE(refused(replay, 0, "warning"));
  EXPECT_GT(json_in("d.json")["app"]["steps"], 50);
  EXPECT_EQ(json_in("d.json")["app"]["presses"], 1);
}

}  // namespace tactus::test::command_line
