#include <tactus/core/random.h>

#include <algorithm>

#include "core/internal/hasher.h"
#include "physics/internal/characters.h"
#include "physics/internal/physics_world.h"
#include "physics/internal/queries.h"
#include "tests/physics/shape_samples.h"
#include "tests/support/expect.h"

namespace tactus::test::characters {

constexpr float dt = 1.0f / 120;

/// A world with a character, whose feet start at `feet`.
struct Course {
  explicit Course(Vec3 feet = Vec3(0), const CharacterDef& def = {})
      : id(Characters::add(world, def, {feet + Vec3(0, def.height / 2, 0)})) {}

  Character hero() { return Characters::get(world, id); }

  BodyId block(Vec3 min, Vec3 max, BodyDef def = {}) {
    def.shape = box_shape(max - min);
    return world.add(def, {(min + max) * 0.5f});
  }
  BodyId floor(const BodyDef& def = {}) { return block({-50, -1, -50}, {50, 0, 50}, def); }
  /// Ground that rises along +X through (`start`, 0, 0).
  void ramp(float start, float angle) {
    world.add({.shape = plane_shape()}, {{start, 0, 0}, rotation_about({0, 0, 1}, angle)});
  }

  /// Returns how many of the steps ended in the air.
  int run(float seconds) {
    int airborne = 0;
    for (long i = std::lround(seconds / dt); i > 0; --i) {
      world.step(dt);
      airborne += hero().on_ground() ? 0 : 1;
    }
    return airborne;
  }

  /// The links of the usual rope, hanging from `top`.
  std::vector<BodyId> rope(Vec3 top) {
    std::vector<BodyId> links;
    for (int i = 0; i < 30; ++i) {
      const Vec3 joint = top - Vec3(0, 0.25f * i, 0);
      const BodyId above = links.empty() ? BodyId{} : links.back();
      links.push_back(
          world.add(dynamic_body(0.1f, {.shape = capsule_shape(0.03f, 0.31f)}), {joint - Vec3(0, 0.125f, 0)}));
      joints.push_back(world.add_joint(links.back(), above, ball_joint({.anchor = joint})));
    }
    return links;
  }

  Hash hash() const {
    Hasher hasher;
    world.hash(hasher);
    return hasher.finish();
  }

