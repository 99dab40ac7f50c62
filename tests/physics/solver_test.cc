#include "tests/physics/rig.h"

namespace tactus::test::solver {

TEST(Solver, AStrayWakesTheSleepersOnItInTheSameStep) {
  Rig rig;
  rig.floor();
  Body lowest = rig.crate({0, 0.5f, 0});
  const Body middle = rig.crate({0, 1.5f, 0}), top = rig.crate({0, 2.5f, 0});
  rig.run(1);
  ASSERT_FALSE(top.awake());
  lowest.set_linear_velocity({1e20f, 0, 0});
  const PhysicsWorld::Snapshot before = rig.save();
  rig.step(rig.dt);
  EXPECT_FALSE(lowest.enabled());
  EXPECT_NEAR((middle.linear_velocity().y + top.linear_velocity().y) / 2, -standard_gravity * rig.dt, 1e-4f);
  Rig again;
  again.restore(before);
  again.step(again.dt);
  EXPECT_EQ(again.digest(), rig.digest());
}

TEST(Solver, ABodyWhosePositionIsLockedBearsALoadWithoutMoving) {
  Rig rig(sleepless);
  const Body wheel =
      rig.put(dynamic_body(5, {.shape = box_shape({2, 1, 2}), .lock_position = {true, true, true}}), Vec3(0));
  const Body crate = rig.crate({0, 1, 0});
  rig.join(rig.ball({0, -2, 0}), wheel, ball_joint({.anchor = Vec3(0)}));
  rig.run(1);
  EXPECT_EQ(at(wheel), Vec3(0));
  EXPECT_NEAR(at(crate).y, 1, 0.002f);
}

TEST(Solver, AMotorOfBoundlessForceRestsAtItsLimit) {
  for (const float force : {unlimited, 1e12f}) {
    Rig rig(sleepless);
    const Body upper = rig.crate({1, 0, 0}), lower = rig.crate({3, 0, 0});
    const Joint shoulder = rig.pin(
        upper, hinge_joint({.axis = {0, 0, 1}, .limit = {-1, 0.5f}, .motor = {.speed = 2, .max_force = force}}));
    rig.join(lower, upper, fixed_joint());
    rig.run(10);
    EXPECT_NEAR(shoulder.position(), 0.5f, 1e-3f) << force;
    EXPECT_CLOSE(lower.linear_velocity(), Vec3(0), 1e-3f) << force;
  }
}

TEST(Solver, ASixAxisJointsClosedLimitCanBeOpenedAgain) {
  Rig rig;
  const Body load = rig.ball(Vec3(0), 0.1f);
  Joint cord = rig.pin(load, six_axis_joint({.distance = {{true, true, true}, {0, 0}}}));
  rig.run(0.5f);
  EXPECT_CLOSE(at(load), Vec3(0), 1e-4f);
  cord.set_limit({0, 1}, JointAxis::distance);
  rig.run(1);
  EXPECT_CLOSE(at(load), Vec3(0, -1, 0), 1e-3f);
}

}  // namespace tactus::test::solver
