// The collision half of a step, on its own and in a world.

#include "physics/src/step/contact_finder.h"

#include <tactus/core/random.h>

#include "physics/src/world/bodies.h"
#include "tests/physics/rig.h"

namespace tactus::test::contact_finding {

struct Touch {
  Vec3 normal;
  float gap;
};

/// Every contact point, once `body` has been moved by `shift` and is expected to do so again.
std::vector<Touch> touches_after(Rig& rig, sim::ContactFinder& finder, const Body& body, Vec3 shift) {
  sim::World& world = rig.data();
  sim::BodyData& data = world.bodies[body.id().index];
  sim::move_center(data.motion, shift);
  data.motion.pose.position = data.motion.center + (data.motion.remainder - data.basis * data.local_center);
  sim::place_proxies(world, body.id().index);
  data.travel = shift;
  finder.find();
  std::vector<Touch> touches;
  world.visit_contact_points([&](Vec3, Vec3 normal, float gap) { touches.push_back({normal, gap}); });
  return touches;
}

Shape cube_hull(float size) {
  return hull_shape(ShapeData::of(box_shape(Vec3(size))).leaves[0].geometry->polyhedron.vertices);
}

Shape cube_mesh(float size) {
  const Shape box = box_shape(Vec3(size));
  const Polyhedron& cube = ShapeData::of(box).leaves[0].geometry->polyhedron;
  std::vector<std::uint32_t> indices;
  for (const Polyhedron::Face& face : cube.faces) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(cube.loops[face.first + corner]);
  }
  return mesh_shape(cube.vertices, indices);
}

TEST(Seams, OfferABodyThatIsSunkIntoItsFloorNothingToCatchOn) {
  for (const float size : {0.01f, 1.0f, 100.0f}) {
    const std::vector<Shape> tiles = {
        box_shape(Vec3(2 * size)), cube_hull(2 * size), cube_mesh(2 * size),
        compound_shape({{.shape = flat_sheet_shape(2, 2 * size), .pose = {{0, size, 0}}}})};
    const std::vector<Shape> riders = {box_shape(Vec3(size)), cube_hull(size), sphere_shape(size / 2),
                                       cylinder_shape(size / 2, size), capsule_shape(size / 3, size)};
    for (std::size_t trial = 0; trial < 2 * tiles.size() * riders.size(); ++trial) {
      Rig rig;
      for (const Vec3 place : {Vec3(-1, -1, -1), Vec3(-1, -1, 1), Vec3(1, -1, -1), Vec3(1, -1, 1)}) {
        rig.put(static_body({.shape = tiles[trial / 2 % tiles.size()]}), place * size);
      }
      const Body body =
          rig.put(dynamic_body(1, {.shape = riders[trial / 2 / tiles.size()]}), Vec3(-0.9f, 0.496f, -0.45f) * size,
                  rotation_about({0, 1, 0}, trial % 2 == 0 ? 0 : 0.3f));
      sim::ContactFinder finder(rig.data(), nullptr);
      const int steps = trial % 2 == 0 ? 500 : 13;
      for (int step = 0; step < steps; ++step) {
        float least = HUGE_VALF;
        for (const Touch& touch :
             touches_after(rig, finder, body, Vec3(1.6f, 0, 0.7f) * size / static_cast<float>(steps))) {
          ASSERT_GT(touch.normal.y, 0.9999f) << "size " << size << ", trial " << trial << ", step " << step;
          least = std::min(least, touch.gap);
        }
        ASSERT_NEAR(least / size, -0.004f, 1e-4f) << "size " << size << ", trial " << trial << ", step " << step;
      }
    }
  }
}

TEST(Seams, LeaveARealKerbInPlace) {
  Rig rig;
  rig.floor();
  rig.put(static_body({.shape = box_shape(Vec3(1))}), {1.001f, -0.495f, 0});
  const Body crate = rig.crate({0, 0.499f, 0});
  sim::ContactFinder finder(rig.data(), nullptr);
  const std::vector<Touch> touches = touches_after(rig, finder, crate, Vec3(0));
  EXPECT_TRUE(std::ranges::any_of(touches, [](const Touch& touch) { return touch.normal.x < -0.99f; }));
}

