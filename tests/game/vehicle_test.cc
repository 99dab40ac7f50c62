#include "tests/gltf/stage.h"
#include "tests/support/expect.h"

namespace tactus::test::vehicles {

constexpr float g = 9.81f;
constexpr float mass = 1200;

struct Track : Stage {
  explicit Track(const VehicleDef& def = {}, const BodyDef& ground = static_body({.shape = plane_shape()}),
                 int hertz = 120)
      : Stage({.rate = hertz}), floor(scene.add({.body = ground})) {
    scene.add_vehicle(car, def);
    run(2.5);
  }

  Vehicle vehicle() { return scene.vehicle(car); }
  Vec3 at() { return scene.position(car); }
  /// Brings it to a speed, and lets the throttle go.
  void reach(float speed, float steer = 0) {
    for (int i = 0; i < 4000 && vehicle().speed() < speed; ++i) {
      vehicle().drive(1, steer);
      run(1.0 / rate);
    }
    ASSERT_GE(vehicle().speed(), speed);
    vehicle().drive(0, steer);
  }
  /// Under the brake alone, as the deceleration that it stands for.
  float deceleration() {
    const Vec3 from = at();
    const float speed = vehicle().speed();
    vehicle().brake(1);
    run(12);
    return speed * speed / (2 * glm::distance(from, at()));
  }

