#include <cmath>

#include "app/src/hosts/desktop/frame_limiter.h"
#include "app/src/hosts/input/input_router.h"
#include "app/src/overlay/look/widgets.h"
#include "tests/app/probe.h"
#include "tests/app/sandbox.h"

namespace tactus::test::hosts {

using namespace std::chrono_literals;
using Events = std::vector<InputEvent>;

TEST(Headless, RunsExactlyTheStepsAskedForWhateverIsPending) {
  for (const double scale : {1.0, 0.001, 0.37, 1000.0}) {
    Headless<Probe> run({.rate = 144, .configure = [&](Config& config) { config.time_scale = scale; }});
    run.frames(3, 1234567ns);
    const int before = run.app().steps;
    for (int i = 1; i <= 200; ++i) {
      run.steps(1);
      ASSERT_EQ(run.app().steps, before + i) << scale;
    }
  }
}

TEST(Headless, InputAndPostsReachTheNextStepAlsoWhilePaused) {
  Headless<Probe> run({.seed = 7, .flags = {{"--height", "10"}}});
  EXPECT_EQ(run.scene().position(run.app().ball).y, 10);
  run.tap(Key::space);
  run.post(Nudge{2});
  run.steps(1);
  EXPECT_EQ(run.app().presses, 1);
  EXPECT_EQ(run.app().releases, 1);
  EXPECT_FLOAT_EQ(run.scene().body(run.app().ball).linear_velocity().x, 2);

  run.runner().pause();
  run.press(Key::space);
  run.steps(3);
  EXPECT_EQ(run.app().steps, 4);
  EXPECT_EQ(run.app().presses, 2);
  EXPECT_EQ(run.app().releases, 1);
}

TEST(Headless, StopsWhereTheAppPausesOrFinishes) {
  Headless<Probe> pausing({.flags = {{"--pause-at", "7"}}});
  EXPECT_TRUE(pausing.steps(100));
  EXPECT_EQ(pausing.app().steps, 7);
  EXPECT_TRUE(pausing.until([&] { return pausing.app().steps == 9; }));
  EXPECT_FALSE(pausing.until([] { return false; }, 5));
  EXPECT_EQ(pausing.app().steps, 14);
  EXPECT_ERROR(pausing.to_end(10), "did not end within 10 steps");

  Headless<Probe> finishing({.flags = {{"--finish-with", "4"}}});
  EXPECT_FALSE(finishing.steps(100));
  EXPECT_EQ(finishing.to_end(), 4);
  EXPECT_ERROR(Headless<Probe>({.flags = {{"--width", "4"}}}), "--width");
}

TEST(Headless, ReplaysItsRecordingAndThrowsWhenTheAppHasChanged) {
  const TempDir dir;
  Headless<Probe> played({.seed = 3, .script = "0.1 down space", .record = dir / "r"});
  played.steps(30);
  played.post(Nudge{1});
  played.steps(30);
  played.finish();

  Headless<Probe> replayed({.replay = dir / "r"});
  EXPECT_EQ(replayed.to_end(), 0);
  EXPECT_EQ(replayed.hash(), played.hash());
  EXPECT_EQ(replayed.app().nudges, 1);

  struct Changed : Probe {
    explicit Changed(StepIndex from) : from(from) {}
    void after_step(Step& step) override { clicks += step.index >= from ? 1 : 0; }
    StepIndex from;
  };
  Headless<Changed> changed(
      {.replay = dir / "r", .configure = [&](Config& config) { config.name = played.runner().config().name; }}, 40);
  EXPECT_THROW(changed.to_end(), Divergence);
  EXPECT_NEAR(changed.app().steps, 41, 1);
}

Events drained(InputRouter& router) {
  Events events;
  router.drain(events);
  return events;
}

// T3
TEST(InputRouter, LosingFocusWithAKeyDownIsExactlyOneRelease) {
  InputRouter router;
  router.press(Key::space, Claim::app);
  router.lose_focus();
  router.release(Key::space);  // GLFW makes this one up.
  Headless<Probe> run;
  for (const InputEvent& event : drained(router)) run.inject(event);
  run.steps(2);
  EXPECT_EQ(run.app().presses, 1);
  EXPECT_EQ(run.app().releases, 1);
}

TEST(InputRouter, AReleaseGoesToWhoeverGotThePress) {
  InputRouter router;
  router.press(Key::a, Claim::overlay);
  router.press(Key::b, Claim::app);
  router.release(Key::b);
  router.lose_focus();
  router.release(Key::a);
  EXPECT_EQ(drained(router), (Events{key_down(Key::b), key_up(Key::b), focus_lost()}));
}

TEST(InputRouter, ADragStaysWithWhoeverGotItsPress) {
  InputRouter router;
  router.move({1, 1}, Claim::overlay);
  router.press(Key::mouse_left, Claim::overlay);
  router.wheel({0, 1}, Claim::overlay);
  router.move({50, 1}, Claim::app);
  router.release(Key::mouse_left);
  EXPECT_EQ(drained(router), Events{});

  router.move({51, 1}, Claim::app);
  router.move({53, 1}, Claim::app);
  router.press(Key::mouse_left, Claim::app);
  router.move({3, 1}, Claim::overlay);
  router.release(Key::mouse_left);
  router.move({2, 1}, Claim::overlay);
  EXPECT_EQ(drained(router), (Events{cursor_at({53, 1}), mouse_motion({3, 0}), key_down(Key::mouse_left),
                                     cursor_at({3, 1}), mouse_motion({-50, 0}), key_up(Key::mouse_left)}));
}

TEST(InputRouter, ACapturedCursorHasMotionAndNoJump) {
  InputRouter router;
  router.move({10, 10}, Claim::overlay);
  router.forget_cursor();
  router.move_captured({4, 1});
  router.move_captured({1, -3});
  EXPECT_EQ(drained(router), Events{mouse_motion({5, -2})});
}

TEST(InputRouter, AGamepadReportsOnlyChangesAndComesToRestWhenUnplugged) {
  InputRouter router;
  PadState state;
  state.buttons[1] = true;
  state.axes = {0, -1, 0.05f, -0.05f, 0.09f, 0};
  router.pad(Pad::second, state);
  router.pad(Pad::second, state);
  const Key button = on_pad(Key::pad_b, Pad::second);
  EXPECT_EQ(drained(router), (Events{key_down(button), pad_axis(PadAxis::left_y, -1, Pad::second)}));
  router.pad(Pad::second, {});
  EXPECT_EQ(drained(router), (Events{key_up(button), pad_axis(PadAxis::left_y, 0, Pad::second)}));
}

TEST(FrameLimiter, PacesFastFramesAndLeavesVsyncAlone) {
  FrameLimiter limiter(60);
  Duration now = 1h;
  for (int frame = 0; frame < 600; ++frame) {
    now += 1ms;
    now += limiter.wait(now);
  }
  EXPECT_NEAR(600 / to_seconds(now - 1h), 61, 1);
  for (int frame = 0; frame < 600; ++frame) ASSERT_EQ(limiter.wait(now += 16666667ns), 0ns);
  EXPECT_EQ(limiter.wait(now += 5s), 0ns);
  EXPECT_GT(limiter.wait(now += 1ms), 14ms);
}

/// A loop that the test owns, on an offscreen host with the debug tools on.
struct OwnLoop {
  explicit OwnLoop(PixelSize size) {
    Launch launch([] { return std::make_unique<Probe>(); });
    launch.config.size = size;
    launch.config.debug_tools = true;
    launch.config.log = Log([this](Severity, std::string_view text) { logged += concat(text, '\n'); });
    host = open_offscreen(launch.config);
    runner.emplace(std::move(launch), *host, clock);
  }

