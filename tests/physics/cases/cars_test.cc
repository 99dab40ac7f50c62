#include "tests/physics/cases/yard.h"

namespace tactus::test::cars {

constexpr float wheelbase = 2.6f, wheel_radius = 0.35f, ride_height = 0.55f;

struct Drive {
  float speed;
  float steer = 0;  // Radians, to the left.
  float mass = 1200;
  int rate = 120;

  [[nodiscard]] std::string name() const {
    return concat(speed, " m/s, ", steer, " rad, ", mass, " kg, ", rate, " Hz");
  }
};

/// Faces +X. Motors drive the rear wheels, and the front ones turn on hubs that servos hold at Ackermann's angles.
struct Car {
  explicit Car(const Drive& drive) : yard(drive.rate), chassis(add_chassis(drive)) {
    const float curvature = std::tan(drive.steer) / wheelbase, strength = drive.mass / 1200;
    const BodyDef tyre{.surface = {.friction = 1},
                       .filter = {.layers = Layers::numbered(1), .collides_with = Layers::numbered(0)}};
    for (const bool front : {false, true}) {
      for (const float side : {-0.8f, 0.8f}) {
        const Vec3 middle((front ? 1 : -1) * wheelbase / 2, wheel_radius, side);
        const float lane = 1 + side * curvature;  // Its radius of turn, over the car's.
        const Body wheel =
            yard.solid(cylinder_shape(wheel_radius, 0.2f), middle, 20, tyre, rotation_about(unit_x, pi / 2));
        if (front) {
          const Body hub = yard.block(Vec3(0.2f), middle, 10, {.filter = {.collides_with = Layers::none()}});
          const Motor servo{.position = std::atan(wheelbase * curvature / lane), .max_force = 5000 * strength};
          steering.push_back(yard.join(hub, chassis, hinge_joint({.anchor = middle, .axis = unit_y, .motor = servo})));
          yard.join(wheel, hub, hinge_joint({.anchor = middle, .axis = -unit_z}));
        } else {
          const Motor engine{.speed = drive.speed / wheel_radius * lane, .max_force = 700 * strength};
          yard.join(wheel, chassis, hinge_joint({.anchor = middle, .axis = -unit_z, .motor = engine}));
        }
      }
    }
  }

  Body add_chassis(const Drive& drive) {
    yard.ground(2000, {.friction = 1});
    return yard.block({4, 0.5f, 1}, {0, ride_height, 0}, drive.mass);
  }

  Yard yard;
  Body chassis;
  std::vector<Joint> steering;
};

TEST(Cars, ACarAtSpeedHoldsAStraightLine) {
  for (const Drive& drive : {Drive{40}, {20}, {40, 0, 600}, {30, 0, 3000}, {25, 0, 1200, 60}, {40, 0, 1200, 240}}) {
    SCOPED_TRACE(drive.name());
    Car car(drive);
    Peak hop, shimmy;
    car.yard.run(18, [&] {
      hop(std::abs(at(car.chassis).y - ride_height));
      for (const Joint& hub : car.steering) shimmy(std::abs(hub.position()));
    });
    EXPECT_NEAR(car.chassis.linear_velocity().x, drive.speed, 1);
    EXPECT_NEAR(at(car.chassis).z, 0, 5);
    EXPECT_LT(hop.value, 0.02f);
    EXPECT_LT(shimmy.value, degrees(1));
  }
}

TEST(Cars, ACarWithGripToSpareTurnsOnTheCircleThatItsWheelsPointAlong) {
  for (const Drive& drive :
       {Drive{8, 0.15f}, {4, -0.3f}, {14, 0.05f}, {8, 0.15f, 3000}, {8, 0.15f, 1200, 60}, {8, 0.15f, 1200, 240}}) {
    SCOPED_TRACE(drive.name());
    Car car(drive);
    car.yard.run(12);
    float way = 0, turn = 0;
    car.yard.run(4, [&] {
      way += speed_of(car.chassis);
      turn += car.chassis.angular_velocity().y;
    });
    EXPECT_NEAR(way / turn / (wheelbase / std::tan(drive.steer)), 1, 0.1f);
  }
}

}  // namespace tactus::test::cars