// Ten kilometres out a float has steps of a millimetre, and the body is moved by a tenth of that.
TEST(Gaps, AreAsPreciseFarFromTheOriginAsNearIt) {
  const Vec3 far(10000, 10000, -10000);
  const auto far_sheet = [&](float, float) { return far.y; };
  const std::vector<std::pair<Shape, Vec3>> floors = {{box_shape({4, 1, 4}), far - Vec3(0, 0.5f, 0)},
                                                      {flat_sheet_shape(4, 4), far},
                                                      {plane_shape(), {0, far.y, 0}},
                                                      {sheet_shape(4, 30000, far_sheet), Vec3(0)}};
  const Shape offset_box = compound_shape({{.shape = box_shape(Vec3(0.5f)), .pose = {{0.3f, 0.25f, 0}}}});
  for (const auto& [floor, place] : floors) {
    for (const Shape& shape : {box_shape(Vec3(1)), sphere_shape(0.5f), cylinder_shape(0.5f, 1), offset_box}) {
      Rig rig;
      rig.put(static_body({.shape = floor}), place);
      const Body body = rig.put(dynamic_body(1, {.shape = shape}), far - Vec3(0, shape.bounds().min.y, 0));
      sim::ContactFinder finder(rig.data(), nullptr);
      for (int step = 1; step <= 20; ++step) {
        const std::vector<Touch> touches = touches_after(rig, finder, body, {0.004f, -1e-4f, 0});
        ASSERT_FALSE(touches.empty());
        for (const Touch& touch : touches) ASSERT_NEAR(touch.gap, -1e-4f * step, 1e-5f) << place.y << ' ' << step;
      }
    }
  }
}

TEST(Gaps, OfKeptPointsHideNoCornerThatComesDownSlowly) {
  Rig rig;
  rig.floor();
  const Body crate = rig.crate({0, 0.5f, 0});
  sim::ContactFinder finder(rig.data(), nullptr);
  for (float angle = 0.1f; angle > -0.01f; angle -= 0.001f) {
    const Quat tilt = rotation_about({0, 0, 1}, angle);
    rig.teleport(crate.id(), {tilt * Vec3(0.5f, 0.5f, 0), tilt});
    float least = HUGE_VALF;
    for (const Touch& touch : touches_after(rig, finder, crate, Vec3(0))) least = std::min(least, touch.gap);
    ASSERT_NEAR(least, std::min(std::sin(angle), 0.0f), 1e-4f) << angle;
  }
}

// A restore forgets which pairs were known to be apart, and builds the trees and the pools anew.
TEST(Clearances, AndLooseBoxesChangeNoBitOfAHeap) {
  const auto fill = [](Rig& rig) {
    Random random(8);
    rig.put(static_body({.shape = sheet_shape(12, 8, [](float x, float z) { return 0.2f * (x * x + z * z); })}),
            Vec3(0));
    rig.put(kinematic_body({.shape = box_shape({3, 0.1f, 0.1f}), .angular_velocity = {0, 1, 0}}), {0, 0.7f, 0});
    std::vector<Shape> shapes = solid_shapes(0.4f);
    shapes.push_back(box_shape({1, 0.02f, 0.02f}));
    for (std::size_t i = 0; i < 200; ++i) {
      const Vec3 start = random.in_box({-2, 2, -2}, {2, 7, 2});
      rig.put(dynamic_body(1, {.shape = shapes[i % shapes.size()]}), start, random.rotation());
    }
  };
  Rig kept({}, 60), forgetful({}, 60);
  fill(kept);
  fill(forgetful);
  for (int step = 0; step < 150; ++step) {
    kept.step(kept.dt);
    forgetful.restore(forgetful.save());
    forgetful.step(forgetful.dt);
    ASSERT_EQ(kept.digest(), forgetful.digest()) << step;
  }
}

}  // namespace tactus::test::contact_finding
