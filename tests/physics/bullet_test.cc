// Bullet beside our own engine, and what is particular to it. The tests with known answers run on it as Bullet.*.

#include "tests/physics/meddler.h"

namespace tactus::test::bullet {

constexpr float g = standard_gravity;
const PhysicsSettings with_bullet{.engine = PhysicsEngine::bullet};

// Builds one seeded scene under each engine, and returns the most that `measure` differs by after any step.
template <class Build, class Measure>
float disagreement(std::uint64_t seed, float seconds, const Build& build, const Measure& measure) {
  Rig own, other(with_bullet);
  Random one(seed), same(seed);
  const auto ours = build(own, one), theirs = build(other, same);
  float most = 0;
  own.run(seconds, [&] {
    other.step(other.dt);
    const float apart = glm::distance(measure(ours), measure(theirs));
    if (!(apart <= most)) most = apart;
  });
  return most;
}

TEST(BothEngines, AgreeOnAFall) {
  const auto thrown = [](Rig& rig, Random& random) {
    const std::vector<Shape> shapes = solid_shapes(random.range(0.1f, 2.0f));
    BodyDef def{.shape = shapes[random.integer(0, 6)], .linear_velocity = random.in_sphere(20)};
    def.angular_velocity = random.in_sphere(2);
    def.linear_damping = random.range(0.0f, 1.0f);
    def.gravity_factor = random.range(0.2f, 2.0f);
    return rig.put(dynamic_body(random.range(0.1f, 100.0f), def), Vec3(0), random.rotation());
  };
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    EXPECT_LT(disagreement(seed, 2, thrown, [](const Body& body) { return body.center_of_mass(); }), 1e-3f) << seed;
    EXPECT_LT(disagreement(seed, 2, thrown, [](const Body& body) { return body.pose().rotation * Vec3(1, 0, 0); }),
              0.05f)
        << seed;
  }
}

// Over up to 12 m. Bullet veers by about 1.5% of the way.
TEST(BothEngines, AgreeOnASlide) {
  const auto slid = [](Rig& rig, Random& random) {
    const Surface surface{.friction = random.range(0.1f, 0.7f)};
    const Quat heading = rotation_about({0, 1, 0}, random.range(0.0f, 2 * pi));
    const Quat tilt = heading * rotation_about({0, 0, 1}, random.range(0.0f, 0.6f));
    rig.put(static_body({.shape = box_shape({60, 1, 60}), .surface = surface}), tilt * Vec3(0, -0.5f, 0), tilt);
    const BodyDef def{.shape = box_shape({1, 0.3f, 0.8f}),
                      .surface = surface,
                      .linear_velocity = tilt * Vec3(-random.range(0.0f, 3.0f), 0, 0)};
    return rig.put(dynamic_body(random.range(0.5f, 200.0f), def), tilt * Vec3(0, 0.15f, 0), tilt);
  };
  for (std::uint64_t seed = 0; seed < 30; ++seed) EXPECT_LT(disagreement(seed, 2, slid, at), 0.15f) << seed;
}

TEST(BothEngines, AgreeOnAHinge) {
  const auto hung = [](Rig& rig, Random& random) {
    const float length = random.range(0.5f, 3.0f);
    const Quat heading = rotation_about({0, 1, 0}, random.range(0.0f, 2 * pi));
    const Quat raised = heading * rotation_about({0, 0, 1}, random.range(0.1f, 1.2f));
    const Body rod = rig.put(dynamic_body(random.range(0.5f, 50.0f), {.shape = box_shape({0.1f, length, 0.3f})}),
                             raised * Vec3(0, -length / 2, 0), raised);
    return rig.pin(rod, hinge_joint({.axis = heading * Vec3(0, 0, 1)}));
  };
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    EXPECT_LT(disagreement(seed, 2, hung, [](const Joint& hinge) { return hinge.position(); }), 0.08f) << seed;
  }
}

