#include "tests/physics/cases/yard.h"

namespace tactus::test::stacks {

struct HeavyDrop {
  float light, heavy;  // Kilograms.
  float size = 0.5f;
  int rate = 120;
};

/// A heavy cube falls 0.6 of its width onto a light one, a tenth of its width off centre.
void expect_it_is_borne(const HeavyDrop& drop, bool with_door) {
  SCOPED_TRACE(concat(drop.heavy, " kg on ", drop.light, " kg, ", drop.size, " m, ", drop.rate, " Hz"));
  Yard yard(drop.rate);
  yard.ground();
  yard.block(Vec3(drop.size), Vec3(0, 0.5f, 0) * drop.size, drop.light);
  const Body top = yard.block(Vec3(drop.size), Vec3(0.1f, 2.1f, 0) * drop.size, drop.heavy);
  if (with_door) {
    yard.pin(yard.block({1, 2, 0.05f}, {10.5f, 1.2f, 0}, 10),
             hinge_joint({.anchor = {10, 1, 0}, .motor = {.speed = 1, .max_force = 50}}));
  }
  const Vec3 rest = Vec3(0.1f, 1.5f, 0) * drop.size;
  EXPECT_LT(yard.peak(5, [&] { return rest.y - at(top).y; }), 0.1f * drop.size);
  EXPECT_CLOSE(at(top), rest, 0.04f * drop.size);
}

const HeavyDrop hundredfold[] = {{1, 100}, {0.01f, 1, 0.1f}, {50, 5000, 2}, {1, 100, 0.5f, 60}, {1, 100, 0.5f, 240}};

TEST(Stacks, ACubeBearsOneAHundredTimesAsHeavyThatFallsOnIt) {
  for (const HeavyDrop& drop : hundredfold) expect_it_is_borne(drop, false);
}

struct BrickWall {
  int columns, rows;
  float length = 0.8f;  // Of a brick.
  int rate = 120;
  float restitution = 0;
  bool welded = false;  // Two bricks of the lowest row.
};

/// How far the last brick of a wall in running bond tilts, if its middle is `overhang` of its length beyond what bears
/// it.
float tilt_of_top_corner(const BrickWall& wall, float overhang) {
  Yard yard(wall.rate);
  yard.ground(200);
  std::vector<Body> bricks;
  const auto lay = [&](double x, int row) {
    bricks.push_back(yard.block(Vec3(1, 0.5f, 0.55f) * wall.length, Vec3(x, 0.25 + row * 0.5, 0) * wall.length, 2,
                                {.surface = {.restitution = wall.restitution}}));
  };
  for (int row = 0; row < wall.rows; ++row) {
    for (int i = 0; i < wall.columns - row % 2 - (row == wall.rows - 1 ? 1 : 0); ++i)
      lay((i + row % 2 * 0.5) * 1.025, row);
  }
  lay((wall.columns - 1.5) * 1.025 + 0.5 + overhang, wall.rows - 1);
  if (wall.welded) yard.join(bricks[0], bricks[1], fixed_joint());
  return yard.peak(std::sqrt(wall.length), [&] { return degrees_between(up_of(bricks.back()), unit_y); });
}

void expect_only_an_overhang_tips(const BrickWall& wall) {
  SCOPED_TRACE(concat(wall.columns, " by ", wall.rows, " bricks of ", wall.length, " m, ", wall.rate,
                      " Hz, restitution ", wall.restitution, wall.welded ? ", welded" : ""));
  EXPECT_GT(tilt_of_top_corner(wall, 0.0125f), 20);
  // The wall's first sag jolts it by about one step's fall.
  const float jolt = standard_gravity / static_cast<float>(wall.rate * wall.rate);
  EXPECT_LT(tilt_of_top_corner(wall, -0.0125f - jolt / wall.length), 2);
}

TEST(Stacks, ABrickTipsOffAWallIfAndOnlyIfItsMiddleOverhangs) {
  for (const auto& [columns, rows] : {std::pair(6, 9), std::pair(6, 7), std::pair(3, 13), std::pair(2, 3)}) {
    for (const auto& [length, rate] : {std::pair(0.8f, 120), std::pair(0.2f, 60), std::pair(3.0f, 240)}) {
      expect_only_an_overhang_tips({columns, rows, length, rate});
    }
    expect_only_an_overhang_tips({.columns = columns, .rows = rows, .restitution = 0.5f});
    expect_only_an_overhang_tips({.columns = columns, .rows = rows, .welded = true});
  }
}

TEST(Stacks, ADoorThatRevolvesFarAwayDoesNotLetACubeBeCrushed) {
  for (const HeavyDrop& drop : hundredfold) expect_it_is_borne(drop, true);
}

TEST(Stacks, ACubeBearsOneAThousandTimesAsHeavyThatFallsOnIt) {
  const HeavyDrop drops[] = {
      {1, 1000}, {0.02f, 20, 0.2f}, {10, 10000, 1.5f}, {1, 1000, 0.5f, 60}, {1, 1000, 0.5f, 240}};
  for (const HeavyDrop& drop : drops) expect_it_is_borne(drop, false);
}

TEST(Stacks, AColumnOfTwentyFiveCubesStands) {
  const struct {
    float size, mass;
    int rate;
  } columns[] = {{0.5f, 10, 120}, {0.2f, 0.1f, 120}, {2, 8000, 120}, {0.5f, 10, 60}, {0.5f, 10, 240}};
  for (const auto& [size, mass, rate] : columns) {
    SCOPED_TRACE(concat(size, " m, ", mass, " kg, ", rate, " Hz"));
    Yard yard(rate);
    yard.ground();
    std::vector<Body> cubes;
    cubes.reserve(25);
    for (int i = 0; i < 25; ++i) {
      cubes.push_back(yard.block(Vec3(size), Vec3(0.02f * scatter(i), i + 0.5f, 0.02f * scatter(i + 50)) * size, mass));
    }
    EXPECT_LT(yard.farthest_move(cubes.back(), 20), 0.2f * size);
  }
}

TEST(Stacks, ATowerOfEighteenCrossedLayersOfSmallBlocksStands) {
  for (const auto& [scale, rate] : {std::pair{1.0f, 120}, {4.0f, 120}, {20.0f, 120}, {4.0f, 60}, {1.0f, 240}}) {
    SCOPED_TRACE(concat(scale, " times the size, ", rate, " Hz"));
    Yard yard(rate);
    yard.ground(2 * scale);
    const Vec3 size = Vec3(0.075f, 0.015f, 0.025f) * scale;
    std::vector<Body> blocks;
    for (int layer = 0; layer < 18; ++layer) {
      const Quat turn = rotation_about(unit_y, (layer % 2) * pi / 2);
      for (const float side : {-1.0f, 0.0f, 1.0f}) {
        const Vec3 place = turn * (Vec3(0, layer + 0.5f, 1.02f * side) * size);
        blocks.push_back(yard.block(size, place, 0.018f * scale * scale * scale, {}, turn));
      }
    }
    EXPECT_LT(yard.farthest_move(blocks.back(), 20), 0.005f * scale);
  }
}

/// How far the top of a pyramid of touching blocks moves. It is one block deep, and never sleeps.
float pyramid_sway(int base, Vec3 size, float mass, int rate, float seconds) {
  Yard yard(rate);
  const BodyDef rough{.surface = {.friction = 0.6f}, .can_sleep = false};
  yard.ground(400, rough.surface);
  std::vector<Body> blocks;
  for (int layer = 0; layer < base; ++layer) {
    for (int i = 0; i < base - layer; ++i) {
      blocks.push_back(yard.block(size, Vec3(i + layer / 2.0f, layer + 0.5f, 0) * size, mass, rough));
    }
  }
  return yard.farthest_move(blocks.back(), seconds);
}

TEST(Stacks, APyramidFiftyCubesWideStands) {
  EXPECT_LT(pyramid_sway(50, Vec3(1), 100, 120, TACTUS_FULL_SPEED ? 20 : 1), 0.1f);
}

TEST(Stacks, PyramidsStandWhateverTheirBlocksAndTheRate) {
  const float seconds = TACTUS_FULL_SPEED ? 10 : 1;
  EXPECT_LT(pyramid_sway(25, Vec3(1), 100, 60, seconds), 0.1f);
  EXPECT_LT(pyramid_sway(15, {0.2f, 0.065f, 0.1f}, 2.5f, 120, seconds), 0.01f);
  EXPECT_LT(pyramid_sway(15, Vec3(4), 1e5f, 30, seconds), 0.4f);
}

TEST(Stacks, APyramidThatCannotAffordItsSubstepsSagsButStands) {
  EXPECT_LT(pyramid_sway(60, Vec3(0.5f), 10, 30, TACTUS_FULL_SPEED ? 20 : 0.2f), 0.25f);
}

TEST(Stacks, CubesThatStartInsideEachOtherPartGently) {
  const struct {
    float size, mass;
    int rate;
  } heaps[] = {{0.5f, 1, 120}, {0.1f, 0.01f, 120}, {1, 500, 120}, {0.5f, 1, 60}, {0.5f, 1, 240}};
  for (const auto& [size, mass, rate] : heaps) {
    SCOPED_TRACE(concat(size, " m, ", mass, " kg, ", rate, " Hz"));
    Yard yard(rate);
    yard.ground();
    std::vector<Body> cubes;
    for (int i = 0; i < 12; ++i) {
      const Vec3 place = Vec3(0, 0.7f, 0) + 0.1f * Vec3(scatter(i), scatter(i + 20), scatter(i + 40));
      cubes.push_back(yard.block(Vec3(size), place * size, mass, {}, rotation_about(unit_y, static_cast<float>(i))));
    }
    Peak fastest;
    yard.run(6, [&] {
      for (const Body& cube : cubes) fastest(speed_of(cube));
    });
    EXPECT_LT(fastest.value, 8 * std::sqrt(std::max(1.0f, size / 0.5f)));
    for (std::size_t i = 0; i < cubes.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) EXPECT_GT(glm::distance(at(cubes[i]), at(cubes[k])), 0.98f * size);
    }
  }
}

}  // namespace tactus::test::stacks
