#include "physics/src/collision/near_triangles.h"

#include <tactus/core/random.h>

#include "tests/physics/rig.h"
#include "tests/physics/shape_samples.h"

namespace tactus::test::near_triangles {

/// Rough ground, 20 m across. Specks in one corner change how all its triangles are grouped in fours.
Shape ground_with(std::uint32_t specks) {
  constexpr std::uint32_t side = 41;
  Random random(1);
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side, column = i % side;
    positions.push_back(Vec3(column, 0, row) * 0.5f + random.in_box({-10, -0.2f, -10}, {-9.9f, 0.2f, -9.9f}));
    if (row + 1 < side && column + 1 < side)
      indices.insert(indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
  }
  for (std::uint32_t i = 0; i < 3 * specks; ++i) {
    indices.push_back(side * side + i);
    positions.push_back(random.in_box({-9.8f, 0, -9.8f}, {-9.7f, 0, -9.7f}));
  }
  return mesh_shape(positions, indices);
}

// How long contact points are kept follows from these answers, so they are part of the simulation.
TEST(NearTriangles, GiveTheSameAnswersHoweverTheMeshIsGrouped) {
  const auto answers = [](const Shape& ground) {
    Random random(2);
    sim::NearTriangles near;
    std::vector<std::pair<float, std::size_t>> all;
    for (const Shape& shape : solid_shapes(1.5f)) {
      for (int i = 0; i < 200; ++i) {
        const sim::Convex convex{primitive(shape), glm::mat3_cast(random.rotation()), Vec3(0)};
        const Vec3 place = random.in_box({-4, 0.4f, -4}, {4, 1.5f, 4});
        const Vec3 travel = random.direction() * (i % 2 == 0 ? 0.02f : 3.0f);
        const float clearance = near.find(*primitive(ground)->triangles, place, convex, travel, 0.02f, 0.3f);
        all.emplace_back(clearance, near.found().size());
      }
    }
    return all;
  };
  const auto plain = answers(ground_with(0));
  EXPECT_GT(std::ranges::count_if(plain, [](const auto& answer) { return answer.second > 0; }), 300);
  for (const std::uint32_t specks : {1, 2, 50})
    EXPECT_TRUE(answers(ground_with(specks)) == plain) << specks << " specks";
}

}  // namespace tactus::test::near_triangles
