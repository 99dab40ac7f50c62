#include "tests/app/window.h"

#include "app/src/platform/platform.h"

namespace tactus::test::window {

TEST_F(Window, F5PausesF10StepsOnceAndSpaceReachesTheAppOnce) {
  open({"--stats", "s.json", "--screenshot", "exit.png"});
  act("key F5");
  ASSERT_EQ(now["paused"], true);
  const int paused_at = now["step"];
  act("key space");
  EXPECT_EQ(now["step"], paused_at);
  EXPECT_EQ(now["presses"], 0);

  act("key F10");
  EXPECT_EQ(now["step"], paused_at + 1);
  EXPECT_EQ(now["presses"], 1);
  act("key F5");
  EXPECT_GT(now["step"], paused_at + 1);
  EXPECT_EQ(now["presses"], 1);
  EXPECT_EQ(now["releases"], 1);

  EXPECT_EQ(close().status, 0);
  EXPECT_EQ(json_in("s.json")["manual_steps"], 1);
  EXPECT_TRUE(shows_overlay(load_image(dir / "exit.png")));
}

TEST_F(Window, TheOtherDebugKeysHideDrawRestartAndPhotograph) {
  open({});
  act("key F2 F12");
  EXPECT_EQ(now["debug_drawing"], true);
  act("key F1 space");
  act("key F12");
  ASSERT_EQ(files().size(), 2);
  EXPECT_TRUE(shows_overlay(load_image(dir / files()[0])));
  EXPECT_FALSE(shows_overlay(load_image(dir / files()[1])));

  ASSERT_EQ(now["presses"], 1);
  xdotool("key shift+F5");
  wait_until("presses", 0);
  EXPECT_EQ(now["paused"], false);
}

TEST_F(Window, QuickSaveQuickLoadAndWritingTheTimeline) {
  open({});
  act("key F7 space");
  act("key F6");
  act("key space");
  ASSERT_EQ(now["presses"], 2);
  act("key F8");
  xdotool("key F7");
  wait_until("presses", 1);
  EXPECT_TRUE(contains(close().errors, "probe-quick.save: cannot read the save: there is no such file"));
  ASSERT_EQ(files(), (Arguments{"probe-1.tactus", "probe-quick.save"}));
  EXPECT_EQ(headless({"--replay", "probe-1.tactus", "--dump", "d.json"}).status, 0);
  EXPECT_EQ(json_in("d.json")["app"]["presses"], 2);
}

TEST_F(Window, WithoutDebugToolsTheDebugKeysDoNothing) {
  open({}, PROBE);
  act("key F5 F2 F6 F8 F12");
  EXPECT_EQ(now["paused"], false);
  EXPECT_EQ(now["debug_drawing"], false);
  EXPECT_EQ(files(), Arguments{});
}

// T3
TEST_F(Window, LosingFocusWithAKeyDownIsExactlyOneRelease) {
  open({});
  xdotool("keydown space");
  wait_until("presses", 1);
  xdotool("windowunmap --sync " + id());
  wait_until("releases", 1);
  xdotool("keyup space windowmap --sync " + id() + " windowfocus --sync " + id());
  act("mousemove 251 150");
  EXPECT_EQ(now["presses"], 1);
  EXPECT_EQ(now["releases"], 1);
}

// T8, as far as X11 goes: it has no window of zero size.
TEST_F(Window, ShrinksToAPixelAndGrowsAgain) {
  open({"--screenshot", "exit.png"});
  for (const auto& [width, height] : {std::pair(1, 1), {900, 1}, {640, 480}}) {
    xdotool(concat("windowsize ", id(), ' ', width, ' ', height));
    wait_until("width", width);
    frames(2);
  }
  const Outcome outcome = close();
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_FALSE(contains(outcome.errors, "GL"));
  const Image picture = load_image(dir / "exit.png");
  EXPECT_EQ(picture.size(), (PixelSize{640, 480}));
  EXPECT_TRUE(shows_overlay(picture));
}

TEST_F(Window, KeepsItsOverlayThroughResizesThatFallWithinFrames) {
  open({"--screenshot", "exit.png"});
  std::string resizes;
  for (int i = 0; i < 300; ++i)
    resizes += concat("windowsize ", id(), ' ', i % 2 == 0 ? 1 : 950 - i, " 1 sleep 0.005 ");
  xdotool(concat(resizes, "windowsize ", id(), " 640 480"));
  wait_until("width", 640);
  frames(2);
  const Outcome outcome = close();
  EXPECT_FALSE(contains(outcome.errors, "GL")) << outcome.errors;
  EXPECT_TRUE(shows_overlay(load_image(dir / "exit.png")));
}

TEST_F(Window, WhatAPanelCapturesNeverReachesTheAppButAPressThatDidGetsItsRelease) {
  open({"--panel"});
  act("mousemove 60 70 click 1 click 4 mousemove 700 100 click 1 click 5 click 5");
  EXPECT_EQ(now["clicks"], 0);
  EXPECT_EQ(now["wheel"], 0);

  act("mousemove 250 150 click 4");
  act("mousedown 1");
  act("mousemove 60 70");
  act("mouseup 1");
  EXPECT_EQ(now["wheel"], 1);
  EXPECT_EQ(now["clicks"], 1);
  EXPECT_EQ(now["unclicks"], 1);
  EXPECT_EQ(now["dragged"], -190);

  act("mousemove 50 20");
  xdotool("click 1");
  wait_until("typing", true);
  xdotool("key a space b");
  wait_until("text", "a b");
  frames(4);
  EXPECT_EQ(now["presses"], 0);
}

TEST_F(Window, ACapturedCursorGivesMotionWithoutEnd) {
  open({"--hold-cursor"});
  act("mousedown 1");
  for (int i = 0; i < 6; ++i) act("mousemove_relative 200 0");
  EXPECT_EQ(now["dragged"], 1200);
}

TEST_F(Window, TheOverlaysButtonsScrubberAndInspectorWork) {
  if (system_font().filename() != "DejaVuSans.ttf") GTEST_SKIP() << "the buttons' places are those with DejaVu Sans";
  open({"--height", "1", "--frame-ms", "50"});
  click_at(58, 541);  // Pause
  ASSERT_EQ(now["paused"], true);
  const int present = now["step"];
  click_at(128, 541);  // Back
  EXPECT_EQ(now["step"], present - 1);
  click_at(184, 541);  // Step
  EXPECT_EQ(now["step"], present);

  click_at(226, 516);  // The middle of the scrubber
  EXPECT_NEAR(now["step"].get<int>(), present / 2.0, 1 + present / 100.0);
  EXPECT_EQ(now["replaying"], true);
  click_at(165, 567);  // Take over
  EXPECT_EQ(now["replaying"], false);

  click_at(407, 541);  // CSV
  const std::string csv = read_text(dir / "probe-1.csv");
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), now["step"].get<int>() + 1);

  click_at(548, 54);  // Scene
  click_at(485, 82);  // Pick
  click_at(now["ball_at"][0], now["ball_at"][1]);
  EXPECT_EQ(now["highlighted"], true);

  const int steps = now["steps"];
  click_at(69, 567);  // Start over
  EXPECT_GT(now["step"], 0);
  click_at(60, 530);  // Reset
  EXPECT_EQ(now["step"], 0);
  EXPECT_EQ(now["steps"], steps);
  act("key F10");  // The curve is back, and with it the second row of buttons.
  EXPECT_EQ(now["clicks"], 0);
  click_at(69, 567);
  act("mousemove 127 530");  // Restart
  xdotool("click 1");
  wait_until("steps", 0);
}

