#include <tactus/core/random.h>

#include "scene/src/drawn/drawn_poses.h"
#include "scene/src/drawn/drawn_quartet.h"
#include "tests/support/expect.h"

namespace tactus::quartet_test {

TEST(DrawnQuartet, AgreesWithBlendingOneNodeAtATime) {
  Random random(3);
  const auto any_transform = [&] { return Transform{random.in_sphere(9), random.rotation(), random.in_sphere(3)}; };
  for (int trial = 0; trial < 100; ++trial) {
    NodeChanges changes;
    SceneGraph graph(changes);
    for (int i = 0; i < 4; ++i) graph.create(no_slot, any_transform());
    graph.begin_step();
    for (Slot slot = 0; slot < 4; ++slot) graph.move(slot, any_transform(), Move::blend);
    DrawnPoses drawn(graph);
    drawn.set_blend(random.uniform());
    const std::array box{random.in_sphere(), random.in_box(Vec3(0), Vec3(1))};
    const auto lane = [&](Slot slot) { return DrawnQuartet::Lane{&graph.transform(slot), box.data(), drawn.blend()}; };
    const DrawnQuartet quartet({lane(0), lane(1), lane(2), lane(3)});

    for (Slot slot = 0; slot < 4; ++slot) {
      const Mat4 expected = drawn.blended(slot).matrix();
      Affine world;
      quartet.copy_world(slot, world);
      for (int column = 0; column < 4; ++column) {
        EXPECT_CLOSE(Vec3(world.matrix()[column]), Vec3(expected[column]), 1e-5f);
      }
      const Bounds bounds = Bounds{box[0] - box[1], box[0] + box[1]}.transformed(expected);
      const DrawnQuartet::Four high = quartet.center(slot) + quartet.reach(slot);
      EXPECT_CLOSE(Vec3(high[0], high[1], high[2]), bounds.max, 1e-4f);
      EXPECT_NEAR(quartet.radius(slot), glm::length(bounds.size()) / 2, 1e-4f);
      EXPECT_EQ(quartet.mirrored(slot), glm::determinant(expected) < 0);
    }
  }
}

}  // namespace tactus::quartet_test