// Bullet meets the floor up to a step late, so the flights are compared by their tops.
TEST(BothEngines, AgreeOnABounce) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const float radius = random.range(0.1f, 0.6f), height = random.range(1.0f, 6.0f);
    const Surface surface{.restitution = random.range(0.4f, 0.95f)};
    const auto tops = [&](const PhysicsSettings& settings) {
      Rig rig(settings);
      rig.floor();
      const Body ball = rig.ball({0, radius + height, 0}, radius, 1, surface);
      Vec2 heights(0);
      for (int bounce = 0; bounce < 2; ++bounce) {
        while (ball.linear_velocity().y <= 0) rig.step(rig.dt);
        while (ball.linear_velocity().y > 0) rig.step(rig.dt);
        heights[bounce] = at(ball).y;
      }
      return heights;
    };
    EXPECT_LT(glm::distance(tops({}), tops(with_bullet)), 0.03f * height) << seed;
  }
}

TEST(OnBullet, ARunOfRandomEditsComesAgainFromWhereTheEngineStartedAfresh) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Rig rig(with_bullet), other(with_bullet);
    Meddler meddler(seed);
    meddler.populate(rig, 25);
    rig.run(seed % 2 == 0 ? 0 : 1.5f, [&] { meddler.advance(rig); });
    rig.start_afresh();
    const PhysicsWorld::Snapshot start = rig.save();
    const auto play = [&](Rig& in, bool looks_back) {
      Meddler again = meddler;
      std::vector<Hash> outcomes;
      in.run(2.5f, [&] {
        outcomes.push_back(outcome(in));
        again.advance(in);
        if (!looks_back || outcomes.size() % 50 != 0) return;
        const PhysicsWorld::Snapshot present = in.save();
        in.restore(start);
        in.restore(present);
      });
      return outcomes;
    };
    const std::vector<Hash> first = play(rig, false);
    for (Rig* in : {&rig, &other}) {
      in->restore(start);
      ASSERT_TRUE(play(*in, in == &other) == first) << seed;
    }
  }
}

TEST(OnBullet, AStateGoesOnUnderEitherEngineWithItsContactsAndSleepers) {
  for (const bool from_bullet : {false, true}) {
    Rig from(from_bullet ? with_bullet : PhysicsSettings{}), to(from_bullet ? PhysicsSettings{} : with_bullet);
    from.floor();
    from.crate({0, 0.5f, 0});
    const BodyId top = from.crate({0, 1.5f, 0}).id();
    from.run(2);
    ASSERT_EQ(from.counts().awake_bodies, 0U);
    from.ball({0, 2.6f, 0});
    to.restore(from.save());
    EXPECT_NE(to.settings().engine, from.settings().engine);
    int changes = 0;
    to.run(1, [&] {
      for (const Contact& contact : to.contacts()) changes += contact.phase != Phase::stay ? 1 : 0;
      ASSERT_NEAR(to.pose(top).position.y, 1.5f, 0.005f);
    });
    EXPECT_EQ(changes, 1) << "only the ball's";
  }
}

TEST(OnBullet, EachApproximationIsToldOnce) {
  const auto warnings_of = [](const std::function<void(Rig&)>& build) {
    Rig rig(with_bullet);
    rig.floor();
    build(rig);
    std::string all;
    const auto collect = [&] {
      for (const std::string& warning : rig.warnings()) all += warning + '\n';
    };
    rig.run(0.5f, collect);
    rig.start_afresh();
    rig.run(0.5f, collect);
    EXPECT_LE(std::ranges::count(all, '\n'), 1) << all;
    return all;
  };
  EXPECT_EQ(warnings_of([](Rig& rig) { rig.pin(rig.crate({0, 2, 0}), hinge_joint({})); }), "");
  EXPECT_TRUE(contains(warnings_of([](Rig& rig) {
                         rig.ball({0, 9, 0}).set_angular_velocity({0, 200, 0});
                       }),
                       "45° a step"));
  EXPECT_TRUE(contains(warnings_of([](Rig& rig) {
                         rig.ball({0, 9, 0}, 3e5f).set_filter({.layers = Layers::none()});
                       }),
                       "500 km"));
  EXPECT_TRUE(contains(warnings_of([](Rig& rig) {
                         Body wheel = rig.crate({0, 2, 0});
                         wheel.set_inertia(Vec3(1e8f));
                         rig.pin(wheel, hinge_joint({}));
                       }),
                       "inertia"));
  EXPECT_TRUE(contains(warnings_of([](Rig& rig) {
                         const Body link = rig.ball({0, 8, 0}, 0.1f, 0.1f);
                         rig.pin(link, ball_joint({.anchor = {0, 8.2f, 0}}));
                         rig.join(rig.ball({0, 7, 0}, 0.5f, 100), link, ball_joint({.anchor = {0, 7.8f, 0}}));
                       }),
                       "may still stretch"));
}

