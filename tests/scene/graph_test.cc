#include <limits>

#include "scene/internal/scene_owner.h"
#include "tests/support/rig.h"

namespace tactus::test {
namespace {

class Graph : public ::testing::Test {
 protected:
  Hash hash() {
    return simulation.hash([](State&) {}).whole();
  }
  void run(int steps, const std::function<void()>& each = {}) {
    for (int i = 0; i < steps; ++i) {
      simulation.begin_step();
      if (each) each();
      simulation.step_physics();
      simulation.end_step();
    }
  }
  NodeId add_floor() { return scene.add({.position = {0, -0.5f, 0}, .mesh = box({40, 1, 40}), .body = static_body()}); }
  NodeId add_crate(Vec3 position, NodeId parent = {}) {
    return scene.add({.parent = parent, .position = position, .mesh = box(Vec3(1)), .body = dynamic_body(1)});
  }

  SceneOwner owner{{.rate = 60}};
  Simulation& simulation = owner.simulation();
  Scene& scene = owner.scene();
  const Quat quarter_turn = rotation_about({0, 1, 0}, pi / 2);
};

TEST_F(Graph, ComposesTransformsAndFollowsChanges) {
  const NodeId a = scene.add({.position = {1, 0, 0}, .rotation = quarter_turn, .scale = Vec3(2)});
  const NodeId b = scene.add({.parent = a, .position = {1, 0, 0}});
  const NodeId c = scene.add({.name = "c", .parent = b, .position = {0, 1, 0}});
  EXPECT_CLOSE(scene.world_position(c), Vec3(1, 2, -2), 1e-5f);
  scene.set_position(a, Vec3(0));
  EXPECT_CLOSE(scene.world_position(c), Vec3(0, 2, -2), 1e-5f);
  EXPECT_EQ(scene.find("c", b), c);
  EXPECT_FALSE(scene.find("d"));
  EXPECT_EQ(scene.children({}), std::vector{a});
}

TEST_F(Graph, ReparentingKeepsTheWorldOrTheLocalPlace) {
  const NodeId parent = scene.add({.position = {50, 0, 0}, .rotation = quarter_turn, .scale = Vec3(2)});
  for (const NodeId node : {scene.add({.position = {5, 0, 0}}), add_crate({5, 0, 0})}) {
    scene.set_parent(node, parent);
    EXPECT_CLOSE(scene.world_position(node), Vec3(5, 0, 0), 1e-4f);
    EXPECT_CLOSE(scene.position(node), Vec3(0, 0, -22.5f), 1e-4f);
    scene.set_parent(node, {}, Keep::local);
    EXPECT_CLOSE(scene.world_position(node), Vec3(0, 0, -22.5f), 1e-4f);
    EXPECT_CLOSE(scene.scale(node), Vec3(0.5f), 1e-5f);
  }
}

TEST_F(Graph, RemovalTakesChildrenAndLeavesStaleIds) {
  const NodeId parent = scene.add({});
  const NodeId first = scene.add({.parent = parent});
  const NodeId middle = add_crate({}, parent);
  const NodeId last = add_crate({}, parent);
  scene.remove(middle);
  EXPECT_EQ(scene.children(parent), (std::vector{first, last}));
  scene.remove(parent);
  scene.remove(parent);
  const NodeId reused = scene.add({});
  EXPECT_EQ(scene.nodes(), std::vector{reused});
  EXPECT_EQ(simulation.physics().counts().bodies, 0U);
  EXPECT_FALSE(scene.contains(last));
  EXPECT_ERROR(scene.set_position(last, {}), "Scene::set_position: node 3 was removed");
  EXPECT_ERROR(static_cast<void>(scene.body({})), "the node id is empty");
}

TEST_F(Graph, BadInputNamesTheFieldAndChangesNothing) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const NodeId parent = scene.add({});
  const NodeId crate = add_crate({1, 0, 0}, parent);
  const Hash before = hash();
  EXPECT_ERROR(scene.add({.name = "x", .position = {nan, 0, 0}}), "Scene::add \"x\": position must be finite");
  EXPECT_ERROR(scene.add({.rotation = Quat(0, 0, 0, 0)}), "tactus::no_rotation");
  EXPECT_ERROR(scene.add({.mesh = sphere(1), .body = BodyDef{.kind = BodyKind::dynamic, .mass = -1}}), "mass");
  EXPECT_ERROR(scene.add({.scale = {1, 0, 1}, .mesh = sphere(1), .body = static_body()}), "not zero");
  EXPECT_ERROR(scene.set_scale(parent, Vec3(0)), "not zero");
  EXPECT_ERROR(scene.set_tint(crate, Vec4(-1)), "tint");
  EXPECT_ERROR(scene.set_parent(parent, crate), "under itself or its own child");
  EXPECT_ERROR(scene.teleport(crate, Vec3(nan)), "position must be finite");
  EXPECT_ERROR(scene.add_joint(parent, crate, fixed_joint()), "node 0 has no body");
  EXPECT_EQ(hash(), before);
}

TEST_F(Graph, DeepChainsWorkUpToTheLimitAndAreRefusedBeyondIt) {
  const NodeId root = scene.add({});
  NodeId tip = root;
  const auto grow = [&] {
    for (int depth = 1; depth < 100000; ++depth)
      tip = scene.add({.parent = tip, .position = {1, 0, 0}, .mesh = box(Vec3(1))});
  };
  EXPECT_ERROR(grow(), "at most 10,000 deep");
  run(1, [&] { scene.set_position(root, {1, 0, 0}); });
  EXPECT_EQ(scene.world_position(tip), Vec3(10000, 0, 0));
  owner.presentation().update();
  EXPECT_EQ(owner.presentation().collect({64, 64}).bounds.max.x, 10000.5f);
  const Simulation::Snapshot saved = simulation.save();
  scene.remove(root);
  EXPECT_EQ(scene.node_count(), 0U);
  simulation.restore(saved);
  EXPECT_EQ(scene.world_position(tip), Vec3(10000, 0, 0));
}

TEST_F(Graph, BodiesUnderMovedRotatedAndScaledParentsAreWhereTheNodeSays) {
  const NodeId parent = scene.add({.position = {10, 0, 0}, .rotation = quarter_turn, .scale = Vec3(2)});
  const NodeId wall =
      scene.add({.parent = parent, .position = {1, 0, 0}, .mesh = box({1, 2, 3}), .body = static_body()});
  const NodeId crate = add_crate({0, 5, 0}, parent);
  EXPECT_CLOSE(scene.body(wall).pose().position, Vec3(10, 0, -2), 1e-5f);
  EXPECT_CLOSE(scene.body(wall).bounds().size(), Vec3(6, 4, 2), 0.1f);
  scene.set_transform(parent, {.position = {0, 1, 0}, .scale = {3, 1, 1}});
  EXPECT_CLOSE(scene.body(wall).pose().position, Vec3(3, 1, 0), 1e-5f);
  EXPECT_NEAR(scene.raycast({{9, 1, 0}, {-1, 0, 0}}).value().point.x, 4.5f, 1e-4f);
  EXPECT_CLOSE(scene.body(crate).pose().position, Vec3(0, 6, 0), 1e-5f);

  // It tumbles as a rigid thing, though its parent's scale is uneven.
  scene.body(crate).set_angular_velocity({0, 0, 3});
  run(20);
  const Mat4 world = scene.world_matrix(crate);
  EXPECT_NEAR(glm::dot(world[0], world[1]), 0, 1e-4f);
  EXPECT_NEAR(glm::length(world[0]), 3, 1e-4f);
  EXPECT_EQ(scene.world_position(crate), scene.body(crate).pose().position);
}

TEST_F(Graph, AKinematicChildRidesOnADynamicParentAndADynamicOneDoesNot) {
  scene.set_gravity(Vec3(0));
  const NodeId parent = add_crate({});
  const NodeId sensor = scene.add(
      {.parent = parent, .position = {0, 3, 0}, .mesh = sphere(0.1f), .body = kinematic_body({.trigger = true})});
  const NodeId loose = add_crate({0, -3, 0}, parent);
  scene.body(parent).set_linear_velocity({1, 0, 0});
  scene.body(parent).set_angular_velocity({0, 2, 0});
  run(120);
  EXPECT_EQ(scene.position(sensor), Vec3(0, 3, 0));
  EXPECT_CLOSE(scene.body(sensor).pose().position, Vec3(2, 3, 0), 0.02f);
  EXPECT_CLOSE(scene.world_position(loose), Vec3(0, -3, 0), 1e-5f);
}

TEST_F(Graph, ASubtreeBecomesOneCompound) {
  add_floor();
  const NodeId table = scene.add({.position = {0, 2, 0}, .mesh = box({2, 0.1f, 2})});
  for (const Vec2 corner : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
    scene.add({.parent = table,
               .position = {corner.x * 0.9f, -0.5f, corner.y * 0.9f},
               .scale = {0.1f, 1, 0.1f},
               .mesh = box(Vec3(1))});
  }
  scene.set_body(table, dynamic_body(10, {.shape = scene.subtree_shape(table)}));
  run(120);
  EXPECT_NEAR(scene.position(table).y, 1, 0.01f);
}

// P1
TEST(Cases, AForceActsOnceAStepAtAnyFrameRate) {
  for (const Duration frame : {4ms, 17ms, 50ms}) {
    NodeId ball;
    Rig rig({.setup =
                 [&](Scene& scene) {
                   ball = scene.add({.mesh = sphere(1), .body = dynamic_body(1, {.gravity_factor = 0})});
                 },
             .step =
                 [&](Step& step) {
                   step.scene.body(ball).apply_force({10, 0, 0});
                 }},
            [](Config& config) { config.stop_after_steps = 60; });
    while (rig.frame(frame)) {
    }
    EXPECT_NEAR(rig.scene().body(ball).linear_velocity().x, 10, 0.001f);
  }
}

// P2
TEST_F(Graph, APlatformMovedByItsNodeCarriesASleepingLoad) {
  const Surface grip{.friction = 1};
  const NodeId platform = scene.add({.mesh = box({10, 1, 10}), .body = kinematic_body({.surface = grip})});
  const NodeId crate = add_crate({0, 1, 0});
  scene.body(crate).set_surface(grip);
  run(300);
  ASSERT_FALSE(scene.body(crate).awake());
  run(60, [&] { scene.set_position(platform, scene.position(platform) + Vec3(1.0f / 60, 0, 0)); });
  EXPECT_NEAR(scene.body(crate).linear_velocity().x, 1, 0.05f);
}

// P3
TEST(Cases, TwoContactsInOneStepCanBothRemoveTheBall) {
  enum class Kind { ball };
  int removals = 0;
  Rig rig({.setup =
               [](Scene& scene) {
                 for (const float x : {-0.7f, 0.7f})
                   scene.add({.position = {x, 0, 0}, .mesh = box(Vec3(1)), .body = static_body()});
                 scene.add({.position = {0, 2, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1), .tag = Kind::ball});
               },
           .after_step =
               [&](Step& step) {
                 for (const Contact& contact : step.contacts) {
                   if (contact.phase != Phase::begin) continue;
                   step.scene.remove(contact.a.tag == Kind::ball ? contact.a.node : contact.b.node);
                   ++removals;
                 }
               }});
  rig.steps(90);
  EXPECT_EQ(removals, 2);
  EXPECT_EQ(rig.scene().node_count(), 2U);
}

// P4
TEST_F(Graph, RemovingTheLowestSleeperDropsTheOthers) {
  add_floor();
  const std::array stack{add_crate({0, 0.5f, 0}), add_crate({0, 1.5f, 0}), add_crate({0, 2.5f, 0})};
  run(180);
  ASSERT_EQ(simulation.physics().counts().awake_bodies, 0U);
  scene.remove(stack[0]);
  run(60);
  EXPECT_LT(scene.position(stack[1]).y, 0.6f);
  EXPECT_LT(scene.position(stack[2]).y, 1.6f);
}

// P5
TEST_F(Graph, ALiftedSleeperFalls) {
  add_floor();
  const NodeId crate = add_crate({0, 0.5f, 0});
  run(120);
  ASSERT_FALSE(scene.body(crate).awake());
  scene.set_position(crate, {0, 10.5f, 0});
  run(30);
  EXPECT_NEAR(10.5f - scene.position(crate).y, 1.27f, 0.05f);
}

TEST_F(Graph, EveryEditChangesTheHashAndARestoreUndoesIt) {
  const NodeId parent = scene.add({});
  const NodeId node = scene.add({.mesh = sphere(1)});
  const std::vector<std::function<void()>> edits{
      [&] { scene.set_position(node, Vec3(1)); },
      [&] { scene.set_rotation(node, quarter_turn); },
      [&] { scene.set_scale(node, Vec3(2)); },
      [&] { scene.set_parent(node, parent); },
      [&] { scene.set_name(node, "n"); },
      [&] { scene.set_tag(node, Keep::local); },
      [&] { scene.set_mesh(node, sphere(2)); },
      [&] { scene.set_material(node, material({.metallic = 1})); },
      [&] { scene.set_tint(node, Vec4(0.5f)); },
      [&] { scene.set_visible(node, false); },
      [&] { scene.set_light(node, Light{}); },
      [&] { scene.set_camera(node, Camera{}); },
      [&] { scene.set_morph_weights(node, std::array{1.0f}); },
      [&] { scene.set_body(node, static_body()); },
      [&] { scene.set_shape(node, box_shape(Vec3(1))); },
      [&] { scene.remove_body(node); },
      [&] { scene.random().bits(); },
      [&] { scene.schedule_in(1s, KeyEvent{}); },
      [&] { simulation.input().apply(key_down(Key::a)); },
      [&] { scene.remove(scene.add({})); },
      [&] { scene.clear(); },
  };
  const auto fields = [&] { return list_state([&](State& state) { simulation.describe(state); }); };
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const Simulation::Snapshot saved = simulation.save();
    const Hash before = hash();
    const auto fields_before = fields();
    edits[i]();
    const Hash after = hash();
    EXPECT_NE(after, before) << i;
    EXPECT_TRUE(first_difference(fields(), fields_before)) << i;
    simulation.restore(saved);
    EXPECT_EQ(hash(), before) << i;
    edits[i]();
    EXPECT_EQ(hash(), after) << i;
  }
}

