// Columns that are too tall for the substeps that they can afford.

#include "core/internal/workers.h"
#include "tests/physics/cases/yard.h"

namespace tactus::test::tall_stacks {

/// Lays a column of cubes, a little out of line, on ground that is tilted by `slope`. Returns the top one.
Body column(Rig& rig, int count, float size, float slope = 0) {
  const Quat tilt = rotation_about(unit_z, slope);
  rig.put(static_body({.shape = box_shape({400, 1, 400})}), tilt * Vec3(0, -0.5f, 0), tilt);
  const BodyDef cube = dynamic_body(10, {.shape = box_shape(Vec3(size)), .can_sleep = false});
  const auto lay = [&](int i) {
    return rig.put(cube, tilt * Vec3(0.01f * scatter(i), i + 0.5f, 0.01f * scatter(i + 500)) * size, tilt);
  };
  for (int i = 0; i < count - 1; ++i) lay(i);
  return lay(count - 1);
}

constexpr float long_enough = TACTUS_FULL_SPEED ? 20 : 0.5f;  // Seconds.

TEST(TallStacks, AColumnOfAHundredCubesHardlyMoves) {
  const struct {
    int count;
    float size;
    int rate;
  } columns[] = {{120, 1, 60}, {90, 0.5f, 60}, {120, 0.25f, 120}, {150, 2, 30}};
  for (const auto& [count, size, rate] : columns) {
    SCOPED_TRACE(concat(count, " of ", size, " m, ", rate, " Hz"));
    Yard yard(rate);
    EXPECT_LT(yard.farthest_move(column(yard, count, size), long_enough), 0.01f * size);
  }
}

// It is too long for an exact solve. Its centre of mass passes the edge of its foot at a slope of 1 in 280.
TEST(TallStacks, AColumnOf280StandsOnTheLevelAndFallsOnASlopeThatWouldTipIt) {
  Yard level(60);
  EXPECT_LT(level.farthest_move(column(level, 280, 2), long_enough), 1);
  if (!TACTUS_FULL_SPEED) return;
  Yard sloping(60);
  EXPECT_GT(sloping.farthest_move(column(sloping, 280, 2, 1.0f / 200), long_enough), 100);
}

TEST(TallStacks, NeitherLanesNorThreadsNorARestoreChangeABit) {
  Workers workers(2);
  Rig usual({}, 60), other({}, 60, &workers, LaneWidth::four);
  column(usual, 280, 2);
  usual.run(0.25f);
  other.restore(usual.save());
  usual.run(0.25f);
  other.run(0.25f);
  EXPECT_EQ(usual.digest(), other.digest());
}

}  // namespace tactus::test::tall_stacks
