// Named actions, menus that withhold input, and a Config that depends on flags.

#include <tactus/runner/script.h>

#include "tests/support/files.h"
#include "tests/support/rig.h"

namespace tactus::test::actions {

constexpr Action hop("hop");
constexpr Action steer("steer");

/// Counts what reaches its steps. While `menu` is on, it withholds that.
struct Pilot {
  explicit Pilot(const Rig::Adjust& adjust = {})
      : rig({.configure =
                 [](Config& config) {
                   config.bindings = {{hop, Key::space},   {hop, Key::pad_a}, {hop, Key::enter, 1, Pad::second},
                                      {steer, Key::a, -1}, {steer, Key::d},   {steer, PadAxis::left_x}};
                 },
             .update =
                 [this](Frame& frame) {
                   if (menu) frame.withhold_input();
                   seen_by_frames += frame.input.presses(Key::space) + frame.input.action(hop).presses;
                 },
             .step =
                 [this](Step& step) {
                   for (const Player& player : step.players)
                     hops.at(static_cast<int>(player.id)) += player.input.action(hop).presses;
                   keys += step.input.presses(Key::space) + step.input.presses(Key::x);
                   steering = step.input.action(steer).value;
                 },
             .state =
                 [this](State& state) {
                   state("hops", hops);
                   state("steering", steering);
                 }},
            adjust) {}

  void does(std::initializer_list<InputEvent> events) {
    for (const InputEvent& event : events) rig.runner.inject(event);
    rig.steps(1);
  }

