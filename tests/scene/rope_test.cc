#include <tactus/runner/frame.h>
#include <tactus/runner/step.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "render/internal/draw_list.h"
#include "tests/support/expect.h"

namespace tactus::test::ropes {

using namespace std::chrono_literals;

/// Runs a scene that the test builds, and keeps what was last drawn.
struct Rig : Host {
  struct Hooks {
    std::function<void(Scene&)> setup;
    std::function<void(Step&)> after_step{};
    std::function<void(Frame&)> view{};
  };
  struct HookedApp : Callbacks {
    explicit HookedApp(Hooks given) : hooks(std::move(given)) {}
    void configure(Config& config) override { config.timeline = true; }
    void setup(Scene& scene) override { hooks.setup(scene); }
    void after_step(Step& step) override {
      if (hooks.after_step) hooks.after_step(step);
    }
    void view(Frame& frame) override {
      if (hooks.view) hooks.view(frame);
    }
    Hooks hooks;
  };

  explicit Rig(const Hooks& hooks, std::vector<Duration> frame_times = {})
      : clock(std::move(frame_times)),
        runner(Launch([hooks] { return std::make_unique<HookedApp>(hooks); }), *this, clock) {}

  [[nodiscard]] bool draws() const override { return true; }
  void draw(Runner& /*runner*/, const DrawList& list, const std::function<void()>& /*ui*/) override {
    tubes = list.tubes;
    points = list.tube_points;
  }

  Scene& scene() { return runner.scene(); }
  void run_to(StepIndex step) {
    while (runner.step() < step) runner.frame();
  }

