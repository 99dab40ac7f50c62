// What a snapshot costs, and what going back looks like.

#include "tests/runner/busy_app.h"
#include "tests/support/files.h"

namespace tactus::test::going_back {

/// Adds, removes, moves, hides and relinks nodes and bodies at random, here and there among many that stay still.
void shuffle(Step& step) {
  Scene& scene = step.scene;
  Random& random = step.random;
  const std::vector<NodeId> nodes = scene.nodes();
  const auto any = [&] { return nodes[random.integer(1, static_cast<int>(nodes.size()) - 1)]; };
  const NodeId node = any(), other = any();
  const Vec3 place = random.in_box({-6, 0.5f, -6}, {6, 3, 6});
  switch (random.integer(0, 40)) {
    case 0: return scene.remove(node);
    case 1: scene.add({.parent = node, .position = {0, 1, 0}, .mesh = sphere(0.2f)}); return;
    case 2: scene.add({.position = place, .mesh = box(Vec3(0.6f)), .body = dynamic_body(1)}); return;
    case 3: return scene.set_position(node, place);
    case 4: return scene.set_visible(node, random.chance(0.7f));
    case 5: return scene.set_tint(node, Vec4(place.y));
    case 6: return scene.set_name(node, concat("node ", step.index));
    case 7: return scene.set_parent(node, {});
    case 8:
      if (node != other && !scene.parent(other) && scene.children(node).empty()) scene.set_parent(node, other);
      return;
    case 9:
      if (node != other && scene.has_body(node) && scene.has_body(other))
        scene.add_joint(node, other, ball_joint({.anchor = place}));
      return;
    default: return;
  }
}

void fill_yard(Scene& scene) {
  scene.add({.position = {0, -0.5f, 0}, .mesh = box({40, 1, 40}), .body = static_body()});
  for (int i = 0; i < 240; ++i) {
    const Vec3 place(i % 16 - 8, 0.3f, (i - i % 16) / 16.0f - 8);
    const std::array<std::optional<BodyDef>, 4> bodies{dynamic_body(1), std::nullopt,
                                                       static_body({.trigger = i % 8 == 2}), kinematic_body()};
    scene.add({.position = place, .mesh = box(Vec3(0.6f)), .body = bodies[i % 4]});
  }
  scene.visuals().set_view(look_at({0, 60, 1}, Vec3(0)));
}

std::vector<std::array<float, 3>> picture_of(Rig& rig) {
  rig.runner.draw_latest();
  std::vector<std::array<float, 3>> points;
  for (const Vec3 point : rig.drawn_positions()) points.push_back({point.x, point.y, point.z});
  std::sort(points.begin(), points.end());
  return points;
}

TEST(GoingBack, InAnyOrderGivesTheHashesAndPicturesOfTheFirstTime) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    // The small budget drops keyframes, and with them the ones that later ones were compared with.
    Rig rig(Hooks{.setup = fill_yard, .step = shuffle}, [&](Config& config) {
      config.seed = seed, config.timeline = true, config.rollback = seed == 1;
      if (seed == 2) config.timeline_budget = 600'000;
    });
    rig.drawing = true;
    std::vector<std::pair<Hash, std::vector<std::array<float, 3>>>> first;
    for (int step = 0; step <= 800; ++step, rig.steps(1)) first.emplace_back(rig.runner.hash(), picture_of(rig));
    Random random(seed);
    for (int trial = 0; trial < 60; ++trial) {
      const int step = random.integer(0, 800) / (trial % 2 == 0 ? 32 : 1) * (trial % 2 == 0 ? 32 : 1);
      rig.runner.seek(step);
      ASSERT_EQ(rig.runner.hash(), first[step].first) << "seed " << seed << ", step " << step;
      const auto picture = picture_of(rig);
      ASSERT_EQ(picture.size(), first[step].second.size()) << "seed " << seed << ", step " << step;
      for (const auto& [x, y, z] : picture) {
        const auto matches = [at = Vec3(x, y, z)](const auto& p) {
          return glm::distance(Vec3(p[0], p[1], p[2]), at) < 1e-4f;
        };
        ASSERT_TRUE(std::ranges::any_of(first[step].second, matches)) << "seed " << seed << ", step " << step;
      }
      // Long enough for what is drawn to come to rest.
      if (trial % 10 == 0) rig.frames(40, 1ms);
    }
  }
}

