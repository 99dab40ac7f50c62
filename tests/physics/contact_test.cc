#include <tactus/core/random.h>

#include "tests/physics/rig.h"

namespace tactus::test::contacts {

constexpr float g = standard_gravity;
constexpr Surface ice{.friction = 0};

TEST(Stack, OfTenBoxesStandsForAMinute) {
  for (const float twist : {0.0f, 0.1f}) {
    Rig rig(sleepless);
    rig.floor();
    std::vector<Body> boxes;
    boxes.reserve(10);
    for (int i = 0; i < 10; ++i) {
      boxes.push_back(rig.put(dynamic_body(1, {.shape = box_shape(Vec3(1))}), {0, 0.5f + i, 0},
                              rotation_about({0, 1, 0}, twist * i)));
    }
    float worst = 0;
    rig.run(60, [&] { worst = std::max(worst, glm::distance(at(boxes.back()), Vec3(0, 9.5f, 0))); });
    EXPECT_LT(worst, or_bullet(0.010f, 0.2f)) << "twist " << twist;
  }
}

TEST(Stack, OfTwentyStandsAtSixtyHertzAndSoDoesAHeavyBoxOnALightOne) {
  Rig rig(sleepless, 60);
  rig.floor();
  for (int i = 0; i < 19; ++i) rig.crate({0, 0.5f + i, 0});
  const Body top = rig.crate({0, 19.5f, 0});
  rig.crate({5, 0.5f, 0});
  Body heavy = rig.crate({5.1f, 1.5f, 0});
  heavy.set_mass(100);
  rig.run(10);
  EXPECT_CLOSE(at(top), Vec3(0, 19.5f, 0), 0.02f);
  EXPECT_CLOSE(at(heavy), Vec3(5.1f, 1.5f, 0), 0.02f);
}

TEST(Pile, OfTinyOrFarAwayBodiesComesToRestOnTerrain) {
  for (const auto& [size, origin] : {std::pair(0.02f, Vec3(0)), std::pair(1.0f, Vec3(5000, 0, 0))}) {
    Rig rig;
    Random random(5);
    const Surface rough{.rolling_friction = 0.1f * size, .spinning_friction = 0.1f * size};
    rig.put(
        static_body({.shape = height_field_shape({40, 40, std::vector<float>(1600), Vec2(size)}), .surface = rough}),
        origin);
    std::vector<Body> bodies;
    for (const Shape& shape : solid_shapes(size)) {
      const Vec3 start(0, 1 + 1.5f * static_cast<float>(bodies.size()), 0);
      bodies.push_back(rig.put(dynamic_body(1, {.shape = shape}), origin + start * size, random.rotation()));
    }
    rig.run(10);
    const bool may_tremble = on_bullet() && size < 1;
    if (!may_tremble) {
      EXPECT_EQ(rig.counts().awake_bodies, 0U) << size;
    }
    for (const Body& body : bodies) EXPECT_GT(body.center_of_mass().y, 0.1f * size) << size;
  }
}

TEST(Stack, EveryFlatShapeRestsOnEveryOther) {
  const std::vector<Vec3> corners = {{-0.6f, -0.25f, -0.6f}, {0.6f, -0.25f, -0.6f}, {0, -0.25f, 0.7f},
                                     {-0.6f, 0.25f, -0.6f},  {0.6f, 0.25f, -0.6f},  {0, 0.25f, 0.7f}};
  const std::vector<Shape> flat = {box_shape({1, 0.5f, 1}), cylinder_shape(0.5f, 0.5f), hull_shape(corners)};
  for (const Shape& ground : {plane_shape(), flat_sheet_shape(9, 5)}) {
    for (const Shape& lower : flat) {
      for (const Shape& upper : flat) {
        Rig rig;
        rig.put(static_body({.shape = ground}), Vec3(0));
        rig.put(dynamic_body(1, {.shape = lower}), {0, 0.25f, 0});
        const Body top = rig.put(dynamic_body(1, {.shape = upper}), {0.05f, 0.8f, 0}, rotation_about({0, 1, 0}, 0.4f));
        rig.run(or_bullet(1.5f, 8));
        EXPECT_CLOSE(at(top), Vec3(0.05f, 0.75f, 0), or_bullet(0.003f, 0.012f))
            << &lower - flat.data() << ' ' << &upper - flat.data();
        EXPECT_FALSE(top.awake());
      }
    }
  }
}

TEST(Pile, OfEveryShapeComesToRestInABowl) {
  Rig rig;
  Random random(3);
  rig.put(static_body({.shape = sheet_shape(12, 8, [](float x, float z) { return 0.2f * (x * x + z * z); })}), Vec3(0));
  const std::vector<Shape> shapes = solid_shapes(0.5f);
  std::vector<Body> bodies;
  for (int i = 0; i < 63; ++i) {
    const int row = i / 3 % 3, layer = i / 9;
    bodies.push_back(rig.put(dynamic_body(1, {.shape = shapes[i % shapes.size()],
                                              .surface = {.rolling_friction = 0.01f, .spinning_friction = 0.01f}}),
                             Vec3(i % 3 - 1, 1.5f + layer, row - 1) * 0.9f, random.rotation()));
  }
  rig.run(12);
  // In Bullet some body of such a heap always trembles.
  if (!on_bullet()) {
    EXPECT_EQ(rig.counts().awake_bodies, 0U);
  }
  for (const Body& body : bodies) {
    EXPECT_GT(body.center_of_mass().y, 0.1f);
    EXPECT_LE(glm::length(body.linear_velocity()), or_bullet(0.0f, 0.15f));
  }
}

TEST(Overlap, AtTheStartIsUndoneGently) {
  for (const Shape& lower : solid_shapes(1)) {
    for (const Shape& upper : solid_shapes(1)) {
      Rig rig(weightless);
      rig.put(static_body({.shape = lower}), Vec3(0));
      const Body body = rig.put(dynamic_body(1, {.shape = upper}), {0.3f, 0.25f, 0.1f});
      rig.run(0.5f);
      EXPECT_GT(glm::length(at(body)), 0.45f);
      EXPECT_LT(glm::length(at(body)), 1.5f);
      EXPECT_LT(glm::length(body.linear_velocity()), or_bullet(1e-3f, 0.06f));
    }
  }
}

// The rebound is worked out for the true moment of impact, so what is left is the top being sampled once a step,
// g·dt²/8, and the release: the first step falls as if it had begun half a step earlier.
TEST(Bounce, ReturnsToTheSquareOfTheRestitution) {
  for (const Shape& shape : {sphere_shape(0.5f), box_shape(Vec3(1))}) {
    for (const int rate : {60, 120}) {
      for (const float restitution : {0.5f, 0.8f, 1.0f}) {
        for (const float height : {1.0f, 2.03f, 7.7f}) {
          Rig rig({}, rate);
          rig.floor();
          const Body body = rig.put(dynamic_body(1, {.shape = shape, .surface = {.restitution = restitution}}),
                                    {0, height + 0.5f, 0});
          while (body.linear_velocity().y <= 0) rig.step(rig.dt);
          // Bullet turns it round within a step's way of there.
          EXPECT_NEAR(at(body).y, 0.5f, or_bullet(0.001f, std::sqrt(2 * g * height) * rig.dt))
              << "it turns round at the surface";
          float top = 0;
          for (; body.linear_velocity().y > 0; rig.step(rig.dt)) top = at(body).y - 0.5f;
          EXPECT_NEAR(top / height, restitution * restitution, or_bullet(0.003f, 0.03f))
              << rate << " Hz from " << height;
        }
      }
    }
  }
}

TEST(Bounce, NeitherGainsNorLosesHeightAtOneAndEndsBelowIt) {
  Rig rig;
  rig.floor();
  const Body perfect = rig.ball({0, 2.5f, 0}, 0.5f, 1, {.restitution = 1});
  const Body rubber = rig.ball({5, 2.5f, 0}, 0.5f, 1, {.restitution = 0.8f});
  rig.run(58);
  float top = 0;
  rig.run(2, [&] { top = std::max(top, at(perfect).y); });
  EXPECT_NEAR(top, 2.5f, 0.01f);
  EXPECT_FALSE(rubber.awake());
}

// Impulses are equal and opposite, so only rounding changes the sum.
TEST(Collision, KeepsMomentumAndAtRestitutionOneEnergy) {
  Rig rig(weightless);
  Body light = rig.ball({-2, 0.3f, 0}, 0.5f, 1, {.friction = 0, .restitution = 1});
  const Body heavy = rig.ball({0, 0, 0}, 0.5f, 3);
  light.set_linear_velocity({4, 0, 0});
  rig.run(1);
  EXPECT_GT(heavy.linear_velocity().x, 1.5f);
  EXPECT_CLOSE(light.linear_velocity() + 3.0f * heavy.linear_velocity(), Vec3(4, 0, 0), 1e-5f);
  EXPECT_NEAR(light.kinetic_energy() + heavy.kinetic_energy(), 8, 1e-3f);
}

TEST(Collision, PassesAlongARowOfTouchingBallsToTheLast) {
  Rig rig(weightless);
  std::vector<Body> balls;
  for (const float x : {-1.0f, 1.0f, 2.0f, 3.0f, 4.0f})
    balls.push_back(rig.ball({x, 0, 0}, 0.5f, 1, {.restitution = 1}));
  balls[0].set_linear_velocity({2, 0, 0});
  rig.run(1);
  for (const Body& ball : balls) EXPECT_NEAR(ball.linear_velocity().x, &ball == &balls.back() ? 2 : 0, 0.01f);
}

// A quarter of a degree either side of atan(friction). Beyond it the box gains g·(sin − friction·cos), 5 cm/s².
TEST(Friction, ABoxSlipsAtTheAngleOfItsCoefficientInAnyDirection) {
  for (const float heading : {0.0f, 0.6f}) {
    for (const float extra : {or_bullet(-0.25f, -2), or_bullet(0.25f, 2)}) {
      const float slope = std::atan(0.5f) + degrees(extra);
      const Quat tilt = rotation_about({0, 1, 0}, heading) * rotation_about({0, 0, 1}, slope);
      Rig rig(sleepless);
      rig.put(static_body({.shape = plane_shape()}), Vec3(0), tilt);
      const Body box = rig.put(dynamic_body(1, {.shape = box_shape({1, 0.4f, 0.6f})}), tilt * Vec3(0, 0.2f, 0),
                               tilt * rotation_about({0, 1, 0}, heading));
      rig.run(4);
      const float speed = std::max(g * (std::sin(slope) - 0.5f * std::cos(slope)), 0.0f) * 4;
      EXPECT_CLOSE(box.linear_velocity(), tilt * Vec3(-speed, 0, 0), or_bullet(0.005f, 0.05f));
    }
  }
}

TEST(Friction, ASlidingBallEndsUpRollingAtFiveSeventhsOfItsSpeed) {
  Rig rig;
  rig.floor();
  Body ball = rig.ball({0, 0.5f, 0});
  ball.set_linear_velocity({7, 0, 0});
  rig.run(5);
  EXPECT_CLOSE(ball.linear_velocity(), Vec3(5, 0, 0), 0.01f);
  EXPECT_CLOSE(ball.angular_velocity(), Vec3(0, 0, -10), 0.02f);
}

TEST(Friction, RollingAndSpinningSlowABallByTheirTorques) {
  Rig rig;
  rig.floor();
  Body rolling = rig.ball({0, 0.5f, 0}, 0.5f, 1, {.rolling_friction = 0.05f});
  rolling.set_linear_velocity({2, 0, 0});
  rolling.set_angular_velocity({0, 0, -4});
  Body spinning = rig.ball({0, 0.5f, 5}, 0.5f, 1, {.spinning_friction = 0.05f});
  spinning.set_angular_velocity({0, 10, 0});
  rig.run(1);
  EXPECT_NEAR(rolling.linear_velocity().x, 2 - 0.05f * g / (1.4f * 0.5f), 0.01f);
  EXPECT_NEAR(spinning.angular_velocity().y, 10 - 0.05f * g / 0.1f, 0.01f);
}

TEST(Friction, FollowsAChangeOfSurfaceAndAPartsOwn) {
  Rig rig({.gravity = {1, -g, 0}});
  rig.floor();
  Body crate = rig.crate({0, 0.5f, 0});
  const Body sledge = rig.put(
      dynamic_body(1, {.shape = compound_shape({{.shape = box_shape(Vec3(1)), .surface = ice}})}), {0, 0.5f, 5});
  rig.run(1);
  crate.set_surface(ice);
  rig.run(1);
  EXPECT_NEAR(crate.linear_velocity().x, 1, 0.01f);
  EXPECT_NEAR(sledge.linear_velocity().x, 2, 0.01f);
}

TEST(Seams, OfAMeshOrOfTilesDoNotBumpASlidingBody) {
  const std::vector<Shape> shapes = {box_shape(Vec3(0.5f)), sphere_shape(0.25f), cylinder_shape(0.3f, 0.5f),
                                     capsule_shape(0.15f, 0.5f)};
  for (const bool tiles : {false, true}) {
    for (const Shape& shape : shapes) {
      for (const float speed : {0.3f, 8.0f}) {
        Rig rig;
        if (!tiles) rig.put(static_body({.shape = flat_sheet_shape(60, 30)}), Vec3(0));
        for (int i = 0; tiles && i < 20; ++i)
          rig.put(static_body({.shape = box_shape({1, 1, 20})}), {i - 0.3f, -0.5f, 0});
        const Vec3 velocity = Vec3(1, 0, 0.3f) * speed;
        const bool upright = &shape == &shapes.back();
        const Body body = rig.put(dynamic_body(1, {.shape = shape,
                                                   .surface = ice,
                                                   .linear_velocity = velocity,
                                                   .lock_rotation = {upright, upright, upright}}),
                                  {-0.2f, 0.25f, 0});
        float worst = 0;
        rig.run(1.7f, [&] { worst = std::max(worst, glm::distance(body.linear_velocity(), velocity)); });
        EXPECT_LT(worst, or_bullet(0.02f, 0.25f))
            << "tiles " << tiles << ", shape " << &shape - shapes.data() << ", speed " << speed;
      }
    }
  }
}

TEST(FastBodies, DoNotPassThroughThinMeshesOrWalls) {
  Random random(1);
  const std::vector<Shape> shapes = solid_shapes(0.2f);
  for (const Shape& wall : {flat_sheet_shape(16, 400), flat_sheet_shape(100, 30), box_shape({400, 0.01f, 400})}) {
    for (const int rate : {60, 120}) {
      Rig rig({}, rate);
      rig.put(static_body({.shape = wall}), Vec3(0));
      std::vector<Body> bodies;
      for (int i = 0; i < 200; ++i) {
        const Vec3 spin = random.direction() * 20.0f;
        const Vec3 velocity(0, -random.range(5.0f, 100.0f), 0);
        const int row = i / 15;
        const Vec3 start(i % 15 - 7, random.range(1.0f, 3.0f), row - 7);
        bodies.push_back(
            rig.put(dynamic_body(
                        1, {.shape = shapes[i % shapes.size()], .linear_velocity = velocity, .angular_velocity = spin}),
                    start, random.rotation()));
      }
      rig.run(0.6f, [&] {
        for (const Body& body : bodies) {
          const Vec3 center = body.center_of_mass();
          ASSERT_TRUE(center.y > 0 || std::max(std::abs(center.x), std::abs(center.z)) > 14.5f) << body.id().index;
        }
      });
    }
  }
}

TEST(FastBodies, OfEveryShapeStayInAClosedRoomWhateverTheyHit) {
  const std::vector<Shape> large = solid_shapes(0.8f), small = solid_shapes(0.15f);
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    Rig rig({}, seed % 2 == 0 ? 60 : 120);
    for (int side = 0; side < 6; ++side) {
      Vec3 inwards(0);
      inwards[side / 2] = side % 2 == 0 ? 1 : -1;
      const Shape wall = side % 2 == 0 ? flat_sheet_shape(5, 7) : box_shape({7, 0.02f, 7});
      rig.put(static_body({.shape = wall}), inwards * -3.0f, rotation_between({0, 1, 0}, inwards));
    }
    std::vector<Body> bodies;
    for (int i = 0; i < 70; ++i) {
      const bool shot = i >= 21;
      BodyDef def = dynamic_body(shot ? 0.5f : 2, {.shape = (shot ? small : large)[i % large.size()]});
      def.surface.restitution = i % 3 == 0 ? 0.6f : 0;
      def.linear_velocity = random.direction() * (shot ? 80.0f : 0.0f);
      const Vec3 start = random.in_box(Vec3(-2), Vec3(2));
      bodies.push_back(rig.put(def, start, random.rotation()));
    }
    rig.run(1);
    for (const Body& body : bodies) {
      const Vec3 out = glm::abs(body.center_of_mass());
      EXPECT_TRUE(body.enabled() && std::max({out.x, out.y, out.z}) < 3)
          << "seed " << seed << ", body " << body.id().index;
    }
  }
}

