#include "tests/physics/rig.h"

namespace tactus::test::joints {

constexpr float g = standard_gravity;

// The mean time between the moments at which `value()` rises through zero, each interpolated within its step.
template <class Value>
float period_of(Rig& rig, float seconds, const Value& value) {
  std::vector<double> crossings;
  double time = 0;
  float last = value();
  rig.run(seconds, [&] {
    const float now = value();
    if (last < 0 && now >= 0) crossings.push_back(time + rig.dt * last / (last - now));
    last = now;
    time += rig.dt;
  });
  return crossings.size() < 2
             ? 0
             : static_cast<float>((crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1));
}

float angle_of(Quat rotation) {
  return 2 * std::atan2(glm::length(Vec3(rotation.x, rotation.y, rotation.z)), std::abs(rotation.w));
}

// With the amplitude's first correction, θ²/16, what is left is the step's own (ω·dt)²/24, or 3e-5.
TEST(Pendulum, HasThePeriodOfTheClosedFormAndKeepsItsSwing) {
  const float angle = degrees(10);
  const Vec3 start(std::sin(angle), -std::cos(angle), 0);
  const std::vector<JointDef> joints = {ball_joint({}), hinge_joint({.axis = {0, 0, 1}}),
                                        distance_joint({.anchor_a = start})};
  for (const JointDef& def : joints) {
    Rig rig;
    const Body bob = rig.ball(start, 0.1f);
    rig.pin(bob, def);
    const float own_inertia = def.kind == JointKind::distance ? 0 : 0.4f * 0.1f * 0.1f;
    const float period = 2 * pi * std::sqrt((1 + own_inertia) / g) * (1 + angle * angle / 16);
    EXPECT_NEAR(period_of(rig, 20, [&] { return at(bob).x; }), period, 2e-4f * period);
    float reach = 0;
    rig.run(2.1f, [&] { reach = std::max(reach, at(bob).x); });
    EXPECT_NEAR(reach, start.x, 0.02f * start.x);
  }
}

// The step's error in frequency is (ω·dt)²/24, or 3e-4, and leaning 3% of the way to the step's end damps it by 0.1%.
TEST(Spring, HasTheFrequencyOfTheClosedForm) {
  Rig rig(weightless);
  const Body body = rig.ball({1.2f, 0, 0}, 0.1f, 2);
  const Joint spring = rig.pin(body, spring_joint({.anchor_a = at(body), .stiffness = 200, .length = 1}));
  const float period = 2 * pi * std::sqrt(2.0f / 200);
  EXPECT_NEAR(period_of(rig, 5, [&] { return spring.position() - 1; }), period, 1e-3f * period);
  float reach = 0;
  rig.run(period, [&] { reach = std::max(reach, spring.position() - 1); });
  EXPECT_GT(reach, 0.18f);
}

TEST(Spring, SagsByItsLoadHoweverStiffItIs) {
  for (const float stiffness : {100.0f, 1e4f, 1e9f}) {
    Rig rig(sleepless);
    const Body body = rig.ball({0, -1, 0}, 0.1f, 2);
    const Joint spring = rig.pin(body, spring_joint({.anchor_a = at(body), .stiffness = stiffness, .damping = 20}));
    rig.run(3);
    EXPECT_NEAR(spring.position(), 1 + 2 * g / stiffness, 1e-4f);
    EXPECT_CLOSE(spring.force(), Vec3(0, 2 * g, 0), 0.05f);
  }
}

// A constant torque is integrated exactly. The lever adds m·r² to the inertia, and its curve is followed to (ω·dt)².
TEST(Motor, SpinsUpAtItsTorqueOverTheInertia) {
  for (const float lever : {0.0f, 2.0f}) {
    Rig rig(weightless);
    const Body wheel = rig.ball({lever, 0, 0}, 0.5f, 10);
    const float inertia = 1 + 10 * lever * lever;
    Joint axle = rig.pin(wheel, hinge_joint({.motor = {.speed = 5, .max_force = 2 * inertia}}));
    rig.run(1);
    EXPECT_NEAR(axle.speed(), 2, 0.005f);
    EXPECT_NEAR(axle.motor_force(), 2 * inertia, 1e-3f);
    EXPECT_CLOSE(wheel.angular_velocity(), Vec3(0, 2, 0), 0.005f);
    rig.run(3);
    EXPECT_NEAR(axle.speed(), 5, 1e-3f);
    EXPECT_NEAR(axle.position(), 2.5f * 2.5f + 5 * 1.5f, 0.05f) << "the angle counts whole turns";
    EXPECT_LT(axle.position(JointAxis::distance), or_bullet(0.001f, 0.012f));
  }
}

TEST(Motor, FollowsATargetThatChangesEveryStep) {
  Rig rig;
  const Body arm = rig.crate({1, 0, 0});
  Joint servo = rig.pin(arm, hinge_joint({.axis = {0, 0, 1}, .motor = {.position = 0, .max_force = 500}}));
  float time = 0;
  rig.run(3, [&] {
    EXPECT_NEAR(servo.position(), std::sin(time), 0.02f);
    servo.set_target_position(std::sin(time += rig.dt));
  });
  rig.run(2, [&] { servo.set_target_position(0); });
  EXPECT_NEAR(servo.motor_force(), g, 0.01f);
  EXPECT_CLOSE(servo.torque(), Vec3(0, 0, g), 0.01f);
  EXPECT_FALSE(arm.awake()) << "a target that stays the same lets it sleep";
}

TEST(Motor, DrivesAHeavyCarOnLightWheelsLevelOverAMesh) {
  Rig rig;
  rig.put(static_body({.shape = flat_sheet_shape(60, 300)}), Vec3(0));
  const Body chassis = rig.put(dynamic_body(1200, {.shape = box_shape({4, 0.6f, 1.6f})}), {0, 0.8f, 0});
  for (const Vec3 hub : {Vec3(-1.3f, 0.4f, -1), Vec3(-1.3f, 0.4f, 1), Vec3(1.3f, 0.4f, -1), Vec3(1.3f, 0.4f, 1)}) {
    const Body wheel =
        rig.put(dynamic_body(20, {.shape = cylinder_shape(0.4f, 0.3f)}), hub, rotation_about({1, 0, 0}, pi / 2));
    rig.join(wheel, chassis,
             hinge_joint({.anchor = hub, .axis = {0, 0, -1}, .motor = {.speed = 30, .max_force = 400}}));
  }
  rig.run(6, [&] { ASSERT_NEAR(at(chassis).y, 0.8f, or_bullet(0.005f, 0.05f)); });
  EXPECT_NEAR(chassis.linear_velocity().x, 30 * 0.4f, or_bullet(0.05f, 0.4f));
}

TEST(Hinge, StopsAtItsLimitsAndKeepsItsAxis) {
  Rig rig(weightless);
  Body door = rig.crate({2, 0, 0});
  const Joint hinge = rig.pin(door, hinge_joint({.limit = {-0.5f, 4}}));
  for (const float push : {-20.0f, 20.0f}) {
    door.apply_impulse(door.pose().rotation * Vec3(0, 10, push));
    const float over = or_bullet(0.005f, 0.02f);
    rig.run(1,
            [&] { ASSERT_TRUE(hinge.position() > -0.5f - over && hinge.position() < 4 + over) << hinge.position(); });
    EXPECT_NEAR(hinge.position(), push < 0 ? 4 : -0.5f, or_bullet(0.02f, 0.05f));
    EXPECT_NEAR(at(door).y, 0, 1e-3f);
  }
}

TEST(Slider, RunsDownItsRailToItsLimit) {
  Rig rig;
  const Body carriage = rig.crate(Vec3(0));
  const Joint rail = rig.pin(carriage, slider_joint({.anchor = Vec3(0, 1, 0), .axis = {1, -1, 0}, .limit = {0, 5}}));
  rig.run(1);
  EXPECT_NEAR(rail.speed(), g / std::sqrt(2.0f), 1e-3f);
  rig.run(1);
  EXPECT_CLOSE(at(carriage), Vec3(5, -5, 0) / std::sqrt(2.0f), 1e-3f);
  EXPECT_LT(angle_of(carriage.pose().rotation), 1e-3f);
}

TEST(FixedJoint, HoldsACantileverAndReportsItsLoad) {
  Rig rig;
  std::vector<Body> beam;
  beam.reserve(6);
  for (int i = 0; i < 6; ++i) beam.push_back(rig.crate({0.5f + i, 0, 0}));
  const Joint root = rig.pin(beam[0], fixed_joint({.anchor = Vec3(0)}));
  for (int i = 1; i < 6; ++i) rig.join(beam[i], beam[i - 1], fixed_joint());
  rig.run(1);
  EXPECT_CLOSE(at(beam.back()), Vec3(5.5f, 0, 0), or_bullet(1e-3f, 0.08f));
  EXPECT_CLOSE(root.force(), Vec3(0, 6 * g, 0), or_bullet(0.05f, 0.3f));
  EXPECT_CLOSE(root.torque(), Vec3(0, 0, 6 * g * 3), or_bullet(0.2f, 1));
}

TEST(ConeTwist, StaysInsideItsConeAndItsTwist) {
  Rig rig(weightless);
  Body limb = rig.crate({0, 1, 0});
  const Joint shoulder = rig.pin(limb, cone_twist_joint({.swing = 0.6f, .twist = {-0.2f, 0.3f}}));
  limb.apply_impulse({3, 0, 1});
  limb.apply_angular_impulse({0.5f, 1, 0});
  float swing = 0, twist = 0;
  rig.run(2, [&] {
    swing = std::max(swing, std::acos(std::min(glm::normalize(at(limb)).y, 1.0f)));
    twist = std::max(twist, shoulder.position());
  });
  EXPECT_NEAR(swing, 0.6f, or_bullet(0.01f, 0.04f));
  EXPECT_NEAR(twist, 0.3f, 0.01f);
}

TEST(Distance, ACordIsSlackUntilItsLength) {
  Rig rig;
  const Body body = rig.ball({0, -1, 0}, 0.1f);
  const Joint cord = rig.pin(body, distance_joint({.anchor_a = at(body), .limit = Limit{0, 3}}));
  rig.run(0.5f);
  EXPECT_NEAR(cord.speed(), g / 2, 1e-3f);
  rig.run(1);
  EXPECT_NEAR(cord.position(), 3, 1e-4f);
}

TEST(SixAxis, RevolvesAndWindsUpASpringAboutAnyAxis) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const bool others_locked : {true, false}) {
      Rig rig(weightless);
      Body wheel = rig.ball(Vec3(0));
      SixAxisJoint def{.linear = {locked, locked, locked}};
      if (others_locked) def.angular = {locked, locked, locked};
      def.angular[axis] = {};
      def.angular_motors[axis] = {.position = 0, .max_force = unlimited, .stiffness = 1, .damping = 0.6f};
      const Joint joint = rig.pin(wheel, six_axis_joint(def));
      Vec3 torque(0);
      torque[axis] = 10;
      rig.run(5, [&] { wheel.apply_torque(torque); });
      EXPECT_NEAR(joint.position(static_cast<JointAxis>(3 + axis)), 10, 0.01f) << axis;
    }
  }
}

