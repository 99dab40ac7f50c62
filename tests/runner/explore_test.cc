#include <tactus/runner/recording.h>
#include <tactus/runner/script.h>

#include "tests/runner/debugging.h"

namespace tactus::test::exploring {

// Each app keeps its state to itself, since copies of it run side by side.
template <class App>
AppFactory made() {
  return [] { return std::make_unique<App>(); };
}

// Six keys of nine in the right order; a wrong one starts over.
class Lock : public Callbacks {
 public:
  void step(Step& step) override {
    for (const Key key : {Key::a, Key::b, Key::c, Key::d, Key::e, Key::f, Key::g, Key::h, Key::i}) {
      if (step.input.pressed(key)) type(step, key);
    }
    ++age_;
  }
  void state(State& state) override {
    state("typed", typed_);
    state("age", age_);
  }

 protected:
  void type(Step& step, Key key) {
    constexpr std::array code{Key::f, Key::a, Key::d, Key::i, Key::b, Key::g};
    typed_ = key == code[typed_] ? typed_ + 1 : 0;
    step.check(typed_ < code.size(), "opened at ", age_);
  }

 private:
  std::size_t typed_ = 0;
  int age_ = 0;
};

class LockOfEvents final : public Lock {
 public:
  void step(Step& /*step*/) override {}
  void event(Event& event) override {
    if (const auto key = event.as<KeyEvent>(); key && key->down) type(event, key->key);
  }
};

// A puck on a stick, and a ledge off its table at one corner.
class Table final : public Callbacks {
 public:
  void configure(Config& config) override { config.physics.bounds = {Vec3(-20), Vec3(20)}; }
  void setup(Scene& scene) override {
    scene.add({.position = {0, -0.5f, 0}, .mesh = box({16, 1, 16}), .body = static_body()});
    puck_ = scene.add({.name = "puck", .position = {0, 0.5f, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1)});
  }
  void step(Step& step) override {
    step.scene.body(puck_).apply_force({step.input.axis(PadAxis::right_x, Pad::second) * 4, 0, 0});
  }

 private:
  NodeId puck_;
};

struct Coin {
  static constexpr std::string_view event_name = "coin";
  int value = 0;
  void state(State& state) { state("value", value); }
};

class Till final : public Callbacks {
 public:
  void improvise(Improvisation& now) override { now.post(Coin{now.random.integer(1, 5)}); }
  void event(Event& event) override {
    if (const auto coin = event.as<Coin>()) total_ += coin->value;
    if (total_ == 13) throw std::runtime_error("unlucky");
  }
  void state(State& state) override { state("total", total_); }

