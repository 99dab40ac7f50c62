#include <tactus/core/random.h>

#include <algorithm>

#include "core/internal/hasher.h"
#include "physics/internal/debug_lines.h"
#include "physics/internal/physics_world.h"
#include "physics/internal/queries.h"
#include "tests/physics/shape_samples.h"
#include "tests/support/expect.h"

namespace tactus::test::queries {

constexpr Vec3 down{0, -1, 0};
constexpr Vec3 up{0, 1, 0};
constexpr Vec3 right{1, 0, 0};
enum class Layer { world, glass };
enum class Label { target };

BodyId put(PhysicsWorld& world, const Shape& shape, Vec3 position, BodyDef def = {}) {
  def.shape = shape;
  return world.add(def, {position});
}

Hash hash_of(const PhysicsWorld& world) {
  Hasher hasher;
  world.hash(hasher);
  return hasher.finish();
}

TEST(Ray, MeetsEveryKindOfShapeWhereGeometrySays) {
  struct Case {
    Shape shape;
    float height;  // Of the surface at x = 0.3, z = 0.
    Vec3 normal;
  };
  const std::vector<Case> cases{
      {box_shape({1, 2, 1}), 1, up},
      {sphere_shape(0.5f), 0.4f, {0.6f, 0.8f, 0}},
      {capsule_shape(0.5f, 3), 1.4f, {0.6f, 0.8f, 0}},
      {cylinder_shape(0.5f, 3), 1.5f, up},
      {cone_shape(0.6f, 0.8f), 0, {0.8f, 0.6f, 0}},
      {hull_shape(box_corners({1, 1, 1})), 0.5f, up},
      {plane_shape(), 0, up},
      {flat_sheet(4).shape(), 0, up},
      {height_field_shape({2, 2, {0, 0.75f, 0, 0.75f}}), 0.6f, {-0.6f, 0.8f, 0}},
      {compound_shape({{.shape = sphere_shape(1)}, {.shape = box_shape(Vec3(1)), .pose = {{0, 2, 0}}}}), 2.5f, up}};
  Random random(1);
  for (const Case& expected : cases) {
    SCOPED_TRACE(&expected - cases.data());
    PhysicsWorld world;
    const Pose pose{random.in_sphere(10), random.rotation()};
    const BodyId body = world.add({.shape = expected.shape}, pose, NodeId{4, 1}, Label::target);
    const Ray ray{pose.apply({0.3f, 5, 0}), pose.rotation * down};
    const Hit hit = raycast(world, ray).value();
    EXPECT_EQ(hit.body, body);
    EXPECT_EQ(hit.node, (NodeId{4, 1}));
    EXPECT_EQ(hit.tag, Label::target);
    EXPECT_NEAR(hit.distance, 5 - expected.height, 1e-4f);
    EXPECT_CLOSE(hit.point, pose.apply({0.3f, expected.height, 0}), 1e-4f);
    EXPECT_CLOSE(hit.normal, pose.rotation * expected.normal, 2e-3f);
    EXPECT_FALSE(raycast_any(world, ray, {.max_distance = hit.distance - 0.001f}));
    EXPECT_FALSE(raycast_any(world, {ray.origin, -ray.direction}));
  }
}

TEST(Ray, LeavesASolidUnseenButHitsAMeshFromBehind) {
  PhysicsWorld world;
  for (const Shape& shape : {box_shape(Vec3(1)), sphere_shape(1), capsule_shape(1, 3), cone_shape(1, 2)})
    put(world, shape, {0.1f, 0, 0});
  const BodyId roof = put(world, flat_sheet(2).shape(), {0, 4, 0});
  const std::vector<Hit> hits = raycast_all(world, {Vec3(0), up});
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_EQ(hits[0].body, roof);
  EXPECT_EQ(hits[0].normal, down);
}

TEST(Ray, NeverSlipsBetweenTriangles) {
  Random random(2);
  HeightFieldDef def{.columns = 41, .rows = 41, .heights = std::vector<float>(std::size_t{41} * 41)};
  for (float& height : def.heights) height = random.range(0, 0.01f);
  for (const Shape& ground : {height_field_shape(def), flat_sheet(40).shape()}) {
    PhysicsWorld world;
    put(world, ground, Vec3(0));
    for (int trial = 0; trial < 500; ++trial) {
      const Vec3 corner = glm::round(random.in_box({-18, 0, -18}, {18, 0, 18}));
      const Vec3 from = trial % 2 == 0 ? corner + up : random.in_box({-50, 2, -50}, {50, 10, 50});
      const std::optional<Hit> hit = raycast(world, {from, corner - from});
      ASSERT_TRUE(hit);
      EXPECT_CLOSE(hit.value().point, corner, 0.4f);
    }
  }
}

TEST(Ray, AllHitsComeNearestFirstOneABodyAndTiesGoByBody) {
  PhysicsWorld world;
  const Shape cube = box_shape(Vec3(1));
  const BodyId far = put(world, compound_shape({{.shape = cube, .pose = {{3, 0, 0}}}, {.shape = cube}}), {9, 0, 0});
  const BodyId first = put(world, cube, {5, 0, 0});
  const BodyId second = put(world, cube, {5, 0.25f, 0});
  const std::vector<Hit> hits = raycast_all(world, {Vec3(0), right});
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_EQ(hits[0].body, first);
  EXPECT_EQ(hits[1].body, second);
  EXPECT_EQ(hits[2].body, far);
  EXPECT_EQ(hits[2].distance, 8.5f);
  EXPECT_EQ(raycast(world, {Vec3(0), right}).value().body, first);
  EXPECT_EQ(sweep(world, cube, {}, right * 20.0f).value().body, first);
}

TEST(Query, HeedsLayersTriggersAndWhatToIgnore) {
  PhysicsWorld world;
  const Shape cube = box_shape(Vec3(1));
  const BodyId trigger = put(world, cube, {2, 0, 0}, {.trigger = true});
  const BodyId self = world.add({.shape = cube}, {{4, 0, 0}}, NodeId{1, 1});
  const BodyId glass =
      put(world, compound_shape({{.shape = cube, .filter = Filter{.layers = Layer::glass}}}), {6, 0, 0});
  const BodyId wall = put(world, cube, {8, 0, 0});
  const auto expect_first = [&](const QueryFilter& filter, BodyId body) {
    const RayOptions options{20, filter.layers, filter.ignore, filter.ignore_body, filter.triggers};
    EXPECT_EQ(raycast(world, {Vec3(0), right}, options).value().body, body);
    EXPECT_EQ(sweep(world, sphere_shape(0.1f), {}, right * 20.0f, filter).value().body, body);
    EXPECT_EQ(overlap(world, box_shape({20, 1, 1}), {}, filter).at(0).body, body);
  };
  expect_first({}, self);
  expect_first({.triggers = true}, trigger);
  expect_first({.ignore = NodeId{1, 1}}, glass);
  expect_first({.layers = Layer::glass}, glass);
  expect_first({.layers = Layer::world, .ignore_body = self}, wall);
}

TEST(Query, SeesEditsAtOnce) {
  PhysicsWorld world;
  const BodyId body = put(world, sphere_shape(1), {5, 0, 0}, dynamic_body(1));
  world.teleport(body, {{50, 0, 0}});
  EXPECT_EQ(raycast(world, {Vec3(0), right}).value().distance, 49);
  world.remove(body);
  EXPECT_FALSE(raycast(world, {Vec3(0), right}));
}

std::vector<Shape> convex_shapes() {
  return {box_shape({1, 0.6f, 0.8f}),
          sphere_shape(0.5f),
          capsule_shape(0.3f, 1.4f),
          cylinder_shape(0.4f, 1),
          cone_shape(0.5f, 1),
          hull_shape(box_corners({0.5f, 1, 0.7f})),
          compound_shape({{.shape = sphere_shape(0.3f), .pose = {{0.3f, 0, 0}}}, {.shape = box_shape(Vec3(0.5f))}})};
}

TEST(Sweep, StopsJustWhereAnOverlapBegins) {
  Random random(3);
  const std::vector<Shape> movers = convex_shapes();
  std::vector<Shape> targets = movers;
  targets.insert(targets.end(),
                 {plane_shape(), flat_sheet(4).shape(), height_field_shape({2, 2, {0, 0.3f, 0.2f, 0}, {3, 3}})});
  for (const Shape& target : targets) {
    for (int trial = 0; trial < 70; ++trial) {
      SCOPED_TRACE(concat("target ", &target - targets.data(), ", trial ", trial));
      PhysicsWorld world;
      const Pose place{random.in_sphere(3), random.rotation()};
      world.add({.shape = target}, place);
      const Shape& mover = movers[trial % movers.size()];
      const Pose from{place.apply(random.in_box({-3, 3, -3}, {3, 4, 3})), random.rotation()};
      const Vec3 way = glm::normalize(place.position + random.in_sphere(0.2f) - from.position);
      const Hit hit = sweep(world, mover, from, way * 10.0f).value();
      const auto overlaps_at = [&](float distance) {
        return !overlap(world, mover, {from.position + way * distance, from.rotation}).empty();
      };
      ASSERT_FALSE(overlaps_at(hit.distance - 0.001f));
      ASSERT_TRUE(overlaps_at(hit.distance + 0.001f));
      ASSERT_LT(glm::dot(hit.normal, way), 0);
      ASSERT_FALSE(overlap(world, sphere_shape(0.001f), {hit.point}).empty());
    }
  }
}

TEST(Sweep, SlidesAlongWhatItRestsOnButCannotGoIn) {
  for (const Shape& floor : {plane_shape(), flat_sheet(20).shape(),
                             compound_shape({{.shape = box_shape({1000, 1, 1000}), .pose = {{0, -0.5f, 0}}}})}) {
    PhysicsWorld world;
    put(world, floor, Vec3(0));
    for (const Shape& mover : {box_shape(Vec3(1)), sphere_shape(0.5f), cylinder_shape(0.4f, 1)}) {
      for (const float height : {0.5f, 0.498f}) {
        const Pose resting{{0.1f, height, 0.2f}};
        EXPECT_FALSE(sweep(world, mover, resting, {5, 0, 3}));
        EXPECT_FALSE(sweep(world, mover, resting, up));
        const Hit hit = sweep(world, mover, resting, {1, -1, 0}).value();
        EXPECT_NEAR(hit.distance, 0, 1e-5f);
        EXPECT_CLOSE(hit.normal, up, 1e-4f);
      }
    }
  }
}

TEST(Overlap, GoesByShapesNotBoxesAndListsEachBodyOnce) {
  PhysicsWorld world;
  const Shape ball = sphere_shape(1);
  const BodyId twin = put(world, compound_shape({{.shape = ball}, {.shape = ball}}), {1.9f, 0, 0});
  put(world, ball, {1.5f, 1.5f, 0});
  const BodyId around = put(world, box_shape(Vec3(10)), Vec3(0));
  const std::vector<BodyRef> found = overlap(world, ball, {});
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].body, twin);
  EXPECT_EQ(found[1].body, around);
}

