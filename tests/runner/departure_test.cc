#include <tactus/runner/recording.h>

#include "tests/runner/debugging.h"

namespace tactus::test::departures {

using Kind = Departure::Kind;

// What an edit of the source might change.
struct Source {
  std::uint32_t color = 0xff0000;
  std::uint32_t flash = 0xffffff;
  float kick = 3;
  float mass = 1;
  float height = 1;
  float sail_speed = 1;
  int points = 1;
  bool lamp = false;
  bool counts_steps = false;
  bool shots_age = false;
  bool keeps_score = true;
};

struct Shot {
  int power = 0;
  std::optional<int> age;

  void state(State& state) {
    state("power", power);
    if (age) state("age", *age);
  }
};

class Game final : public Callbacks {
 public:
  explicit Game(const Source& source) : source_(source) {}

  void setup(Scene& scene) override {
    if (source_.lamp) scene.add({.position = {3, 3, 3}, .light = Light{}});
    scene.add({.position = {0, -0.5f, 0}, .mesh = box({20, 1, 20}), .body = static_body()});
    crate_ = scene.add({.name = "crate",
                        .position = {0, source_.height, 0},
                        .mesh = box(Vec3(1)),
                        .material = material({.color = rgb(source_.color)}),
                        .body = dynamic_body(source_.mass)});
    sail_ = scene.add({.mesh = box(Vec3(1))});
  }

  void step(Step& step) override {
    if (step.index == 20) step.scene.set_tint(crate_, Vec4(rgb(source_.flash), 1));
    if (step.index >= 30) step.scene.set_position(sail_, {source_.sail_speed * static_cast<float>(step.index), 5, 0});
    if (!step.input.pressed(Key::space)) return;
    step.scene.body(crate_).apply_impulse({0, source_.kick, 0});
    score_ += source_.points;
    shots_.push_back({7, source_.shots_age ? std::optional(1) : std::nullopt});
  }

  void state(State& state) override {
    int steps = 5;
    if (source_.counts_steps) state("steps", steps);
    if (source_.keeps_score) state("score", score_);
    state("shots", shots_);
  }

 private:
  Source source_;
  NodeId crate_;
  NodeId sail_;
  int score_ = 0;
  std::vector<Shot> shots_;
};

AppFactory built_from(const Source& source) {
  return [source] { return std::make_unique<Game>(source); };
}

class Edited : public ::testing::Test {
 protected:
  static constexpr StepIndex length = 2200;  // Beyond a keyframe.

  Edited() {
    Rig rig(built_from({}), [&](Config& config) {
      config.record = path;
      config.script = {{1s, key_down(Key::space)}};
    });
    rig.steps(length);
  }

  Rig::Adjust replaying(std::optional<OnDivergence> policy = OnDivergence::play_on) const {
    return [this, policy](Config& config) {
      config.replay = path;
      config.on_divergence = policy;
    };
  }

  using Found = std::vector<std::pair<Kind, StepIndex>>;
  Found departures_after(const Source& source) {
    Rig rig(built_from(source), replaying());
    rig.steps(length + 1);
    EXPECT_EQ(rig.runner.step(), length);
    EXPECT_EQ(rig.runner.status(), rig.runner.departures().empty() ? 0 : 3);
    log = rig.log();
    Found found;
    for (const Departure& departure : rig.runner.departures()) found.emplace_back(departure.kind, departure.step);
    return found;
  }

