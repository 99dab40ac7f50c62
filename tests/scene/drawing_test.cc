#include <algorithm>

#include "tests/support/rig.h"

namespace tactus::test {
namespace {

constexpr Duration frame_at_144 = 6'944'444ns;

NodeId add_drifter(Scene& scene, float speed) {
  return scene.add(
      {.mesh = sphere(1), .body = dynamic_body(1, {.linear_velocity = {speed, 0, 0}, .gravity_factor = 0})});
}

float drawn_x(Rig& rig, NodeId node) { return rig.scene().visuals().drawn(node).position.x; }

// T4
TEST(Drawing, MovesEvenlyAt144FramesASecond) {
  Rig rig({.setup = [](Scene& scene) { add_drifter(scene, 1); }});
  rig.drawing = true;
  rig.scene().visuals().set_view(look_at({0, 0, 20}, Vec3(0)));
  rig.frames(3, frame_at_144);
  for (int frame = 0; frame < 300; ++frame) {
    const float before = rig.drawn_positions().at(0).x;
    rig.frame(frame_at_144);
    ASSERT_NEAR(rig.drawn_positions().at(0).x - before, 0.006944f, 0.00005f);
  }
}

// T9
TEST(Drawing, ATeleportOrASpawnDoesNotStreak) {
  NodeId parent;
  NodeId child;
  NodeId spawned;
  Rig rig({.setup =
               [&](Scene& scene) {
                 parent = scene.add({});
                 child = scene.add({.parent = parent, .position = {1, 0, 0}});
               },
           .step =
               [&](Step& step) {
                 if (step.index != 1) return;
                 step.scene.teleport(parent, {100, 0, 0});
                 spawned = step.scene.add({.position = {7, 0, 0}});
                 step.scene.set_position(spawned, {8, 0, 0});
               }});
  rig.steps(2);
  for (int frame = 0; frame < 40; ++frame, rig.frame(1ms)) {
    ASSERT_EQ(drawn_x(rig, parent), 100);
    ASSERT_EQ(drawn_x(rig, child), 101);
    ASSERT_EQ(drawn_x(rig, spawned), 8);
  }
}

// T10
TEST(Drawing, ReparentingLeavesNoGhostEvenIfTheParentMoved) {
  NodeId parent;
  NodeId node;
  Rig rig({.setup =
               [&](Scene& scene) {
                 parent = scene.add({.position = {49, 0, 0}});
                 node = scene.add({.position = {5, 0, 0}});
               },
           .step =
               [&](Step& step) {
                 if (step.index != 1) return;
                 step.scene.set_position(parent, {50, 0, 0});
                 step.scene.set_parent(node, parent);
               }});
  for (int frame = 0; frame < 80; ++frame, rig.frame(1ms)) ASSERT_NEAR(drawn_x(rig, node), 5, 1e-5f);
  EXPECT_EQ(rig.scene().parent(node), parent);
}

// T11
TEST(Drawing, StaysPutWhilePausedAndNeverGoesBack) {
  NodeId ball;
  Rig rig({.setup = [&](Scene& scene) { ball = add_drifter(scene, 6); }});
  rig.frame(52ms);
  rig.runner.pause();
  Random random(1);
  for (int frame = 0; frame < 100; ++frame) {
    rig.frame(random.integer(1, 400) * 1ms);
    ASSERT_NEAR(drawn_x(rig, ball), 0.3f, 1e-6f);
  }
  EXPECT_EQ(rig.ledger().discarded, 0s);
  rig.runner.single_step();
  EXPECT_NEAR(drawn_x(rig, ball), 0.4f, 1e-6f);
  rig.runner.resume();
  for (int frame = 0; frame < 100; ++frame) {
    if (frame == 40) rig.runner.set_rate(20);
    const float before = drawn_x(rig, ball);
    rig.frame(1ms);
    ASSERT_GE(drawn_x(rig, ball), before);
    ASSERT_LE(drawn_x(rig, ball), rig.scene().position(ball).x);
  }
}

TEST(Drawing, TurnsTheShortWayRound) {
  NodeId node;
  Rig rig({.setup = [&](Scene& scene) { node = scene.add({}); },
           .step =
               [&](Step& step) {
                 step.scene.set_rotation(node, -rotation_about({0, 0, 1}, 0.2f));
               }});
  rig.frame(25ms);
  EXPECT_CLOSE(rig.scene().visuals().drawn(node).rotation * Vec3(1, 0, 0), Vec3(std::cos(0.1f), std::sin(0.1f), 0),
               1e-5f);
}

int batches_in_view(const Rig& rig) {
  const auto& batches = rig.picture->batches;
  return static_cast<int>(
      std::count_if(batches.begin(), batches.end(), [](const Batch& b) { return !b.in_view.empty(); }));
}

TEST(Gathering, MakesOneBatchOfEqualMeshesAndCullsTheRest) {
  Rig rig({.setup = [](Scene& scene) {
    for (int i = 0; i < 100; ++i) {
      scene.add({.position = {0, 0, -i},
                 .mesh = box(Vec3(1)),
                 .material = material({.roughness = 1}),
                 .tint = Vec4(i / 100.0f)});
    }
    scene.add({.position = {0, 0, 5000}, .mesh = sphere(1)});
    scene.add({.parent = scene.add({.visible = false}), .mesh = sphere(2)});
    scene.visuals().set_view(look_at({0, 0, 5}, Vec3(0)));
  }});
  rig.drawing = true;
  rig.steps(1);
  EXPECT_EQ(batches_in_view(rig), 1);
  EXPECT_EQ(rig.drawn_positions().size(), 100U);
  rig.scene().set_scale(rig.scene().nodes()[0], {-1, 1, 1});
  rig.steps(1);
  EXPECT_EQ(batches_in_view(rig), 2);
  rig.scene().clear();
  rig.steps(1);
  for (const Batch& batch : rig.picture->batches) EXPECT_FALSE(batch.mesh);
}

// Bursts of edits with long rests between them move nodes in and out of the index of still ones.
TEST(Gathering, ShowsExactlyTheVisibleNodesAfterAnyEditsAndSeeks) {
  const auto edit = [](Step& step) {
    Scene& scene = step.scene;
    const std::vector<NodeId> all = scene.nodes();
    const NodeId node = all[step.random.integer(0, static_cast<int>(all.size()) - 1)];
    const Vec3 place = step.random.in_sphere(3);
    switch (step.random.integer(0, 5)) {
      case 0: scene.remove(node); break;
      case 1: scene.add({.parent = node, .position = place, .mesh = sphere(0.1f)}); break;
      case 2: scene.set_visible(node, !scene.visible(node)); break;
      case 3: scene.set_parent(node, {}); break;
      case 4: scene.set_mesh(node, box(Vec3(0.1f))); break;
      default: scene.set_position(node, place);
    }
  };
  Rig rig({.setup =
               [](Scene& scene) {
                 NodeId last;
                 for (int i = 0; i < 300; ++i) {
                   last = scene.add({.parent = i % 3 == 0 ? NodeId() : last,
                                     .position = scene.random().in_sphere(3),
                                     .mesh = sphere(0.1f)});
                 }
                 scene.visuals().set_view(look_at({0, 0, 200}, Vec3(0)));
               },
           .step =
               [&](Step& step) {
                 for (int i = 0; i < 20 && step.index % 50 > 44; ++i) edit(step);
               }},
          [](Config& config) { config.timeline = true; });
  rig.drawing = true;
  const auto sorted = [](std::vector<Vec3> points) {
    std::sort(points.begin(), points.end(), [](Vec3 a, Vec3 b) { return a.x < b.x; });
    return points;
  };
  for (int frame = 0; frame < 330; ++frame) {
    if (frame == 240) rig.runner.seek(96);
    if (frame == 280) rig.runner.resume();
    rig.frame(frame % 2 == 0 ? 13ms : 21ms);
    std::vector<Vec3> expected;
    for (const NodeId node : rig.scene().nodes()) {
      NodeId hider = node;
      while (hider && rig.scene().visible(hider)) hider = rig.scene().parent(hider);
      if (!hider) expected.push_back(rig.scene().visuals().drawn(node).position);
    }
    ASSERT_EQ(sorted(rig.drawn_positions()), sorted(expected)) << "frame " << frame;
  }
}

TEST(Gathering, DecorRidesOnNodesAndExpires) {
  NodeId ball;
  Rig rig({.setup = [&](Scene& scene) { ball = scene.add({.position = {1, 0, 0}}); }});
  Visuals& visuals = rig.scene().visuals();
  visuals.set_view(look_at({0, 0, 20}, Vec3(0)));
  const DecorId arm = visuals.add({.node = ball, .position = {0, 1, 0}, .light = Light{}, .lifetime = 1s});
  const DecorId hand = visuals.add({.parent = arm, .position = {0, 0, 1}, .mesh = sphere(1)});
  rig.drawing = true;
  rig.frame(100ms);
  EXPECT_EQ(rig.drawn_positions(), std::vector{Vec3(1, 1, 1)});
  EXPECT_EQ(rig.picture->lights.size(), 1U);
  rig.frames(10, 100ms);
  EXPECT_FALSE(visuals.contains(hand));
  EXPECT_TRUE(rig.drawn_positions().empty());
  EXPECT_ERROR(visuals.set_visible(hand, true), "stale");
}

Hooks ball_over_floor() {
  return {.setup = [](Scene& scene) {
    scene.add({.name = "floor", .mesh = box({200, 0.2f, 200}), .body = static_body()});
    scene.add({.name = "ball", .position = {3, 4, 0}, .mesh = sphere(0.5f)});
  }};
}

TEST(Camera, FramesWhatStandsOnTheFloorAndOrbitsIt) {
  Rig rig(ball_over_floor());
  Visuals& visuals = rig.scene().visuals();
  const Vec2 top = visuals.project({3, 4.5f, 0}).value();
  const Vec2 foot = visuals.project({3, 0, 0}).value();
  EXPECT_GT(top.y, 0);
  EXPECT_LT(foot.y, 720);
  EXPECT_GT(foot.y - top.y, 200);

  const Vec3 before = visuals.view().pose.position;
  rig.runner.inject(key_down(Key::mouse_left));
  rig.runner.inject(mouse_motion({200, 0}));
  rig.steps(1);
  const Vec3 after = visuals.view().pose.position;
  EXPECT_GT(glm::distance(before, after), 5);
  EXPECT_NEAR(glm::distance(after, Vec3(3, 0, 0)), glm::distance(before, Vec3(3, 0, 0)), 1e-3f);

  visuals.set_view(visuals.view());
  rig.runner.inject(mouse_motion({200, 0}));
  rig.steps(1);
  EXPECT_EQ(visuals.view().pose.position, after);
}

TEST(Camera, FliesFollowsAndRides) {
  Rig rig(ball_over_floor());
  Visuals& visuals = rig.scene().visuals();
  visuals.set_view(look_at({0, 1, 10}, {0, 1, 0}));
  visuals.fly({.speed = 2});
  rig.runner.inject(key_down(Key::w));
  rig.frames(10, 100ms);
  EXPECT_CLOSE(visuals.view().pose.position, Vec3(0, 1, 8), 1e-4f);

  const NodeId ball = rig.scene().find("ball");
  visuals.follow({.node = ball, .offset = {0, 0, 5}, .lag = 0.1f});
  EXPECT_CLOSE(visuals.view().pose.position, Vec3(3, 4, 5), 1e-5f);
  rig.scene().set_position(ball, {4, 4, 0});
  rig.frame(100ms);
  EXPECT_NEAR(visuals.view().pose.position.x, 3.632f, 1e-3f);

  rig.scene().set_camera(ball, Camera{.fov = 1});
  visuals.look_through(ball);
  EXPECT_EQ(visuals.view(), (View{{.position = {4, 4, 0}}, {.fov = 1}}));
}

// V1
TEST(Camera, TheCursorsRayPicksWhatIsUnderItOnADenseScreen) {
  for (const float density : {1.0f, 1.5f, 2.0f}) {
    Ray ray;
    Hooks hooks = ball_over_floor();
    hooks.update = [&](Frame& frame) { ray = frame.cursor_ray(); };
    Rig rig(hooks);
    rig.size = {{800, 600}, Vec2(800, 600) * density};
    rig.scene().visuals().set_view(look_at({3, 4, 10}, {3, 4, 0}));
    rig.runner.inject(cursor_at({400, 300}));
    rig.steps(1);
    EXPECT_CLOSE(ray.direction, Vec3(0, 0, -1), 1e-6f);
    const Pick pick = rig.scene().visuals().pick(ray).value();
    EXPECT_EQ(pick.node, rig.scene().find("ball"));
    EXPECT_CLOSE(pick.point, Vec3(3, 4, 0.5f), 0.01f);
    rig.scene().visuals().highlight(pick.node);
    rig.drawing = true;
    rig.steps(1);
    EXPECT_EQ(rig.picture->highlights.size(), 1U);
  }
}

TEST(Drawing, AStepDoesNotFailOverDecorThatHasExpired) {
  DecorId spark;
  Rig rig({.setup = [&](Scene& scene) { spark = scene.visuals().add({.mesh = sphere(1), .lifetime = 20ms}); },
           .step =
               [&](Step& step) {
                 Visuals& visuals = step.scene.visuals();
                 visuals.set_tint(spark, Vec4(0.5f));
                 visuals.add({.parent = spark, .lifetime = 1s});
                 EXPECT_ERROR(visuals.add({.mesh = sphere(1)}), "needs a lifetime");
               }});
  rig.steps(5);
  EXPECT_EQ(rig.runner.step(), 5);
  EXPECT_ERROR(rig.scene().visuals().set_tint(spark, Vec4(1)), "stale");
}

TEST(Drawing, LinesAndDebugDrawingReachThePicture) {
  Rig rig({.setup = [](Scene& scene) { add_drifter(scene, 0); },
           .update =
               [](Frame& frame) {
                 frame.visuals.line(Vec3(0), Vec3(1));
                 frame.visuals.line(Vec3(0), Vec3(2), Vec3(1), LineDepth::in_scene);
               }});
  rig.drawing = true;
  rig.steps(2);
  EXPECT_EQ(rig.picture->top_lines.size(), 1U);
  EXPECT_EQ(rig.picture->lines.at(0).to, Vec3(2));
  rig.scene().visuals().set_debug_drawing(true);
  rig.steps(1);
  EXPECT_GT(rig.picture->top_lines.size(), 24U) << "the ball's outline";
}

TEST(Drawing, TheLensTheCursorAndDecorCanBeChanged) {
  Rig rig;
  Visuals& visuals = rig.scene().visuals();
  visuals.set_view(look_at({0, 0, 20}, Vec3(0)));
  visuals.set_lens({.fov = 1});
  EXPECT_EQ(visuals.view(), look_at({0, 0, 20}, Vec3(0), {.fov = 1}));
  visuals.capture_cursor(true);
  EXPECT_TRUE(visuals.cursor_captured());
  const DecorId ball = visuals.add({.mesh = sphere(1)});
  visuals.clear_decor();
  EXPECT_FALSE(visuals.contains(ball));
}

}  // namespace
}  // namespace tactus::test