TEST(OnBullet, ABodyTooHeavyForItStillRestsOnTheFloor) {
  Rig rig(with_bullet);
  rig.floor();
  const Body ship = rig.ball({0, 0.5f, 0}, 0.5f, 1e10f);
  rig.step(rig.dt);
  ASSERT_EQ(rig.warnings().size(), 1U);
  EXPECT_TRUE(contains(rig.warnings()[0], "5,000 tonnes"));
  rig.run(1);
  EXPECT_NEAR(at(ship).y, 0.5f, 0.005f);
}

TEST(OnBullet, RollingAndSpinningFrictionGrowWithAnyWeight) {
  for (const float mass : {1.0f, 2000.0f}) {
    Rig rig(with_bullet);
    rig.floor();
    Body rolling = rig.ball({0, 0.5f, 0}, 0.5f, mass, {.rolling_friction = 0.05f});
    rolling.set_linear_velocity({2, 0, 0});
    rolling.set_angular_velocity({0, 0, -4});
    Body spinning = rig.ball({0, 0.5f, 5}, 0.5f, mass, {.spinning_friction = 0.05f});
    spinning.set_angular_velocity({0, 10, 0});
    rig.run(1);
    EXPECT_NEAR(rolling.linear_velocity().x, 2 - 0.05f * g / (1.4f * 0.5f), 0.03f) << mass;
    EXPECT_NEAR(spinning.angular_velocity().y, 10 - 0.05f * g / 0.1f, 0.1f) << mass;
  }
}

TEST(OnBullet, EachPartKeepsItsLayersAndSurfaceAgainstEachPartOfAMesh) {
  enum class Layer { solid, ghost };
  const Filter ghost{.layers = Layer::ghost}, no_ghosts{.collides_with = Layer::solid};
  for (const bool ground_first : {false, true}) {
    Rig rig(with_bullet);
    const auto add_ground = [&] {
      const Shape sheet = flat_sheet_shape(4, 4);
      rig.put(static_body({.shape = compound_shape(
                               {{.shape = sheet},
                                {.shape = sheet, .pose = {{10, 0, 0}}, .surface = Surface{.restitution = 0.9f}}}),
                           .filter = no_ghosts}),
              Vec3(0));
    };
    if (ground_first) add_ground();
    const Shape cube = box_shape(Vec3(1));
    const Body tower = rig.put(
        dynamic_body(1,
                     {.shape = compound_shape({{.shape = cube, .filter = ghost}, {.shape = cube, .pose = {{0, 1, 0}}}}),
                      .lock_rotation = {true, true, true}}),
        {0, 0.6f, 0});
    const Body ball = rig.ball({10, 2.5f, 0});
    if (!ground_first) add_ground();
    rig.run(1.2f);
    EXPECT_NEAR(at(tower).y, -0.5f, 0.01f);
    EXPECT_GT(at(ball).y, 1.9f);
  }
}

