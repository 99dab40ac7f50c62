#include "tests/physics/cases/yard.h"

namespace tactus::test::bounces {

const Surface elastic{.friction = 0, .restitution = 1};

struct Drop {
  float height, scale, mass;
  int rate;
};
const Drop drops[] = {{2, 1, 1, 120}, {1, 0.3f, 0.01f, 120}, {10, 4, 700, 120}, {2, 1, 1, 60}, {2, 1, 1, 240}};

void expect_energy_is_kept(const Drop& drop, const Shape& shape, Quat turn) {
  SCOPED_TRACE(concat("from ", drop.height, " m, ", drop.mass, " kg, ", drop.rate, " Hz"));
  Yard yard(drop.rate);
  yard.ground(40, elastic);
  const Body body[] = {yard.solid(shape, unit_y * drop.height, drop.mass, {.surface = elastic}, turn)};
  const float start = energy_of(body);
  EXPECT_LT(yard.peak(30, [&] { return energy_of(body) / start; }), 1.05f);
  EXPECT_GT(energy_of(body) / start, 0.85f);
}

TEST(Bounces, AnElasticBallKeepsItsEnergy) {
  for (const Drop& drop : drops) expect_energy_is_kept(drop, sphere_shape(0.2f * drop.scale), no_rotation);
}

TEST(Bounces, AnElasticBoxKeepsItsEnergyAsItTumbles) {
  for (const Drop& drop : drops) {
    expect_energy_is_kept(drop, box_shape(Vec3(0.6f, 0.2f, 0.4f) * drop.scale), rotation_about({1, 0, 2}, 0.5f));
  }
}

TEST(Bounces, NewtonsCradlePassesItsSwingFromEndToEnd) {
  const struct {
    float scale, mass;
    int rate;
  } cradles[] = {{1, 0.5f, 120}, {1, 0.01f, 120}, {4, 30, 120}, {1, 0.5f, 60}, {1, 0.5f, 240}};
  for (const auto& [scale, mass, rate] : cradles) {
    SCOPED_TRACE(concat(scale, " times the size, ", mass, " kg, ", rate, " Hz"));
    Yard yard(rate);
    const float width = 0.05f * scale, slower = std::sqrt(scale);
    std::vector<Body> balls;
    for (int i = 0; i < 5; ++i) {
      const Vec3 pivot(width * i, 0, 0),
          cord = rotation_about(unit_z, degrees(i == 0 ? -30 : 0)) * Vec3(0, -6 * width, 0);
      balls.push_back(yard.ball(pivot + cord, width / 2, mass, elastic));
      yard.pin(balls.back(), hinge_joint({.anchor = pivot, .axis = unit_z}));
    }
    const auto swing = [&](int i) { return degrees_between(at(balls[i]) - Vec3(width * i, 0, 0), -unit_y); };
    Peak middle, last;
    yard.run(3.7f * slower, [&] { middle(swing(2)); });
    yard.run(1.3f * slower, [&] {
      middle(swing(2));
      last(swing(4));
    });
    EXPECT_NEAR(last.value, 30, 3);
    EXPECT_LT(middle.value, 3);
  }
}

}  // namespace tactus::test::bounces