  void frames(int count, Duration length) {
    for (int i = 0; i < count; ++i) {
      clock.advance(length);
      runner->frame();
    }
  }

  std::string logged;
  ManualClock clock;
  std::unique_ptr<GraphicsHost> host;
  std::optional<Runner> runner;
};

// T8
TEST(Offscreen, SurvivesBeingMinimisedAndDrawsAgain) {
  OwnLoop loop({1280, 720});
  std::vector<PixelSize> drawn;
  loop.host->capture([&](const Image& picture) { drawn.push_back(picture.size()); });
  for (const PixelSize size : {PixelSize{1280, 720}, {0, 0}, {1280, 0}, {1, 1}, {1280, 720}}) {
    loop.host->resize(size);
    loop.frames(1, 20ms);
    const Ray ray = loop.runner->scene().visuals().ray({5, 5});
    EXPECT_NEAR(glm::length(ray.direction), 1, 1e-4f);
    EXPECT_TRUE(std::isfinite(glm::length(ray.origin)));
  }
  EXPECT_EQ(drawn, (std::vector<PixelSize>{{1280, 720}, {1, 1}, {1280, 720}}));
  EXPECT_EQ(loop.runner->step(), 9);
  EXPECT_GT(loop.host->draw_calls(), 0);
  loop.host->resize({0, 0});
  EXPECT_TRUE(shows_overlay(loop.host->screenshot(*loop.runner)));
  EXPECT_EQ(loop.logged, "");
}

TEST(Offscreen, FollowsTheWindowsSizeBothWays) {
  OwnLoop loop({320, 200});
  loop.runner->window().set_size({200, 100});
  loop.frames(1, 0ms);
  EXPECT_EQ(loop.host->screenshot(*loop.runner).size(), (PixelSize{200, 100}));
  loop.host->resize({64, 48});
  loop.frames(1, 0ms);
  EXPECT_EQ(loop.runner->window().size(), (PixelSize{64, 48}));
}

TEST(Offscreen, KeepsTheSizeThatItWasOpenedWithWhateverItsRunnersConfigSays) {
  const std::unique_ptr<GraphicsHost> host = open_offscreen({.size = {64, 48}});
  VirtualClock clock;
  Runner runner(Launch([] { return std::make_unique<Probe>(); }), *host, clock);
  for (int i = 0; i < 2; ++i) runner.frame();
  EXPECT_EQ(host->screenshot(runner).size(), (PixelSize{64, 48}));
}

// Its time passes only while it is read, as if all the work between two readings took 10 ms.
struct BusyClock : Clock {
  Duration now() override { return time += 10ms; }
  Duration stopwatch() override { return {}; }
  Duration time{};
};

TEST(Offscreen, TimeSpentCompilingShadersCountsAsPaused) {
  Launch launch([] { return std::make_unique<Probe>(); });
  launch.config.size = {64, 48};
  const std::unique_ptr<GraphicsHost> host = open_offscreen(launch.config);
  BusyClock clock;
  Runner runner(std::move(launch), *host, clock);
  for (int i = 0; i < 3; ++i) runner.frame();
  EXPECT_EQ(runner.stats().ledger.paused, 0ms);
  runner.scene().visuals().add({.position = {0, 3, 0}, .light = Light{}});
  for (int i = 0; i < 3; ++i) runner.frame();
  EXPECT_EQ(runner.stats().ledger.paused, 10ms);
}

TEST(Overlay, IsRedOnlyWhereTimeWasDiscardedAndTwoRunSideBySide) {
  OwnLoop calm({800, 600});
  OwnLoop stalled({800, 600});
  for (int i = 0; i < 4; ++i) {
    calm.frames(1, 20ms);
    stalled.frames(1, i == 2 ? 300ms : 20ms);
  }
  const auto red = [](Rgba8 pixel) { return pixel == Rgba8{255, 84, 84, 255}; };
  EXPECT_EQ(count_pixels(calm.host->screenshot(*calm.runner), red), 0);
  EXPECT_GT(count_pixels(stalled.host->screenshot(*stalled.runner), red), 100);
}

TEST(Overlay, FiguresHaveUnitsThatSuitThem) {
  EXPECT_STREQ(time_caption(0ns).c_str(), "0");
  EXPECT_STREQ(time_caption(12345ns).c_str(), "12 µs");
  EXPECT_STREQ(time_caption(8333333ns).c_str(), "8.33 ms");
  EXPECT_STREQ(time_caption(2500ms).c_str(), "2.500 s");
  EXPECT_STREQ(count_caption(12003040).c_str(), "12,003,040");
  EXPECT_STREQ(bytes_caption(256 << 20).c_str(), "256 MiB");
}

}  // namespace tactus::test::hosts