TEST(OnBullet, EveryShapeHasItsTrueSize) {
  for (const Shape& shape : solid_shapes(1)) {
    for (const Quat turn : {no_rotation, rotation_about({1, 0, 0}, pi)}) {
      Rig rig(with_bullet);
      rig.put(static_body({.shape = plane_shape()}), Vec3(0));
      const Body body =
          rig.put(dynamic_body(1, {.shape = shape, .lock_rotation = {true, true, true}}), {0, 0.7f, 0}, turn);
      rig.run(1);
      EXPECT_NEAR(body.bounds().min.y, 0, 0.015f) << "a sharp tip is rounded";
    }
  }
}

TEST(OnBullet, AWheelThatCanOnlyTurnIsStoppedByAStaticWall) {
  Rig rig({.gravity = Vec3(0), .engine = PhysicsEngine::bullet});
  rig.put(static_body({.shape = box_shape(Vec3(1))}), {0, 1.2f, 0});
  const Body vane = rig.put(
      dynamic_body(
          1, {.shape = box_shape({2, 0.1f, 0.5f}), .angular_velocity = {0, 0, 2}, .lock_position = {true, true, true}}),
      Vec3(0));
  rig.run(1);
  EXPECT_EQ(at(vane), Vec3(0));
  EXPECT_GT((vane.pose().rotation * Vec3(1, 0, 0)).x, 0.4f);
}

TEST(OnBullet, StopsAndLoadsHaveTheSameSignsWhicheverBodyIsFirst) {
  const Limit range{-0.2f, 0.5f};
  const std::vector<JointDef> joints = {hinge_joint({.axis = {0, 0, 1}, .limit = range}),
                                        slider_joint({.anchor = Vec3(0), .axis = {0, 0, 1}, .limit = range}),
                                        cone_twist_joint({.axis = {0, 0, 1}, .twist = range})};
  for (const JointDef& def : joints) {
    for (const float side : {1.0f, -1.0f}) {
      for (const float push : {1.0f, -1.0f}) {
        Rig rig({.gravity = Vec3(0), .sleeping = false, .engine = PhysicsEngine::bullet});
        Body body = rig.put(dynamic_body(1, {.shape = box_shape(Vec3(1)), .linear_damping = 2, .angular_damping = 2}),
                            {0, 0, 1});
        const Joint joint = rig.joint(side > 0 ? rig.add_joint(body.id(), {}, def) : rig.add_joint({}, body.id(), def));
        const bool slides = def.kind == JointKind::slider;
        rig.run(3, [&] { slides ? body.apply_force({0, 0, push}) : body.apply_torque({0, 0, push}); });
        EXPECT_NEAR(joint.position(), side * push > 0 ? range.max : range.min, 0.005f);
        EXPECT_CLOSE(slides ? joint.force() : joint.torque(), Vec3(0, 0, -side * push), 0.05f);
      }
    }
  }
}

TEST(OnBullet, AFastKinematicBatHitsWhatItWouldPassInOneStep) {
  Rig rig({.gravity = Vec3(0), .engine = PhysicsEngine::bullet});
  const Body ball = rig.ball({3.3f, 0, 0}, 0.05f);
  rig.run(1);
  ASSERT_FALSE(ball.awake());
  rig.put(kinematic_body({.shape = box_shape({0.05f, 1, 1}), .linear_velocity = {100, 0, 0}}), Vec3(0));
  rig.run(0.1f);
  EXPECT_NEAR(ball.linear_velocity().x, 100, 1);
  EXPECT_GT(at(ball).x, 10);
}

TEST(OnBullet, ContactPointsAreBulletsAndGoWithTheirBody) {
  Rig rig(with_bullet);
  rig.floor();
  const Body crate = rig.crate({0, 0.5f, 0});
  rig.run(0.2f);
  const auto points = [&] {
    std::vector<Vec3> found;
    rig.visit_contact_points([&](const ContactPoint& contact) { found.push_back(contact.point); });
    return found;
  };
  ASSERT_EQ(points().size(), 4U);
  for (const Vec3 point : points()) EXPECT_CLOSE(glm::abs(point), Vec3(0.5f, 0, 0.5f), 0.01f);
  rig.remove(crate.id());
  EXPECT_TRUE(points().empty());
}

}  // namespace tactus::test::bullet