  PhysicsWorld world;
  BodyId id;
  std::vector<JointId> joints;
};

TEST(Character, LandsStandsWalksAndStops) {
  Course course({0, 1, 0});
  const BodyId floor = course.floor();
  EXPECT_NEAR(course.run(1), std::sqrt(2 / 9.81f) / dt, 2);
  EXPECT_CLOSE(course.hero().feet(), Vec3(0), 0.005f);
  EXPECT_EQ(course.hero().ground().value().body, floor);
  course.hero().walk({3, 9, 4});
  EXPECT_EQ(course.run(2), 0);
  EXPECT_CLOSE(course.hero().velocity(), Vec3(3, 0, 4), 0.001f);
  // Starting up loses as much distance as stopping adds.
  course.hero().walk(Vec3(0));
  course.run(1);
  EXPECT_CLOSE(course.hero().feet(), Vec3(6, 0, 8), 0.005f);
}

TEST(Character, CrossesAMeshWithoutABump) {
  Course course({-9, 0, -4});
  course.world.add({.shape = flat_sheet(20).shape()}, {});
  course.hero().walk({5, 0, 2});
  course.run(0.5f);
  for (int step = 0; step < 360; ++step) {
    ASSERT_EQ(course.run(dt), 0);
    ASSERT_TRUE(near(course.hero().velocity(), {5, 0, 2}, 0.01f));
  }
}

TEST(Character, JumpsAsHighAsItsSpeedSaysAndOnlyFromTheGround) {
  Course course;
  course.floor();
  course.run(0.1f);
  EXPECT_TRUE(course.hero().jump(5));
  float highest = 0;
  for (int step = 0; step < 110; ++step) {
    EXPECT_FALSE(course.hero().jump(5));
    course.run(dt);
    highest = std::max(highest, course.hero().feet().y);
  }
  // Steps of dt lose speed × dt / 2, which is 21 mm.
  EXPECT_NEAR(highest, 25 / (2 * 9.81f), 0.025f);
  course.run(0.3f);
  EXPECT_TRUE(course.hero().on_ground());
}

TEST(Character, AnImpulseThrowsItOffTheGround) {
  Course course;
  course.floor();
  course.run(0.1f);
  course.hero().body().apply_impulse({160, 240, 0});
  EXPECT_NEAR(course.run(1), 2 * 3 / 9.81f / dt, 2);
  EXPECT_GT(course.hero().feet().x, 1.2f);
}

TEST(Character, StandsStillOnASlopeAndWalksUpAndDownIt) {
  Course course({0, 0.1f, 0});
  course.ramp(0, degrees(40));
  course.run(0.5f);
  const Vec3 start = course.hero().feet();
  EXPECT_EQ(course.run(5), 0);
  EXPECT_CLOSE(course.hero().feet(), start, 0.002f);
  for (const float speed : {4.0f, -8.0f}) {
    course.hero().walk({speed, 0, 0});
    EXPECT_EQ(course.run(1), 0);
    EXPECT_CLOSE(course.hero().velocity(), Vec3(speed, speed * std::tan(degrees(40)), 0), 0.01f);
  }
}

TEST(Character, CannotClimbASteepSlopeAndSlidesDownIt) {
  Course walker;
  walker.floor();
  walker.ramp(2, degrees(55));
  walker.hero().walk({8, 0, 0});
  for (int step = 0; step < 240; ++step) {
    walker.run(dt);
    ASSERT_LT(walker.hero().feet().y, 0.02f);
  }
  EXPECT_GT(walker.hero().feet().x, 1.8f);

  Course slider({0, 0.25f, 0});
  slider.ramp(0, degrees(55));
  slider.hero().walk({8, 0, 0});
  EXPECT_EQ(slider.run(1), 120);
  EXPECT_LT(slider.hero().feet().y, -2);
}

TEST(Character, KeepsItsFeetOverRollingGround) {
  HeightFieldDef hills{.columns = 81, .rows = 9, .spacing = {0.5f, 0.5f}};
  for (int i = 0; i < 81 * 9; ++i) hills.heights.push_back(0.5f * std::sin(0.6f * (i % 81)));
  Course course({-19, 0.7f, 0.1f});
  course.world.add({.shape = height_field_shape(hills)}, {});
  course.run(0.5f);
  course.hero().walk({6, 0, 0});
  EXPECT_EQ(course.run(6), 0);
  EXPECT_NEAR(course.hero().feet().x, 16.5f, 1);
}

/// Eight stairs from x = 1, and a landing.
Shape stairs(float rise, float tread, bool as_mesh) {
  std::vector<ShapePart> blocks;
  SampleMesh mesh;
  for (int i = 0; i < 8; ++i) {
    const float x = 1 + tread * i, end = i == 7 ? 40 : x + tread, top = rise * (i + 1);
    blocks.push_back({.shape = box_shape({end - x, top, 40}), .pose = {{(x + end) / 2, top / 2, 0}}});
    mesh.add_quad({x, top - rise, -20}, {x, top - rise, 20}, {x, top, 20}, {x, top, -20});
    mesh.add_quad({x, top, -20}, {x, top, 20}, {end, top, 20}, {end, top, -20});
  }
  return as_mesh ? mesh.shape() : compound_shape(blocks);
}

TEST(Character, WalksUpAndDownStairsWithoutLeavingThemOrSlowing) {
  for (const bool as_mesh : {false, true}) {
    for (const float rise : {0.1f, 0.18f, 0.3f}) {
      for (const Vec3 pace : {Vec3(0.6f, 0, 0), Vec3(3, 0, 2), Vec3(7, 0, 0)}) {
        SCOPED_TRACE(concat(as_mesh ? "mesh" : "boxes", ", rise ", rise, ", pace ", pace));
        Course course;
        course.floor();
        course.world.add({.shape = stairs(rise, 0.3f, as_mesh)}, {});
        course.run(0.1f);
        course.hero().walk(pace);
        EXPECT_EQ(course.run(5 / pace.x), 0);
        EXPECT_NEAR(course.hero().feet().y, 8 * rise, 0.005f);
        EXPECT_GT(course.hero().feet().x, 4.75f - pace.x * glm::length(pace) / 80);
        course.hero().walk(-pace);
        EXPECT_EQ(course.run(6 / pace.x + 0.35f), 0);
        EXPECT_NEAR(course.hero().feet().y, 0, 0.005f);
      }
    }
  }
}

TEST(Character, RestsHalfwayUpAStair) {
  Course course;
  course.floor();
  course.world.add({.shape = stairs(0.25f, 0.4f, false)}, {});
  course.hero().walk({0.5f, 0, 0});
  while (course.hero().feet().y < 0.05f && course.hero().feet().x < 1 && course.hero().velocity().x >= 0)
    course.run(dt);
  course.hero().walk(Vec3(0));
  course.run(0.1f);
  const Vec3 perch = course.hero().feet();
  EXPECT_EQ(course.run(3), 0);
  EXPECT_GT(perch.y, 0.05f);
  EXPECT_CLOSE(course.hero().feet(), perch, 0.005f);
}

TEST(Character, IsStoppedByATallStairOrALowCeiling) {
  for (const bool ceiling : {false, true}) {
    Course course;
    course.floor();
    course.block({1, 0, -20}, {5, ceiling ? 0.25f : 0.35f, 20});
    if (ceiling) course.block({-5, 1.9f, -20}, {5, 3, 20});
    course.hero().walk({3, 0, 1});
    course.run(2);
    EXPECT_LT(course.hero().feet().x, 0.8f);
    EXPECT_LT(course.hero().feet().y, 0.105f);
    EXPECT_GT(course.hero().feet().z, 1) << "it slides along";
  }
}

TEST(Character, WanderingThroughRubbleIsNeverStuckInItOrFlung) {
  const std::vector<Shape> rubble{box_shape({1.5f, 0.5f, 1}), sphere_shape(0.6f), cylinder_shape(0.4f, 2),
                                  cone_shape(0.8f, 1), ring_mesh(8, 4).shape()};
  const Shape core = capsule_shape(0.27f, 1.74f);
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Course course({0, 4, 0});
    course.floor();
    for (int i = 0; i < 40; ++i)
      course.world.add({.shape = rubble[i % rubble.size()]},
                       {random.in_box({-5, -0.3f, -5}, {5, 1.5f, 5}), random.rotation()});
    for (int step = 0; step < 1200; ++step) {
      Character hero = course.hero();
      if (step % 60 == 0) {
        const Vec3 way = random.in_box({-4, 0, -4}, {4, 0, 4}) - hero.position() * Vec3(1, 0, 1);
        hero.walk(glm::normalize(way) * 6.0f);
      }
      if (random.chance(0.01f)) hero.jump(5);
      course.run(dt);
      ASSERT_TRUE(overlap(course.world, core, {hero.position()}, {.ignore_body = course.id}).empty())
          << "seed " << seed << ", step " << step;
      // A fall from the highest jump off the highest rubble ends at 9.3 m/s, and a 50° slope turns 6 m/s into that too.
      ASSERT_LT(glm::length(hero.velocity()), 12) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(Character, FallsOffALedge) {
  Course course;
  course.block({-5, -9, -5}, {1, 0, 5});
  course.hero().walk({2, 0, 0});
  course.run(1.5f);
  EXPECT_FALSE(course.hero().on_ground());
  EXPECT_LT(course.hero().feet().y, -3);
}

TEST(Character, RidesAPlatformThroughSuddenTurns) {
  Course course;
  const BodyId platform = course.block({-1, -0.2f, -1}, {1, 0, 1}, kinematic_body());
  course.run(0.1f);
  Vec3 place(0, -0.1f, 0);
  for (const Vec3 velocity : {Vec3(3, 0, 0), Vec3(0, 2, 0), Vec3(-3, -3, 1), Vec3(0)}) {
    for (int step = 0; step < 120; ++step) {
      course.world.move_kinematic(platform, {place += velocity * dt});
      ASSERT_EQ(course.run(dt), 0);
      ASSERT_TRUE(near(course.hero().feet(), place + Vec3(0, 0.1f, 0), 0.005f));
    }
  }
}

TEST(Character, JumpsWithItsPlatformsVelocity) {
  Course course;
  const BodyId platform = course.block({-1, -0.2f, -1}, {1, 0, 1}, kinematic_body());
  course.run(0.1f);
  course.world.body(platform).set_linear_velocity({5, 1, 0});
  course.run(0.5f);
  course.hero().jump(4);
  EXPECT_CLOSE(course.hero().velocity(), Vec3(5, 5, 0), 0.01f);
  EXPECT_GT(course.run(1.5f), 90);
  EXPECT_CLOSE(course.hero().feet(), course.world.pose(platform).apply({0, 0.1f, 0}), 0.01f);
}

TEST(Character, StaysOnItsSpotOnATurntable) {
  Course course({2, 0, 0});
  const BodyId table = course.block({-3, -0.2f, -3}, {3, 0, 3}, kinematic_body());
  course.run(0.1f);
  course.world.body(table).set_angular_velocity({0, 1, 0});
  course.run(10);
  EXPECT_CLOSE(course.hero().feet(), course.world.pose(table).apply({2, 0.1f, 0}), 0.02f);
}

TEST(Character, PushesWhatItsForceCanSlide) {
  // At a friction of 0.5, 500 N slides up to 102 kg.
  for (const float mass : {5.0f, 70.0f, 140.0f}) {
    Course course;
    course.floor();
    const BodyId crate = course.block({0.31f, 0, -1}, {2.31f, 1, 1}, dynamic_body(mass));
    course.run(0.1f);
    course.hero().walk({1, 0, 0});
    course.run(3);
    const float moved = course.world.pose(crate).position.x - 1.31f;
    EXPECT_NEAR(moved, mass < 102 ? 2.7f : 0, mass < 102 ? 0.35f : 0.05f) << mass << " kg";
  }
}

TEST(Character, WeighsOnWhatItStandsOn) {
  Course course;
  const BodyId scale = course.block({-1, -0.2f, -1}, {1, 0, 1}, dynamic_body(20));
  const JointId mount = course.world.add_joint(scale, {}, fixed_joint());
  course.run(1);
  EXPECT_NEAR(course.world.joint(mount).force().y, 100 * 9.81f, 10);
}

TEST(Character, FallsWhenItsGroundIsRemovedOrItIsTeleported) {
  Course course;
  const BodyId floor = course.floor();
  course.run(0.1f);
  course.world.teleport(course.id, {{0, 1.1f, 0}});
  EXPECT_FALSE(course.hero().on_ground());
  EXPECT_GT(course.run(0.5f), 20);
  course.world.remove(floor);
  EXPECT_EQ(course.run(0.5f), 60);
}

TEST(Character, GrabbingARopeMidwayAtEightMetresASecondStretchesItUnderOnePercent) {
  Course course({-0.35f, -5.5f, 0});
  const std::vector<BodyId> links = course.rope(Vec3(0));
  course.hero().body().set_linear_velocity({8, 0, 0});
  course.hero().grab(links[15]);
  EXPECT_EQ(course.hero().held().value().body, links[15]);
  const float start = course.hero().position().y;
  course.run(dt);
  EXPECT_NEAR(course.hero().velocity().x, 8, 0.1f);
  float worst = 0, highest = start;
  for (int step = 0; step < 600; ++step) {
    course.run(dt);
    float gaps = 0;
    for (const JointId joint : course.joints) gaps += course.world.joint(joint).position();
    worst = std::max(worst, gaps / 7.5f);
    highest = std::max(highest, course.hero().position().y);
  }
  EXPECT_LT(worst, 0.01f);
  // It rises by v²/2g, less what goes into the 3 kg of rope and what the steps damp.
  EXPECT_GT(highest - start, 0.85f * 64 / (2 * 9.81f));
  EXPECT_LT(highest - start, 64 / (2 * 9.81f));
}

TEST(Character, HangsFromAnyLinkAndLetsGoWithItsVelocity) {
  for (const int link : {0, 7, 29}) {
    SCOPED_TRACE(link);
    Course course({0, -1.7f - 0.25f * link, 0});
    const std::vector<BodyId> links = course.rope(Vec3(0));
    const float height = course.hero().position().y;
    course.hero().grab(links[link]);
    course.run(1);
    EXPECT_NEAR(course.hero().position().y, height, 0.01f);
    course.hero().walk({1, 0, 0});
    course.run(0.2f);
    course.hero().walk(Vec3(0));
    const Vec3 velocity = course.hero().velocity();
    EXPECT_GT(velocity.x, 0.1f);
    course.hero().release();
    course.run(0.5f);
    EXPECT_FALSE(course.hero().hanging());
    EXPECT_CLOSE(course.hero().velocity(), velocity + Vec3(0, -9.81f / 2, 0), 0.001f);
  }
}

TEST(Character, CollidesWithTheRopeAgainOnceClearOfIt) {
  Course course;
  course.floor();
  const std::vector<BodyId> links = course.rope({0, 8, 0});
  course.hero().grab(links[28]);
  course.run(0.1f);
  course.hero().release();
  const auto touches_rope = [&](float speed) {
    course.hero().walk({speed, 0, 0});
    bool touched = false;
    for (int step = 0; step < 120; ++step) {
      course.run(dt);
      for (const Contact& contact : course.world.contacts())
        touched |= contact.a.body == course.id && contact.b.body >= links[0];
    }
    return touched;
  };
  EXPECT_FALSE(touches_rope(2));
  EXPECT_TRUE(touches_rope(-3));
}

TEST(Character, ALedgeThatItHangsFromStaysSolid) {
  Course course({0, 1, 0});
  const Shape slab = box_shape({10, 1, 10});
  const BodyId level = course.world.add(
      {.shape = compound_shape({{.shape = slab, .pose = {{0, -0.5f, 0}}}, {.shape = slab, .pose = {{0, 3.5f, 0}}}})},
      {});
  course.hero().grab(level, Vec3(0, 3, 0));
  course.run(1);
  EXPECT_CLOSE(course.hero().feet(), Vec3(0, 1, 0), 0.005f);
  course.hero().release();
  course.run(1);
  EXPECT_CLOSE(course.hero().feet(), Vec3(0), 0.005f);
}

TEST(Character, LosesItsGripWhenTheLinkIsRemoved) {
  Course course({0, -3, 0});
  const std::vector<BodyId> links = course.rope(Vec3(0));
  course.hero().grab(links[6]);
  course.run(0.1f);
  course.world.remove(links[6]);
  EXPECT_FALSE(course.hero().hanging());
  course.run(0.5f);
  EXPECT_LT(course.hero().velocity().y, -4.5f);
}

TEST(Character, IsHashedSavedAndRestoredWithTheWorld) {
  const auto build = [](Course& course) {
    course.floor();
    course.world.add({.shape = stairs(0.2f, 0.3f, true)}, {});
    course.block({-2, 0, -1}, {-1, 1, 1}, dynamic_body(10));
    return course.rope({0, 8, 0.5f});
  };
  const auto play = [](Course& course, BodyId link, int step) {
    Random random(step);
    if (step % 40 == 0) course.hero().walk(random.in_box({-3, 0, -1}, {4, 0, 1}));
    if (step % 170 == 100) course.hero().jump(3);
    if (step == 20) course.hero().grab(link);
    if (step == 90) course.hero().release();
    course.run(dt);
    return course.hash();
  };
  Course whole, pieced;
  const BodyId link = build(whole)[26];
  for (int step = 0; step < 500; ++step) {
    if (step % 7 == 0) pieced.world.restore(whole.world.save());
    ASSERT_EQ(play(pieced, link, step), play(whole, link, step)) << "step " << step;
  }
  whole.hero().walk({9, 0, 0});
  EXPECT_NE(whole.hash(), pieced.hash());
}

TEST(Character, BadInputNamesTheFieldAndChangesNothing) {
  Course course;
  const BodyId floor = course.floor();
  const Hash before = course.hash();
  EXPECT_ERROR(Characters::add(course.world, {.radius = -1}, {}), "character.radius");
  EXPECT_ERROR(Characters::add(course.world, {.height = 0.5f}, {}), "character.height");
  EXPECT_ERROR(Characters::add(course.world, {.max_slope = 45}, {}), "character.max_slope");
  EXPECT_ERROR(course.hero().walk(Vec3(NAN)), "walk: velocity");
  EXPECT_ERROR(course.hero().jump(-1), "jump: speed");
  EXPECT_ERROR(course.hero().grab(course.id), "itself");
  EXPECT_ERROR(course.hero().grab({}), "removed");
  EXPECT_ERROR((void)Characters::get(course.world, floor), "not a character");
  EXPECT_EQ(course.hash(), before);
  Character hero = course.hero();
  course.world.remove(course.id);
  EXPECT_ERROR(hero.walk(Vec3(0)), "has been removed");
  course.world.step(dt);
}

TEST(Character, CannotStandOnWhatIsJoinedToIt) {
  Course course;
  const BodyId box = course.block({-0.5f, -0.2f, -0.5f}, {0.5f, 0, 0.5f}, dynamic_body(100));
  course.world.add_joint(course.id, box, fixed_joint({}));
  EXPECT_EQ(course.run(0.5f), 60);
}

TEST(Character, IsLeftBehindByGroundThatRunsAway) {
  for (const float impulse : {1e8f, 3e38f}) {
    Course course;
    const BodyId raft = course.block({-1, -0.5f, -1}, {1, 0, 1}, dynamic_body(0.5f));
    course.block({-9, -1.5f, -9}, {9, -0.5f, 9});
    course.run(0.5f);
    ASSERT_TRUE(course.hero().on_ground());
    course.world.body(raft).apply_impulse({impulse, 0, 0});
    course.run(1);
    EXPECT_FALSE(course.world.body(raft).enabled());
    EXPECT_CLOSE(course.hero().position(), Vec3(0, 0.4f, 0), 0.05f);
  }
}

}  // namespace tactus::test::characters
