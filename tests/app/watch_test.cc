#include <tactus/runner/recording.h>

#include <thread>

#include "tests/app/window.h"

namespace tactus::test::window {

/// The probe as a file of the test's own, which it replaces as a linker does.
class Watch : public Window {
 protected:
  void watch(const Arguments& flags) {
    rebuild(read_text(PROBE));
    open(Arguments{"--watch", "--height", "1"} + flags, game_.c_str());
  }

  void rebuild(std::string_view content) {
    std::filesystem::remove(game_);
    std::filesystem::permissions(dir.write("game", content), std::filesystem::perms::owner_all);
  }

  void wait_for(const std::function<bool()>& done) {
    for (int frame = 0; !done(); ++frame) {
      if (frame == 2000) throw std::runtime_error("it never happened: " + now.dump());
      frames(1);
    }
  }

  /// Until the old build has closed its window.
  void wait_for_build(bool edited) {
    int in_a_row = 0;
    wait_for([&] { return (in_a_row = now["edited"] == edited ? in_a_row + 1 : 0) > 10 && one_window(); });
    find_window();
  }

  bool one_window() {
    return std::ranges::count(run({"xdotool", "search", "--name", "Probe"}, on_display()).out, '\n') == 1;
  }

 private:
  std::string game_ = dir / "game";
};

std::ptrdiff_t ghostly_pixels(const Image& picture) {
  std::ptrdiff_t count = 0;
  // Below the horizon and beside the panels, where only the grey floor and the grey ball are.
  for (int y = 200; y < 420; ++y) {
    for (int x = 100; x < 440; ++x) count += picture.at(x, y).b > picture.at(x, y).r + 45 ? 1 : 0;
  }
  return count;
}

TEST_F(Watch, ARebuiltProgramIsPausedAtTheSameStepWithTheSameViewAndAGhost) {
  watch({"--record", "run.tactus", "--stats", "stats.json"});
  act("key space");
  const int pressed_by = now["step"];
  wait_for([&] { return now["step"] > pressed_by + 130; });
  act("key F5");
  act("mousedown 3 mousemove 280 160");
  act("mousemove 330 170 mouseup 3");
  click_at(548, 54);  // Scene
  click_at(485, 82);  // Pick
  click_at(now["ball_at"][0], now["ball_at"][1]);
  act("mousemove 250 50 key F12");
  const Json before = now;
  ASSERT_EQ(before["highlighted"], true);

  // Half a file, and then a program that crashes.
  rebuild(read_text(EDITED_PROBE).substr(0, 100'000));
  wait_for([&] { return contains(now["reason"].get<std::string>(), "the run is kept for the next build"); });
  rebuild("#!/bin/sh\nkill -ABRT $$\n");
  wait_for([&] { return contains(now["reason"].get<std::string>(), "crashed with signal 6"); });
  EXPECT_EQ(now["step"], before["step"]);

  rebuild(read_text(EDITED_PROBE));
  wait_for_build(true);
  EXPECT_EQ(now["paused"], true);
  for (const char* same : {"step", "presses", "eye", "highlighted"}) EXPECT_EQ(now[same], before[same]) << same;
  EXPECT_NE(now["ball_at"], before["ball_at"]);
  EXPECT_EQ(now["ghost"], 1);
  EXPECT_TRUE(contains(now["reason"].get<std::string>(), "the motion first differs in step"));
  act("key F12");
  EXPECT_GT(ghostly_pixels(load_image(dir / "probe-2.png")), ghostly_pixels(load_image(dir / "probe-1.png")) + 300);

  act("key F5 space");
  EXPECT_EQ(now["presses"], 2);
  const Outcome outcome = close();
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(run({EDITED_PROBE, "--headless", "--replay", "run.tactus", "--stats", "again.json"}).status, 0);
  EXPECT_EQ(json_in("again.json")["state_hash"], json_in("stats.json")["state_hash"]);
}

TEST_F(Watch, AFailedCheckWaitsInTheWindowAndTheFixGoesOnThroughIt) {
  watch({"--fail-in", "check"});
  act("key x");
  ASSERT_EQ(now["paused"], true);
  EXPECT_TRUE(contains(now["reason"].get<std::string>(), "x was pressed"));
  const int step = now["step"];
  rebuild(read_text(PROBE));
  wait_for([&] { return contains(now["reason"].get<std::string>(), "rebuilt") && one_window(); });
  EXPECT_TRUE(contains(now["reason"].get<std::string>(), concat("rebuilt, and it fails: step ", step)));
  // A build that fails sooner for another reason.
  rebuild(concat("#!/bin/sh\nPROBE_THROWS=1 exec '", EDITED_PROBE, "' \"$@\"\n"));
  wait_for([&] { return contains(now["reason"].get<std::string>(), "the probe gave up") && one_window(); });
  rebuild(read_text(EDITED_PROBE));
  wait_for([&] { return now["step"] == step; });
  wait_for_build(true);
  EXPECT_EQ(now["step"], step);
  EXPECT_TRUE(contains(now["reason"].get<std::string>(), concat("step ", step, " no longer fails")));
  act("key F5");
  wait_for([&] { return now["step"] > step + 10 && now["replaying"] == false; });
  EXPECT_EQ(close().status, 0);
}

TEST_F(Watch, AProgramThatDiesInAStepIsFollowedByTheNextBuildUpToThatStep) {
  watch({"--fail-in", "exit"});
  act("key space");
  const int alive_at = now["step"];
  xdotool("key k");
  while (run({"xdotool", "search", "--name", "Probe"}, on_display()).status == 0) {
  }
  rebuild(read_text(EDITED_PROBE));
  wait_for_build(true);
  EXPECT_EQ(now["paused"], true);
  EXPECT_GE(now["step"], alive_at);
  EXPECT_EQ(now["presses"], 1);
  probe().signal(SIGTERM);
  const Outcome outcome = probe().finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.errors, "the program ended with status 99. Rebuild it"));
}

TEST_F(Watch, ABuildThatHasPlayedOnlyPartOfTheRunDoesNotCutItsRecordingShort) {
  watch({"--record", "run.tactus"});
  wait_for([&] { return now["step"] > 20; });
  act("key F5");
  const int played = now["step"];
  act("key F9 F9 F9");
  ASSERT_LT(now["step"], played);
  rebuild(read_text(EDITED_PROBE));
  wait_for_build(true);
  EXPECT_TRUE(contains(close().errors, "holds it as an earlier build played it"));
  EXPECT_EQ(describe_recording(dir / "run.tactus").steps, played);
}

TEST_F(Watch, TheRunOfAProgramThatHangsIsWrittenWhenTheTerminalCloses) {
  watch({"--fail-in", "hang", "--record", "run.tactus"});
  wait_for([&] { return now["step"] > 20; });
  xdotool("key k");
  while (!std::filesystem::exists(dir / "hanging")) std::this_thread::yield();
  probe().signal(SIGHUP);
  EXPECT_TRUE(contains(probe().finish().errors, "the run is in run.tactus"));
  EXPECT_GT(describe_recording(dir / "run.tactus").steps, 20);
}

}  // namespace tactus::test::window
