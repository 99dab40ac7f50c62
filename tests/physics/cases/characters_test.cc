#include <tuple>
#include <utility>

#include "physics/internal/characters.h"
#include "tests/physics/cases/yard.h"

namespace tactus::test::walking {

/// A yard in which every length and speed, and the character, is `scale` times the usual.
struct Course {
  explicit Course(int rate = 120, float times = 1) : yard(rate), scale(times) {}

  void block(Vec3 size, Vec3 position, Quat rotation = no_rotation) {
    yard.block(size * scale, position * scale, 0, {}, rotation);
  }
  /// Its top goes through `point`.
  void slab(Vec3 point, Quat tilt = no_rotation) { block({60, 1, 60}, point + tilt * Vec3(0, -0.5f, 0), tilt); }

  Character add_hero(Vec3 feet, Vec3 walk = Vec3(0)) {
    CharacterDef def;
    for (float* length : {&def.radius, &def.height, &def.step_height}) *length *= scale;
    def.acceleration *= std::max(scale, 1.0f);
    Character hero = Characters::get(yard, Characters::add(yard, def, {feet * scale + unit_y * (def.height / 2)}));
    hero.walk(walk * scale);
    return hero;
  }
  [[nodiscard]] Vec3 feet(const Character& hero) const { return hero.feet() / scale; }