 private:
  int total_ = 0;
};

Rig::Adjust on_threads(int threads) {
  return [threads](Config& config) { config.threads = threads; };
}

TEST(Exploring, FindsASequenceThatBlindInputDoesNotAndShrinksItToItsKeys) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Rig rig(made<Lock>());
    const Exploration found = rig.runner.explore({.steps = 100'000, .seed = seed});
    ASSERT_TRUE(found.failure) << seed;
    EXPECT_EQ(found.failure->kind, StepFailure::Kind::check);
    EXPECT_EQ(found.inputs.size(), 6U) << found.script;
    // Keys that are read in the order of the code can share a step: f, a d i, b g.
    EXPECT_EQ(found.failure->step, 2) << found.script;
    EXPECT_EQ(found.controls.size(), 9U);
    EXPECT_EQ(rig.runner.step(), 0);
  }
  const Exploration blind = Rig(made<Lock>()).runner.explore({.steps = 100'000, .blind = true});
  EXPECT_FALSE(blind.failure);
  EXPECT_EQ(blind.steps, 100'000);
}

TEST(Exploring, LearnsKeysThatTheAppOnlyGetsAsEvents) {
  const Exploration found = Rig(made<LockOfEvents>()).runner.explore({.steps = 200'000});
  ASSERT_TRUE(found.failure);
  EXPECT_EQ(found.inputs.size(), 6U) << found.script;
  EXPECT_EQ(found.failure->step, 0);
}

TEST(Exploring, FindsADisabledBodyWithAnAxis) {
  const Exploration found = Rig(made<Table>()).runner.explore({.steps = 30'000});
  ASSERT_TRUE(found.failure);
  EXPECT_EQ(found.failure->kind, StepFailure::Kind::disabled_body);
  EXPECT_TRUE(found.script == "0 axis right_x 1 2\n" || found.script == "0 axis right_x -1 2\n") << found.script;
}

TEST(Exploring, PutsSeveralInputsInOneStepAsASlowFrameDoes) {
  const std::vector<std::pair<std::function<bool(const Input&)>, std::size_t>> faults{
      {[](const Input& input) { return input.presses(Key::a) * input.presses(Key::d) > 0; }, 2},
      {[](const Input& input) { return input.pressed(Key::a) && !input.held(Key::a); }, 2},
      {[](const Input& input) { return input.presses(Key::a) > 1; }, 3}};
  for (const auto& [happens, fewest] : faults) {
    Rig rig({.step = [&happens = happens](Step& step) { step.check(!happens(step.input), "all at once"); }});
    const Exploration found = rig.runner.explore({.steps = 50'000});
    EXPECT_EQ(found.inputs.size(), fewest) << found.script;
  }
}

TEST(Exploring, PostsTheAppsOwnEventsAndRecordsThem) {
  const TempDir folder;
  const Exploration found = Rig(made<Till>()).runner.explore({.steps = 20'000, .record = folder / "bug"});
  ASSERT_TRUE(found.failure);
  EXPECT_EQ(found.failure->kind, StepFailure::Kind::exception);
  EXPECT_EQ(found.events, 3);
  // Any three coins that make 13 have a five.
  EXPECT_TRUE(contains(found.script, "# 0 event \"coin\": value 5\n"));
  Rig replay(made<Till>(), [&](Config& config) { config.replay = folder / "bug"; });
  EXPECT_ERROR(replay.steps(1), "unlucky");
}

TEST(Exploring, IsTheSameOnAnyNumberOfThreadsAndAnotherForEachSeed) {
  const auto outcome = [](int threads, std::uint64_t seed) {
    const Exploration found = Rig(made<Lock>(), on_threads(threads)).runner.explore({.steps = 100'000, .seed = seed});
    return std::tuple(found.steps, found.shrinking_steps, found.novelties, found.script);
  };
  EXPECT_EQ(outcome(1, 5), outcome(3, 5));
  EXPECT_NE(outcome(1, 5), outcome(1, 6));
  const auto in_physics = [](int threads) {
    const Exploration found = Rig(busy, [=](Config& config) {
                                config.threads = threads;
                                config.timeline_budget = 1U << 20U;
                              }).runner.explore({.steps = 12'000});
    return std::tuple(found.steps, found.novelties, found.deepest);
  };
  EXPECT_EQ(in_physics(1), in_physics(4));
}

TEST(Exploring, ASoundAppPassesWithinItsBudgetAndNoFileIsTouched) {
  const TempDir folder;
  const std::string file = folder.write("old", "kept");
  Rig rig(made<Table>());
  int reports = 0;
  const auto count = [&](const ExploreProgress& /*progress*/) { return ++reports > 0; };
  const Exploration found = rig.runner.explore({.steps = 9000, .longest = 60, .record = file, .progress = count});
  EXPECT_FALSE(found.failure);
  EXPECT_EQ(found.steps, 9000);
  EXPECT_EQ(found.deepest, 60);
  EXPECT_GT(reports, 2);
  EXPECT_EQ(read_text(file), "kept");
  EXPECT_LT(Rig(made<Lock>()).runner.explore({.progress = [](const ExploreProgress& /*now*/) { return false; }}).steps,
            2000);
}

TEST(Exploring, FromMidRunRecordsTheStateThatItStartedFrom) {
  const TempDir folder;
  Rig rig(made<Lock>());
  for (const Key key : {Key::f, Key::a, Key::d}) {
    rig.runner.inject(key_down(key));
    rig.steps(10);
  }
  const Exploration found = rig.runner.explore({.steps = 50'000, .record = folder / "bug"});
  EXPECT_EQ(found.inputs.size(), 3U) << found.script;
  EXPECT_EQ(describe_recording(folder / "bug").first_step, 30);
  Rig replay(made<Lock>(), [&](Config& config) { config.replay = folder / "bug"; });
  EXPECT_THROW(replay.steps(10), FailedCheck);
}

TEST(Shrinking, ALongRecordingWithARestartBecomesAScriptThatFailsAlike) {
  const TempDir folder;
  {
    Rig rig(made<Lock>(), [&](Config& config) { config.record = folder / "long"; });
    Random random(3);
    const auto tap = [&](Key key) {
      for (const InputEvent& event : {key_down(key), mouse_motion({3, 4}), key_up(key)}) {
        rig.runner.inject(event);
        rig.steps(random.integer(1, 9));
      }
    };
    tap(Key::f);
    rig.runner.restart();
    for (int i = 0; i < 300; ++i) tap(random.chance(0.5f) ? Key::c : Key::f);
    for (const Key key : {Key::f, Key::c, Key::c, Key::f, Key::a, Key::d, Key::i, Key::b}) tap(key);
    EXPECT_THROW(tap(Key::g), FailedCheck);
  }
  Rig rig(made<Lock>(), [&](Config& config) { config.replay = folder / "long"; });
  const Exploration found = rig.runner.explore({.steps = 0, .record = folder / "short"});
  ASSERT_TRUE(found.failure);
  const RecordingInfo info = describe_recording(folder / "short");
  EXPECT_EQ(info.inputs, 6);
  EXPECT_EQ(info.steps, 3);
  Rig scripted(made<Lock>(), [&](Config& config) { config.script = parse_script(found.script); });
  EXPECT_ERROR(scripted.steps(3), found.failure->message);
  EXPECT_ERROR((void)rig.runner.explore({.record = folder / "long"}), "cannot record over the file that it replays");
}

// One failure takes two keys, and another only one of them.
class TwoFaults final : public Callbacks {
 public:
  void step(Step& step) override {
    if (!step.input.pressed(Key::b)) return;
    step.check(step.input.held(Key::a), "fault 1");
    step.check(false, "fault 2");
  }
};

TEST(Shrinking, DoesNotSlipToAnotherFailure) {
  Rig rig(made<TwoFaults>(), [](Config& config) { config.script = parse_script("0.5 down x\n1 down a\n2 down b"); });
  const Exploration found = rig.runner.explore({.steps = 1000});
  EXPECT_TRUE(contains(found.failure.value().message, "fault 2"));
  EXPECT_EQ(found.script, "0 down a\n0 down b\n");
}

class Typist final : public Callbacks {
 public:
  void step(Step& step) override {
    if (step.input.pressed(Key::a)) word_ += 'a';
    if (step.input.pressed(Key::z)) word_ += 'z';
    step.check(!word_.ends_with('z'), "a bad name: ", word_);
  }
  void state(State& state) override { state("word", word_); }

 private:
  std::string word_;
};

TEST(Shrinking, TakesACheckForTheSameWhateverItsWords) {
  Rig rig(made<Typist>(), [](Config& config) { config.script = parse_script("1 down a\n2 down z"); });
  EXPECT_EQ(rig.runner.explore({.steps = 1000}).script, "0 down z\n");
}

class Tally final : public Callbacks {
 public:
  void step(Step& step) override {
    presses_ += step.input.pressed(Key::space) ? 1 : 0;
    step.check(presses_ < 100, "too many");
  }
  void state(State& state) override { state("presses", presses_); }

 private:
  int presses_ = 0;
};

TEST(Shrinking, ClosesTheGapsOfARunThatNeedsAllOfItsManyInputs) {
  std::string script;
  for (int second = 0; second < 100; ++second) script += concat(second, " down space\n", second, ".5 up space\n");
  // The script is longer than half of the budget, which must not hide its failure.
  const Exploration found =
      Rig(made<Tally>(), [&](Config& config) { config.script = parse_script(script); }).runner.explore({.steps = 7000});
  EXPECT_LT(found.failure.value().step, 200);

  Rig short_of_steps(made<Tally>(), [&](Config& config) { config.script = parse_script(script); });
  EXPECT_FALSE(short_of_steps.runner.explore({.steps = 100}).failure);
  EXPECT_TRUE(contains(short_of_steps.log(), "only the first 100 steps of the script"));
}

struct Crate {
  static constexpr std::string_view event_name = "crate";
  NodeId to_remove;  // With none, one is added.
  void state(State& state) { state("to_remove", to_remove); }
};

TEST(Shrinking, AddsUpTheMousesMotionAndItsWheel) {
  class Turret final : public Callbacks {
   public:
    void step(Step& step) override {
      aim_ += Vec2(step.input.motion().x, step.input.wheel().y);
      step.check(aim_.x < 3000 || aim_.y < 25, "it has turned too far");
    }
    void state(State& state) override { state("aim", aim_); }

   private:
    Vec2 aim_{0};
  };
  Rig rig(made<Turret>(), [](Config& config) {
    for (int move = 0; move < 400; ++move) {
      config.script.push_back({move * 10ms, mouse_motion({9, move % 3})});
      config.script.push_back({move * 10ms, wheel_turn({0, move % 4 == 0 ? -1 : 1})});
    }
  });
  const Exploration found = rig.runner.explore({.steps = 10'000});
  EXPECT_EQ(found.inputs.size(), 2U) << found.script;
  EXPECT_EQ(found.failure.value().step, 0);
}

TEST(Shrinking, KeepsTheEventThatMakesANodeWhichAnotherEventNames) {
  const TempDir folder;
  const Hooks hooks{.event = [](Event& event) {
    const NodeId crate = event.as<Crate>().value().to_remove;
    if (!crate) return static_cast<void>(event.scene.add({.name = "crate"}));
    static_cast<void>(event.scene.position(crate));
    event.scene.remove(crate);
    static_cast<void>(event.scene.position(crate));
  }};
  {
    Rig rig(hooks, [&](Config& config) { config.record = folder / "run"; });
    rig.runner.poster().post(Crate{});
    rig.steps(5);
    rig.runner.poster().post(Crate{rig.scene().find("crate")});
    EXPECT_ERROR(rig.steps(1), "was removed");
  }
  EXPECT_EQ(Rig(hooks, [&](Config& config) { config.replay = folder / "run"; }).runner.explore({.steps = 0}).events, 2);
}

// Debris leaves the world within a second, whatever is pressed. Space fails a check after two.
Hooks with_debris(bool sweeps_up) {
  return {.configure =
              [](Config& config) {
                config.physics.bounds = {Vec3(-2), Vec3(2)};
              },
          .setup = [](Scene& scene) { scene.add({.mesh = sphere(0.1f), .body = dynamic_body(1)}); },
          .after_step =
              [sweeps_up](Step& step) {
                for (const DisabledBody& lost : step.disabled_bodies) {
                  if (sweeps_up) step.scene.remove(lost.body.node);
                }
                step.check(step.index < 120 || !step.input.pressed(Key::space), "too late");
              }};
}

TEST(Exploring, ADisabledBodyHidesNeitherARecordingsFailureNorCountsOnceTheAppHasRemovedIt) {
  using Kind = StepFailure::Kind;
  const auto kind_found = [](Rig&& rig) { return rig.runner.explore({.steps = 20'000}).failure.value().kind; };
  EXPECT_EQ(kind_found(Rig(with_debris(false))), Kind::disabled_body);
  EXPECT_EQ(kind_found(Rig(with_debris(true))), Kind::check);
  const TempDir folder;
  for (const bool presses : {false, true}) {
    {
      Rig rig(with_debris(false), [&](Config& config) { config.record = folder / "run"; });
      rig.steps(200);
      if (presses) {
        rig.runner.inject(key_down(Key::space));
        EXPECT_THROW(rig.steps(1), FailedCheck);
      }
    }
    EXPECT_EQ(kind_found(Rig(with_debris(false), [&](Config& config) { config.replay = folder / "run"; })),
              presses ? Kind::check : Kind::disabled_body);
  }
}

class Fuse final : public Callbacks {
 public:
  void step(Step& step) override {
    if (step.input.pressed(Key::f)) lit_ = true;
    if (step.input.pressed(Key::r)) lit_ = false;
    burnt_ = lit_ ? burnt_ + 1 : 0;
    step.check(burnt_ < 90 * 60, "bang");
  }
  void state(State& state) override {
    state("lit", lit_);
    state("burnt", burnt_);
  }

 private:
  bool lit_ = false;
  int burnt_ = 0;
};

TEST(Exploring, WaitsOutATimerThatInputWouldStop) {
  EXPECT_EQ(Rig(made<Fuse>()).runner.explore({.steps = 300'000}).script, "0 down f\n");
}

class Forgetful final : public Callbacks {
 public:
  void step(Step& step) override { step.check(++unnamed_ < 3000, "worn out"); }

 private:
  int unnamed_ = 0;
};

TEST(Exploring, RefusesWhatItCannotDoAndSaysWhy) {
  const TempDir folder;
  EXPECT_ERROR((void)Rig(made<Forgetful>()).runner.explore({.steps = 10'000}), "something that state() does not name");
  Rig on_bullet(made<Table>(), [](Config& config) { config.physics.engine = PhysicsEngine::bullet; });
  EXPECT_THROW((void)on_bullet.runner.explore({}), UsageError);
  EXPECT_ERROR((void)Rig(made<Lock>()).runner.explore({.record = folder / "no/such"}), "cannot write the recording");
  EXPECT_ERROR((void)Rig(made<Lock>()).runner.explore({.steps = -1}), "cannot be negative");
}

}  // namespace tactus::test::exploring