TEST(Query, LeavesNoTraceAndAnswersTheSameAfterARestore) {
  PhysicsWorld asked, quiet, restored;
  const std::vector<Shape> shapes = convex_shapes();
  for (PhysicsWorld* world : {&asked, &quiet}) {
    Random random(4);
    put(*world, flat_sheet(20).shape(), Vec3(0));
    for (int i = 0; i < 40; ++i)
      put(*world, shapes[i % shapes.size()], random.in_box({-3, 1, -3}, {3, 8, 3}), dynamic_body(1));
  }
  const auto answers = [&](const PhysicsWorld& world, int seed) {
    Random random(seed);
    Hasher hasher;
    const Ray ray{random.in_box({-3, 4, -3}, {3, 8, 3}), down + random.in_sphere(0.3f)};
    for (const Hit& hit : raycast_all(world, ray)) hasher.add(std::array{hit.point, hit.normal});
    hasher.add(sweep(world, shapes[0], {ray.origin}, ray.direction * 20.0f).value_or(Hit{}).point);
    for (const BodyRef& body : overlap(world, shapes[2], {ray.at(4)})) hasher.add(body.body);
    return hasher.finish();
  };
  for (int step = 0; step < 150; ++step) {
    restored.restore(asked.save());
    ASSERT_EQ(answers(asked, step), answers(restored, step));
    asked.step(1.0f / 120);
    quiet.step(1.0f / 120);
  }
  EXPECT_EQ(hash_of(asked), hash_of(quiet));
}

