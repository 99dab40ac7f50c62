#include "physics/src/solver/lanes/skyline.h"

#include <gtest/gtest.h>
#include <tactus/core/random.h>

namespace tactus::test::skyline {

using sim::four_lanes::Skyline;
using sim::four_lanes::Tile;

using sim::four_lanes::Column;
using sim::four_lanes::column_of;

// By row and column.
using Matrix = std::vector<std::vector<Tile>>;

Tile random_tile(Random& random) {
  const auto column = [&] { return column_of(packed(random.in_box(Vec3(-1), Vec3(1)))); };
  return {column(), column(), column()};
}

// Its rows start at the same columns as those of `lower`.
Matrix times_transpose(const Matrix& lower) {
  Matrix product(lower.size(), std::vector<Tile>(lower.size()));
  for (std::size_t i = 0; i < lower.size(); ++i) {
    for (std::size_t j = 0; j < lower.size(); ++j) {
      for (std::size_t k = 0; k < lower.size(); ++k) product[i][j] = product[i][j] + outer(lower[i][k], lower[j][k]);
    }
  }
  return product;
}

std::vector<glm::dvec3> times(const Matrix& matrix, const std::vector<glm::dvec3>& values) {
  std::vector<glm::dvec3> product(values.size(), glm::dvec3(0));
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < values.size(); ++j) product[i] += matrix[i][j] * values[j];
  }
  return product;
}

TEST(Skyline, SolvesSystemsOfAnyOutlineAndLeavesUnusedUnknownsAtZero) {
  Random random(1);
  Skyline factors;
  for (int trial = 0; trial < 100; ++trial) {
    const int size = random.integer(1, 12);
    Matrix lower(size, std::vector<Tile>(size));
    std::vector<std::uint32_t> firsts;
    std::vector<glm::dvec3> expected;
    for (int i = 0; i < size; ++i) {
      const glm::dvec3 used(1, random.chance(0.7f), random.chance(0.7f));
      firsts.push_back(random.integer(0, i));
      expected.push_back(glm::dvec3(random.in_sphere()) * used);
      lower[i][i] = {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}};
      for (int j = static_cast<int>(firsts[i]); j <= i; ++j) {
        const Tile tile = lower[i][j] + random_tile(random);
        const Column kept = column_of(packed(used));
        lower[i][j] = {tile.x * kept, tile.y * kept, tile.z * kept};
      }
    }
    const Matrix matrix = times_transpose(lower);

    factors.clear();
    for (int i = 0; i < size; ++i) {
      const auto tile_at = [&](std::uint32_t column) { return matrix[i][column]; };
      factors.add_row(firsts[i], tile_at, matrix[i][i], glm::dvec3(0));
    }
    std::vector<glm::dvec3> values = times(matrix, expected);
    factors.solve(values);
    for (int i = 0; i < size; ++i) ASSERT_LT(glm::distance(values[i], expected[i]), 1e-12) << trial << ", row " << i;
  }
}

}  // namespace tactus::test::skyline