  bool menu = false;
  int seen_by_frames = 0;
  int keys = 0;
  std::array<int, 2> hops{};
  float steering = 0;
  Rig rig;
};

TEST(Actions, AddUpTheirControlsAndLoseNoTap) {
  Pilot pilot;
  pilot.does({key_down(Key::space), key_up(Key::space), key_down(Key::space), key_down(Key::pad_a), key_down(Key::a)});
  EXPECT_EQ(pilot.hops[0], 2);
  EXPECT_EQ(pilot.keys, 0) << "a step gets the action in place of the key";
  EXPECT_EQ(pilot.seen_by_frames, 4);
  EXPECT_EQ(pilot.steering, -1);
  pilot.does({pad_axis(PadAxis::left_x, 0.25f)});
  EXPECT_EQ(pilot.steering, -0.75f);
  pilot.does({focus_lost()});
  EXPECT_EQ(pilot.steering, 0.25f);
}

TEST(Actions, GoToThePlayerWhoseControlItIs) {
  Pilot two([](Config&config) { config.local_players = 2; }), one;
  for (Pilot* pilot : {&two, &one}) {
    pilot->does({key_down(Key::enter), key_up(Key::enter), key_down(on_pad(Key::pad_a, Pad::second))});
  }
  EXPECT_EQ(two.hops, (std::array{0, 2}));
  EXPECT_EQ(one.hops, (std::array{2, 0}));
}

TEST(Actions, AreRecordedAsActionsSoAReplayNeedsNoBindings) {
  const TempDir dir;
  const std::string file = dir / "run.tactus";
  Pilot player([&](Config& config) { config.record = file; });
  player.does({key_down(Key::space), key_down(Key::d)});
  player.rig.runner.set_bindings({{hop, Key::x}, {steer, Key::space, 0.5f}});
  player.does({});
  EXPECT_EQ(player.steering, 0) << "what was held comes up";
  player.does({key_up(Key::space), key_down(Key::x), key_down(Key::space)});
  EXPECT_EQ(player.hops[0], 2);
  EXPECT_EQ(player.steering, 0.5f);
  const Hash hash = player.rig.runner.hash();
  player.rig.runner.shutdown();

  Pilot viewer([&](Config& config) {
    config.replay = file;
    config.bindings = {{hop, Key::d}};
  });
  viewer.rig.steps(3);
  EXPECT_EQ(viewer.rig.runner.hash(), hash);
}

TEST(Actions, ComeFromScriptsByNameOrByControl) {
  Pilot pilot([](Config& config) {
    config.script = parse_script("0 down space\n0.02 up space\n0.04 action hop 1\n0.04 action steer -0.5");
  });
  pilot.rig.steps(4);
  EXPECT_EQ(pilot.hops[0], 2);
  EXPECT_EQ(pilot.steering, -0.5f);
}

TEST(Bindings, GoToTextAndBackAsPeopleTypeIt) {
  const std::vector<Binding> bindings{
      {hop, Key::space}, {steer, PadAxis::left_x, -0.5f}, {hop, Key::enter, 1, Pad::second}};
  EXPECT_EQ(bindings_text(bindings), "hop space\nsteer left_x -0.5\nhop enter 1 2\n");
  EXPECT_EQ(parse_bindings("\xEF\xBB\xBF# mine\r\nHop  SPACE\r\n\r\n\tsteer left_x -0.5\r\nhop enter 1 2"), bindings);
  EXPECT_ERROR(parse_bindings("hop space\nhop spcae", "keys.txt"), "keys.txt");
  EXPECT_ERROR(parse_bindings("hop spcae"), "there is no control \"spcae\"");
  EXPECT_ERROR(parse_bindings("hop space 1e9"), "scale");
  EXPECT_ERROR(Action(std::string("Two words")), "an action's name");

  Pilot pilot;
  const std::vector<Binding> before = pilot.rig.runner.bindings();
  EXPECT_ERROR(pilot.rig.runner.set_bindings({{hop, Key::x}, {{}, Key::y}}), "has no action");
  EXPECT_EQ(pilot.rig.runner.bindings(), before);
}

TEST(Menus, KeepTheirKeysFromTheGameAlsoAcrossAPause) {
  for (const bool pauses : {false, true}) {
    Pilot pilot;
    pilot.does({key_down(Key::d)});
    pilot.menu = true;
    if (pauses) pilot.rig.runner.pause();
    pilot.does({key_down(Key::x), key_up(Key::x), key_down(Key::space)});
    EXPECT_EQ(pilot.seen_by_frames, 2);
    pilot.menu = false;
    pilot.rig.runner.resume();
    pilot.rig.steps(3);
    EXPECT_EQ(pilot.keys + pilot.hops[0], 0);
    EXPECT_EQ(pilot.steering, 0);
    pilot.does({key_up(Key::space), key_down(Key::space), key_down(Key::x)});
    EXPECT_EQ(pilot.keys + pilot.hops[0], 2);
  }
}

TEST(Menus, AndRebindingLetGoOfActionsThatWereInjected) {
  Pilot pilot;
  pilot.does({action_at(steer, 1)});
  pilot.menu = true;
  pilot.does({action_at(steer, 0)});
  EXPECT_EQ(pilot.steering, 0);

  pilot.rig.runner.inject(TimedInput{200ms, key_down(Key::d)});
  pilot.rig.runner.set_bindings({});
  pilot.rig.runner.inject(TimedInput{300ms, key_up(Key::d)});
  pilot.rig.steps(12);
  EXPECT_EQ(pilot.steering, 1);
  pilot.rig.steps(12);
  EXPECT_EQ(pilot.steering, 0);
}

TEST(Menus, CanBindWhateverIsPressedOnAnyGamepad) {
  Rig rig({.update = [](Frame& frame) {
    if (const auto key = frame.input.any_pressed()) frame.runner.set_bindings({{hop, *key}});
  }});
  rig.runner.inject(key_down(on_pad(Key::pad_y, Pad::third)));
  rig.steps(1);
  EXPECT_EQ(bindings_text(rig.runner.bindings()), "hop pad_y\n");
}

TEST(Restarting, GivesEachCallbackFrameZeroOnce) {
  std::vector<std::int64_t> updates, views;
  Rig rig({.update =
               [&](Frame& frame) {
                 updates.push_back(frame.index);
                 if (updates.size() == 2) frame.runner.restart();
               },
           .view = [&](Frame& frame) { views.push_back(frame.index); }});
  rig.steps(4);
  EXPECT_EQ(updates, (std::vector<std::int64_t>{0, 1, 0, 1}));
  EXPECT_EQ(views, (std::vector<std::int64_t>{0, 0, 1, 2}));
}

TEST(AfterFlags, SeesTheAppsFlagsAndHasTheLastWord) {
  struct Tuned : Callbacks {
    void configure(Config& config) override { config.flag("--fine", fine, "Steps faster"); }
    void after_flags(Config& config) override {
      config.rate = fine ? 480 : 30;
      players = config.local_players;
    }
    int players = 0;
    bool fine = false;
  };
  const AppFactory make = [] { return std::make_unique<Tuned>(); };
  EXPECT_EQ(Rig(make).runner.rate(), 30);
  Rig fine(make, [](Config& config) {
    config.set_flag("--fine", "true");
    config.local_players = 3;
  });
  EXPECT_EQ(fine.runner.rate(), 480);
  fine.runner.restart();
  EXPECT_EQ(static_cast<Tuned&>(fine.runner.app()).players, 3);
  EXPECT_EQ(fine.runner.rate(), 480);
}

}  // namespace tactus::test::actions
