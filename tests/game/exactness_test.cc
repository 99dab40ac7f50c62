// Vehicles, ragdolls, water, surfaces, clips and actions under saves, rewinding and rollback.

#include "tests/determinism/games.h"
#include "tests/gltf/stage.h"
#include "tests/support/rig.h"

namespace tactus::test::exactness {

const AppFactory games = [] { return std::make_unique<Games>(); };
constexpr StepIndex last = 380;

Hash straight_through() {
  Rig rig(games);
  rig.steps(last);
  return rig.runner.hash();
}

TEST(Exactness, EveryStepRunsTheSameFromASnapshot) {
  Rig rig(games, [](Config& config) { config.check_determinism = true; });
  rig.steps(last);
  EXPECT_EQ(rig.runner.hash(), straight_through());
}

TEST(Exactness, ASaveFromAnyMomentGoesOnAsTheRunDid) {
  const Hash expected = straight_through();
  Rig first(games);
  for (const StepIndex moment : {0, 45, 61, 120, 230, 290}) {
    first.steps(moment - first.runner.step());
    Rig second(games);
    second.runner.load(first.runner.save());
    ASSERT_EQ(second.runner.hash(), first.runner.hash()) << moment;
    second.steps(last - moment);
    EXPECT_EQ(second.runner.hash(), expected) << moment;
  }
}

TEST(Exactness, TheTimelineGoesBackToEachHash) {
  Rig rig(games, [](Config& config) { config.timeline = true; });
  std::vector<Hash> hashes;
  for (StepIndex step = 0; step < last; ++step, rig.steps(1)) hashes.push_back(rig.runner.hash());
  for (const StepIndex step : {300, 59, 281, 101, 0, 335}) {
    rig.runner.seek(step);
    EXPECT_EQ(rig.runner.hash(), hashes.at(step)) << step;
  }
}

TEST(Exactness, LateEventsEndAsPromptOnesDo) {
  const auto with_delay = [](StepIndex delay) {
    Rig rig(games, [](Config& config) { config.rollback = true; });
    for (const StepIndex step : {50, 140, 270}) {
      rig.steps(step + delay - rig.runner.step());
      rig.runner.poster().post(Games::Shove{}, {.time = step * 1'000'000'000ns / 60 + 1ms});
    }
    rig.steps(last - rig.runner.step());
    return rig.runner.hash();
  };
  EXPECT_EQ(with_delay(25), with_delay(0));
  EXPECT_NE(with_delay(0), straight_through());
}

TEST(Exactness, EverySettingIsInTheHashBeforeItHasHadAnEffect) {
  using Change = std::function<void(Scene&)>;
  const auto car = [](Scene& scene) { return scene.vehicle(scene.get("car")); };
  const auto refit = [](const VehicleDef& def) {
    return [def](Scene& scene) {
      scene.remove_vehicle(scene.get("car"));
      scene.add_vehicle(scene.get("car"), def);
    };
  };
  const auto load = [](Scene& scene) { return scene.body(scene.get("load")); };
  const auto fall = [](Scene& scene) { return scene.add_ragdoll(scene.get("dummy")); };
  const std::vector<Change> changes{[](Scene&) {},
                                    [&](Scene& scene) { car(scene).drive(1, 0); },
                                    [&](Scene& scene) { car(scene).drive(0, 1); },
                                    [&](Scene& scene) { car(scene).brake(1); },
                                    [&](Scene& scene) { car(scene).handbrake(true); },
                                    refit({}),
                                    refit({.braking = 3}),
                                    refit({.tyre = {}}),
                                    [&](Scene& scene) {
                                      load(scene).set_surface({.velocity = {1, 0, 0}});
                                    },
                                    [&](Scene& scene) {
                                      load(scene).set_surface({.one_way = {1, 0, 0}});
                                    },
                                    [](Scene& scene) { scene.add_water({}); },
                                    [](Scene& scene) { scene.add_water({.density = 900}); },
                                    [](Scene& scene) {
                                      scene.add_water({.flow = {0, 0, 1}});
                                    },
                                    [](Scene& scene) { scene.clip(scene.get("dummy")).set_speed(2); },
                                    [](Scene& scene) { scene.clip(scene.get("dummy")).set_weight(0.1f); },
                                    [&](Scene& scene) { fall(scene); },
                                    [&](Scene& scene) { fall(scene).drive(1); },
                                    [&](Scene& scene) { fall(scene).recover(); },
                                    [&](Scene& scene) { fall(scene).recover({.time = 2s}); }};
  std::set<Hash> hashes;
  for (const Change& change : changes) {
    Rig rig(games);
    change(rig.scene());
    EXPECT_TRUE(hashes.insert(rig.runner.hash()).second) << "change " << &change - changes.data();
  }
}

}  // namespace tactus::test::exactness
