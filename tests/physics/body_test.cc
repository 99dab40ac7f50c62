#include <limits>

#include "core/internal/exact_math.h"
#include "core/internal/wall.h"
#include "tests/physics/rig.h"

namespace tactus::test::bodies {

constexpr float g = standard_gravity;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

// Velocity is exact up to rounding. Each step moves with its final velocity, which runs ahead by g·t·dt/2.
TEST(Body, FallsAsTheClosedFormSays) {
  Rig rig;
  const Body ball = rig.ball({0, 100, 0});
  rig.run(2);
  EXPECT_NEAR(ball.linear_velocity().y, -g * 2, 1e-3f);
  EXPECT_NEAR(at(ball).y, 100 - g * 2 * 2 / 2 - g * 2 * rig.dt / 2, 1e-3f);
}

// The same lead brings it down one step early, and the landing is seen up to one step late.
TEST(Body, FliesAsFarAsAProjectile) {
  Rig rig;
  Body ball = rig.ball(Vec3(0));
  ball.set_linear_velocity({10, 10, 0});
  do {
    rig.step(rig.dt);
  } while (at(ball).y > 0);
  EXPECT_NEAR(at(ball).x, 2 * 10 * 10 / g, 10 * rig.dt);
}

// P1
TEST(Body, AForceActsForExactlyOneStep) {
  Rig rig(weightless, 60);
  Body ball = rig.ball(Vec3(0));
  for (int i = 0; i < 60; ++i) {
    ball.apply_force({10, 0, 0});
    rig.step(rig.dt);
  }
  rig.run(1);
  EXPECT_CLOSE(ball.linear_velocity(), Vec3(10, 0, 0), 0.001f);
}

TEST(Body, AnImpulseAtAPointAlsoSpinsIt) {
  Rig rig(weightless);
  Body crate = rig.crate({3, 0, 0});
  crate.apply_impulse({0, 0, 2}, {3.5f, 0, 0});
  EXPECT_CLOSE(crate.linear_velocity(), Vec3(0, 0, 2), 1e-6f);
  EXPECT_CLOSE(crate.angular_velocity(), Vec3(0, -6, 0), 1e-5f);
  crate.apply_angular_impulse({0, 1, 0});
  crate.apply_torque({120, 0, 0});
  rig.step(rig.dt);
  EXPECT_CLOSE(crate.angular_velocity(), Vec3(6, 0, 0), 1e-4f);
}

TEST(Body, AnImpulseWithinAStepActsAtItsOwnTime) {
  for (const int rate : {30, 60, 120}) {
    Rig rig(weightless, rate);
    Body ball = rig.ball(Vec3(0));
    rig.set_impulse_fraction(0.005f * rate);
    ball.apply_impulse({1, 0, 0});
    rig.set_impulse_fraction(0);
    EXPECT_FLOAT_EQ(ball.linear_velocity().x, 1);
    rig.run(1);
    EXPECT_NEAR(at(ball).x, 0.995f, 1e-5f);
  }
}

TEST(Body, TurnsAboutItsCentreOfMass) {
  Rig rig(weightless);
  const Body body = rig.put(
      dynamic_body(1, {.shape = sphere_shape(0.5f), .angular_velocity = {0, pi, 0}, .center_of_mass = Vec3(1, 0, 0)}),
      Vec3(0));
  rig.run(1);
  EXPECT_CLOSE(body.center_of_mass(), Vec3(1, 0, 0), 1e-6f);
  EXPECT_CLOSE(at(body), Vec3(2, 0, 0), 1e-4f);
}

// The rotation follows the velocity at the end of each step, an error of the order of spin × dt, here 3%.
TEST(Body, KeepsItsAngularMomentumAndEnergyWhileItTumbles) {
  Rig rig(weightless);
  const Body book =
      rig.put(dynamic_body(1, {.shape = box_shape({0.2f, 0.6f, 1}), .angular_velocity = {0.3f, 4, 0.3f}}), Vec3(0));
  const auto momentum = [&] {
    return book.pose().rotation * (book.inertia() * (glm::conjugate(book.pose().rotation) * book.angular_velocity()));
  };
  const Vec3 start = momentum();
  const float energy = book.kinetic_energy();
  float lowest = 1;
  rig.run(5, [&] { lowest = std::min(lowest, (book.pose().rotation * Vec3(0, 1, 0)).y); });
  EXPECT_LT(lowest, -0.9f) << "a spin about the middle axis flips over";
  EXPECT_CLOSE(momentum(), start, or_bullet(0.03f, 0.06f) * glm::length(start));
  EXPECT_NEAR(book.kinetic_energy(), energy, or_bullet(1e-3f, 0.1f) * energy);
}

TEST(Body, FollowsItsDampingGravityFactorAndLocks) {
  Rig rig;
  Body damped = rig.ball(Vec3(0));
  damped.set_gravity_factor(0);
  damped.set_damping(1, 2);
  damped.set_linear_velocity({1, 0, 0});
  damped.set_angular_velocity({0, 1, 0});
  Body flat = rig.crate({0, 0, 10});
  flat.set_locks({.z = true}, {.x = true, .y = true});
  flat.apply_impulse({1, 0, 1}, {0.5f, 0.5f, 10});
  rig.run(1);
  EXPECT_CLOSE(damped.linear_velocity(), Vec3(std::exp(-1.0f), 0, 0), 0.003f);
  EXPECT_CLOSE(damped.angular_velocity(), Vec3(0, std::exp(-2.0f), 0), 0.003f);
  EXPECT_EQ(at(flat).z, 10);
  EXPECT_CLOSE(flat.angular_velocity(), Vec3(0, 0, -3), 1e-5f);
}

TEST(Body, AGivenInertiaHasItsOwnAxesAndZeroIsInfinite) {
  Rig rig(weightless);
  Body body = rig.crate(Vec3(0));
  body.set_inertia(Vec3(2, 0, 4), rotation_about({0, 0, 1}, pi / 2));
  body.apply_angular_impulse(Vec3(1));
  EXPECT_CLOSE(body.angular_velocity(), Vec3(0, 0.5f, 0.25f), 1e-5f);
  body.set_inertia(std::nullopt);
  body.set_mass(6);
  EXPECT_CLOSE(body.inertia(), Vec3(1), 1e-5f);
}

TEST(Sleep, AStackSleepsAndThenReportsNothing) {
  Rig rig;
  rig.floor();
  for (int i = 0; i < 5; ++i) rig.crate({0, 0.5f + i, 0});
  rig.run(1.5f);
  EXPECT_EQ(rig.counts().awake_bodies, 0U);
  EXPECT_TRUE(rig.moved().empty());
  EXPECT_TRUE(rig.contacts().empty());
}

TEST(Sleep, ASlowDriftASmallSwingAndASlowMotorGoOn) {
  Rig rig;
  Body drifting = rig.ball({10, 0, 0});
  drifting.set_gravity_factor(0);
  drifting.set_linear_velocity({0.01f, 0, 0});
  const Body bob = rig.ball({std::sin(degrees(7)), -std::cos(degrees(7)), 0}, 0.1f);
  rig.pin(bob, ball_joint({}));
  const Body hand = rig.crate({-10, 0, 0});
  rig.pin(hand, hinge_joint({.anchor = at(hand), .motor = {.speed = 0.01f, .max_force = 10}}));
  rig.run(10, [&] { ASSERT_EQ(rig.counts().awake_bodies, 3U); });
}

// P4
TEST(Sleep, BodiesFallWhenTheirSupportIsRemoved) {
  Rig rig({}, 60);
  rig.floor();
  const Body lowest = rig.crate({0, 0.5f, 0}), middle = rig.crate({0, 1.5f, 0}), top = rig.crate({0, 2.5f, 0});
  rig.run(2);
  ASSERT_FALSE(top.awake());
  rig.remove(lowest.id());
  rig.run(1);
  EXPECT_LT(at(middle).y, 0.6f);
  EXPECT_LT(at(top).y, 1.6f);
}

// P5
TEST(Sleep, ATeleportedSleeperFalls) {
  Rig rig({}, 60);
  rig.floor();
  const Body crate = rig.crate({0, 0.5f, 0});
  rig.run(2);
  ASSERT_FALSE(crate.awake());
  rig.teleport(crate.id(), {{0, 10.5f, 0}});
  rig.run(0.5f);
  EXPECT_NEAR(10.5f - at(crate).y, 1.27f, 0.05f);
}

TEST(Sleep, EveryChangeToASupportWakesWhatRestsOnIt) {
  const std::vector<std::function<void(Rig&, Body)>> changes = {
      [](Rig& rig, Body table) { rig.remove(table.id()); },
      [](Rig& rig, Body table) {
        rig.teleport(table.id(), {{5, 0, 0}});
      },
      [](Rig& rig, Body table) {
        rig.set_shape(table.id(), box_shape({1, 0.1f, 1}));
      },
      [](Rig&, Body table) { table.set_kind(BodyKind::dynamic); },
      [](Rig&, Body table) { table.set_trigger(true); },
      [](Rig&, Body table) { table.set_filter({.collides_with = Layers::none()}); },
      [](Rig& rig, Body) {
        rig.set_gravity({0, 9, 0});
      }};
  for (const auto& change : changes) {
    Rig rig;
    const Body table = rig.put(static_body({.shape = box_shape(Vec3(1))}), Vec3(0));
    const Body crate = rig.crate({0, 1, 0});
    rig.run(1);
    ASSERT_FALSE(crate.awake());
    change(rig, table);
    rig.run(0.5f);
    EXPECT_GT(std::abs(at(crate).y - 1), 0.4f) << &change - changes.data();
  }
}

// P2
TEST(Kinematic, APlatformCarriesItsLoadEvenAfterItSlept) {
  for (const bool by_pose : {false, true}) {
    Rig rig({}, 60);
    Body platform =
        rig.put(kinematic_body({.shape = box_shape({10, 1, 10}), .surface = {.friction = 1}}), {0, -0.5f, 0});
    const Body crate = rig.crate({0, 0.5f, 0}, {.friction = 1});
    rig.run(5);
    ASSERT_EQ(rig.counts().awake_bodies, 0U);
    if (!by_pose) platform.set_linear_velocity({1, 0, 0});
    rig.run(1, [&] {
      if (by_pose) rig.move_kinematic(platform.id(), {at(platform) + Vec3(rig.dt, 0, 0)});
    });
    EXPECT_CLOSE(crate.linear_velocity(), Vec3(1, 0, 0), 0.05f);
  }
}

TEST(Kinematic, ReachesItsTargetExactlyAndStops) {
  Rig rig;
  const Body body = rig.put(kinematic_body({.shape = box_shape(Vec3(1))}), Vec3(0));
  const Pose target{{0.1f, 0.2f, 0.3f}, rotation_about({0, 1, 0}, 0.1f)};
  rig.move_kinematic(body.id(), target);
  rig.step(rig.dt);
  EXPECT_EQ(body.pose(), target);
  EXPECT_CLOSE(body.angular_velocity(), Vec3(0, 12, 0), 1e-3f);
  rig.step(rig.dt);
  EXPECT_EQ(body.pose(), target);
  EXPECT_FALSE(body.awake());
}

TEST(Kinematic, AVerySlowLiftKeepsItsLoadAwake) {
  Rig rig;
  rig.put(kinematic_body({.shape = box_shape({4, 1, 4}), .linear_velocity = {0, -0.01f, 0}}), {0, -0.5f, 0});
  const Body crate = rig.crate({0, 0.5f, 0});
  rig.run(5);
  EXPECT_NEAR(at(crate).y, 0.45f, 0.001f);
}

TEST(Strays, AreDisabledAndReportedOnceAndPoisonNothing) {
  Rig rig({.bounds = {Vec3(-60), Vec3(60)}});
  rig.floor();
  const Body below = rig.crate({0, 0.5f, 0});
  Body wild = rig.crate({0, 1.5f, 0});
  const Body lost = rig.ball({55, -55, 0});
  rig.join(wild, below, ball_joint({.anchor = {0, 1, 0}}));
  wild.apply_impulse({3e38f, 0, 0});
  wild.apply_impulse({3e38f, 0, 0});
  std::vector<DisabledBody> reports;
  rig.run(2, [&] { reports.insert(reports.end(), rig.disabled_bodies().begin(), rig.disabled_bodies().end()); });
  ASSERT_EQ(reports.size(), 2U);
  EXPECT_EQ(reports[0].body.body, wild.id());
  EXPECT_EQ(reports[0].reason, DisableReason::not_finite);
  EXPECT_EQ(reports[1].body.body, lost.id());
  EXPECT_EQ(reports[1].reason, DisableReason::out_of_bounds);
  EXPECT_FALSE(wild.enabled());
  EXPECT_EQ(at(wild), Vec3(0, 1.5f, 0));
  EXPECT_CLOSE(at(below), Vec3(0, 0.5f, 0), 0.001f);

  rig.teleport(lost.id(), {{5, 2, 0}});
  rig.run(2);
  EXPECT_TRUE(lost.enabled());
  EXPECT_CLOSE(at(lost), Vec3(5, 0.5f, 0), 0.001f);
}

TEST(BadInput, NamesTheFieldAndChangesNothing) {
  Rig rig;
  Body crate = rig.crate(Vec3(0));
  Body terrain = rig.put(static_body({.shape = flat_sheet_shape(1, 1)}), {0, -5, 0});
  const Body gone = rig.ball({5, 0, 0});
  Joint hinge = rig.pin(crate, hinge_joint({}));
  rig.remove(gone.id());
  const Hash before = rig.digest();

  rig.remove(gone.id());
  EXPECT_ERROR(rig.add(dynamic_body(-1), {}), "body.mass");
  EXPECT_ERROR(rig.add(dynamic_body(1, {.linear_velocity = Vec3(not_a_number)}), {}), "body.linear_velocity");
  EXPECT_ERROR(rig.add(dynamic_body(1, {.surface = {.friction = -1}}), {}), "body.surface.friction");
  EXPECT_ERROR(rig.add(dynamic_body(1), {Vec3(unlimited)}), "body.position");
  EXPECT_ERROR(rig.teleport(crate.id(), {Vec3(0), Quat(0, 0, 0, 0)}), "body.rotation");
  EXPECT_ERROR(rig.set_shape(crate.id(), plane_shape()), "decomposed_shape");
  EXPECT_ERROR(rig.move_kinematic(crate.id(), {}), "only a kinematic body");
  EXPECT_ERROR(terrain.set_kind(BodyKind::dynamic), "body.shape");
  EXPECT_ERROR(terrain.set_linear_velocity(Vec3(1)), "a static body cannot move");
  EXPECT_ERROR(crate.set_mass(0), "body.mass");
  EXPECT_ERROR(crate.set_inertia(Vec3(-1)), "body.inertia");
  EXPECT_ERROR(crate.apply_impulse(Vec3(1), Vec3(not_a_number)), "apply_impulse: point");
  EXPECT_ERROR((void)gone.mass(), "stale");
  EXPECT_ERROR(rig.join(crate, crate, fixed_joint()), "to itself");
  EXPECT_ERROR(rig.join(crate, gone, fixed_joint()), "second body has been removed");
  EXPECT_ERROR(rig.add_joint({}, {}, fixed_joint()), "needs a body");
  EXPECT_ERROR(hinge_joint({.axis = Vec3(0)}), "joint.axis");
  EXPECT_ERROR(spring_joint({.stiffness = -1}), "joint.stiffness");
  EXPECT_ERROR(fixed_joint({.options = {.break_force = 0}}), "break_force");
  EXPECT_ERROR(hinge.set_limit({1, -1}), "joint.limit.max");
  EXPECT_ERROR(hinge.set_target_speed(not_a_number), "joint.motor.speed");
  EXPECT_ERROR(rig.step(0), "timestep");
  EXPECT_ERROR(Rig({.iterations = 0}), "physics.iterations");
  EXPECT_EQ(rig.digest(), before);
}

TEST(Handles, RefuseWritesFromPresentation) {
  Wall wall;
  PhysicsWorld world({}, nullptr, &wall);
  Body body = world.body(world.add(dynamic_body(1), {}));
  Joint joint = world.joint(world.add_joint(body.id(), {}, hinge_joint({})));
  const Wall::Scope scope(wall, Wall::Side::presentation, "update");
  EXPECT_ERROR(body.apply_impulse(Vec3(1)), "Body::apply_impulse");
  EXPECT_ERROR(joint.set_target_speed(1), "Joint::set_target_speed");
  EXPECT_EQ(body.mass(), 1);
}

TEST(ExactMath, AgreesWithTheMathsLibrary) {
  for (int i = -314; i <= 314; ++i) {
    const float angle = static_cast<float>(i) / 100;
    EXPECT_NEAR(arc_tangent(std::sin(angle), std::cos(angle)), angle, 1e-6f);
    const Vec3 axis = glm::normalize(Vec3(1, 2, 3));
    EXPECT_CLOSE(rotation_by(axis * angle) * Vec3(1, 0, 0), rotation_about(axis, angle) * Vec3(1, 0, 0), 2e-6f);
    EXPECT_CLOSE(rotation_vector(rotation_about(axis, angle)), axis * angle, 2e-6f);
  }
}

}  // namespace tactus::test::bodies
