// What real gamepads, screens and GPUs ask of a window, on invented ones.

#include <gtest/gtest.h>

#include "app/src/hosts/desktop/frame_limiter.h"
#include "app/src/hosts/input/pad_layout.h"
#include "app/src/hosts/picture_governor.h"
#include "tests/support/expect.h"

namespace tactus::test::desktops {

using namespace std::chrono_literals;

Vec2 stick_after(float dead_zone, Vec2 raw) {
  InputRouter router(dead_zone);
  router.pad(Pad::first, {.axes = {raw.x, raw.y}});
  std::vector<InputEvent> events;
  router.drain(events);
  Vec2 stick(0);
  for (const InputEvent& event : events) stick[static_cast<int>(event.axis)] = event.value.x;
  return stick;
}

TEST(Gamepad, TheDeadZoneIsRoundAndCanBeSet) {
  EXPECT_EQ(stick_after(0.25f, {0.17f, -0.17f}), Vec2(0));
  EXPECT_EQ(stick_after(0, {0.02f, -0.5f}), Vec2(0.02f, -0.5f));
  const Vec2 nearly_up = stick_after(0.1f, {0.08f, 0.6f});
  EXPECT_NEAR(nearly_up.x / nearly_up.y, 0.08f / 0.6f, 1e-6f) << "it keeps its direction";
  EXPECT_LT(glm::length(stick_after(0.25f, {0.18f, 0.18f})), 0.01f) << "and has no jump";
  EXPECT_EQ(stick_after(0.25f, {-1, 1}), Vec2(-1, 1));
}

TEST(Gamepad, AnAbsentTriggerIsAtRestAndARealOneCanBeHalfPressed) {
  Triggers triggers;
  for (const auto& [raw, pressed] : {std::pair(-1.0f, 0.0f), {0.0f, 0.5f}, {1.0f, 1.0f}}) {
    PadState state{.axes = {0, 0, 0, 0, 0, raw}};
    triggers.settle(state);
    EXPECT_EQ(state.axes, (std::array<float, 6>{0, 0, 0, 0, 0, pressed}));
  }
}

std::string layout_of(int buttons, const std::vector<float>& axes) {
  return guess_pad_layout(buttons, axes, 1).value_or("none");
}

// The counts and orders are those that Linux's drivers give.
TEST(Gamepad, ThoseThatTheTableLacksAreKnownByTheirShape) {
  const std::string cable = layout_of(12, {0, 0, -1, 0.02f, 0, -1});
  for (const char* part :
       {"a:b0,", "y:b3,", "start:b7,", "rightx:a3,righty:a4,", "lefttrigger:a2,righttrigger:a5,", "dpup:h0.1"}) {
    EXPECT_TRUE(contains(cable, part));
  }
  const std::string bluetooth = layout_of(15, {0, 0, 0, 0, -1, -1});
  for (const char* part : {"y:b4,", "start:b11,", "rightx:a2,righty:a3,", "lefttrigger:a5,righttrigger:a4,"}) {
    EXPECT_TRUE(contains(bluetooth, part));
  }
  EXPECT_TRUE(contains(layout_of(13, {0, 0, -1, 0, 0, -1}), "x:b3,y:b2,"));
  EXPECT_TRUE(contains(layout_of(12, {0, 0, 0, 0}), "lefttrigger:b6,"));
  EXPECT_EQ(layout_of(12, {0, 0, 0, -1}), "none") << "a flight stick";
  EXPECT_EQ(layout_of(0, {0, 0, 0, 0, 0, 0}), "none") << "motion sensors";
}

TEST(FrameLimiter, FollowsTheScreenAndWhereItLeadsKeepsItsRateExactly) {
  FrameLimiter limiter(60, FrameLimiter::Lead::limiter);
  Duration now = 1h + limiter.wait(1h);
  for (const int rate : {50, 125}) {
    limiter.set_rate(rate);
    const Duration start = now;
    for (int frame = 0; frame < rate; ++frame) now += 1ms + limiter.wait(now + 1ms);
    EXPECT_EQ(now - start, 1s);
  }
}

constexpr Finish finest{Quality::high};

/// What it settles on in twenty seconds at 60 Hz, where a picture takes `cost(finish)` and the steps take `steps`.
template <class Cost>
std::pair<Quality, float> settled(PictureGovernor::Freedom freedom, const Cost& cost, Duration steps = 1ms) {
  PictureGovernor governor(freedom);
  for (Duration time{}; time < 20s;) {
    constexpr Duration period(16'666'667);
    const Duration length = ((cost(governor.limited(finest)) + steps) / period + 1) * period;
    governor.add(length, length - steps);
    time += length;
  }
  return {governor.limited(finest).quality, governor.limited(finest).scale};
}

auto gpu_that_takes(Duration at_finest) {
  return [=](const Finish& finish) {
    return std::chrono::duration_cast<Duration>(at_finest * finish.scale * finish.scale /
                                                (finish.quality == Quality::high ? 1 : 4));
  };
}

TEST(PictureGovernor, GivesUpOnlyWhatASlowGpuNeedsAndNothingThatWasChosen) {
  EXPECT_EQ(settled({true, true}, gpu_that_takes(10ms)), std::pair(Quality::high, 1.0f));
  EXPECT_EQ(settled({true, true}, gpu_that_takes(25ms)), std::pair(Quality::high, 0.75f));
  EXPECT_EQ(settled({true, true}, gpu_that_takes(31ms)), std::pair(Quality::low, 1.0f)) << "vsync hides the first gain";
  EXPECT_EQ(settled({true, true}, gpu_that_takes(200ms)), std::pair(Quality::low, 0.5f));
  EXPECT_EQ(settled({.scale = true}, gpu_that_takes(200ms)), std::pair(Quality::high, 0.5f));
  EXPECT_EQ(settled({}, gpu_that_takes(200ms)), std::pair(Quality::high, 1.0f));
}

TEST(PictureGovernor, LeavesThePictureAloneWhereThatIsNotTheCause) {
  PictureGovernor covered({true, true});
  for (int frame = 0; frame < 20; ++frame) EXPECT_FALSE(covered.add(1s, 1s));
  EXPECT_EQ(settled({true, true}, gpu_that_takes(5ms), 60ms), std::pair(Quality::high, 1.0f)) << "slow steps";
  EXPECT_EQ(settled({true, true}, [](const Finish&) { return Duration(30ms); }), std::pair(Quality::high, 1.0f))
      << "a 30 Hz screen";
}

}  // namespace tactus::test::desktops