  NodeId car = scene.add({.position = {0, 1, 0}, .mesh = box({1.8f, 0.6f, 4}), .body = dynamic_body(mass)});
  NodeId floor;
};

std::vector<WheelDef> axles_at(std::initializer_list<float> places) {
  std::vector<WheelDef> wheels;
  for (const float z : places) {
    for (const float x : {-0.8f, 0.8f}) wheels.push_back({.position = {x, -0.2f, z}, .steers = wheels.size() < 2});
  }
  return wheels;
}

TEST(Vehicles, RideAsHighAsTheirSpringsSayOnAnyNumberOfWheelsAtAnyRate) {
  const float sag = g / ((2 * pi * 1.5f) * (2 * pi * 1.5f));
  for (const int rate : {30, 120, 500}) {
    for (const std::vector<WheelDef>& wheels : {axles_at({-1.3f, 1.3f}), axles_at({-1.5f, -0.5f, 0.5f, 1.5f})}) {
      Track track({.wheels = wheels, .frequency = 1.5f}, static_body({.shape = plane_shape()}), rate);
      EXPECT_CLOSE(track.at(), Vec3(0, 0.2f + 0.3f + 0.35f - sag, 0), 0.002f) << rate;
      for (int i = 0; i < track.vehicle().wheel_count(); ++i) {
        const Wheel wheel = track.vehicle().wheel(i);
        EXPECT_NEAR(wheel.load * static_cast<float>(wheels.size()), mass * g, 0.01 * mass * g);
        EXPECT_NEAR(wheel.compression, sag, 0.002);
        EXPECT_NEAR(track.scene.world_position(wheel.node).y, 0.35, 0.002);
        EXPECT_EQ(wheel.ground.value_or(Ground{}).node, track.floor);
      }
    }
  }
}

TEST(Vehicles, BrakeInTheDistanceThatTheBrakesOrElseTheTyresAllow) {
  Track dry({.braking = 6});
  dry.reach(20);
  EXPECT_NEAR(dry.deceleration(), 6, 0.12);

  const Surface ice{.friction = 0.2f, .friction_combine = Combine::minimum};
  Track icy({.assists = false}, static_body({.shape = plane_shape(), .surface = ice}));
  icy.scene.body(icy.car).set_linear_velocity({0, 0, -15});
  icy.vehicle().brake(1);
  icy.run(0.5);
  EXPECT_TRUE(icy.vehicle().wheel(0).skidding);
  EXPECT_NEAR(icy.vehicle().wheel(0).slip, icy.vehicle().speed(), 0.1);
  EXPECT_NEAR(icy.deceleration(), 0.2 * g, 0.04);
}

TEST(Vehicles, TurnOnAckermannsCircleToEitherSide) {
  for (const float steer : {-1.0f, 1.0f}) {
    Track track({.wheels = axles_at({-1.3f, 1.3f}), .coasting = 0, .max_steer = degrees(30)});
    track.reach(2, steer);
    Bounds path;
    track.run(20, [&] { path.include(track.scene.world_transform(track.car).apply({0, 0, 1.3f})); });
    const float radius = 2.6f / std::tan(degrees(30));
    EXPECT_NEAR(path.size().x / 2, radius, 0.02 * radius);
    EXPECT_NEAR(path.center().x, steer * radius, 0.3);
  }
}

TEST(Vehicles, AtTheirDefaultsAccelerateAsStatedRunStraightAndDoNotRollOver) {
  Track track;
  track.vehicle().drive(1, 0);
  track.run(2);
  EXPECT_NEAR(track.vehicle().speed(), 14, 0.4);
  EXPECT_NEAR(track.vehicle().wheel(0).spin * 0.35f / 14, 1, 0.35);
  track.run(13);
  EXPECT_NEAR(track.vehicle().speed(), 40, 2.5);
  EXPECT_NEAR(track.at().x, 0, 0.5);
  for (int swerve = 0; swerve < 8; ++swerve) {
    track.vehicle().drive(swerve < 5 ? 1 : -1, swerve % 2 == 0 ? 1 : -1);
    track.run(0.8, [&] {
      const Pose pose = track.scene.body(track.car).pose();
      const Vec3 heading = glm::normalize(track.scene.body(track.car).linear_velocity());
      ASSERT_GT((pose.rotation * Vec3(0, 1, 0)).y, 0.97f);
      ASSERT_GT(glm::dot(heading, pose.rotation * Vec3(0, 0, -1)), 0.9f) << "it spun";
    });
  }
}

TEST(Vehicles, LeanLessWithAnAntiRollBar) {
  const auto lean = [](float bar) {
    Track track({.anti_roll = bar});
    track.reach(12);
    track.vehicle().drive(0.3f, 0.5f);
    track.run(2);
    return (track.scene.rotation(track.car) * Vec3(1, 0, 0)).y;
  };
  EXPECT_GT(lean(0), 0.01f);
  EXPECT_NEAR(lean(0) / lean(1), 3, 0.4);
}

TEST(Vehicles, HoldOnASlopeWithTheBrakeAndRollWithout) {
  Track track;
  track.vehicle().brake(1);
  track.scene.set_gravity(rotation_about({1, 0, 0}, degrees(20)) * Vec3(0, -g, 0));
  track.run(3);
  const Vec3 parked = track.at();
  track.run(10);
  EXPECT_CLOSE(track.at(), parked, 0.005f);
  track.vehicle().brake(0);
  track.run(2);
  EXPECT_NEAR(track.vehicle().speed(), 2 * (g * std::sin(degrees(20)) - 0.5f), 0.35);
}

TEST(Vehicles, CrossTheSeamsOfAMeshAsIfItWereAPlane) {
  const Mesh grid = height_field_mesh({.columns = 9, .rows = 129, .heights = std::vector<float>(std::size_t{9} * 129)});
  Track mesh({}, static_body({.shape = shape_of(grid, BodyKind::fixed)})), flat;
  for (Track* track : {&mesh, &flat}) {
    track->vehicle().drive(1, 0);
    track->run(4);
  }
  EXPECT_LT(flat.at().z, -50);
  EXPECT_CLOSE(mesh.at(), flat.at(), 0.02f);
}

TEST(Vehicles, AreCarriedByAPlatformAndDriveOnIt) {
  const Shape deck = compound_shape({{box_shape({80, 1, 80}), {{0, -0.5f, 0}}}});
  Track track({}, kinematic_body({.shape = deck}));
  track.vehicle().brake(1);
  track.scene.body(track.floor).set_linear_velocity({2, 0.5f, 0});
  track.run(3);
  EXPECT_CLOSE(track.scene.body(track.car).linear_velocity(), Vec3(2, 0.5f, 0), 0.02f);
  track.vehicle().brake(0);
  track.reach(5);
  EXPECT_CLOSE(track.scene.body(track.car).linear_velocity(), Vec3(2, 0.5f, -5), 0.15f);
}

TEST(Vehicles, PushBackOnWhatTheyDriveOn) {
  const Shape deck = compound_shape({{box_shape({20, 1, 60}), {{0, -0.5f, 0}}}});
  Track track(
      {}, dynamic_body(3 * mass, {.shape = deck, .lock_position = {.y = true}, .lock_rotation = {true, true, true}}));
  track.reach(8);
  EXPECT_NEAR(track.scene.body(track.car).linear_velocity().z, -6, 0.1);
  EXPECT_NEAR(track.scene.body(track.floor).linear_velocity().z, 2, 0.1);
}

TEST(Vehicles, WeighOnGroundThatIsLighterThanThey) {
  Track track;
  Scene& scene = track.scene;
  scene.teleport(track.floor, {0, -9, 0});
  scene.add_water({.position = {0, -2, 0}, .size = {40, 4, 40}});
  const NodeId raft = scene.add({.position = {0, -0.25f, 0}, .mesh = box({4, 0.5f, 6}), .body = dynamic_body(100)});
  track.vehicle().brake(1);
  track.run(15);
  EXPECT_NEAR(0.25f - scene.position(raft).y, (mass + 100) / (1000 * 4 * 6), 0.002);
}

TEST(Vehicles, StandNeitherOnTheirOwnFittingsNorOnLitter) {
  Track track;
  const Vec3 before = track.at();
  track.scene.add(
      {.parent = track.car, .position = {0, -0.41f, 0}, .mesh = box({2, 0.1f, 3}), .body = kinematic_body()});
  const Vec3 under = track.vehicle().wheel(0).ground.value_or(Ground{}).point;
  track.scene.add({.position = under + Vec3(0, 0.05f, 0), .mesh = sphere(0.05f), .body = dynamic_body(0.05f)});
  track.run(2, [&] { ASSERT_NEAR(track.at().y, before.y, 0.003); });
}

TEST(Vehicles, WithAssistsNeitherTipIfTheyAreTallNorSpinInReverse) {
  Track lorry({.wheels = axles_at({-1.5f, 0.5f, 1.5f})});
  lorry.scene.body(lorry.car).set_center_of_mass(Vec3(0, 1, 0));
  lorry.reach(21);
  lorry.vehicle().drive(0.3f, 1);
  lorry.run(5, [&] { ASSERT_GT((lorry.scene.rotation(lorry.car) * Vec3(0, 1, 0)).y, 0.9f); });

  Track track;
  track.vehicle().drive(-1, 0);
  track.run(4);
  track.vehicle().drive(-1, 1);
  track.run(4, [&] {
    ASSERT_LT(track.vehicle().speed(), -0.85f * glm::length(track.scene.body(track.car).linear_velocity()));
  });
}

TEST(Vehicles, SteerUnderAGravityOfTheAppsOwn) {
  Track track;
  track.scene.set_gravity(Vec3(0));
  track.vehicle().drive(0.5f, 1);
  track.run(2, [&] { track.scene.body(track.car).apply_force({0, -mass * g, 0}); });
  EXPECT_GT(track.at().x, 2);
}

TEST(Vehicles, SleepWhenParkedAndWakeToTheThrottleOrWhenTheGroundGoes) {
  Track track;
  track.run(3);
  ASSERT_FALSE(track.scene.body(track.car).awake());
  track.reach(1);
  track.run(8);
  ASSERT_FALSE(track.scene.body(track.car).awake());
  track.scene.remove(track.floor);
  track.run(1);
  EXPECT_FALSE(track.vehicle().on_ground());
  EXPECT_LT(track.at().y, -3);
}

TEST(Vehicles, ABadDefinitionIsNamedAndChangesNothing) {
  Track track;
  Scene& scene = track.scene;
  EXPECT_ERROR(scene.add_vehicle(track.car), "it is a vehicle already");
  EXPECT_ERROR(track.vehicle().drive(NAN, 0), "throttle");
  EXPECT_ERROR(static_cast<void>(track.vehicle().wheel(4)), "from 0 to 3");
  scene.remove_vehicle(track.car);
  EXPECT_EQ(scene.node_count(), 2U);
  const NodeId bare = scene.add({.name = "cart"});
  const Hash before = track.hash();
  EXPECT_ERROR(scene.add_vehicle(bare), "\"cart\"");
  EXPECT_ERROR(scene.add_vehicle(track.car, {.wheels = {{}, {.radius = -1}}}), "wheels[1].radius");
  EXPECT_ERROR(scene.add_vehicle(track.car, {.wheels = std::vector<WheelDef>(65)}), "from 1 to 64 wheels");
  EXPECT_ERROR(scene.add_vehicle(track.car, {.top_speed = INFINITY}), "top_speed");
  EXPECT_ERROR(scene.vehicle(track.car).brake(1), "is not a vehicle");
  EXPECT_EQ(track.hash(), before);
}

TEST(Vehicles, OutliveTheRemovalOfAWheelsNodeAndAChangeOfBody) {
  Track track;
  track.scene.remove(track.vehicle().wheel(0).node);
  track.reach(3);
  track.scene.remove_body(track.car);
  track.run(0.1);
  EXPECT_FALSE(track.vehicle().on_ground());
  track.scene.set_body(track.car, dynamic_body(2 * mass));
  track.reach(3);
}

}  // namespace tactus::test::vehicles