TEST(SixAxis, LimitsEachAxisAndSeveralTogether) {
  Rig rig({.gravity = {6, -8, 3}});
  const auto ball = [&](float x) {
    Body body = rig.ball({x, 0, 0}, 0.1f);
    body.set_damping(3, 3);
    return body;
  };
  const Body boxed = ball(0), tubed = ball(10), soft = ball(20), tilted = ball(30);
  rig.pin(boxed, six_axis_joint({.anchor = at(boxed), .linear = {Limit{-1, 0.5f}, Limit{-2, 1}, Limit{0.25f, 0.25f}}}));
  rig.pin(tubed,
          six_axis_joint(
              {.anchor = at(tubed), .linear = {Limit{}, Limit{}, locked}, .distance = {{true, true, false}, {0, 1}}}));
  rig.pin(soft, six_axis_joint({.anchor = at(soft), .linear = {locked, Limit{-1, 1, 40, 2}, locked}}));
  const Joint wrist =
      rig.pin(tilted, six_axis_joint({.anchor = {30, 1, 0},
                                      .linear = {locked, locked, locked},
                                      .angular = {Limit{-0.1f, 0.1f}, Limit{-1, 1}, Limit{-0.3f, 0.3f}}}));
  rig.run(6);
  EXPECT_CLOSE(at(boxed), Vec3(0.5f, -2, 0.25f), 1e-3f);
  EXPECT_CLOSE(at(tubed), Vec3(10.6f, -0.8f, 0), 0.01f);
  EXPECT_CLOSE(at(soft), Vec3(20, -1.2f, 0), 0.01f);
  EXPECT_NEAR(wrist.position(JointAxis::about_x), -0.1f, 1e-3f);
  EXPECT_NEAR(wrist.position(JointAxis::about_z), 0.3f, 1e-3f);
}

