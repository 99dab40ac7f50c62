#include <tactus/runner/script.h>

#include "runner/src/feed/user_input.h"
#include "tests/support/rig.h"

namespace tactus::test {
namespace {

struct Tally {
  int presses = 0;
  int releases = 0;
  bool held = false;
  Vec2 motion{0};
  Vec2 wheel{0};
  Vec2 cursor{0};

  Hooks hooks() {
    return {.step = [this](Step& step) {
      presses += step.input.presses(Key::space);
      releases += step.input.releases(Key::space);
      held = step.input.held(Key::space);
      motion += step.input.motion();
      wheel += step.input.wheel();
      cursor = step.input.cursor();
    }};
  }
};

// T1
TEST(Input, EveryTapReachesOneStepAtAnyFrameRate) {
  for (const Duration frame : {50000us, 16667us, 4167us, 900000us}) {
    Tally tally;
    Rig rig(tally.hooks());
    for (int tap = 0; tap < 100; ++tap) {
      for (const InputEvent& event :
           {key_down(Key::space), key_up(Key::space), mouse_motion({1, 2}), wheel_turn({0, 1})}) {
        rig.runner.inject(event);
        if (tap % 3 != 0) rig.frame(frame);
      }
    }
    rig.frame(50ms);
    EXPECT_EQ(tally.presses, 100);
    EXPECT_EQ(tally.releases, 100);
    EXPECT_EQ(tally.motion, Vec2(100, 200));
    EXPECT_EQ(tally.wheel, Vec2(0, 100));
  }
}

// T2
TEST(Input, ATapInsideOneStepIsAPressAndAReleaseWithTheirTimes) {
  Tally tally;
  std::vector<std::pair<Duration, bool>> seen;
  Hooks hooks = tally.hooks();
  hooks.event = [&](Event& event) { seen.emplace_back(event.time, event.as<KeyEvent>()->down); };
  Rig rig(hooks, [](Config& config) { config.script = parse_script("0.002 down space\n0.003 up space"); });
  rig.steps(1);
  EXPECT_EQ(tally.presses, 1);
  EXPECT_EQ(tally.releases, 1);
  EXPECT_FALSE(tally.held);
  EXPECT_EQ(seen, (decltype(seen){{2ms, true}, {3ms, false}}));
}

// T3
TEST(Input, LosingFocusReleasesAKeyExactlyOnce) {
  Tally tally;
  Rig rig(tally.hooks());
  for (const InputEvent& event : {key_down(Key::space), focus_lost(), key_up(Key::space), focus_lost()}) {
    rig.runner.inject(event);
    rig.steps(1);
    EXPECT_EQ(tally.held, event.kind == InputEvent::Kind::down);
  }
  EXPECT_EQ(tally.releases, 1);
}

TEST(Input, AFrameSeesItsOwnInputWhilePaused) {
  std::vector<bool> pressed;
  Rig rig({.update = [&](Frame& frame) { pressed.push_back(frame.input.pressed(on_pad(Key::pad_a, Pad::second))); }});
  rig.runner.pause();
  rig.runner.inject(key_down(on_pad(Key::pad_a, Pad::second)));
  rig.frames(2, 5ms);
  EXPECT_EQ(pressed, (std::vector{true, false}));
}

TEST(Input, HoursOfItWhilePausedStayBoundedAndStillCount) {
  const Config config;
  detail::UserInput user(config);
  Tally tally;
  Rig rig(tally.hooks());
  rig.runner.pause();
  for (int i = 0; i < 5000; ++i) {
    for (const InputEvent& event : {key_down(Key::space), key_down(Key::a), cursor_at({i, 7}), mouse_motion({1, 0}),
                                    key_up(Key::space), pad_axis(PadAxis::left_x, 0.5f), key_up(Key::a)}) {
      user.incoming().push_back(event);
      rig.runner.inject(event);
    }
    if (i % 50 == 49) rig.frame(2min);
  }
  Arrivals waiting;
  user.begin_frame();
  user.pass_to_steps();
  user.take(0s, waiting);
  EXPECT_LE(waiting.size(), 520U);
  rig.runner.single_step();
  EXPECT_EQ(tally.presses, 5000);
  EXPECT_EQ(tally.releases, 5000);
  EXPECT_FALSE(tally.held);
  EXPECT_EQ(tally.motion, Vec2(5000, 0));
  EXPECT_EQ(tally.cursor, Vec2(4999, 7));
}

std::vector<std::pair<Duration, InputEvent>> events_of(std::string_view text) {
  std::vector<std::pair<Duration, InputEvent>> events;
  for (const TimedInput& input : parse_script(text)) events.emplace_back(input.time, input.event);
  return events;
}

TEST(Script, ReadsEveryKindOfLine) {
  EXPECT_EQ(events_of("0 down 7\n1 up pad_b 3\n2 cursor 3 4.5\n3 motion -1 +2\n4 wheel -1\n5 axis right_y -0.5 2\n"),
            (decltype(events_of("")){{0s, key_down(Key::digit_7)},
                                     {1s, key_up(on_pad(Key::pad_b, Pad::third))},
                                     {2s, cursor_at({3, 4.5f})},
                                     {3s, mouse_motion({-1, 2})},
                                     {4s, wheel_turn({0, -1})},
                                     {5s, pad_axis(PadAxis::right_y, -0.5f, Pad::second)}}));
}

TEST(Script, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = "0.005 down space\n0.25 up space\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : clean) utf16 += {letter, '\0'};
  ASSERT_EQ(events_of(clean).size(), 2U);
  for (const std::string& text : {std::string("\xEF\xBB\xBF"
                                              "0.005 down space\r\n0.25 up space\r\n"),
                                  std::string("# jump\n\n\t0.005\tDOWN \t Space # now\n  \n0.250 Up SPACE"),
                                  std::string("0.25 up space\r5e-3 down\xC2\xA0space\r"), utf16}) {
    EXPECT_EQ(events_of(text), events_of(clean)) << text;
  }
}

TEST(Script, NamesTheBadLine) {
  EXPECT_ERROR(parse_script("0 down a\r\n\r\n0,5 up a", "keys.txt"), "keys.txt: line 3: \"0,5\" is not a time");
  EXPECT_ERROR(parse_script("-1 down a"), "is not a time");
  EXPECT_ERROR(parse_script("1 down spcae"), "line 1: there is no key \"spcae\"");
  EXPECT_ERROR(parse_script("1 press a"), "not \"press\"");
  EXPECT_ERROR(parse_script("1 down a b"), "down is written as in");
  EXPECT_ERROR(parse_script("1 cursor 1 nan"), "\"nan\" is not a number");
  EXPECT_ERROR(parse_script("1 axis left_x 2"), "from -1 to 1");
  EXPECT_ERROR(load_script("/no/such/script"), "cannot read the input script: there is no such file");
}

TEST(Script, EveryKeysNameLeadsBackToIt) {
  EXPECT_EQ(key_name(Key::keypad_equal), "keypad_equal");
  EXPECT_EQ(key_name(Key::end), "end");
  int named = 0;
  for (int number = 0; number < 512; ++number) {
    const std::string_view name = key_name(static_cast<Key>(number));
    if (name.empty()) continue;
    EXPECT_EQ(key_named(name), static_cast<Key>(number));
    ++named;
  }
  EXPECT_GT(named, 120);
}

}  // namespace
}  // namespace tactus::test