TEST(Query, BadInputNamesTheField) {
  const PhysicsWorld world;
  EXPECT_ERROR(raycast(world, {Vec3(NAN), up}), "ray.origin");
  EXPECT_ERROR(raycast(world, {Vec3(0), Vec3(0)}), "ray.direction");
  EXPECT_ERROR(raycast(world, {}, {.max_distance = -1}), "max_distance");
  EXPECT_ERROR(sweep(world, {}, {}, up), "shape is empty");
  EXPECT_ERROR(sweep(world, sphere_shape(1), {}, Vec3(INFINITY)), "motion");
  EXPECT_ERROR(overlap(world, plane_shape(), {}), "convex parts");
}

std::vector<DebugSegment> lines_in(const PhysicsWorld& world, Vec3 color, Vec3 eye = Vec3(0)) {
  std::vector<DebugSegment> lines;
  append_debug_lines(world, eye, lines);
  std::erase_if(lines, [&](const DebugSegment& line) { return line.color != color; });
  return lines;
}

TEST(DebugLines, OutlineEachShapeAtItsFullSize) {
  std::vector<Shape> shapes = convex_shapes();
  shapes.insert(shapes.end(), {ring_mesh(8, 4).shape(), height_field_shape({2, 2, {0, 1, 2, 3}})});
  for (const Shape& shape : shapes) {
    PhysicsWorld world;
    put(world, shape, {1, 2, 3});
    Bounds drawn;
    for (const DebugSegment& line : lines_in(world, debug_colors::fixed)) {
      drawn.include(line.from);
      drawn.include(line.to);
    }
    EXPECT_CLOSE(drawn.min, shape.bounds().min + Vec3(1, 2, 3), 1e-5f);
    EXPECT_CLOSE(drawn.max, shape.bounds().max + Vec3(1, 2, 3), 1e-5f);
  }
}