TEST(FastBodies, BounceOffAWallAndOffEachOther) {
  const auto bullet = [](float speed) {
    return dynamic_body(
        0.01f, {.shape = sphere_shape(0.02f), .surface = {.restitution = 0.5f}, .linear_velocity = {speed, 0, 0}});
  };
  Rig rig(weightless);
  rig.put(static_body({.shape = box_shape({0.01f, 1, 1})}), {10, 0, 0});
  const Body shot = rig.put(bullet(500), Vec3(0));
  const Body left = rig.put(bullet(300), {-7, 5, 0}), right = rig.put(bullet(-300), {7, 5, 0});
  BodyDef unswept = bullet(500);
  unswept.continuous = false;
  const Body ghost = rig.put(unswept, {0, 0.3f, 0});
  rig.run(0.1f);
  EXPECT_CLOSE(shot.linear_velocity(), Vec3(-250, 0, 0), or_bullet(0.1f, 5));
  EXPECT_CLOSE(left.linear_velocity(), Vec3(-150, 0, 0), 0.1f);
  EXPECT_CLOSE(right.linear_velocity(), Vec3(150, 0, 0), 0.1f);
  EXPECT_GT(at(ghost).x, 10);
}

TEST(FastBodies, AreNotDeflectedByWhatTheyOnlyPass) {
  for (const Shape& shape : {sphere_shape(0.1f), box_shape(Vec3(0.2f)), cylinder_shape(0.1f, 0.2f)}) {
    Rig rig(weightless);
    rig.put(static_body({.shape = box_shape(Vec3(1))}), {10.3f, 0, 0});
    const Body body = rig.put(dynamic_body(1, {.shape = shape, .linear_velocity = {200, 0, 0}}), {0, 0.602f, 0});
    rig.run(0.2f);
    EXPECT_EQ(body.linear_velocity(), Vec3(200, 0, 0));
  }
}

