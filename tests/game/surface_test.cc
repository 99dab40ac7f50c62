// Conveyors, one-way platforms, and the mesh of a height field.

#include "tests/gltf/stage.h"
#include "tests/support/expect.h"

namespace tactus::test::surfaces {

NodeId add_slab(Scene& scene, const Surface& surface, float top = 0, Quat turn = no_rotation) {
  return scene.add({.position = {0, top - 0.1f, 0},
                    .rotation = turn,
                    .mesh = box({60, 0.2f, 60}),
                    .body = static_body({.surface = surface})});
}

NodeId add_crate(Scene& scene, Vec3 at, Vec3 velocity = Vec3(0)) {
  return scene.add({.position = at, .mesh = box(Vec3(0.5f)), .body = dynamic_body(5, {.linear_velocity = velocity})});
}

TEST(Conveyors, BringWhatLiesOnThemToTheirSpeedAsFastAsFrictionCan) {
  Stage stage;
  add_slab(stage.scene, {.velocity = {3, 0, 0}}, 0, rotation_about({0, 1, 0}, pi / 2));
  const Body crate = stage.scene.body(add_crate(stage.scene, {0, 0.25f, 0}));
  stage.run(0.4);
  EXPECT_NEAR(crate.linear_velocity().z, -0.5 * 9.81 * 0.4, or_bullet(0.03, 0.08));
  stage.run(2);
  // Over a distance, since on Bullet a box that is awake trembles.
  const Vec3 from = crate.pose().position;
  stage.run(2);
  EXPECT_CLOSE((crate.pose().position - from) / 2.0f, Vec3(0, 0, -3), 0.003f);
}

TEST(Conveyors, WakeWhatSleepsOnThemAndKeepEvenASlowLoadAwake) {
  Stage stage;
  Body belt = stage.scene.body(add_slab(stage.scene, {}));
  const Body crate = stage.scene.body(add_crate(stage.scene, {0, 0.25f, 0}));
  stage.run(4);
  ASSERT_FALSE(crate.awake());
  belt.set_surface({.velocity = {0.02f, 0, 0}});
  stage.run(10);
  EXPECT_NEAR(crate.pose().position.x, 0.2, 0.004);
}

TEST(Conveyors, CarryCharactersAndVehicles) {
  Stage stage;
  Scene& scene = stage.scene;
  add_slab(scene, {.velocity = {0, 0, 2}});
  const NodeId hero = scene.add({.position = {5, 0.9f, 0}, .character = CharacterDef{}});
  const NodeId car = scene.add({.position = {0, 1, 0}, .mesh = box({1.8f, 0.6f, 4}), .body = dynamic_body(1200)});
  scene.add_vehicle(car).brake(1);
  stage.run(3);
  const Vec3 walker = scene.position(hero), driver = scene.position(car);
  stage.run(2);
  EXPECT_CLOSE(scene.position(hero) - walker, Vec3(0, 0, 4), 0.02f);
  EXPECT_CLOSE(scene.position(car) - driver, Vec3(0, 0, 4), 0.02f);
}

TEST(OneWayPlatforms, LetBodiesUpAndHoldThemFromAboveAtAnySpeed) {
  for (const float speed : {8.0f, 25.0f}) {
    Stage stage;
    add_slab(stage.scene, {.one_way = {0, 1, 0}}, 2);
    const NodeId thrown = add_crate(stage.scene, {0, 0.25f, 0}, {0, speed, 0});
    const NodeId shot = add_crate(stage.scene, {5, 9, 0}, {0, -10 * speed, 0});
    float highest = 0;
    stage.run(7, [&] { highest = std::max(highest, stage.scene.position(thrown).y); });
    EXPECT_NEAR(highest, 0.25 + speed * speed / (2 * 9.81), 0.12) << "it was not touched on its way up";
    EXPECT_NEAR(stage.scene.position(thrown).y, 2.25, 0.01);
    EXPECT_NEAR(stage.scene.position(shot).y, 2.25, 0.01);
  }
}

TEST(OneWayPlatforms, HoldWhateverTumblesOntoThem) {
  for (const int rate : {60, 120}) {
    Stage stage({.rate = rate});
    add_slab(stage.scene, {.one_way = {0, 1, 0}});
    const std::array meshes{box(Vec3(0.5f)), box({1.2f, 0.1f, 0.3f}), capsule(0.12f, 0.8f)};
    std::vector<NodeId> all;
    for (int i = 0; i < 36; ++i) {
      const std::div_t cell = std::div(i, 6);
      const Vec3 at(cell.rem * 4 - 10, 1.4 + 0.15 * i, cell.quot * 4 - 10);
      all.push_back(stage.scene.add({.position = at,
                                     .rotation = stage.scene.random().rotation(),
                                     .mesh = meshes.at(i % 3),
                                     .body = dynamic_body(2)}));
    }
    stage.run(3);
    EXPECT_EQ(std::ranges::count_if(all, [&](NodeId node) { return stage.scene.position(node).y < 0; }), 0) << rate;
  }
}

TEST(OneWayPlatforms, DoNotLiftWhatGetsOnlyHalfWayThrough) {
  Stage stage;
  add_slab(stage.scene, {});
  add_slab(stage.scene, {.one_way = {0, 1, 0}}, 2);
  const NodeId crate = add_crate(stage.scene, {0, 0.25f, 0}, {0, std::sqrt(2 * 9.81f * 1.7f), 0});
  stage.run(3);
  EXPECT_NEAR(stage.scene.position(crate).y, 0.25, 0.01);
}

TEST(OneWayPlatforms, AreJumpedThroughAndStoodOnByACharacter) {
  Stage stage;
  add_slab(stage.scene, {});
  const NodeId shelf = add_slab(stage.scene, {.one_way = {0, 1, 0}}, 2.2f);
  Character hero = stage.scene.character(stage.scene.add({.position = {0, 0.9f, 0}, .character = CharacterDef{}}));
  stage.run(0.2);
  ASSERT_TRUE(hero.jump(8));
  stage.run(3);
  EXPECT_EQ(hero.ground().value_or(Ground{}).node, shelf);
  EXPECT_NEAR(hero.position().y, 3.1, 0.03);
}

TEST(Surfaces, ThatAreNotFiniteAreRefused) {
  Stage stage;
  EXPECT_ERROR(add_slab(stage.scene, {.velocity = {NAN, 0, 0}}), "velocity");
  EXPECT_ERROR(add_slab(stage.scene, {.one_way = {0, INFINITY, 0}}), "one_way");
  EXPECT_EQ(stage.scene.node_count(), 0U);
}

TEST(HeightFieldMesh, IsWhereItsShapeIs) {
  Random random(3);
  HeightFieldDef hills{.columns = 7, .rows = 5, .spacing = {1.5f, 2}};
  for (int i = 0; i < 35; ++i) hills.heights.push_back(random.range(-1, 1));
  Stage stage;
  stage.scene.add({.body = static_body({.shape = height_field_shape(hills)})});
  const Mesh mesh = height_field_mesh(hills);
  for (int i = 0; i < 100; ++i) {
    const Ray down{random.in_box({-4.4f, 5, -3.9f}, {4.4f, 5, 3.9f}), {0, -1, 0}};
    EXPECT_NEAR(mesh.raycast(down).value_or(MeshHit{-1}).distance, stage.scene.raycast(down).value_or(Hit{}).distance,
                1e-4);
  }
  for (const Vec3 normal : mesh.data().normals) EXPECT_GT(normal.y, 0);
  hills.heights.pop_back();
  EXPECT_ERROR(height_field_mesh(hills), "heights");
}

}  // namespace tactus::test::surfaces