  Yard yard;
  float scale;
};

const std::pair<int, float> rates_and_scales[] = {{120, 1},     {30, 1},     {60, 1}, {240, 1},
                                                  {120, 0.02f}, {240, 0.2f}, {60, 10}};

// Ten stairs, 0.2 m high and 0.28 m deep, under a ceiling that rises with them.
TEST(Walking, ACharacterClimbsStairsUnderACeilingAtAnySpeedAndSlant) {
  for (const auto& [rate, scale] : rates_and_scales) {
    for (const float speed : {0.3f, 2.0f, 8.0f}) {
      for (const float slant : {0.0f, 45.0f, 75.0f}) {
        if (scale != 1 && speed < 1 && slant == 75)
          continue;  // It takes a minute, and another test creeps at every size.
        SCOPED_TRACE(concat(speed, " m/s, ", slant, "° off, ", scale, " times the size, ", rate, " Hz"));
        Course course(rate, scale);
        course.slab(Vec3(0));
        for (int i = 0; i < 10; ++i) course.block({10, 0.2f, 60}, {6 + 0.28f * i, 0.1f + 0.2f * i, 0});
        for (int i = 0; i < 10; ++i) course.block({0.28f, 0.2f, 60}, {0.3f + 0.28f * i, 2.4f + 0.2f * i, 0});
        const Vec3 walk = rotation_about(unit_y, degrees(slant)) * unit_x * speed;
        const Character hero = course.add_hero(Vec3(0), walk);
        EXPECT_NEAR(course.yard.peak(0.5f + 5.2f / walk.x, [&] { return course.feet(hero).y; }), 2, 0.02f);
      }
    }
  }
}

TEST(Walking, ACharacterWedgedBetweenSteepSlopesCanJumpOut) {
  for (const auto& [rate, scale] : rates_and_scales) {
    for (const auto& [left, right] : {std::pair{60.0f, 60.0f}, {55.0f, 80.0f}, {75.0f, 75.0f}, {90.0f, 58.0f}}) {
      SCOPED_TRACE(concat(left, "° and ", right, "°, ", scale, " times the size, ", rate, " Hz"));
      Course course(rate, scale);
      course.slab(Vec3(0), rotation_about(unit_z, degrees(-left)));
      course.slab(Vec3(0), rotation_about(unit_z, degrees(right)));
      Character hero = course.add_hero({left == 90 ? 0.35f : 0.1f, left == 60 ? 1 : 2, 0});
      course.yard.run(2 * std::sqrt(std::max(scale, 1.0f)));
      const float start = hero.feet().y, speed = 5 * std::sqrt(std::max(scale, 1.0f));
      ASSERT_TRUE(hero.jump(speed));
      const float height = course.yard.peak(speed / 5, [&] { return hero.feet().y - start; });
      EXPECT_NEAR(height / (speed * speed / (2 * standard_gravity)), 1, 0.1f);
    }
  }
}

TEST(Walking, ACharacterThatWalksIntoAWallOnASlopeGoesAlongItAndNoFaster) {
  for (const auto& [rate, scale] : rates_and_scales) {
    SCOPED_TRACE(concat(scale, " times the size, ", rate, " Hz"));
    Course course(rate, scale);
    course.slab(Vec3(0), rotation_about(unit_x, degrees(20)));
    for (int z = -12; z < 3; ++z) course.block({1, 20, 1}, {1.5f, 0, z});
    const Character hero = course.add_hero({0, 0.03f, 0}, {2.12f, 0, -2.12f});
    Vec3 last = course.feet(hero);
    const auto pace = [&] {
      const Vec3 stride = course.feet(hero) - std::exchange(last, course.feet(hero));
      return std::hypot(stride.x, stride.z) / course.yard.dt;
    };
    EXPECT_LT(course.yard.peak(1, pace), 3.1f);
    EXPECT_LT(course.yard.peak(3, [&] { return std::abs(pace() - 2.5f); }), 0.6f);
  }
}

TEST(Walking, ACharacterTakesStairsAtItsFullPaceFromACreepToSeveralStairsAStep) {
  for (const auto& [rate, scale] : rates_and_scales) {
    for (const auto& [speed, rise, stairs] : {std::tuple{0.03f, 0.3f, 1}, {1.0f, 0.3f, 6}, {25.0f, 0.18f, 12}}) {
      SCOPED_TRACE(concat(speed, " m/s, stairs of ", rise, " m, ", scale, " times the size, ", rate, " Hz"));
      Course course(rate, scale);
      course.slab(Vec3(0));
      for (int i = 0; i < stairs; ++i) course.block({20, rise, 4}, {10.3f + 0.3f * i, rise * (i + 0.5f), 0});
      Character hero = course.add_hero(Vec3(0));
      course.yard.run(0.1f);
      hero.body().set_linear_velocity(unit_x * speed * scale);
      hero.walk(unit_x * speed * scale);
      float time = 0;
      while (time * speed < 0.3f * stairs + 0.02f) {
        course.yard.step(course.yard.dt);
        time += course.yard.dt;
        ASSERT_TRUE(hero.on_ground());
      }
      EXPECT_CLOSE(course.feet(hero), Vec3(speed * time, rise * stairs, 0), or_bullet(0.01f, 0.03f));
    }
  }
}

TEST(Walking, ACharacterWalksUpAndDownAGrooveButSlidesDownASteepOne) {
  for (const auto& [rate, scale] : rates_and_scales) {
    for (const float incline : {20.0f, 60.0f}) {
      SCOPED_TRACE(concat(incline, "°, ", scale, " times the size, ", rate, " Hz"));
      Course course(rate, scale);
      const Quat rising = rotation_about(unit_x, degrees(-incline));
      for (const float side : {-60.0f, 60.0f}) course.slab(Vec3(0), rising * rotation_about(unit_z, degrees(side)));
      // Its lower cap's centre is two radii from the crease.
      Character hero = course.add_hero(rising * unit_y * 0.601f - unit_y * 0.3f);
      course.yard.run(0.3f * std::sqrt(scale));
      ASSERT_EQ(hero.on_ground(), incline < 50);
      if (incline > 50) continue;
      EXPECT_CLOSE(hero.ground().value().normal, rising * unit_y, 0.01f);
      EXPECT_LT(course.yard.farthest_move(hero.body(), 1), 0.002f * scale);
      for (const float speed : {2.0f, -2.0f}) {
        hero.walk(Vec3(1, 0, speed) * scale);
        course.yard.run(1, [&] { ASSERT_TRUE(hero.on_ground()); });
        EXPECT_CLOSE(hero.velocity() / scale, Vec3(0, speed * std::tan(degrees(incline)), speed), 0.02f);
      }
    }
  }
}

TEST(Walking, ACeilingThatSlopesGentlyDownStopsACharacterWhereItsHeadTouches) {
  for (const auto& [rate, scale] : rates_and_scales) {
    // In the last, the ceiling is level and the floor rises.
    for (const auto& [floor, ceiling] : {std::pair{0.0f, -1.0f}, {0.0f, -4.0f}, {0.0f, -30.0f}, {3.0f, 0.0f}}) {
      SCOPED_TRACE(concat(floor, "° and ", ceiling, "°, ", scale, " times the size, ", rate, " Hz"));
      Course course(rate, scale);
      const Quat below = rotation_about(unit_z, degrees(floor)), above = rotation_about(unit_z, degrees(180 + ceiling));
      // Both touch a capsule whose feet are at the origin.
      course.slab(unit_y * 0.3f - below * unit_y * 0.3f, below);
      course.slab(unit_y * 1.5f - above * unit_y * 0.3f, above);
      const Character hero = course.add_hero(below * unit_x * -3.0f, {6, 0, 1});
      course.yard.run(1.5f);
      EXPECT_LT(course.yard.peak(0.5f, [&] { return std::abs(course.feet(hero).x); }), 0.05f);
      EXPECT_CLOSE(hero.velocity() / scale, unit_z, 0.02f);
      EXPECT_TRUE(hero.on_ground());
    }
  }
}

TEST(Walking, ACharacterThatRunsIntoASharpCornerOfSteepSlopesStopsOnTheFloor) {
  for (const auto& [rate, scale] : rates_and_scales) {
    SCOPED_TRACE(concat(scale, " times the size, ", rate, " Hz"));
    Course course(rate, scale);
    course.slab(Vec3(0));
    for (const float side : {-75.0f, 75.0f}) {
      course.slab(unit_x * 5.0f, rotation_about(unit_y, degrees(side)) * rotation_about(unit_z, degrees(65)));
    }
    const Character hero = course.add_hero(Vec3(0), {8, 0, 1});
    EXPECT_LT(course.yard.peak(2, [&] { return course.feet(hero).y; }), 0.01f);
    EXPECT_GT(course.feet(hero).x, 4);
    EXPECT_LT(course.yard.farthest_move(hero.body(), 0.5f), 0.002f * scale);
  }
}

}  // namespace tactus::test::walking