TEST(GoingBack, KeyframesShareWhatIsStaticAsleepOrStill) {
  const auto bytes_a_keyframe = [](int scenery) {
    const auto setup = [=](Scene& scene) {
      scene.add({.body = static_body({.shape = plane_shape()})});
      scene.add({.position = {-5, 0.25f, 0}, .mesh = box(Vec3(0.5f)), .body = dynamic_body(1, {.can_sleep = false})});
      for (int i = 0; i < scenery; ++i) {
        const std::array<std::optional<BodyDef>, 3> bodies{dynamic_body(1), std::nullopt, static_body()};
        scene.add({.position = {i % 60, 0.25f, (i - i % 60) / 60.0f}, .mesh = box(Vec3(0.5f)), .body = bodies[i % 3]});
      }
    };
    Rig rig(Hooks{.setup = setup}, with_timeline);
    rig.steps(128);
    EXPECT_EQ(rig.runner.stats().awake_bodies, 1U);
    const std::size_t before = rig.runner.timeline().bytes;
    rig.steps(320);
    return (rig.runner.timeline().bytes - before) / 10;
  };
  EXPECT_LT(bytes_a_keyframe(3000), bytes_a_keyframe(60) + 500);
}

/// At step 40 it changes level: the sky, the camera, and the lamp and sign that `setup` put up.
class Levels final : public Callbacks {
 public:
  DecorId lamp, bulb, sign;

  void setup(Scene& scene) override {
    hero_ = scene.add({.position = {5, 0, 0}, .mesh = sphere(1)});
    Visuals& visuals = scene.visuals();
    visuals.set_view(look_at({0, 0, 9}, Vec3(0)));
    lamp = visuals.add({.mesh = box(Vec3(1))});
    bulb = visuals.add({.parent = lamp, .light = Light{}});
    sign = visuals.add({.mesh = box(Vec3(2))});
  }
  void step(Step& step) override {
    if (step.index != 40) return;
    Visuals& visuals = step.scene.visuals();
    visuals.set_environment({.background = Panorama{placeholder_image()}, .fog = {.density = 0.1f}});
    visuals.follow({.node = hero_, .lag = 0});
    visuals.set_lens({.fov = 1});
    visuals.highlight(hero_);
    visuals.remove(lamp);
    visuals.set_tint(sign, Vec4(0.5f));
  }

 private:
  NodeId hero_;
};

const AppFactory levels = [] { return std::make_unique<Levels>(); };

void expect_level(Rig& rig, int level) {
  SCOPED_TRACE(concat("level ", level, " at step ", rig.runner.step()));
  rig.runner.draw_latest();
  const auto& app = static_cast<Levels&>(rig.runner.app());
  const Visuals& visuals = rig.scene().visuals();
  const bool first = level == 1;
  EXPECT_EQ(std::holds_alternative<Sky>(visuals.environment().background), first);
  EXPECT_EQ(visuals.environment().fog.density, first ? 0 : 0.1f);
  EXPECT_EQ(!visuals.highlighted(), first);
  EXPECT_EQ(std::pair(visuals.contains(app.lamp), visuals.contains(app.bulb)), std::pair(first, first));
  EXPECT_EQ(visuals.decor(app.sign).tint, Vec4(first ? 1 : 0.5f));
  if (!rig.runner.config().replay.empty()) return;  // It shows the recorded view.
  EXPECT_CLOSE(visuals.view().pose.position, first ? Vec3(0, 0, 9) : Vec3(5, 3, 8), 1e-4f);
  EXPECT_EQ(visuals.view().camera.fov, first ? Camera().fov : 1);
}

TEST(GoingBack, OverAChangeOfLevelRestoresWhatStepsSetOfPresentation) {
  Rig rig(levels, with_timeline);
  rig.steps(100);
  for (const StepIndex step : {100, 40, 41, 3, 96, 0, 64}) {
    rig.runner.seek(step);
    expect_level(rig, step <= 40 ? 1 : 2);
  }
}

TEST(GoingBack, LeavesWhatFramesSet) {
  Rig rig(levels, with_timeline);
  rig.steps(100);
  Visuals& visuals = rig.scene().visuals();
  visuals.set_environment({.exposure = 3});
  visuals.set_view(look_at({7, 7, 7}, Vec3(0)));
  const DecorId marker = visuals.add({.mesh = sphere(1)});
  rig.runner.seek(70);
  EXPECT_EQ(visuals.environment().exposure, 3);
  EXPECT_EQ(visuals.view().pose.position, Vec3(7));
  rig.runner.seek(10);
  EXPECT_TRUE(visuals.contains(marker));
}

TEST(GoingBack, SavesAndARecordingsKeyframesHoldThatToo) {
  const TempDir folder;
  Rig rig(levels, [&](Config& config) { config.record = folder / "run"; });
  rig.steps(10);
  const Save early = rig.runner.save();
  rig.steps(1100);
  const Save late = rig.runner.save();
  rig.runner.stop_recording();
  rig.runner.load(early);
  expect_level(rig, 1);
  rig.runner.load(late);
  expect_level(rig, 2);

  Rig replay(levels,
             [&](Config& config) { config.replay = folder / "run", config.timeline = true, config.seek = 1050; });
  EXPECT_LT(replay.runner.stats().rerun_steps, 100);
  expect_level(replay, 2);
  replay.runner.seek(20);
  expect_level(replay, 1);
}

}  // namespace tactus::test::going_back