TEST(FastBodies, CannotBeKnockedThroughAWall) {
  for (const bool kinematic : {false, true}) {
    Rig rig(weightless);
    rig.put(static_body({.shape = flat_sheet_shape(1, 10)}), Vec3(0));
    const Body target = rig.ball({0, 0.5f, 0}, 0.05f, 0.1f, {.restitution = 0});
    BodyDef hammer = dynamic_body(10, {.shape = sphere_shape(0.1f), .linear_velocity = {0, -150, 0}});
    if (kinematic) hammer.kind = BodyKind::kinematic;
    Body striker = rig.put(hammer, {0, 1.45f, 0});
    rig.step(rig.dt);
    if (kinematic) rig.remove(striker.id());
    if (on_bullet()) rig.step(rig.dt);  // The first has only brought them together.
    EXPECT_LT(at(target).y, 0.4f) << "it was hit";
    rig.run(0.2f);
    EXPECT_GT(at(target).y, 0);
  }
}

TEST(Contacts, BeginStayAndEndWithTheirPointNormalAndImpulse) {
  enum class Label { ball };
  Rig rig(sleepless);
  const Body floor = rig.floor();
  Body ball =
      rig.body(rig.add(dynamic_body(2, {.shape = sphere_shape(0.5f)}), {{1, 1.5f, 2}}, NodeId{4, 1}, Label::ball));
  float speed = 0;
  for (; rig.contacts().empty(); rig.step(rig.dt)) speed = -ball.linear_velocity().y;
  const Contact first = rig.contacts()[0];
  EXPECT_EQ(first.phase, Phase::begin);
  EXPECT_EQ(first.a.body, floor.id());
  EXPECT_TRUE(first.involves(Label::ball));
  EXPECT_EQ(first.other(NodeId{4, 1}).body, floor.id());
  EXPECT_CLOSE(first.point, Vec3(1, 0, 2), or_bullet(0.003f, 0.04f));
  EXPECT_CLOSE(first.normal, Vec3(0, -1, 0), 1e-5f);
  float impulse = first.impulse;
  rig.run(1, [&] {
    ASSERT_EQ(rig.contacts().size(), 1U);
    EXPECT_EQ(rig.contacts()[0].phase, Phase::stay);
    impulse += rig.contacts()[0].impulse;
  });
  EXPECT_NEAR(impulse, 2 * (speed + g * (1 + rig.dt)), 0.01f);

  rig.set_shape(ball.id(), box_shape(Vec3(1)));
  rig.step(rig.dt);
  ASSERT_EQ(rig.contacts().size(), 1U);
  EXPECT_EQ(rig.contacts()[0].phase, Phase::stay) << "an edit does not end a contact that goes on";

  ball.set_linear_velocity({0, 5, 0});
  std::vector<Phase> phases;
  rig.run(0.2f, [&] {
    for (const Contact& contact : rig.contacts()) phases.push_back(contact.phase);
  });
  EXPECT_EQ(phases, (std::vector{Phase::stay, Phase::end}));
}