TEST(DebugLines, ShowContactsJointsBoundsAndSleep) {
  PhysicsWorld world;
  put(world, plane_shape(), Vec3(0));
  const BodyId crate = put(world, box_shape(Vec3(1)), {0, 0.5f, 0}, dynamic_body(1));
  world.step(1.0f / 120);
  EXPECT_EQ(lines_in(world, debug_colors::awake).size(), 12U);
  EXPECT_EQ(lines_in(world, debug_colors::bounds).size(), 12U);
  EXPECT_EQ(lines_in(world, debug_colors::contact).size(), 4U);
  world.add_joint(crate, {}, ball_joint({.anchor = {0, 3, 0}}));
  EXPECT_CLOSE(lines_in(world, debug_colors::joint).at(0).to, Vec3(0, 3, 0), 1e-5f);
  for (int step = 0; step < 120; ++step) world.step(1.0f / 120);
  EXPECT_TRUE(lines_in(world, debug_colors::awake).empty());
  EXPECT_EQ(lines_in(world, debug_colors::asleep).size(), 12U);
}

TEST(DebugLines, DrawALargeMeshOnlyAroundTheEye) {
  PhysicsWorld world;
  put(world, height_field_shape({501, 501, std::vector<float>(std::size_t{501} * 501)}), Vec3(0));
  const std::vector<DebugSegment> lines = lines_in(world, debug_colors::fixed, {100, 5, 100});
  ASSERT_FALSE(lines.empty());
  EXPECT_LT(lines.size(), 15000U);
  for (const DebugSegment& line : lines) {
    ASSERT_TRUE(near(line.from, Vec3(100, 0, 100), 35));
    ASSERT_FALSE(line.on_top);
  }
}

TEST(DebugLines, EachLayerHasItsOwnSwitch) {
  PhysicsWorld world;
  put(world, plane_shape(), Vec3(0));
  const BodyId crate = world.add(dynamic_body(1, {.shape = box_shape(Vec3(1))}), {{0, 0.5f, 0}});
  world.add(static_body({.shape = box_shape(Vec3(1)), .trigger = true}), {{5, 1, 0}});
  world.add_joint(crate, {}, slider_joint({.axis = {0, 1, 0}}));
  world.step(1.0f / 120);
  const std::array<std::pair<bool DebugLayers::*, Vec3>, 6> switches{{{&DebugLayers::colliders, debug_colors::awake},
                                                                      {&DebugLayers::terrain, debug_colors::fixed},
                                                                      {&DebugLayers::triggers, debug_colors::trigger},
                                                                      {&DebugLayers::body_bounds, debug_colors::bounds},
                                                                      {&DebugLayers::contacts, debug_colors::contact},
                                                                      {&DebugLayers::joints, debug_colors::joint}}};
  for (const auto& off : switches) {
    DebugLayers layers;
    layers.*off.first = false;
    std::vector<DebugSegment> lines;
    append_debug_lines(world, Vec3(0), lines, layers);
    for (const auto& each : switches) {
      const auto in_color = [&](const DebugSegment& line) { return line.color == each.second; };
      EXPECT_EQ(std::any_of(lines.begin(), lines.end(), in_color), each.first != off.first);
    }
  }
}

}  // namespace tactus::test::queries
