#include <sys/ptrace.h>

#include "core/internal/system_calls.h"
#include "tests/app/window.h"

namespace tactus::test::window {

class FindingBugs : public Sandbox {};

TEST_F(FindingBugs, AFailedCheckIsStatus4AndExploringFindsItRecordsItAndPrintsItsScript) {
  const Outcome found = run({PROBE, "--explore", "20000", "--fail-in", "check", "--record", "bug.tactus"});
  EXPECT_EQ(found.status, 4);
  EXPECT_TRUE(contains(found.errors, "shrunk to 1 input; see it with --replay bug.tactus"));
  EXPECT_TRUE(found.out.ends_with(": x was pressed\n0 down x\n")) << found.out;
  EXPECT_TRUE(found.out.starts_with("# Run it with --seed 0,")) << found.out;
  dir.write("bug.txt", found.out);
  for (const Arguments& again : {Arguments{"--replay", "bug.tactus"}, {"--input", "bug.txt", "--fail-in", "check"}}) {
    const Outcome outcome = headless(again + Arguments{"--steps", "9"});
    EXPECT_EQ(outcome.status, 4);
    EXPECT_TRUE(contains(outcome.errors, "step 0: check failed at probe.h:"));
  }
  EXPECT_EQ(run({EDITED_PROBE, "--headless", "--replay", "bug.tactus"}).status, 0);
}

TEST_F(FindingBugs, ASoundAppPassesAndLeavesNoRecording) {
  const Outcome outcome = run({EDITED_PROBE, "--explore", "3000", "--record", "bug.tactus", "--stats", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(Json::parse(outcome.out)["explored_steps"], 3000);
  EXPECT_EQ(files(), Arguments{});
}

TEST_F(FindingBugs, EachDivergencePolicyIsStatus3AndContinuingWritesTheNewBaseline) {
  dir.write("jump.txt", "0.5 down space");
  ASSERT_EQ(headless({"--input", "jump.txt", "--steps", "100", "--record", "old"}).status, 0);
  const Arguments edited{EDITED_PROBE, "--headless", "--stats", "s.json", "--replay"};
  for (const auto& [policy, step] : {std::pair("stop", 61), {"pause", 61}, {"continue", 100}}) {
    const Outcome outcome = run(edited + Arguments{"old", "--on-divergence", policy, "--record", "new"});
    EXPECT_EQ(outcome.status, 3) << policy;
    EXPECT_TRUE(contains(outcome.errors, "step 60: the replay has left old"));
    EXPECT_EQ(json_in("s.json")["step"], step) << policy;
  }
  EXPECT_EQ(run(edited + Arguments{"new"}).status, 0);
  EXPECT_EQ(json_in("s.json")["step"], 100);
}

TEST_F(FindingBugs, AFlagThatARecordingOrASaveOverridesGetsAWarning) {
  ASSERT_EQ(headless({"--steps", "5", "--seed", "3", "--height", "2", "--record", "r", "--save", "s"}).status, 0);
  dir.write("keys.txt", "0 down a");
  EXPECT_EQ(headless({"--replay", "r", "--seed", "3", "--height", "2", "--rate", "120"}).errors, "");
  EXPECT_TRUE(
      refused(headless({"--replay", "r", "--seed", "4"}), 0, "made with --seed 3, which overrides the 4 given"));
  EXPECT_TRUE(refused(headless({"--replay", "r", "--rate=60"}), 0, "--rate 120"));
  EXPECT_TRUE(refused(headless({"--replay", "r", "--height", "5"}), 0, "--height \"2\""));
  EXPECT_TRUE(refused(headless({"--replay", "r", "--input", "keys.txt"}), 0, "ignores --input"));
  EXPECT_TRUE(refused(headless({"--load", "s", "--steps", "1", "--seed", "4"}), 0, "--seed 3"));
}

TEST_F(FindingBugs, FlagsThatCannotWorkAreRefused) {
  EXPECT_TRUE(refused(headless({"--on-divergence", "pause"}), 2, "goes with --replay"));
  EXPECT_TRUE(refused(headless({"--replay", "r", "--on-divergence", "skip"}), 2, "stop, pause or continue"));
  EXPECT_TRUE(refused(headless({"--watch"}), 2, "needs a window"));
  EXPECT_TRUE(refused(headless({"--explore", "-1"}), 2, "a whole number"));
  EXPECT_TRUE(refused(headless({"--explore", "9", "--screenshot", "a.png"}), 2, "--screenshot is for one run"));
  EXPECT_TRUE(refused(headless({"--explore", "9", "--engine", "bullet"}), 2, "Bullet cannot restore exactly"));
  EXPECT_TRUE(refused(run({PROBE, "--watch"}), 1, "there is no display"));
}

TEST(Debuggers, AreNoticedWhileTheyAreAttached) {
  if (being_debugged()) GTEST_SKIP() << "this test is being debugged already";
  const pid_t child = fork();
  if (child == 0) _exit(ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0 ? 2 : being_debugged() ? 0 : 1);
  int status = 0;
  waitpid(child, &status, 0);
  if (WEXITSTATUS(status) == 2) GTEST_SKIP() << "this system allows no tracing";
  EXPECT_EQ(status, 0);
}

TEST_F(Window, AnExceptionInAStepLeavesItOpenJustBeforeThatStep) {
  open({"--fail-in", "step"});
  wait_until("paused", true);
  EXPECT_EQ(now["step"], 5);
  EXPECT_TRUE(contains(now["reason"].get<std::string>(), "the probe gave up"));
  act("key F9");
  EXPECT_EQ(now["steps"], 4);
  EXPECT_EQ(close().status, 1);
}

TEST_F(Window, AReplayThatDepartsPausesWithTheToolsInAnyBuild) {
  dir.write("jump.txt", "0.1 down space");
  ASSERT_EQ(headless({"--input", "jump.txt", "--steps", "30", "--report", "--record", "old"}).status, 0);
  open({"--replay", "old"}, EDITED_PROBE);
  wait_until("paused", true);
  EXPECT_EQ(now["step"], 13);
  act("key F5");
  wait_until("step", 30);
  EXPECT_EQ(close().status, 3);
}

TEST_F(Window, F3FliesACameraOfItsOwnAndKeepsItsInputFromTheApp) {
  open({});
  const Json own = now["eye"];
  act("key F3");
  act("keydown w mousedown 1");
  act("mousemove 300 170 mouseup 1 keyup w");
  EXPECT_NE(now["eye"], own);
  EXPECT_EQ(now["clicks"], 0);
  act("key F3");
  EXPECT_EQ(now["eye"], own);
}

}  // namespace tactus::test::window
