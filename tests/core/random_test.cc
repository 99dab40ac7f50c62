#include <tactus/core/random.h>

#include <cmath>
#include <limits>

#include "tests/support/expect.h"

namespace tactus {
namespace {

TEST(Random, GivesTheSameValuesForTheSameSeedOnly) {
  Random a(7);
  Random b(7);
  Random c(8);
  for (int i = 0; i < 100; ++i) {
    const std::uint64_t bits = a.bits();
    EXPECT_EQ(bits, b.bits());
    EXPECT_NE(bits, c.bits());
  }
}

// With 30,000 draws, the standard deviation of each count is 82 and that of each mean 0.0033.
TEST(Random, FillsItsRangesEvenly) {
  Random random(1);
  std::array<int, 3> counts{};
  Vec3 directions(0);
  Vec3 turned(0);
  constexpr int draws = 30000;
  for (int i = 0; i < draws; ++i) {
    ++counts.at(random.integer(-1, 1) + 1);
    directions += random.direction();
    turned += random.rotation() * Vec3(1, 0, 0);
    ASSERT_LT(random.range(1, std::nextafter(1.0f, 2.0f)), std::nextafter(1.0f, 2.0f));
  }
  for (const int count : counts) EXPECT_NEAR(count, draws / 3.0, 350);
  EXPECT_CLOSE(directions / float{draws}, Vec3(0), 0.02f);
  EXPECT_CLOSE(turned / float{draws}, Vec3(0), 0.02f);
  EXPECT_NO_THROW(random.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
  EXPECT_ERROR(random.integer(2, 1), "low (2) is above high (1)");
}

}  // namespace
}  // namespace tactus