TEST(SixAxis, AnAccelerationDriveIgnoresTheMass) {
  for (const float mass : {1.0f, 1000.0f}) {
    Rig rig(sleepless);
    const Body body = rig.ball(Vec3(0), 0.1f, mass);
    const Motor drive{
        .position = 1, .max_force = unlimited, .stiffness = 100, .damping = 20, .mode = MotorMode::acceleration};
    rig.pin(body, six_axis_joint({.linear_motors = {Motor{}, drive, Motor{}}}));
    rig.run(2);
    EXPECT_NEAR(at(body).y, 1 - g / 100, 1e-3f);
  }
}

TEST(Joints, PullFramesThatStartApartTogether) {
  Rig rig;
  const Body body = rig.put(dynamic_body(1, {.shape = box_shape(Vec3(1))}), {3, 0, 0}, rotation_about({1, 1, 0}, 2));
  const Pose place{{0, 1, 0}, rotation_about({0, 0, 1}, 0.5f)};
  rig.add_joint({}, body.id(), fixed_joint({.options = {.frames = JointFrames{place, {}}}}));
  rig.run(2);
  EXPECT_CLOSE(at(body), place.position, 1e-3f);
  EXPECT_LT(angle_of(body.pose().rotation * glm::conjugate(place.rotation)), 1e-3f);
}

