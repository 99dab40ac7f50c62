// Water and blasts.

#include "tests/gltf/stage.h"
#include "tests/support/expect.h"

namespace tactus::test::forces {

/// Water whose surface is at y = 0.
struct Lake : Stage {
  explicit Lake(WaterDef def = {}, int hertz = 120) : Stage({.rate = hertz}) {
    def.position = {0, -10, 0};
    def.size = {200, 20, 200};
    water = scene.add_water(def);
  }

  /// `density` is a share of fresh water's.
  Body drop(const Shape& shape, float density, Vec3 at = {0, 0.5f, 0}, Quat turn = no_rotation) {
    const BodyDef body = dynamic_body(1000 * density * shape.volume(), {.shape = shape});
    return scene.body(scene.add({.position = at, .rotation = turn, .body = body}));
  }

  NodeId water;
};

TEST(Water, FloatsThingsAtArchimedesWaterline) {
  Lake lake;
  const Body raft = lake.drop(box_shape({3, 0.5f, 2}), 0.3f, {0, 0.5f, 0}, rotation_about({1, 0, 1}, 0.5f));
  const Body log = lake.drop(capsule_shape(0.3f, 3), 0.5f, {10, 0, 0}, rotation_about({1, 0, 0}, 1));
  const Body cork = lake.drop(box_shape({0.1f, 0.04f, 0.1f}), 0.02f, {20, -3, 0});
  // A cap of height h holds h²(3r - h) / 4r³ of a ball.
  const Body buoy = lake.drop(sphere_shape(0.5f), 0.25f * 0.25f * (1.5f - 0.25f) / 0.5f, {30, 1, 0});
  const Shape hull = box_shape({0.5f, 0.6f, 3});
  const Body catamaran = lake.drop(compound_shape({{hull, {{-1, 0, 0}}}, {hull, {{1, 0, 0}}}}), 0.75f, {40, 0, 0});
  lake.run(30);
  EXPECT_NEAR(raft.pose().position.y, 0.25 - 0.3 * 0.5, 0.002);
  EXPECT_CLOSE(raft.pose().rotation * Vec3(0, 1, 0), Vec3(0, 1, 0), 0.01f);
  EXPECT_NEAR(log.pose().position.y, 0, 0.005);
  EXPECT_NEAR((log.pose().rotation * Vec3(0, 1, 0)).y, 0, 0.02);
  EXPECT_NEAR(cork.bounds().min.y, -0.02 * cork.bounds().size().y, 0.001);
  EXPECT_NEAR(buoy.pose().position.y, 0.25, 0.003);
  EXPECT_NEAR(catamaran.pose().position.y, 0.3 - 0.75 * 0.6, 0.003);
}

TEST(Water, BearsALightRaftsCargoAtTheWaterlineOfBoth) {
  Lake lake;
  const Body raft = lake.drop(box_shape({4, 0.5f, 4}), 0.0125f, {0, 0.25f, 0});
  lake.drop(box_shape({1, 0.5f, 1}), 1.4f, {0, 0.75f, 0}).set_can_sleep(false);
  lake.run(20);
  EXPECT_NEAR(raft.pose().position.y, 0.25 - (100 + 700) / 16000.0, 0.0002);
}

TEST(Water, SinksWhatIsDenserAtTheSpeedThatItsDragAllows) {
  Lake lake({.drag = 8, .form_drag = 0});
  const Body stone = lake.drop(sphere_shape(0.2f), 2, {0, -1, 0});
  lake.run(4);
  EXPECT_NEAR(stone.linear_velocity().y, -9.81 * (2 - 1) / 8, 0.02);
}

TEST(Water, CarriesThingsWithItsFlow) {
  Lake lake({.flow = {1.5f, 0, 0}});
  const Body crate = lake.drop(box_shape({1, 0.4f, 1}), 0.5f);
  lake.run(12);
  EXPECT_CLOSE(crate.linear_velocity(), Vec3(1.5f, 0, 0), 0.01f);
  EXPECT_EQ(lake.trigger_events, 1);
}

TEST(Water, ThatRisesOrGoesWakesWhatFloatsOnIt) {
  Lake lake;
  const Body raft = lake.drop(box_shape({2, 0.5f, 2}), 0.5f, Vec3(0));
  lake.run(10);
  ASSERT_FALSE(raft.awake());
  lake.scene.set_position(lake.water, {0, -9, 0});
  lake.run(20);
  EXPECT_NEAR(raft.pose().position.y, 1, 0.01);
  ASSERT_FALSE(raft.awake());
  lake.scene.remove(lake.water);
  lake.run(1);
  EXPECT_NEAR(raft.linear_velocity().y, -9.81, 0.1);
}

TEST(Water, SettlesEvenALightRaftAtALowRate) {
  for (const auto& [rate, density] : {std::pair(30, 0.0125f), {60, 0.0025f}, {120, 0.00025f}}) {
    Lake lake({}, rate);
    const Body raft = lake.drop(box_shape({2, 0.2f, 1}), density, {0, 1, 0}, rotation_about({1, 0, 2}, 0.4f));
    lake.run(20);
    EXPECT_LT(std::abs(raft.linear_velocity().y), 0.01f) << rate;
    EXPECT_NEAR(raft.pose().position.y, 0.1 - 0.2 * density, 0.002) << rate;
  }
}

TEST(Water, CountsOnceWhereTwoOverlapOrMeet) {
  Lake lake;
  lake.scene.add_water({.position = {0, -2, 0}, .size = {20, 4, 20}});
  lake.scene.add_water({.position = {110, -2, 0}, .size = {20, 4, 20}});
  const std::array rafts{lake.drop(box_shape({2, 0.5f, 2}), 0.6f),
                         lake.drop(box_shape({2, 0.5f, 2}), 0.6f, {100, 0, 0})};
  lake.run(20);
  for (const Body& raft : rafts) EXPECT_NEAR(raft.pose().position.y, 0.25 - 0.6 * 0.5, 0.003);
}

TEST(Water, TurnsWithItsNode) {
  Lake lake;
  lake.scene.set_transform(lake.water, {{0, -10, 0}, rotation_about({0, 1, 0}, pi / 4), {1, 1, 0.02f}});
  const Body in = lake.drop(sphere_shape(0.5f), 0.5f, {20, 0, -20}),
             out = lake.drop(sphere_shape(0.5f), 0.5f, {20, 0, 0});
  lake.run(1);
  EXPECT_NEAR(in.pose().position.y, 0, 0.01);
  EXPECT_LT(out.pose().position.y, -4);
}

TEST(Water, EndsAtItsSides) {
  Lake lake;
  const Body outside = lake.drop(sphere_shape(0.5f), 0.1f, {101, -1, 0});
  lake.run(1);
  EXPECT_NEAR(outside.linear_velocity().y, -9.81, 0.01);
}

TEST(Blasts, FallOffWithDistanceAndSpareWhatIsShelteredOrOnOtherLayers) {
  Stage stage;
  Scene& scene = stage.scene;
  const auto ball = [&](Vec3 at, float mass = 10, const Filter& filter = {}) {
    return scene.body(
        scene.add({.position = at, .mesh = sphere(0.2f), .body = dynamic_body(mass, {.filter = filter})}));
  };
  const Body close = ball({1, 0, 0}), distant = ball({0, 0, -3}), feather = ball({0, 2, 0}, 0.01f);
  const Body beyond = ball({0, -4.1f, 0}), hidden = ball({-3, 0, 0}),
             ghost = ball({0, 0, 1}, 10, {Layers::numbered(1)});
  scene.add({.position = {-2, 0, 0}, .mesh = box({0.2f, 3, 3}), .body = static_body()});
  EXPECT_EQ(scene.blast({.radius = 4, .impulse = 100, .layers = Layers::numbered(0)}).size(), 3U);
  EXPECT_CLOSE(close.linear_velocity(), Vec3(7.5f, 0, 0), 1e-4f);
  EXPECT_CLOSE(distant.linear_velocity(), Vec3(0, 0, -2.5f), 1e-4f);
  EXPECT_LE(feather.linear_velocity().y, 30.001f);
  for (const Body& spared : {beyond, hidden, ghost}) EXPECT_EQ(spared.linear_velocity(), Vec3(0));
  scene.blast({.center = {-1.8f, 0, 0}, .radius = 50});
  EXPECT_EQ(hidden.linear_velocity(), Vec3(0));
  scene.blast({.radius = 4, .impulse = 100, .shielded = false});
  EXPECT_CLOSE(hidden.linear_velocity(), Vec3(-2.5f, 0, 0), 1e-4f);
}

TEST(Forces, ABadDefinitionIsNamedAndChangesNothing) {
  Lake lake;
  lake.drop(sphere_shape(1), 1);
  const Hash before = lake.hash();
  EXPECT_ERROR(lake.scene.add_water({.size = {1, 0, 1}}), "water.size");
  EXPECT_ERROR(lake.scene.add_water({.density = -1}), "density");
  EXPECT_ERROR(lake.scene.add_water({.position = {NAN, 0, 0}}), "position");
  EXPECT_ERROR(lake.scene.blast({.radius = 0}), "radius");
  EXPECT_ERROR(lake.scene.blast({.impulse = NAN}), "impulse");
  EXPECT_EQ(lake.hash(), before);
}

}  // namespace tactus::test::forces