TEST_F(Window, ANumberTypedIntoTheStateTabIsARecordedEdit) {
  if (system_font().filename() != "DejaVuSans.ttf") GTEST_SKIP() << "the tabs' places are those with DejaVu Sans";
  open({"--record", "run.tactus"});
  click_at(607, 54);         // State
  act("mousemove 763 123");  // The value of `presses`
  xdotool("click 1");
  wait_until("typing", true);
  xdotool("key --delay 0 4 2 Return");
  wait_until("presses", 42);
  ASSERT_EQ(close().status, 0);
  EXPECT_EQ(headless({"--replay", "run.tactus", "--dump", "d.json"}).status, 0);
  EXPECT_EQ(json_in("d.json")["app"]["presses"], 42);
}

TEST_F(Window, TheOverlayRestartsUnderTheOtherEngineAndThatIsRecorded) {
  open({"--frame-ms", "50", "--record", "run.tactus", "--stats", "window.json"});
  act("key F5");
  click_at(720, 82);
  ASSERT_GT(now["steps"], 0);
  act("mousemove 660 130");
  xdotool("click 1");
  wait_until("steps", 0);
  act("key F10");
  ASSERT_EQ(close().status, 0);
  EXPECT_EQ(json_in("window.json")["engine"], "bullet");
  EXPECT_EQ(headless({"--replay", "run.tactus", "--stats", "replayed.json"}).status, 0);
  EXPECT_EQ(json_in("replayed.json")["engine"], "bullet");
  EXPECT_EQ(json_in("replayed.json")["state_hash"], json_in("window.json")["state_hash"]);
}

TEST_F(Window, ARunWithKeysDraggingAPauseAndAStepBackReplaysHeadlessAndInAWindow) {
  open({"--record", "r", "--stats", "played.json"});
  act("key space");
  act("mousedown 1 mousemove 280 160");
  act("mousemove 330 170 mouseup 1 click 3");
  act("key F5");
  const int paused_at = now["step"];
  act("key F9 F9");
  EXPECT_EQ(now["step"], paused_at - 2);
  act("key F5");
  act("key space");
  EXPECT_EQ(close().status, 0);

  const Outcome replay = headless({"--replay", "r", "--stats", "replayed.json", "--dump", "d.json"});
  EXPECT_EQ(replay.status, 0);
  EXPECT_EQ(replay.errors, "");
  EXPECT_EQ(json_in("replayed.json")["state_hash"], json_in("played.json")["state_hash"]);
  const Json app = json_in("d.json")["app"];
  EXPECT_EQ(app["presses"], 2);
  EXPECT_EQ(app["nudges"], 1);
  EXPECT_GT(app["dragged"], 0);

  open({"--replay", "r", "--time-scale", "4", "--max-steps", "64", "--stats", "watched.json"});
  xdotool("key space");
  wait_until("paused", true);
  EXPECT_EQ(close().status, 0);
  EXPECT_EQ(json_in("watched.json")["state_hash"], json_in("played.json")["state_hash"]);
}

TEST_F(Window, DroppedFoxesRunInIt) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const Outcome outcome = run({TACTUS_COMMAND, "run", public_data() / "gltf/Fox/Fox.glb", "--drop", "200", "--frames",
                               "3", "--size", "320x200", "--stats", "s.json"},
                              on_display());
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(json_in("s.json")["bodies"], 201);
  EXPECT_GT(json_in("s.json")["draw_calls"], 1);
}

}  // namespace tactus::test::window
