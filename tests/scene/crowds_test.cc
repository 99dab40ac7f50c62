// Many still nodes of one kind, and deformed nodes that share a batch.

#include <set>

#include "render/internal/culler.h"
#include "tests/support/rig.h"

namespace tactus::test::crowds {

/// `side` by `side` cubes, a metre apart in the XY plane, all in view and at rest.
struct Field {
  explicit Field(int side, const Material& look = {})
      : rig({.setup = [&](Scene& scene) {
          for (int i = 0; i < side * side; ++i)
            scene.add({.position = {i % side, i / side, 0}, .mesh = box(Vec3(0.5f)), .material = look});
          scene.visuals().set_view(look_at({side / 2, side / 2, 3 * side}, {side / 2, side / 2, 0}));
        }}) {
    rig.drawing = true;
    rig.steps(35);
  }

  [[nodiscard]] const Batch& batch() const { return rig.picture->batches.at(0); }

  Rig rig;
};

TEST(Crowds, AllInViewAreOneRunAndTheSameInstancesEveryFrame) {
  Field field(60);
  const std::shared_ptr<const RestingInstances> before = field.rig.picture->resting;
  field.rig.steps(5);
  EXPECT_EQ(field.rig.picture->resting, before);
  EXPECT_TRUE(field.batch().in_view.empty());
  ASSERT_EQ(field.batch().resting.size(), 1U);
  EXPECT_EQ(field.batch().resting[0].count, 3600U);
}

TEST(Crowds, AnyViewGetsEachNodeInItOnceAndFewOthers) {
  Field field(80);
  Random random(3);
  for (int round = 0; round < 20; ++round) {
    const Vec3 eye = random.in_box({0, 0, 5}, {80, 80, 50});
    const View view = look_at(eye, random.in_box(Vec3(0), {80, 80, 0}));
    field.rig.scene().visuals().set_view(view);
    field.rig.steps(1);
    std::multiset<std::pair<float, float>> drawn;
    for (const Vec3 place : field.rig.drawn_positions()) drawn.emplace(place.x, place.y);
    std::size_t near_view = 0;
    const Culler culler(*field.rig.picture, {1280, 720});
    for (int i = 0; i < 6400; ++i) {
      const Vec3 place(i % 80, i / 80, 0);
      if (culler.sphere(place, 0) == Visibility::in_view) {
        ASSERT_EQ(drawn.count({place.x, place.y}), 1U) << round;
      }
      near_view += culler.sphere(place, 0.5f) == Visibility::in_view ? 1 : 0;
    }
    EXPECT_LE(drawn.size(), near_view);
  }
}

TEST(Crowds, OneThatMovesLeavesAGapAndNothingIsBuiltAgain) {
  Field field(40);
  const std::shared_ptr<const RestingInstances> before = field.rig.picture->resting;
  field.rig.scene().set_position(field.rig.scene().nodes()[7], {3.5f, 3.5f, 1});
  field.rig.scene().remove(field.rig.scene().nodes()[9]);
  field.rig.steps(1);
  EXPECT_EQ(field.rig.picture->resting, before);
  EXPECT_EQ(before->emptied.size(), 2U);
  const std::vector<Vec3> drawn = field.rig.drawn_positions();
  EXPECT_EQ(drawn.size(), 1599U);
  EXPECT_EQ(std::ranges::count(drawn, Vec3(7, 0, 0)), 0);
  EXPECT_EQ(std::ranges::count(drawn, Vec3(3.5f, 3.5f, 1)), 1);

  field.rig.scene().clear();
  field.rig.steps(1);
  EXPECT_FALSE(field.rig.picture->resting);
}

TEST(Crowds, AFewLatecomersComeToRestInTheEnd) {
  Field field(60);
  for (int i = 0; i < 100; ++i) field.rig.scene().add({.position = {i / 2, 5, 1}, .mesh = box(Vec3(0.5f))});
  field.rig.steps(40);
  EXPECT_EQ(field.batch().in_view.size(), 100U);
  field.rig.steps(600);
  EXPECT_TRUE(field.batch().in_view.empty());
  EXPECT_EQ(field.rig.drawn_positions().size(), 3700U);
}

TEST(Crowds, GlassIsNoneSinceItIsSorted) {
  const Field field(20, material({.opacity = 0.5f}));
  EXPECT_FALSE(field.rig.picture->resting);
  EXPECT_EQ(field.batch().in_view.size(), 400U);
}

TEST(Morphs, ShareABatchAndAreCulledWhereTheirWeightsPutThem) {
  const Mesh mesh = make_mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                               .morph_targets = {{.positions = std::vector(3, Vec3(100, 0, 0))}}});
  Rig rig({.setup = [&](Scene& scene) {
    for (const auto& [x, weight] : {std::pair(0, 0.0f), {-100, 0.0f}, {-100, 1.0f}, {100, -1.0f}, {100, 0.5f}}) {
      scene.set_morph_weights(scene.add({.position = {x, 0, 0}, .mesh = mesh}), std::array{weight});
    }
    scene.visuals().set_view(look_at({0, 0, 10}, Vec3(0)));
  }});
  rig.drawing = true;
  rig.steps(1);
  const Batch& batch = rig.picture->batches.at(0);
  EXPECT_EQ(rig.picture->batches.size(), 2U) << "one, and its mirrored twin";
  ASSERT_EQ(batch.poses_in_view, (std::vector<PoseIndex>{0, 2, 3}));
  EXPECT_EQ(batch.morph_weights, (std::vector{0.0f, 0.0f, 1.0f, -1.0f, 0.5f}));
  EXPECT_EQ(batch.poses, 5U);
}

}  // namespace tactus::test::crowds
