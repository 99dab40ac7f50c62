#include <gtest/gtest.h>
#include <tactus/core/random.h>

#include "physics/src/collision/convex.h"

namespace tactus::test::box_gaps {

float gap_along(const sim::Convex& a, const sim::Convex& b, Vec3 axis) {
  return glm::dot(a.core_support(-axis) - b.core_support(axis), axis);
}

TEST(BoxGap, IsTheWidestAlongAnyOfTheFifteenAxes) {
  Random random(5);
  for (int trial = 0; trial < 2000; ++trial) {
    std::array<Shape, 2> shapes;
    std::array<sim::Convex, 2> boxes;
    for (std::size_t i = 0; i < 2; ++i) {
      shapes[i] = box_shape(random.in_box(Vec3(0.2f), Vec3(2)));
      const Quat turn = trial % 10 == 0 ? no_rotation : random.rotation();
      boxes[i] = {ShapeData::of(shapes[i]).leaves[0].geometry.get(), glm::mat3_cast(turn), random.in_sphere(1.2f)};
    }
    const auto& [a, b] = boxes;
    float widest = -HUGE_VALF;
    for (int i = 0; i < 3; ++i) {
      for (const Vec3 axis : {a.basis[i], b.basis[i], glm::cross(a.basis[i], b.basis[0]),
                              glm::cross(a.basis[i], b.basis[1]), glm::cross(a.basis[i], b.basis[2])}) {
        if (glm::length(axis) < 0.01f) continue;
        const Vec3 unit = glm::normalize(axis);
        widest = std::max({widest, gap_along(a, b, unit), gap_along(a, b, -unit)});
      }
    }
    const sim::Gap gap = sim::gap_of_boxes(a, b, 10);
    // A face wins a tie of up to 0.2% of the thinner box's inner radius, which is at most 1 m.
    ASSERT_NEAR(gap.distance, widest, 0.002f) << trial;
    ASSERT_NEAR(gap_along(a, b, gap.normal), gap.distance, 1e-4f) << trial;
  }
}

}  // namespace tactus::test::box_gaps
