#include "tests/physics/cases/yard.h"

namespace tactus::test::spin {

/// A disc, a fifth as thick as its radius, that spins half a radius from its pivot and 30° from upright.
struct Top {
  float spin;
  float radius = 0.1f, mass = 1;
  int rate = 120;

  [[nodiscard]] std::string name() const {
    return concat(spin, " rad/s, ", radius, " m, ", mass, " kg, ", rate, " Hz");
  }
  [[nodiscard]] float arm() const { return radius / 2; }
  Body add_to(Yard& yard) const {
    const Quat tilt = rotation_about(unit_z, degrees(30));
    const Vec3 axis = tilt * unit_y;
    return yard.solid(cylinder_shape(radius, radius / 5), axis * arm(), mass, {.angular_velocity = axis * spin}, tilt);
  }
};

const Top tops[] = {{60}, {100}, {30, 0.4f, 50}, {60, 0.1f, 0.02f}, {60, 0.1f, 1, 60}, {60, 0.1f, 1, 240}};

/// How far a tilt is from the middle of 26° to 35°, between which such a top nods.
float tilt_error(const Body& disc) { return std::abs(degrees_between(up_of(disc), unit_y) - 30.5f); }

TEST(Spin, AGyroscopeOnAPivotPrecessesAndKeepsItsTilt) {
  for (const Top& top : tops) {
    SCOPED_TRACE(top.name());
    Yard yard(top.rate);
    const Body disc = top.add_to(yard);
    yard.pin(disc, ball_joint({}));
    const auto heading = [&] { return std::atan2(up_of(disc).x, up_of(disc).z); };
    float last = heading(), precession = 0;
    Peak error;
    yard.run(5, [&] {
      precession += std::remainder(heading() - last, 2 * pi) / 5;
      last = heading();
      error(tilt_error(disc));
    });
    const float steady = standard_gravity * top.arm() / (top.radius * top.radius / 2 * top.spin);
    EXPECT_NEAR(precession / steady, 1, 0.15f);
    EXPECT_LT(error.value, 4.5f);
  }
}

TEST(Spin, AFreeGyroscopeGivenTheTorqueOfItsWeightKeepsItsTilt) {
  for (const Top& top : tops) {
    SCOPED_TRACE(top.name());
    Yard yard(top.rate);
    yard.set_gravity(Vec3(0));
    Body disc = top.add_to(yard);
    Peak error;
    yard.run(5, [&] {
      disc.apply_torque(glm::cross(up_of(disc) * top.arm(), unit_y * (-standard_gravity * top.mass)));
      error(tilt_error(disc));
    });
    EXPECT_LT(error.value, or_bullet(4.5f, 8));
  }
}

TEST(Spin, ABoxSpunAboutItsMiddleAxisFlipsAndKeepsItsMomentumAndEnergy) {
  const struct {
    float scale, speed;
    int rate;
  } spins[] = {{1, 20, 120}, {0.05f, 30, 120}, {20, 10, 120}, {1, 20, 60}, {1, 20, 240}};
  for (const auto& [scale, speed, rate] : spins) {
    SCOPED_TRACE(concat(scale, " times the size, ", speed, " rad/s, ", rate, " Hz"));
    Yard yard(rate);
    yard.set_gravity(Vec3(0));
    const Vec3 size(0.1f, 0.3f, 0.6f), start = Vec3(0.01f, 1, 0.01f) * speed;
    const Vec3 moments = Vec3(glm::dot(size, size)) - size * size;  // In proportion.
    const Body box = yard.block(size * scale, Vec3(0), 1, {.angular_velocity = start});
    Peak swerve, energy_change;
    int flips = 0;
    yard.run(60, [&] {
      const Quat turn = box.pose().rotation;
      const Vec3 own = glm::conjugate(turn) * box.angular_velocity();
      swerve(degrees_between(turn * (moments * own), moments * start));
      energy_change(std::abs(glm::dot(own, moments * own) / glm::dot(start, moments * start) - 1));
      if ((own.y < 0) == (flips % 2 == 0)) ++flips;
    });
    EXPECT_LT(swerve.value, 10);
    EXPECT_LT(energy_change.value, 0.02f);
    EXPECT_GT(flips, 20);
  }
}

TEST(Spin, AFastWheelRollsOverFlatTrianglesWithoutHoppingOrSlowing) {
  const Shape road = flat_sheet_shape(128, 128);
  const struct {
    float radius, speed;
    int rate;
  } wheels[] = {{0.35f, 30, 120}, {0.1f, 5, 120}, {1, 35, 120}, {0.35f, 15, 60}, {0.35f, 30, 240}};
  for (const auto& [radius, speed, rate] : wheels) {
    SCOPED_TRACE(concat(radius, " m at ", speed, " m/s, ", rate, " Hz"));
    Yard yard(rate);
    yard.solid(road, Vec3(0), 0);
    const BodyDef rolling{.linear_velocity = unit_x * speed, .angular_velocity = unit_z * (-speed / radius)};
    const Vec3 start(-50, radius, 0.05f);
    const Body wheel = yard.solid(cylinder_shape(radius, 0.2f), start, 20, rolling, rotation_about(unit_x, pi / 2));
    EXPECT_LT(yard.peak(3, [&] { return std::abs(at(wheel).y - start.y); }), 0.005f);
    EXPECT_CLOSE(wheel.linear_velocity(), rolling.linear_velocity, 0.01f * speed);
  }
}

}  // namespace tactus::test::spin
