// Each fast path of collision detection against a slow and plain one.

#include <tactus/core/random.h>

#include "physics/src/collision/epa.h"
#include "physics/src/collision/manifold.h"
#include "physics/src/collision/near_triangles.h"
#include "physics/src/collision/proximity.h"
#include "tests/physics/rig.h"
#include "tests/physics/shape_samples.h"

namespace tactus::test::collision {

using sim::Convex;

Shape random_hull(Random& random, int count) {
  std::vector<Vec3> points(count);
  for (Vec3& point : points) point = random.direction() * Vec3(0.6f, 0.5f, 0.4f);
  return hull_shape(points);
}

std::vector<Shape> convex_shapes(Random& random) {
  std::vector<Shape> shapes = solid_shapes(1);
  shapes.back() = random_hull(random, 41);
  return shapes;
}

Convex placed(const Shape& shape, Vec3 position, Quat rotation) {
  return {primitive(shape), glm::mat3_cast(rotation), position};
}

float gap_along(const Convex& a, const Convex& b, Vec3 normal) {
  return glm::dot(a.core_support(-normal) - b.core_support(normal), normal) - a.skin() - b.skin();
}

/// The widest gap along any face's normal or across any two edges, which is exact for polyhedra that overlap.
float widest_gap(const Convex& a, const Convex& b) {
  float widest = -HUGE_VALF;
  const auto consider = [&](Vec3 axis) {
    if (glm::length(axis) < 1e-4f) return;
    widest = std::max({widest, gap_along(a, b, glm::normalize(axis)), gap_along(a, b, -glm::normalize(axis))});
  };
  for (const Convex* each : {&a, &b}) {
    for (const Polyhedron::Face& face : each->geometry->polyhedron.faces) consider(each->basis * face.normal);
  }
  for (const Polyhedron::Edge& p : a.geometry->polyhedron.edges) {
    for (const Polyhedron::Edge& q : b.geometry->polyhedron.edges) {
      consider(glm::cross(a.vertex(p.to) - a.vertex(p.from), b.vertex(q.to) - b.vertex(q.from)));
    }
  }
  return widest;
}

Shape rough_ground(Random& random, bool field) {
  if (!field) return sheet_shape(15, 6, [&](float, float) { return random.range(0.0f, 0.4f); });
  HeightFieldDef def{.columns = 16, .rows = 16, .heights = std::vector<float>(256), .spacing = Vec2(0.4f)};
  for (float& height : def.heights) height = random.range(0.0f, 0.4f);
  return height_field_shape(def);
}

TEST(Epa, FindsTheShortestWayOutOfADeepOverlap) {
  Random random(5);
  for (int round = 0; round < 150; ++round) {
    const Shape first = random_hull(random, 12),
                second = round % 3 == 0 ? box_shape({30, 1, 30}) : random_hull(random, 8);
    const Vec3 place = round % 5 == 0 ? Vec3(0) : random.in_sphere(0.1f);
    const Convex a = placed(first, place, random.rotation());
    const Convex b = placed(second, Vec3(0), random.rotation());
    const float widest = widest_gap(a, b);
    if (widest >= 0) continue;
    const std::optional<Vec3> normal = sim::penetration_normal(a, b, random.direction(), 0.3f);
    ASSERT_TRUE(normal) << round;
    EXPECT_NEAR(gap_along(a, b, *normal), widest, 2e-4f) << round;
  }
}

TEST(Epa, CopesWithRoundAndCoincidentShapes) {
  const Quat upright(1, 0, 0, 0);
  const Shape cube = box_shape({1, 2, 3}), ball = sphere_shape(0.5f), drum = cylinder_shape(0.5f, 2);
  for (const auto& [shape, depth] : {std::pair(cube, 1.0f), std::pair(ball, 1.0f), std::pair(drum, 1.0f)}) {
    const Convex a = placed(shape, Vec3(0), upright);
    const std::optional<Vec3> normal = sim::penetration_normal(a, a, {0, 1, 0}, 0.5f);
    ASSERT_TRUE(normal);
    EXPECT_NEAR(gap_along(a, a, *normal), -depth, 2e-3f);
  }
}

TEST(HullSupport, IsTheFarthestVertexAndGivesTheBounds) {
  Random random(1);
  for (const int count : {4, 5, 7, 32, 61}) {
    const Shape shape = random_hull(random, count);
    const Geometry& hull = *primitive(shape);
    for (int trial = 0; trial < 200; ++trial) {
      const Mat3 basis = glm::mat3_cast(random.rotation());
      const Bounds bounds = sim::grown(hull.bounds_at(basis, Vec3(0)), 1e-6f);
      for (const Vec3 vertex : hull.polyhedron.vertices) {
        ASSERT_LE(glm::dot(vertex, basis[0]), glm::dot(hull.support(basis[0]), basis[0]));
        ASSERT_TRUE(bounds.overlaps({basis * vertex, basis * vertex}));
      }
    }
  }
}

// No normal shows a wider gap than the distance, and no two points of the surfaces are closer than it.
TEST(ConvexGap, ApartIsBothAGapAlongItsNormalAndADistanceBetweenPoints) {
  Random random(2);
  const std::vector<Shape> shapes = convex_shapes(random);
  int apart = 0;
  for (std::size_t trial = 0; trial < 3000; ++trial) {
    const Convex a = placed(shapes[trial % shapes.size()], random.direction() * 1.1f, random.rotation());
    const Shape sheet = mesh_shape(std::array{random.in_sphere(1), random.in_sphere(1), random.in_sphere(1)},
                                   std::array<std::uint32_t, 3>{0, 1, 2});
    const bool on_triangle = trial % 2 == 0;
    const Convex b = on_triangle ? Convex::triangle(primitive(sheet)->triangles->corners(0))
                                 : placed(shapes[trial / 7 % shapes.size()], Vec3(0), random.rotation());
    const sim::Gap gap = sim::gap_between(a, b, 10);
    std::vector<SurfacePoint> exact;
    find_near_points({a.geometry, a.basis, a.origin}, 10,
                     on_triangle ? PlacedGeometry{primitive(sheet)} : PlacedGeometry{b.geometry, b.basis, b.origin},
                     exact);
    if (exact.at(0).distance < 0.01f || !gap.has_point) continue;
    ++apart;
    ASSERT_NEAR(gap.distance, exact[0].distance, 1e-4f) << trial;
    ASSERT_NEAR(gap_along(a, b, gap.normal), gap.distance, 2e-4f) << trial;
  }
  EXPECT_GT(apart, 1500);
}

// In an overlap the search keeps to the nearest way out, and now and then another is a little shorter.
TEST(ConvexGap, OfHullsFromAWarmStartIsAlwaysTheWidestNearbyAndMostlyOfAllAxes) {
  int widest = 0;
  Random random(3);
  const Shape first = random_hull(random, 12), second = random_hull(random, 9);
  for (int trial = 0; trial < 30; ++trial) {
    Quat rotation = random.rotation();
    Convex a = placed(first, random.direction() * 2.0f, rotation);
    const Convex b = placed(second, Vec3(0), random.rotation());
    const Quat turn = rotation_about(random.direction(), 0.02f);
    sim::Gap gap = sim::gap_between(a, b, 10);
    for (int step = 0; step < 30; ++step) {
      a.origin -= gap.normal * (gap.distance + 0.003f);
      a.basis = glm::mat3_cast(rotation = turn * rotation);
      gap = sim::gap_between(a, b, 10, {gap.normal, gap.features});
      ASSERT_NEAR(gap_along(a, b, gap.normal), gap.distance, 1e-5f);
      for (int nudge = 0; nudge < 20; ++nudge) {
        const Vec3 nearby = glm::normalize(gap.normal + random.direction() * 0.01f);
        ASSERT_LT(gap_along(a, b, nearby), gap.distance + 1e-5f) << trial << ' ' << step;
      }
      widest += gap.distance > widest_gap(a, b) - 2e-5f ? 1 : 0;
    }
  }
  EXPECT_GT(widest, 870) << "of 900";
}

TEST(ConvexGap, IsNotFooledByARodThatPassesBesideATriangleAndEndsUnderIt) {
  const Shape rod = capsule_shape(0.01f, 4);
  const Convex a = placed(rod, {1.8f, 0.05f, 0}, rotation_about({0, 0, 1}, 0.1f - pi / 2));
  const Convex b = Convex::triangle({Vec3(-0.5f, 0, -0.5f), Vec3(-0.5f, 0, 0.5f), Vec3(0.3f, 0, 0)});
  EXPECT_NEAR(sim::gap_between(a, b, 1).distance, 1.5f * std::sin(0.1f) - 0.05f * std::cos(0.1f) - 0.01f, 1e-4f);
}

TEST(NearTriangles, HoldAllThatComeWithinRangeAndTheRestAreClear) {
  Random random(4);
  const std::vector<Shape> shapes = convex_shapes(random);
  sim::NearTriangles near;
  std::size_t kept = 0, needed = 0;
  for (const bool field : {false, true}) {
    const Shape ground = rough_ground(random, field);
    const Triangles& mesh = *primitive(ground)->triangles;
    for (std::size_t trial = 0; trial < 70; ++trial) {
      const Convex start =
          placed(shapes[trial % shapes.size()], random.in_box({-2, 0.5f, -2}, {2, 1, 2}), random.rotation());
      const Vec3 travel = random.direction() * (trial % 3 == 0 ? 1.5f : 0.1f);
      const float clearance = near.find(mesh, Vec3(0), start, travel, 0.05f, 0.2f);
      kept += near.found().size();
      for (std::uint32_t index = 0; index < mesh.size(); ++index) {
        const bool found = std::ranges::count(near.found(), index, &sim::NearTriangles::Near::index) == 1;
        const Convex triangle = Convex::triangle(mesh.corners(index));
        const float at_start = sim::gap_by_supports(start, triangle, 10).distance;
        ASSERT_TRUE(found || at_start > clearance - 1e-4f) << trial;
        bool meets = false;
        for (int part = 0; part <= 4; ++part) {
          const Convex moved{start.geometry, start.basis, start.origin + travel * (part / 4.0f)};
          meets |= sim::gap_by_supports(moved, triangle, 0.1f).distance < 0.049f;
        }
        ASSERT_TRUE(found || !meets) << trial;
        needed += meets ? 1 : 0;
      }
    }
  }
  EXPECT_GT(needed, 300U);
  EXPECT_LT(kept, 3 * needed);
}

TEST(TriangleRays, HitWhatTestingEveryTriangleWould) {
  Random random(5);
  for (const bool field : {false, true}) {
    const Shape ground = rough_ground(random, field);
    const Triangles& mesh = *primitive(ground)->triangles;
    for (int trial = 0; trial < 1000; ++trial) {
      const auto [a, b, c] = mesh.corners(static_cast<std::uint32_t>(random.range(0.0f, mesh.size() - 1.0f)));
      const glm::dvec3 target = std::array{a, (a + b) / 2.0f, (a + b + c) / 3.0f}[trial % 3];
      const glm::dvec3 way = trial % 7 == 0 ? Vec3(0, -1, 0) : random.direction();
      TriangleRay fast{target - way * (trial % 2 == 0 ? 3.0 : 3000.0), glm::normalize(way), 1e4f};
      TriangleRay plain = fast;
      mesh.cast(fast);
      for (std::uint32_t index = 0; index < mesh.size(); ++index) plain.test(index, mesh.corners(index));
      ASSERT_EQ(fast.hit, plain.hit) << trial;
      ASSERT_EQ(fast.distance, plain.distance);
    }
  }
}

TEST(PrimitiveRays, HitWhereConservativeAdvancementDoes) {
  Random random(6);
  for (const Shape& shape : {capsule_shape(0.3f, 1.6f), box_shape({1, 0.5f, 1.4f}), random_hull(random, 20)}) {
    int hits = 0;
    for (int trial = 0; trial < 500; ++trial) {
      const Vec3 origin = random.in_sphere(2);
      const Vec3 direction = trial % 9 == 0 ? Vec3(0, -1, 0) : glm::normalize(random.in_sphere(0.7f) - origin);
      const auto fast = cast_ray({origin, direction}, 10, {primitive(shape)});
      const auto plain = cast_point(origin, direction, 10, *primitive(shape));
      ASSERT_EQ(fast.has_value(), plain.has_value()) << trial;
      if (!fast || !plain) continue;
      ++hits;
      ASSERT_NEAR(fast->distance, plain->distance, 1e-3f);
    }
    EXPECT_GT(hits, 100);
  }
}

// A ball of radius 0.25 whose centre is fixed in one body, over a plane that is fixed in the other.
TEST(Follow, KeepsTheGapOfABallOverAFaceExactWhicheverBodyHasTheFace) {
  Random random(7);
  for (const bool face_on_a : {false, true}) {
    const Vec3 up(0, face_on_a ? -1 : 1, 0), ball(0.3f, 0.1f, -0.2f);
    const auto true_gap = [&](const sim::RelativePose& a) {
      return glm::dot(face_on_a ? glm::conjugate(a.turn) * (ball - a.offset) : a.offset + a.turn * ball, up) - 0.25f;
    };
    sim::RelativePose pose{{0, 0.4f, 0}, Vec3(0), no_rotation};
    sim::Manifold manifold{.offset = pose.offset, .normal = {0, 1, 0}, .normal_on_a = face_on_a, .count = 1};
    manifold.gaps[0] = true_gap(pose);
    manifold.points[0] = (face_on_a ? ball - pose.offset : ball) - up * (0.25f + manifold.gaps[0] / 2);
    for (int step = 0; step < 100; ++step) {
      pose.offset += random.in_sphere(0.02f);
      pose.turn = glm::normalize(rotation_about(random.direction(), 0.05f) * pose.turn);
      sim::follow(manifold, pose, {face_on_a ? 0 : 0.25f, face_on_a ? 0.25f : 0, 0});
      ASSERT_NEAR(manifold.gaps[0], true_gap(pose), 1e-5f) << step;
    }
  }
}

}  // namespace tactus::test::collision