// P3
TEST(Contacts, OutliveABodyThatBothOfThemRemove) {
  Rig rig;
  for (const float x : {-0.6f, 0.6f}) rig.put(static_body({.shape = box_shape(Vec3(1))}), {x, 0, 0});
  const BodyId ball = rig.ball({0, 2, 0}, 0.5f, 1, ice).id();
  while (rig.contacts().empty()) rig.step(rig.dt);
  ASSERT_EQ(rig.contacts().size(), 2U);
  for (const Contact& contact : rig.contacts()) rig.remove(contact.b.body);
  EXPECT_EQ(rig.counts().bodies, 2U);
  rig.step(rig.dt);
  ASSERT_EQ(rig.contacts().size(), 2U);
  for (const Contact& contact : rig.contacts()) EXPECT_TRUE(contact.phase == Phase::end && contact.b.body == ball);
}

TEST(Contacts, OfACompoundAreOneForTheTwoBodies) {
  Rig rig;
  rig.floor();
  const Shape foot = box_shape(Vec3(0.2f));
  rig.put(
      dynamic_body(
          4, {.shape = compound_shape({{.shape = foot, .pose = {{-1, 0, 0}}}, {.shape = foot, .pose = {{1, 0, 0}}}})}),
      {0, 0.1f, 0});
  rig.run(0.2f);
  ASSERT_EQ(rig.contacts().size(), 1U);
  EXPECT_CLOSE(rig.contacts()[0].point, Vec3(0), 0.001f);
  EXPECT_NEAR(rig.contacts()[0].impulse, 4 * g * rig.dt, 1e-3f);
}