TEST(Joints, BreakAboveTheirForceAndSaySo) {
  Rig rig;
  Body body = rig.ball({0, -1, 0}, 0.1f, 10);
  const JointId id = rig.pin(body, ball_joint({.options = {.break_force = 100}})).id();
  rig.run(1);
  ASSERT_TRUE(rig.contains(id));
  body.set_mass(11);
  rig.step(rig.dt);
  ASSERT_EQ(rig.broken_joints().size(), 1U);
  EXPECT_EQ(rig.broken_joints()[0].joint, id);
  EXPECT_EQ(rig.broken_joints()[0].a.body, body.id());
  EXPECT_NEAR(rig.broken_joints()[0].force, 11 * g, 0.01f);
  EXPECT_ERROR((void)rig.joint(id), "has broken");
  rig.run(1);
  EXPECT_LT(at(body).y, -5);
}

TEST(Joints, GoWithTheirBodyAndFollowAKinematicOne) {
  Rig rig;
  Body crane = rig.put(kinematic_body(), Vec3(0));
  const Body load = rig.ball({0, -1, 0}, 0.1f);
  const JointId id = rig.join(load, crane, ball_joint({})).id();
  rig.run(1);
  ASSERT_FALSE(load.awake());
  crane.set_linear_velocity({0, 1, 0});
  rig.run(1);
  EXPECT_CLOSE(at(load), Vec3(0), 1e-3f);
  rig.remove(crane.id());
  EXPECT_FALSE(rig.contains(id));
  EXPECT_TRUE(rig.joints_of(load.id()).empty());
}

TEST(PositionMotor, KeepsItsBodyAwakeUntilItArrivesAndNoLonger) {
  for (const Motor& motor :
       {Motor{.position = 1.5f, .max_force = 80}, Motor{.speed = 1, .position = 1.5f, .max_force = 5000},
        Motor{.position = 1.5f, .max_force = unlimited, .stiffness = 2000, .damping = 4000}}) {
    Rig rig(weightless);
    const Body table = rig.put(dynamic_body(500, {.shape = cylinder_shape(2, 0.2f)}), Vec3(0));
    const Joint hinge = rig.pin(table, hinge_joint({.anchor = Vec3(0), .axis = {0, 1, 0}, .motor = motor}));
    rig.run(30);
    EXPECT_NEAR(hinge.position(), 1.5f, 0.005f);
    EXPECT_FALSE(table.awake());
  }
}

TEST(Winch, PaysOutFromNothingAndComesToRestFullyIn) {
  Rig rig;
  const Body load = rig.put(dynamic_body(1, {.shape = sphere_shape(0.1f), .linear_damping = 1}), Vec3(0));
  Joint cord = rig.pin(load, distance_joint({.anchor_a = Vec3(0), .anchor_b = Vec3(0), .limit = Limit{0, 0}}));
  EXPECT_EQ(cord.limit().max, 0);
  cord.set_limit({0, 2});
  rig.run(3);
  EXPECT_NEAR(at(load).y, -2, 0.01f);
  cord.set_limit({0, 0});
  rig.run(3);
  EXPECT_CLOSE(at(load), Vec3(0), 1e-3f);
  EXPECT_FALSE(load.awake());
}

}  // namespace tactus::test::joints