  TempDir folder;
  std::string path = folder / "run";
  std::string log;
};

TEST_F(Edited, LooksAreToldAsLooksFromTheStepThatShowsThem) {
  EXPECT_EQ(departures_after({}), Found{});
  EXPECT_EQ(departures_after({.color = 0x00ff00}), (Found{{Kind::looks, 0}}));
  EXPECT_TRUE(contains(log, "before step 0: the replay has left"));
  EXPECT_TRUE(contains(log, "the state differs in: graph; so far this is a change of looks alone"));
  EXPECT_TRUE(contains(log, "everything has moved as recorded, to the end"));
  EXPECT_EQ(departures_after({.flash = 0x0000ff}), (Found{{Kind::looks, 21}}));
}

TEST_F(Edited, ANewFieldIsNamedAndTheOldOnesAreStillChecked) {
  EXPECT_EQ(departures_after({.counts_steps = true}), (Found{{Kind::fields, 0}}));
  EXPECT_TRUE(contains(log, "only in that state() has the new field \"steps\""));
  EXPECT_EQ(departures_after({.shots_age = true}), (Found{{Kind::fields, 61}}));
  EXPECT_TRUE(contains(log, "has the new field \"shots.age\""));
  EXPECT_EQ(departures_after({.keeps_score = false}), (Found{{Kind::fields, 0}}));
  EXPECT_TRUE(contains(log, "no longer has \"score\""));
  EXPECT_EQ(departures_after({.points = 2, .counts_steps = true}), (Found{{Kind::fields, 0}, {Kind::values, 61}}));
}

TEST_F(Edited, MotionIsToldAsMotionAlsoUnderAChangeOfLooksAndWithNoBody) {
  EXPECT_EQ(departures_after({.kick = 4}), (Found{{Kind::motion, 61}}));
  EXPECT_TRUE(contains(log, "step 60: the replay has left"));
  EXPECT_TRUE(contains(log, "the state differs in: graph, physics; this is a change of motion"));
  EXPECT_FALSE(contains(log, "as recorded"));
  EXPECT_EQ(departures_after({.height = 2}), (Found{{Kind::motion, 0}}));
  EXPECT_EQ(departures_after({.sail_speed = 2}), (Found{{Kind::motion, 31}}));
  EXPECT_EQ(departures_after({.color = 0, .sail_speed = 2}), (Found{{Kind::looks, 0}, {Kind::motion, 31}}));
  EXPECT_EQ(departures_after({.mass = 2}).front(), std::pair(Kind::values, StepIndex{0}));
  EXPECT_TRUE(contains(log, "this is a change of motion"));
}

TEST_F(Edited, ANewNodeThatRenumbersTheOthersIsNoChangeOfMotion) {
  EXPECT_EQ(departures_after({.lamp = true}), (Found{{Kind::values, 0}}));
  EXPECT_TRUE(contains(log, "everything has moved as recorded"));
}

TEST_F(Edited, WithNobodyWatchingAReplayStops) {
  Rig rig(built_from({.kick = 4}), replaying(std::nullopt));
  EXPECT_THROW(rig.steps(100), Divergence);
  EXPECT_EQ(rig.runner.status(), 3);
  EXPECT_ERROR(Rig(built_from({.color = 0}), replaying(std::nullopt)),
               "looks alone. --on-divergence continue plays on");
}

TEST_F(Edited, InAWindowItPausesMarksPlaysOnAndRecordsTheNewBaseline) {
  const Source edited{.color = 0, .kick = 4};
  Launch launch(built_from(edited));
  launch.config.replay = path;
  launch.config.record = folder / "new";
  launch.config.log = Log([](Severity /*severity*/, std::string_view /*line*/) {});
  WatchedHost window;
  VirtualClock clock;
  Runner runner(std::move(launch), window, clock);
  EXPECT_TRUE(runner.replaying());
  EXPECT_EQ(marks_of(runner, TimelineMark::Kind::input), std::vector<std::string>{"60: down space"});
  for (const auto& [step, why] : {std::pair(StepIndex{0}, "looks"), {61, "motion"}, {length, ""}}) {
    while (!runner.paused()) runner.frame();
    EXPECT_EQ(runner.step(), step);
    EXPECT_TRUE(contains(runner.pause_reason(), why));
    runner.resume();
  }
  EXPECT_EQ(marks_of(runner, TimelineMark::Kind::departure).size(), 2U);
  runner.shutdown();
  EXPECT_EQ(runner.status(), 3);

  path = folder / "new";
  EXPECT_EQ(departures_after(edited), Found{});
  EXPECT_EQ(describe_recording(path).inputs, 1);
}

TEST_F(Edited, ASeekDoesNotLandInTheOldRunsKeyframe) {
  Rig played(built_from({.points = 2}), replaying());
  played.steps(2100);
  Rig sought(built_from({.points = 2}), [&](Config& config) {
    replaying()(config);
    config.seek = 2100;
  });
  EXPECT_EQ(sought.runner.hash(), played.runner.hash());
}

TEST_F(Edited, ARecordingThatStartsMidRunTakesTheNewLooks) {
  path = folder / "part";
  {
    Rig rig(built_from({}));
    rig.steps(100);
    rig.runner.start_recording(path);
    rig.steps(length - 100);
  }
  EXPECT_EQ(departures_after({.color = 0x00ff00}), (Found{{Kind::looks, 100}}));
  Rig rig(built_from({.color = 0x00ff00}), replaying());
  EXPECT_EQ(rig.scene().material(rig.scene().find("crate")), material({.color = rgb(0x00ff00)}));
}

TEST_F(Edited, ABaselineThatIsCutShortGetsAWarning) {
  for (const StepIndex steps : {length, length - 1}) {
    Rig rig(built_from({.kick = 9}), [&](Config& config) { replaying()(config), config.record = folder / "new"; });
    rig.steps(steps);
    rig.runner.shutdown();
    EXPECT_EQ(static_cast<bool>(contains(rig.log(), "the new recording ends at step")), steps < length);
  }
}

TEST(RecordedEdits, OutlastNewFieldsAndAreSkippedForOneThatHasGone) {
  const TempDir folder;
  std::vector<Shot> shots{{1, {}}, {2, {}}};
  int score = 0;
  Rig first({.update = [&](Frame& frame) { frame.edit("shots", shots)[1].power = 9, frame.edit("score", score) = 5; },
             .state = [&](State& state) { state("shots", shots), state("score", score); }},
            [&](Config& config) { config.record = folder / "run"; });
  first.steps(3);
  first.runner.shutdown();

  struct AgingShot {
    int age = 4;
    int power = 0;
    void state(State& state) { state("age", age), state("power", power); }
  };
  std::vector<AgingShot> aging{{.power = 1}, {.power = 2}};
  Rig second({.state = [&](State& state) { state("shots", aging); }}, [&](Config& config) {
    config.replay = folder / "run";
    config.on_divergence = OnDivergence::play_on;
  });
  second.steps(3);
  EXPECT_EQ(second.runner.step(), 3);
  EXPECT_EQ(std::pair(aging.at(1).age, aging.at(1).power), std::pair(4, 9));
  EXPECT_TRUE(contains(second.log(), "the app no longer has the field \"score\", so its edits are skipped"));
}

TEST(RecordedEdits, TakeACopyOfAnotherTypeWithTheSameValues) {
  const TempDir folder;
  Vec3 color{0};
  const Hooks hooks{.update =
                        [](Frame& frame) {
                          frame.edit("color", std::tuple(0.0f, 0.0f, 0.0f)) = {1, 2, 3};
                        },
                    .state = [&](State& state) { state("color", color); }};
  for (const bool replays : {false, true}) {
    color = Vec3(0);
    Rig rig(hooks, [&](Config& config) { (replays ? config.replay : config.record) = folder / "run"; });
    rig.steps(2);
    EXPECT_EQ(color, Vec3(1, 2, 3));
  }
}

TEST(Replaying, AnAppCanAskInFramesAndSteps) {
  const TempDir folder;
  std::vector<bool> answers;
  const Hooks app{.update = [&](Frame& frame) { answers.push_back(frame.runner.replaying()); },
                  .step = [&](Step& step) { answers.push_back(step.replaying()); }};
  Rig(app, [&](Config& config) { config.record = folder / "run"; }).steps(1);
  Rig(app, [&](Config& config) { config.replay = folder / "run"; }).steps(1);
  EXPECT_EQ(answers, (std::vector{false, false, true, true}));
}

}  // namespace tactus::test::departures