TEST(Triggers, ReportSlowAndFastVisitorsAndStopNeither) {
  for (const float speed : {2.0f, 300.0f}) {
    Rig rig(weightless);
    const Body gate = rig.put(static_body({.shape = box_shape({0.05f, 2, 2}), .trigger = true}), {1.1f, 0, 0});
    Body ball = rig.ball(Vec3(0), 0.1f);
    ball.set_linear_velocity({speed, 0, 0});
    std::vector<Phase> changes;
    rig.run(1, [&] {
      EXPECT_TRUE(rig.contacts().empty());
      for (const TriggerEvent& event : rig.triggers()) {
        EXPECT_TRUE(event.trigger.body == gate.id() && event.other.body == ball.id());
        if (event.phase != Phase::stay) changes.push_back(event.phase);
      }
    });
    EXPECT_EQ(changes, (std::vector{Phase::begin, Phase::end})) << speed;
    EXPECT_EQ(ball.linear_velocity().x, speed);
  }
}

TEST(Triggers, NoticeASleeperAndItsRemoval) {
  Rig rig;
  rig.floor();
  const Body crate = rig.crate({0, 0.5f, 0});
  rig.run(1);
  rig.put(static_body({.shape = sphere_shape(2), .trigger = true}), Vec3(0));
  rig.step(rig.dt);
  ASSERT_EQ(rig.triggers().size(), 1U);
  EXPECT_EQ(rig.triggers()[0].phase, Phase::begin);
  rig.run(1);
  EXPECT_FALSE(crate.awake());
  rig.remove(crate.id());
  rig.step(rig.dt);
  ASSERT_EQ(rig.triggers().size(), 1U);
  EXPECT_EQ(rig.triggers()[0].phase, Phase::end);
}

TEST(Filters, LayersJointsAndIgnoredPairsDecideWhatCollides) {
  enum class Layer { ordinary, ghost };
  Rig rig;
  Body floor = rig.floor();
  floor.set_filter({.collides_with = ~Layers(Layer::ghost)});
  Body ghost = rig.crate({0, 0.5f, 0});
  ghost.set_filter({.layers = Layer::ghost});
  const Body ignored = rig.crate({3, 0.5f, 0}), joined = rig.crate({6, 0.5f, 0}), colliding = rig.crate({9, 0.5f, 0});
  const Body freed = rig.crate({12, 0.5f, 0});
  rig.set_ignored(floor.id(), ignored.id(), true);
  rig.join(joined, floor, slider_joint({.axis = {0, 1, 0}}));
  rig.join(colliding, floor, slider_joint({.axis = {0, 1, 0}, .options = {.collide = true}}));
  rig.remove_joint(rig.join(freed, floor, fixed_joint()).id());
  rig.run(1);
  for (const Body& body : {ghost, ignored, joined}) EXPECT_LT(at(body).y, -4);
  for (const Body& body : {colliding, freed}) EXPECT_NEAR(at(body).y, 0.5f, 0.001f);
}

}  // namespace tactus::test::contacts
