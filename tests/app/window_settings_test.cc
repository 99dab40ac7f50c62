#include "tests/app/window.h"

namespace tactus::test::window {

TEST_F(Window, TheAppChangesItsTitleSizeAndFullscreen) {
  open({"--window-keys", "--title", "Probe one", "--no-vsync", "--msaa", "2", "--render-scale", "0.5"});
  EXPECT_EQ(xdotool("getwindowname " + id()), "Probe one\n");
  act("key t r");
  wait_until("width", 400);
  EXPECT_TRUE(contains(xdotool("getwindowname " + id()), "a \"ball\" %s %n"));
  act("key f");
  wait_until("width", 1024);
  EXPECT_EQ(now["window_width"], 1024);
  xdotool("windowfocus --sync " + id() + " key f");
  wait_until("width", 400);
  xdotool("windowsize " + id() + " 500 300");
  wait_until("window_width", 500);
}

TEST_F(Window, OnADenseScreenSizesGivenAsFlagsArePixelsAndTheAppMeasuresInPoints) {
  set_dots_an_inch(display(), 192);
  open({"--size", "900x600", "--panel", "--screenshot", "exit.png"}, PROBE);
  EXPECT_EQ(now["width"], 450);
  act("mousemove 600 400");
  act("mousedown 1");
  act("mousemove 700 400");
  act("mouseup 1");
  EXPECT_EQ(now["cursor_x"], 350);
  EXPECT_EQ(now["dragged"], 50) << "so a camera turns as far as it would at 96";
  act("mousemove 200 40");
  xdotool("click 1");
  wait_until("typing", true);
  ASSERT_EQ(close().status, 0);
  const Image picture = load_image(dir / "exit.png");
  EXPECT_EQ(picture.size(), (PixelSize{900, 600}));
  EXPECT_EQ(picture.at(220, 180), (Rgba8{0, 255, 0}));
}

TEST_F(Window, AnAppsOwnSizeIsInPoints) {
  set_dots_an_inch(display(), 120);
  open({}, PROBE);
  EXPECT_EQ(now["width"], 800);
  EXPECT_TRUE(contains(xdotool("getwindowgeometry " + id()), "1000x750"));
}

TEST_F(Window, AScreenshotHasThePartsThatAreOffTheScreen) {
  const Arguments flags{"--size", "1400x900", "--paused", "--frames", "3", "--screenshot"};
  ASSERT_EQ(run(Arguments{PROBE} + flags + Arguments{"window.png"}, on_display()).status, 0);
  ASSERT_EQ(headless(flags + Arguments{"offscreen.png"}).status, 0);
  EXPECT_EQ(load_image(dir / "window.png"), load_image(dir / "offscreen.png"));
}

TEST_F(Window, AWindowAndAnOffscreenHostTakeTurnsInEitherOrder) {
  for (const char* order : {"window", "offscreen"}) {
    const Outcome outcome = run({TWO_HOSTS, order}, on_display());
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
  }
}

using WindowFlags = Sandbox;

TEST_F(WindowFlags, OutOfRangeAreRefusedByName) {
  EXPECT_TRUE(refused(headless({"--msaa", "3"}), 2, "--msaa takes 1, 2, 4, 8 or 16"));
  EXPECT_TRUE(refused(headless({"--render-scale", "0"}), 2, "--render-scale takes a number from 0.25 to 2"));
  EXPECT_TRUE(refused(headless({"--dead-zone", "nan"}), 2, "--dead-zone takes"));
  EXPECT_EQ(stats_of({"--steps", "9", "--fullscreen", "--hide-cursor"})["state_hash"],
            stats_of({"--steps", "9"})["state_hash"]);
}

}  // namespace tactus::test::window