TEST(Bodies, ScalingANodeScalesAGivenCentreOfMass) {
  Rig rig;
  Scene& scene = rig.scene();
  const NodeId node = scene.add({.mesh = box(Vec3(1)), .body = dynamic_body(1, {.center_of_mass = Vec3(0.25f)})});
  scene.set_scale(node, {2, 4, 1});
  EXPECT_CLOSE(scene.body(node).center_of_mass(), Vec3(0.5f, 1, 0.25f), 1e-6f);
}

TEST(Bodies, OneWithAStaticChildFallsAsleep) {
  Rig rig;
  Scene& scene = rig.scene();
  scene.add({.mesh = plane({9, 9}), .body = static_body()});
  const NodeId crate = scene.add({.position = {0, 1, 0}, .mesh = box(Vec3(1)), .body = dynamic_body(1)});
  const NodeId zone = scene.add({.parent = crate, .body = static_body({.shape = sphere_shape(2), .trigger = true})});
  rig.steps(180);
  EXPECT_FALSE(scene.body(crate).awake());
  EXPECT_CLOSE(scene.body(zone).pose().position, scene.position(crate), 1e-6f);
}

TEST(Bodies, AKinematicMoveHappensWhateverElseDoesInItsStep) {
  std::vector<NodeId> nodes;
  Rig rig({.setup =
               [&](Scene& scene) {
                 scene.set_gravity(Vec3(0));
                 for (int i = 0; i < 3; ++i) nodes.push_back(scene.add({.mesh = sphere(1), .body = kinematic_body()}));
               },
           .step =
               [&](Step& step) {
                 step.scene.set_position(nodes[0], {5, 0, 0});
                 step.scene.body(nodes[0]).set_kind(BodyKind::fixed);
                 step.scene.set_position(nodes[1], {0, 5, 0});
                 step.scene.body(nodes[1]).set_kind(BodyKind::dynamic);
                 step.scene.set_position(nodes[2], {0, 0, 1e6f});
               }});
  rig.steps(1);
  EXPECT_EQ(rig.scene().body(nodes[0]).pose().position, Vec3(5, 0, 0));
  EXPECT_EQ(rig.scene().body(nodes[1]).pose().position, Vec3(0, 5, 0));
  EXPECT_EQ(rig.scene().body(nodes[2]).pose().position, Vec3(0, 0, 1e6f));
  EXPECT_FALSE(rig.scene().body(nodes[2]).enabled());
}

TEST(Bodies, ExtremeValuesAreRefusedOrHarmNoOther) {
  Rig rig;
  Scene& scene = rig.scene();
  EXPECT_ERROR(scene.add({.character = CharacterDef{.mass = 1e20f}}), "character.mass");
  EXPECT_EQ(scene.node_count(), 0U);
  scene.add({.mesh = plane({60, 60}), .body = static_body()});
  const auto crate = [&](float x) {
    return scene.add({.position = {x, 0.5f, 0}, .mesh = box(Vec3(1)), .body = dynamic_body(1)});
  };
  Body heavy = scene.body(crate(-2));
  Body lopsided = scene.body(crate(20));
  const NodeId bystander = crate(0);
  EXPECT_ERROR(heavy.set_gravity_factor(1e7f), "body.gravity_factor");
  EXPECT_ERROR(lopsided.set_center_of_mass(Vec3(1e20f, 0, 0)), "body.center_of_mass");
  heavy.set_gravity_factor(1000);
  lopsided.set_center_of_mass(Vec3(9e4f, 0, 0));
  rig.steps(60);
  EXPECT_CLOSE(scene.position(bystander), Vec3(0, 0.5f, 0), 0.002f);
}

}  // namespace
}  // namespace tactus::test
