#include <thread>

#include "tests/runner/busy_app.h"
#include "tests/support/system.h"

namespace tactus::test {
namespace {

struct Mark {
  static constexpr std::string_view event_name = "mark";
  int number = 0;
  void state(State& state) { state("number", number); }
};

struct Fired {
  int number = 0;
  Duration time{};
  StepIndex step = 0;
  friend bool operator==(const Fired&, const Fired&) = default;
};

struct Marks {
  std::vector<Fired> fired;

  Hooks hooks(std::function<void(Scene&)> setup = {}) {
    return {.setup = std::move(setup), .event = [this](Event& event) {
              if (const auto mark = event.as<Mark>()) fired.push_back({mark->number, event.time, event.index});
            }};
  }
  [[nodiscard]] std::vector<int> numbers() const {
    std::vector<int> all;
    all.reserve(fired.size());
    for (const Fired& one : fired) all.push_back(one.number);
    return all;
  }
};

TEST(Events, FireAtTheirOwnTimeAtAnyStepRateAndFrameRate) {
  for (const int rate : {1, 30, 60, 1000}) {
    for (const int frame_rate : {1, 30, 60, 1000}) {
      Marks marks;
      Rig rig(marks.hooks([](Scene& scene) { scene.schedule_at(5ms, Mark{1}); }),
              [&](Config& config) { config.rate = rate; });
      rig.runner.poster().post(Mark{2}, {.time = 5ms});
      rig.frames(frame_rate + 1, Duration(1s) / frame_rate);
      const StepIndex step = rate == 1000 ? 5 : 0;
      EXPECT_EQ(marks.fired, (std::vector<Fired>{{1, 5ms, step}, {2, 5ms, step}})) << rate << " Hz, " << frame_rate;
    }
  }
}

// R3
TEST(Events, KnowHowFarIntoTheirStepTheyAre) {
  std::vector<std::tuple<StepIndex, float, Duration>> seen;
  Rig rig({.event = [&](Event& event) { seen.emplace_back(event.index, event.fraction, event.since_previous); }});
  rig.runner.poster().post(Mark{}, {.time = 25ms});
  rig.runner.poster().post(Mark{}, {.time = 50ms});
  rig.frame(50ms);
  EXPECT_EQ(seen, (decltype(seen){{1, 0.5f, 25ms}}));
  rig.frame(50ms);
  EXPECT_EQ(seen.back(), std::tuple(3, 0.0f, 25ms));
}

TEST(Events, AThousandInOneStepKeepTheirOrder) {
  Marks marks;
  std::vector<int> order(1000);
  for (int i = 0; i < 1000; ++i) order[i] = i;
  const std::vector<int> sorted = order;
  Random(3).shuffle(order);
  Rig rig(marks.hooks([&](Scene& scene) {
    for (const int number : order) {
      if (number < 500) scene.schedule_at(number * 1us, Mark{number});
    }
    for (int number = 500; number < 750; ++number) scene.schedule_at(9ms, Mark{number});
  }));
  for (const int number : order) {
    if (number < 750) continue;
    rig.runner.poster().post(Mark{number}, {.time = 9ms, .source = sender(number / 100), .sequence = number});
  }
  rig.steps(1);
  EXPECT_EQ(marks.numbers(), sorted);
}

TEST(Events, OneNanosecondApartStayApartAfterAYear) {
  constexpr Duration year = 8766h;
  Marks marks;
  Rig rig(marks.hooks([&](Scene& scene) {
    scene.schedule_at(year + 16'666'667ns, Mark{2});
    scene.schedule_in(16'666'666ns, Mark{1});
  }),
          [&](Config& config) { config.start_time = year; });
  rig.steps(2);
  EXPECT_EQ(marks.fired, (std::vector<Fired>{{1, year + 16'666'666ns, 0}, {2, year + 16'666'667ns, 1}}));
}

TEST(Events, ThoseScheduledInsideAStepFireInIt) {
  std::vector<Fired> fired;
  Rig rig({.setup = [](Scene& scene) { scene.schedule_at(1ms, Mark{1}); },
           .event =
               [&](Event& event) {
                 fired.push_back({event.as<Mark>()->number, event.time, event.index});
                 if (fired.size() == 1) event.scene.schedule_in(2ms, Mark{2});
               },
           .step = [](Step& step) { step.index == 0 ? step.scene.schedule_in(5ms, Mark{3}) : EventId{}; },
           .after_step = [](Step& step) { step.index == 0 ? step.scene.schedule_in(0ms, Mark{4}) : EventId{}; }});
  rig.steps(2);
  EXPECT_EQ(fired, (std::vector<Fired>{{1, 1ms, 0}, {2, 3ms, 0}, {3, 5ms, 0}, {4, 16'666'667ns, 1}}));
  EXPECT_ERROR(rig.scene().schedule_at(1ms, Mark{}), "cannot schedule its own past");
  EXPECT_ERROR(rig.scene().schedule_in(-1ms, Mark{}), "the delay must be from 0");
}

TEST(Events, CanBeCancelledOnce) {
  Marks marks;
  std::vector<EventId> ids;
  Rig rig(marks.hooks([&](Scene& scene) {
    for (int i = 0; i < 100; ++i) ids.push_back(scene.schedule_at(i * 1ms, Mark{i}));
  }));
  for (int i = 0; i < 100; ++i) {
    if (i != 40) {
      EXPECT_TRUE(rig.scene().cancel(ids[i]));
    }
  }
  const Poster& poster = rig.runner.poster();
  const PostId kept = poster.post(Mark{7});
  EXPECT_TRUE(poster.cancel(poster.post(Mark{8})));
  EXPECT_TRUE(poster.cancel(poster.post(Mark{9}, {.time = 30ms})));
  rig.steps(10);
  EXPECT_EQ(marks.numbers(), (std::vector{7, 40}));
  EXPECT_FALSE(rig.scene().cancel(ids[40]));
  EXPECT_FALSE(rig.scene().cancel({}));
  EXPECT_FALSE(poster.cancel(kept));
}

TEST(Events, AnEndlessChainAtOneInstantIsAnError) {
  Rig rig({.setup = [](Scene& scene) { scene.schedule_at(5ms, Spawn{}); },
           .event = [](Event& event) { event.scene.schedule_in(0ms, Spawn{}); }});
  EXPECT_ERROR(rig.steps(1), "step 0: events keep scheduling each other at 0.005 s, most recently \"spawn\"");
}

TEST(Events, AnImpulseActsAtTheEventsTime) {
  for (const int rate : {30, 60, 120}) {
    NodeId ball;
    Rig rig({.setup =
                 [&](Scene& scene) {
                   scene.set_gravity(Vec3(0));
                   ball = scene.add({.mesh = sphere(0.5f), .body = dynamic_body(2)});
                   scene.schedule_at(5ms, Spawn{});
                 },
             .event =
                 [&](Event& event) {
                   event.scene.body(ball).apply_impulse({4, 0, 0});
                 }},
            [&](Config& config) { config.rate = rate; });
    rig.steps(rate);
    EXPECT_NEAR(rig.scene().position(ball).x, 2 * 0.995, 1e-5) << rate << " Hz";
  }
}

TEST(Events, OnePostedFromUpdateReachesTheNextStepEvenAfterAPause) {
  Marks marks;
  Hooks hooks = marks.hooks();
  hooks.update = [](Frame& frame) {
    frame.post(Mark{static_cast<int>(frame.index)}, {.source = sender(1), .replace = true});
    if (frame.index == 0) frame.post(Mark{100});
  };
  Rig rig(hooks);
  rig.runner.pause();
  rig.frames(5, 1s);
  rig.runner.resume();
  rig.steps(1);
  EXPECT_EQ(marks.fired, (std::vector<Fired>{{100, 0s, 0}, {5, 0s, 0}}));
}

TEST(Events, PostsBeyondTheCapacityAreRefusedAndCounted) {
  Rig rig;
  rig.runner.pause();
  for (std::size_t i = 0; i < Poster::capacity; ++i) rig.runner.poster().post(Spawn{});
  EXPECT_EQ(rig.runner.poster().post(Spawn{}), PostId{});
  rig.frame(1ms);
  EXPECT_EQ(rig.runner.stats().refused_events, 1);
  EXPECT_TRUE(contains(rig.log(), "too many are waiting"));
}

TEST(Events, ResetKeepsTheirDelays) {
  Marks marks;
  Rig rig(marks.hooks([](Scene& scene) { scene.schedule_at(1100ms, Mark{1}); }));
  rig.runner.poster().post(Mark{2}, {.time = 1200ms});
  rig.steps(60);
  rig.runner.reset();
  rig.steps(20);
  EXPECT_EQ(marks.fired, (std::vector<Fired>{{1, 100ms, 6}, {2, 200ms, 12}}));
}

TEST(Events, TwoTypesWithOneNameAreAnError) {
  EventData data = EventData::of(Nudge{});
  data.name = Mark::event_name;
  EXPECT_ERROR(static_cast<void>(data.as<Mark>()), "its own event_name");
}

TEST(Events, ThreadsPostWithoutLossOrDisorder) {
  SKIP_WITHOUT_THREADS();
  Marks marks;
  std::optional<Rig> rig(std::in_place, marks.hooks());
  const Poster poster = rig->runner.poster();
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (std::uint16_t thread = 0; thread < 3; ++thread) {
    threads.emplace_back([poster, thread] {
      for (int i = 0; i < 500; ++i) poster.post(Mark{thread * 1000 + i}, {.source = sender(thread)});
    });
  }
  rig->steps(200);
  for (std::thread& thread : threads) thread.join();
  rig->steps(1);
  std::array<int, 3> next{};
  for (const int number : marks.numbers()) ASSERT_EQ(number % 1000, next[number / 1000]++);
  EXPECT_EQ(next, (std::array{500, 500, 500}));
  rig.reset();
  EXPECT_EQ(poster.post(Mark{}), PostId{});
}

TEST(Events, APostForTheRunnersOwnTimeIsNeverLate) {
  for (const bool rollback : {false, true}) {
    int fired = 0;
    Rig rig({.event = [&](Event&) { ++fired; }}, [&](Config& config) { config.rollback = rollback; });
    for (int step = 0; step < 9; ++step) {
      rig.runner.poster().send({"tick", {}}, {.time = rollback ? rig.runner.next_step_time() : rig.runner.time()});
      rig.steps(1);
    }
    EXPECT_EQ(fired, 9);
    EXPECT_EQ(rig.runner.stats().rollbacks, 0);
  }
}

}  // namespace
}  // namespace tactus::test
