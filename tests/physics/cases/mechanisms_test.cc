#include "tests/physics/cases/yard.h"

namespace tactus::test::mechanisms {

struct Arm {
  float load;
  int links = 4, rate = 120;
};

/// Links of 0.3 m and 2 kg stand out level from a wall, with a load welded to the end.
void expect_it_stays_level(const Arm& arm, JointDef (*joint_at)(Vec3)) {
  SCOPED_TRACE(concat(arm.load, " kg on ", arm.links, " links, ", arm.rate, " Hz"));
  Yard yard(arm.rate);
  BodyId inner;
  for (int i = 0; i < arm.links; ++i) {
    const BodyId link = yard.block({0.3f, 0.06f, 0.06f}, {0.3f * (i + 0.5f), 0, 0}, 2).id();
    yard.add_joint(link, inner, joint_at({0.3f * i, 0, 0}));
    inner = link;
  }
  const Body load = yard.block(Vec3(0.2f), {0.3f * arm.links + 0.1f, 0, 0}, arm.load);
  yard.add_joint(load.id(), inner, fixed_joint());
  const auto sag = [&] { return std::abs(at(load).y); };
  EXPECT_LT(yard.peak(4, sag), 0.02f);
  EXPECT_LT(yard.peak(1, sag), 0.005f);
}

JointDef weld_at(Vec3 anchor) { return fixed_joint({.anchor = anchor}); }
JointDef servo_at(Vec3 anchor) {
  return hinge_joint({.anchor = anchor, .axis = unit_z, .motor = {.position = 0.0f, .max_force = 5000}});
}

TEST(Mechanisms, AWeldedArmHoldsAHeavyLoadLevel) {
  for (const Arm& arm : {Arm{100}, {2000}, {100, 10}, {100, 4, 30}, {100, 4, 240}}) expect_it_stays_level(arm, weld_at);
}

TEST(Mechanisms, AnArmOfServosHoldsALightLoadLevel) {
  for (const Arm& arm : {Arm{1}, {0.05f}, {1, 7}, {1, 4, 30}, {1, 4, 240}}) expect_it_stays_level(arm, servo_at);
}

TEST(Mechanisms, AnArmOfServosHoldsALoadHeavierThanItsLinksLevel) {
  for (const Arm& arm : {Arm{5}, {200}, {20, 7}, {5, 4, 60}, {5, 4, 240}}) expect_it_stays_level(arm, servo_at);
}

TEST(Mechanisms, ABrakedSliderHoldsALoadFarOutFromItsRail) {
  const struct {
    float mass, reach;
    int rate;
  } lifts[] = {{100, 2, 120}, {0.1f, 0.5f, 120}, {450, 6, 120}, {100, 2, 30}, {100, 2, 240}};
  for (const auto& [mass, reach, rate] : lifts) {
    SCOPED_TRACE(concat(mass, " kg at ", reach, " m, ", rate, " Hz"));
    Yard yard(rate);
    const Body load = yard.block(Vec3(0.3f), unit_x * reach, mass, {.can_sleep = false});
    yard.pin(load, slider_joint({.anchor = Vec3(0), .axis = unit_y, .limit = {-5, 5}, .motor = {.max_force = 5000}}));
    yard.run(10);
    EXPECT_CLOSE(at(load), unit_x * reach, 0.002f);
  }
}

TEST(Mechanisms, APendulumKeepsItsEnergy) {
  const struct {
    float length, mass, angle;
    int rate;
  } rods[] = {{1, 1, 90, 120}, {0.3f, 0.02f, 45, 120}, {8, 400, 150, 120}, {1, 1, 90, 60}, {1, 1, 90, 240}};
  for (const auto& [length, mass, angle, rate] : rods) {
    SCOPED_TRACE(concat(length, " m from ", angle, "°, ", rate, " Hz"));
    Yard yard(rate);
    const Quat raised = rotation_about(unit_z, degrees(angle));
    const Body rod[] = {yard.block(Vec3(0.04f, 1, 0.04f) * length, raised * unit_y * (-length / 2), mass, {}, raised)};
    yard.pin(rod[0], hinge_joint({.axis = unit_z}));
    const float at_rest = -mass * standard_gravity * length / 2, start = energy_of(rod);
    yard.run(30);
    EXPECT_NEAR((energy_of(rod) - at_rest) / (start - at_rest), 1, or_bullet(0.1f, 0.55f));
  }
}

TEST(Mechanisms, AWeightlessBallCirclesItsPivotAtASteadySpeed) {
  const struct {
    float speed, radius, mass;
    int rate;
  } orbits[] = {{20, 1, 1, 120},     {3, 1, 1, 120}, {5, 0.2f, 0.01f, 120},
                {100, 10, 500, 120}, {20, 1, 1, 60}, {20, 1, 1, 240}};
  for (const auto& [speed, radius, mass, rate] : orbits) {
    SCOPED_TRACE(concat(speed, " m/s at ", radius, " m, ", rate, " Hz"));
    Yard yard(rate);
    yard.set_gravity(Vec3(0));
    const Body ball = yard.solid(sphere_shape(radius / 10), unit_x * radius, mass,
                                 {.linear_velocity = unit_y * speed, .angular_velocity = unit_z * (speed / radius)});
    yard.pin(ball, ball_joint({}));
    yard.run(30);
    EXPECT_NEAR(speed_of(ball) / speed, 1, 0.05f);
  }
}

}  // namespace tactus::test::mechanisms
