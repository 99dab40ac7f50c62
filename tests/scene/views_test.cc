// Several views of one frame.

#include "scene/internal/scene_owner.h"
#include "tests/support/expect.h"

namespace tactus::views_test {

constexpr PixelSize size{64, 64};
const Vec3 west(-500, 0, 0);
const Vec3 east(500, 0, 0);

View facing(Vec3 place) { return look_at(place + Vec3(0, 0, 20), place); }

std::vector<Vec3> positions_in(const DrawList& list) {
  std::vector<Vec3> positions;
  for (const Batch& batch : list.batches) {
    for (const Instance& instance : batch.in_view) positions.push_back(instance.world.translation());
  }
  return positions;
}

/// Two places far apart, each with nodes that stay still, one that moves, and decor on that.
struct TwoPlaces {
  static constexpr std::size_t still_nodes = 80;

  TwoPlaces() {
    for (const Vec3 place : {west, east}) {
      for (std::size_t i = 0; i < still_nodes; ++i) {
        last_still = scene.add({.position = place + scene.random().in_sphere(3), .mesh = box(Vec3(1))});
      }
      movers.push_back(scene.add({.position = place, .mesh = sphere(1)}));
      scene.visuals().add({.node = movers.back(), .mesh = sphere(2), .light = Light{}});
    }
    scene.add_rope({.from = {.point = west}, .to = {.point = west + Vec3(1, 0, 0)}});
  }

  void frame() {
    owner.simulation().begin_step();
    for (const NodeId node : movers) scene.set_position(node, scene.position(node) + Vec3(0, 0.01f, 0));
    owner.simulation().end_step();
    presentation.set_blend(0.5f);
    presentation.advance({}, Duration(1));
    scene.visuals().line(west, east);
    presentation.update();
  }

  SceneOwner owner;
  Scene& scene = owner.scene();
  Presentation& presentation = owner.presentation();
  std::vector<NodeId> movers;
  NodeId last_still;
};

TEST(Views, EachHoldsWhatItSeesAndAllThatTheyShare) {
  TwoPlaces places;
  // Long enough for the still nodes to come to rest.
  for (int frame = 0; frame < 40; ++frame) {
    places.frame();
    for (const Vec3 place : {west, east, west}) {
      const DrawList& list = places.presentation.collect(facing(place), size);
      const std::vector<Vec3> seen = positions_in(list);
      ASSERT_EQ(seen.size(), TwoPlaces::still_nodes + 2) << frame;
      for (const Vec3 position : seen) ASSERT_LT(glm::distance(position, place), 4);
      EXPECT_EQ(list.view, facing(place));
      EXPECT_EQ(list.lights.size(), 2U);
      EXPECT_EQ(list.tubes.size(), 1U);
      EXPECT_EQ(list.top_lines.size(), 1U);
      EXPECT_GT(list.bounds.size().x, 1000);
    }
  }

  places.scene.set_position(places.last_still, west);
  places.frame();
  EXPECT_EQ(positions_in(places.presentation.collect(facing(east), size)).size(), TwoPlaces::still_nodes + 1);
  EXPECT_EQ(positions_in(places.presentation.collect(facing(west), size)).size(), TwoPlaces::still_nodes + 3);
}

TEST(Views, ASecondOneChangesNeitherTheFirstNorTheSimulation) {
  TwoPlaces alone;
  TwoPlaces shared;
  const auto hash = [](TwoPlaces& places) { return places.owner.simulation().hash([](State&) {}); };
  for (int frame = 0; frame < 40; ++frame) {
    alone.frame();
    shared.frame();
    static_cast<void>(shared.presentation.collect(facing(east), {200, 20}));
    const DrawList& expected = alone.presentation.collect(facing(west), size);
    const DrawList& actual = shared.presentation.collect(facing(west), size);
    // The order, too, which shows when nodes come to rest.
    ASSERT_EQ(positions_in(actual), positions_in(expected)) << frame;
    ASSERT_EQ(actual.bounds, expected.bounds) << frame;
  }
  EXPECT_EQ(hash(shared), hash(alone));
}

}  // namespace tactus::views_test