  std::vector<DrawTube> tubes;
  std::vector<Vec3> points;
  VirtualClock clock;
  Runner runner;
};

/// Thirty links of 0.25 m and 0.1 kg, level from the origin to a load at `end`.
RopeId add_level_rope(Scene& scene, float load, Vec3 end = {7.5f, 0, 0}) {
  const NodeId weight = scene.add({.name = "load", .position = end, .mesh = sphere(0.2f), .body = dynamic_body(load)});
  return scene.add_rope({.from = {.point = Vec3(0)}, .to = {.node = weight}});
}

RopeId add_hanging_rope(Scene& scene) {
  return scene.add_rope({.from = {.point = Vec3(0)}, .to = {.point = Vec3(0, -2.5f, 0), .loose = true}});
}

float energy_of(Scene& scene) {
  float energy = 0;
  for (const NodeId node : scene.nodes()) {
    const Body body = scene.body(node);
    if (body.kind() == BodyKind::dynamic)
      energy += body.kinetic_energy() + body.mass() * 9.81f * (body.center_of_mass().y + 7.5f);
  }
  return energy;
}

TEST(SceneRope, StretchesUnderOnePercentWhateverItsLoad) {
  for (const float load : {1.0f, 10.0f, 80.0f}) {
    RopeId rope;
    float worst = 0, lowest = 0;
    Rig rig({.setup = [&](Scene& scene) { rope = add_level_rope(scene, load); },
             .after_step =
                 [&](Step& step) {
                   worst = std::max(worst, step.scene.rope(rope).stretch());
                   lowest = std::min(lowest, step.scene.position(step.scene.find("load")).y);
                 }});
    EXPECT_EQ(rig.scene().rope(rope).link_count(), 30);
    rig.run_to(1200);
    EXPECT_LT(worst, 0.01f) << load << " kg";
    // Under a light load the rope is never quite straight, so only the lower bound is tight.
    EXPECT_GT(lowest, -7.575f) << load << " kg";
    EXPECT_LT(lowest, -7) << load << " kg";
  }
}

// P6
TEST(SceneRope, TenLinksHoldAHundredKilograms) {
  RopeId rope;
  NodeId load;
  Rig rig({.setup =
               [&](Scene& scene) {
                 load = scene.add({.position = {0, -5, 0},
                                   .mesh = box(Vec3(0.5f)),
                                   .body = dynamic_body(100, {.can_sleep = false})});
                 rope = scene.add_rope({.from = {.point = Vec3(0)}, .to = {.node = load}, .links = 10, .link_mass = 1});
               },
           .after_step = [&](Step& step) { ASSERT_LT(glm::length(step.scene.position(load)), 5.05f); }});
  rig.runner.set_rate(60);
  rig.run_to(600);
  EXPECT_NEAR(rig.scene().rope(rope).tension(), 110 * 9.81f, 10);
}

TEST(SceneRope, WrapsAroundAPostAndGainsNoEnergy) {
  const Vec3 post(0, -4.8f, 0);
  float start = 0, most = 0, turned = 0, most_turned = 0;
  // It swings in at a slant, so that the load winds past its own rope and not into it.
  const Vec3 end(7.2f, 0, 2.1f);
  Vec3 last = end - post;
  Rig rig({.setup =
               [&](Scene& scene) {
                 add_level_rope(scene, 10, end);
                 scene.add({.position = post,
                            .rotation = rotation_about({1, 0, 0}, pi / 2),
                            .mesh = cylinder(0.2f, 20),
                            .body = static_body()});
                 start = energy_of(scene);
               },
           .after_step =
               [&](Step& step) {
                 most = std::max(most, energy_of(step.scene));
                 const Vec3 now = step.scene.position(step.scene.find("load")) - post;
                 turned += std::atan2(now.x * last.y - now.y * last.x, now.x * last.x + now.y * last.y);
                 most_turned = std::max(most_turned, turned);
                 last = now;
               }});
  rig.run_to(720);
  EXPECT_GT(most_turned, 3 * pi) << "the load goes all the way round";
  EXPECT_LT(most, start * 1.01f);
}

/// The gap at each joint between two links, from the links' transforms.
template <class TransformOf>
std::vector<float> joint_gaps(Rope rope, TransformOf transform_of) {
  std::vector<float> gaps;
  for (int i = 1; i < rope.link_count(); ++i) {
    gaps.push_back(glm::distance(transform_of(rope.link(i - 1)).apply({0, 0.125f, 0}),
                                 transform_of(rope.link(i)).apply({0, -0.125f, 0})));
  }
  return gaps;
}

TEST(SceneRope, HasOneHashAndDrawsNoWiderGapsAtAnyFrameRate) {
  std::vector<Duration> hitching(50, 16666667ns);
  hitching.back() = 250ms;
  const std::vector<std::vector<Duration>> timings{{33333333ns}, {16666667ns}, {8333333ns}, {6944444ns}, hitching};
  for (const float load : {1.0f, 80.0f}) {
    std::map<Hash, int> hashes;
    for (const std::vector<Duration>& frame_times : timings) {
      RopeId rope;
      std::vector<float> before(29), after(29);
      float worst = 0;
      Rig rig({.setup = [&](Scene& scene) { rope = add_level_rope(scene, load); },
               .after_step =
                   [&](Step& step) {
                     before = after;
                     after = joint_gaps(step.scene.rope(rope), [&](NodeId link) { return step.scene.transform(link); });
                     if (step.index == 599) step.finish();
                   },
               .view =
                   [&](Frame& frame) {
                     const auto drawn =
                         joint_gaps(frame.scene.rope(rope), [&](NodeId link) { return frame.visuals.drawn(link); });
                     for (std::size_t i = 0; i < drawn.size(); ++i)
                       worst = std::max(worst, drawn[i] - std::max(before[i], after[i]));
                   }},
              frame_times);
      rig.run_to(600);
      ++hashes[rig.runner.hash()];
      EXPECT_LT(worst, 0.003f) << load << " kg, frames of " << frame_times.back().count() << " ns";
    }
    EXPECT_EQ(hashes.size(), 1U);
  }
}

TEST(SceneRope, IsDrawnAsOneTubeThroughTheBlendedLinks) {
  RopeId rope;
  Vec3 drawn_end(0);
  Rig rig({.setup = [&](Scene& scene) { rope = add_level_rope(scene, 1); },
           .view =
               [&](Frame& frame) {
                 drawn_end = frame.visuals.drawn(frame.scene.rope(rope).link(29)).apply({0, 0.125f, 0});
               }},
          {12500us});
  rig.run_to(100);
  ASSERT_NEAR(rig.runner.blend(), 0.5f, 0.01f);
  ASSERT_EQ(rig.tubes.size(), 1U);
  ASSERT_EQ(rig.tubes[0].count, 31U);
  EXPECT_CLOSE(rig.points.front(), Vec3(0), 0.01f);
  EXPECT_CLOSE(rig.points.back(), drawn_end, 1e-5f);
  EXPECT_GT(glm::distance(drawn_end, rig.scene().position(rig.scene().find("load"))), 0.02f);
}

TEST(SceneRope, ACutPartsItAndGoingBackMendsIt) {
  RopeId rope;
  Rig rig({.setup = [&](Scene& scene) { rope = add_hanging_rope(scene); },
           .after_step =
               [&](Step& step) {
                 if (step.index == 100) step.scene.rope(rope).cut_near({0.1f, -1, 0});
               }});
  rig.run_to(220);
  const Hash hash = rig.runner.hash();
  const Rope cut = rig.scene().rope(rope);
  EXPECT_FALSE(cut.intact());
  EXPECT_FALSE(cut.joint(4));
  EXPECT_NEAR(rig.scene().position(cut.link(3)).y, -0.875f, 0.01f);
  EXPECT_LT(rig.scene().position(cut.link(4)).y, -5.5f);
  ASSERT_EQ(rig.tubes.size(), 2U);
  EXPECT_EQ(rig.tubes[0].count, 5U);
  EXPECT_EQ(rig.tubes[1].count, 7U);

  rig.runner.seek(50);
  EXPECT_TRUE(rig.scene().rope(rope).intact());
  rig.runner.seek(220);
  EXPECT_EQ(rig.runner.hash(), hash);
}

TEST(SceneRope, ComesAndGoesWithItsLinksAlsoOnTheTimeline) {
  const RopeId first{0, 1};
  Rig rig({.setup = [&](Scene& scene) { EXPECT_EQ(add_hanging_rope(scene), first); },
           .after_step =
               [&](Step& step) {
                 if (step.index == 5) step.scene.remove(step.scene.rope(first).link(2));
                 if (step.index == 10 || step.index == 11) step.scene.remove(first);
                 if (step.index == 15) add_hanging_rope(step.scene);
                 if (step.index == 20) step.scene.clear();
               }});
  rig.run_to(8);
  EXPECT_EQ(rig.tubes.size(), 2U);
  EXPECT_FALSE(rig.scene().rope(first).link(2));
  rig.run_to(13);
  EXPECT_EQ(rig.scene().node_count(), 0U);
  EXPECT_ERROR((void)rig.scene().rope(first), "the rope has been removed");
  rig.run_to(18);
  EXPECT_EQ(rig.tubes.size(), 1U);
  EXPECT_FALSE(rig.scene().contains(first));
  rig.run_to(25);
  EXPECT_TRUE(rig.tubes.empty());
  rig.runner.seek(3);
  EXPECT_TRUE(rig.scene().rope(first).intact());
}

TEST(SceneRope, ASlackOneStartsWithTrueLinksAndHangsAsACatenary) {
  RopeId rope;
  Rig rig({.setup = [&](Scene& scene) {
    rope = scene.add_rope(
        {.from = {.point = Vec3(-2, 0, 0)}, .to = {.point = Vec3(2, 0, 0)}, .length = 4.7f, .links = 21, .damping = 2});
    const RopeId loop = scene.add_rope({.from = {.point = Vec3(0, 0, 5)}, .to = {.point = Vec3(0, 0, 5)}, .length = 5});
    for (const float gap : joint_gaps(scene.rope(loop), [&](NodeId link) { return scene.transform(link); }))
      EXPECT_LT(gap, 1e-4f);
  }});
  rig.run_to(600);
  // y = a·cosh(x/a) with a = 2 is 2a·sinh(1) = 4.70 long, and sags by a·(cosh(1) - 1).
  EXPECT_CLOSE(rig.scene().position(rig.scene().rope(rope).link(10)), Vec3(0, -1.086f, 0), 0.01f);
}

TEST(SceneRope, RestsWhenItsEndsAreInsideWhatItIsTiedTo) {
  NodeId ball;
  Rig rig({.setup = [&](Scene& scene) {
    scene.add({.mesh = box(Vec3(1.2f)), .body = static_body()});
    ball = scene.add({.position = {0, -4, 0}, .mesh = sphere(0.8f), .body = dynamic_body(50)});
    scene.add_rope({.from = {.point = Vec3(0)}, .to = {.node = ball}});
  }});
  rig.run_to(240);
  EXPECT_CLOSE(rig.scene().position(ball), Vec3(0, -4, 0), 0.005f);
  EXPECT_FALSE(rig.scene().body(ball).awake());
}

TEST(SceneRope, SnapsAboveItsBreakingForce) {
  for (const float load : {20.0f, 60.0f}) {
    RopeId rope;
    Rig rig({.setup = [&](Scene& scene) {
      const NodeId weight = scene.add({.position = {0, -2, 0}, .mesh = sphere(0.1f), .body = dynamic_body(load)});
      rope = scene.add_rope({.from = {.point = Vec3(0)}, .to = {.node = weight}, .break_force = 400});
    }});
    rig.run_to(60);
    EXPECT_EQ(rig.scene().rope(rope).intact(), load * 9.81f < 400);
  }
}

TEST(SceneRope, AChainShowsItsLinksAndFindsTheNearest) {
  RopeId chain;
  const Mesh ring = torus(0.1f, 0.02f);
  Rig rig({.setup = [&](Scene& scene) {
    chain = scene.add_rope({.name = "chain",
                            .from = {.point = Vec3(0)},
                            .to = {.point = Vec3(0, -1, 0), .loose = true},
                            .link_mesh = ring});
  }});
  rig.run_to(1);
  EXPECT_TRUE(rig.tubes.empty());
  const NodeId link = rig.scene().rope(chain).nearest_link({0.3f, -0.6f, 0});
  EXPECT_EQ(rig.scene().name(link), "chain 2");
  EXPECT_EQ(rig.scene().mesh(link), ring);
  EXPECT_FALSE(rig.scene().rope(chain).nearest_link({0.3f, -0.6f, 0}, 0.25f));
}

TEST(SceneRope, ACharacterThatTurnsEveryStepKeepsItsFeetThenGrabsItAndRewinds) {
  RopeId rope;
  NodeId node;
  int airborne = 0;
  Rig rig(
      {.setup =
           [&](Scene& scene) {
             scene.add({.position = {-6, -4.5f, 0}, .mesh = box({10, 1, 4}), .body = static_body()});
             scene.add({.position = {-2, -3.9f, 0}, .mesh = box({2.8f, 0.2f, 4}), .body = static_body()});
             const NodeId stage = scene.add({.position = {0.3f, 0.1f, 0}, .rotation = rotation_about({0, 1, 0}, 0.4f)});
             node = scene.add({.parent = stage, .character = CharacterDef{}});
             scene.teleport(node, {-6, -3.1f, 0});
             rope = add_hanging_rope(scene);
           },
       .after_step =
           [&](Step& step) {
             Character hero = step.scene.character(node);
             if (hero.hanging()) return;
             hero.walk({4, 0, 0});
             step.scene.set_rotation(node, rotation_about({0, 1, 0}, 0.01f * step.index));
             airborne += hero.on_ground() || step.rerun ? 0 : 1;
             const NodeId link = step.scene.rope(rope).nearest_link(hero.position() + Vec3(0, 0.8f, 0), 0.6f);
             if (link) hero.grab(step.scene.body(link).id());
           }});
  rig.run_to(220);
  EXPECT_EQ(airborne, 0);
  EXPECT_TRUE(rig.scene().character(node).hanging());
  EXPECT_GT(rig.scene().world_position(node).x, 0.5f);
  const Hash hash = rig.runner.hash();
  rig.runner.seek(100);
  EXPECT_FALSE(rig.scene().character(node).hanging());
  rig.runner.seek(220);
  EXPECT_EQ(rig.runner.hash(), hash);
}

TEST(SceneRope, BadInputNamesTheFieldAndChangesNothing) {
  RopeId rope;
  NodeId bare;
  Rig rig({.setup =
               [&](Scene& scene) {
                 rope = add_hanging_rope(scene);
                 bare = scene.add({});
               },
           .view = [&](Frame& frame) { frame.scene.rope(rope).cut(1); }});
  Scene& scene = rig.scene();
  const Hash before = rig.runner.hash();
  const RopeEnd here{.point = Vec3(0)}, there{.point = Vec3(2, 0, 0)};
  EXPECT_ERROR(scene.add_rope({.from = here}), "rope.to needs a node or a point");
  EXPECT_ERROR(scene.add_rope({.from = {.node = bare}, .to = there}), "rope.from.node has no body");
  EXPECT_ERROR(scene.add_rope({.from = {.point = Vec3(NAN)}, .to = there}), "rope.from.point");
  EXPECT_ERROR(scene.add_rope({.from = here, .to = here}), "rope.length must be given");
  EXPECT_ERROR(scene.add_rope({.from = here, .to = there, .length = 1}), "its ends are 2 m apart");
  EXPECT_ERROR(scene.add_rope({.from = here, .to = there, .links = 0}), "rope.links");
  EXPECT_ERROR(scene.add_rope({.from = here, .to = there, .links = 100}), "too thick");
  EXPECT_ERROR(scene.add_rope({.from = here, .to = there, .link_mass = -1}), "rope.link_mass");
  EXPECT_ERROR(scene.add_rope({.from = here, .to = there, .surface = {.friction = NAN}}), "rope.surface.friction");
  EXPECT_ERROR(scene.rope(rope).cut(11), "from 0 to 10, not 11");
  EXPECT_EQ(rig.runner.hash(), before);
  EXPECT_ERROR(rig.runner.frame(), "Rope::cut");
}

}  // namespace tactus::test::ropes
