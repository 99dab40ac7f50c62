#include <tactus/core/random.h>
#include <tactus/physics/shape.h>

#include <algorithm>
#include <cstdlib>
#include <future>

#include "physics/src/collision/proximity.h"
#include "tests/physics/shape_samples.h"
#include "tests/support/expect.h"
#include "tests/support/system.h"

namespace tactus::test::shapes {

const Geometry& geometry_of(const Shape& shape) { return *ShapeData::of(shape).leaves.at(0).geometry; }

/// How far a point is from the shape; negative inside.
float distance_to(const Shape& shape, Vec3 point) {
  const Shape probe = sphere_shape(1e-5f);
  std::vector<SurfacePoint> points;
  for (const ShapeLeaf& leaf : ShapeData::of(shape).leaves) {
    find_near_points({&geometry_of(probe), Mat3(1), point}, 100, place_leaf(leaf, {}), points);
  }
  float least = 100;
  for (const SurfacePoint& at : points) least = std::min(least, at.distance);
  return least;
}

void expect_same_mass(const Shape& a, const Shape& b, float tolerance) {
  EXPECT_NEAR(a.volume() / b.volume(), 1, tolerance);
  EXPECT_CLOSE(a.center_of_mass(), b.center_of_mass(), tolerance);
  const Mat3& expected = ShapeData::of(b).inertia;
  for (int i = 0; i < 3; ++i) EXPECT_CLOSE(ShapeData::of(a).inertia[i], expected[i], tolerance * expected[i][i]);
}

void expect_convex_and_closed(const Polyhedron& hull, float tolerance) {
  EXPECT_EQ(hull.vertices.size() + hull.faces.size(), hull.edges.size() + 2);
  for (const Polyhedron::Face& face : hull.faces) {
    for (int i = 0; i < face.count; ++i) {
      ASSERT_NEAR(glm::dot(face.normal, hull.vertices[hull.loops[face.first + i]]), face.offset, tolerance);
    }
  }
}

TEST(Surface, TheRuleListedFirstWinsAndTheDefaultYields) {
  const auto grip = [](Combine a, Combine b) {
    return combined({.friction = 0.2f, .friction_combine = a}, {.friction = 0.8f, .friction_combine = b}).friction;
  };
  EXPECT_FLOAT_EQ(grip(Combine::minimum, Combine::average), 0.5f);
  EXPECT_FLOAT_EQ(grip(Combine::minimum, Combine::maximum), 0.2f);
  EXPECT_FLOAT_EQ(grip(Combine::multiply, Combine::maximum), 0.8f);
  EXPECT_FLOAT_EQ(grip(Combine::multiply, Combine::automatic), 0.16f);
  EXPECT_FLOAT_EQ(grip(Combine::automatic, Combine::automatic), 0.4f);
  EXPECT_EQ(combined({.restitution = 0.8f}, {}).restitution, 0.8f);
}

TEST(Filter, BothSidesMustAgree) {
  enum class Layer { world, player, debris, too_high = 64 };
  const Filter player{.layers = Layer::player};
  const Filter debris{.layers = Layer::debris, .collides_with = ~Layers{Layer::player, Layer::debris}};
  EXPECT_TRUE(debris.accepts({}));
  EXPECT_TRUE(player.accepts({}));
  EXPECT_FALSE(player.accepts(debris));
  EXPECT_FALSE(debris.accepts(debris));
  EXPECT_ERROR((void)Layers(Layer::too_high), "from 0 to 63, not 64");
}

TEST(Shape, PrimitivesHaveTheirExactSizeAndVolume) {
  for (const Shape& shape :
       {box_shape({1, 3, 1}), capsule_shape(0.5f, 3), cylinder_shape(0.5f, 3), cone_shape(0.5f, 3)}) {
    EXPECT_EQ(shape.bounds(), (Bounds{{-0.5f, -1.5f, -0.5f}, {0.5f, 1.5f, 0.5f}}));
  }
  EXPECT_FLOAT_EQ(box_shape({1, 2, 3}).volume(), 6);
  EXPECT_FLOAT_EQ(sphere_shape(2).volume(), 32 * pi / 3);
  EXPECT_FLOAT_EQ(cone_shape(1, 3).volume(), pi);
  EXPECT_EQ(cone_shape(1, 4).center_of_mass(), Vec3(0, -1, 0));
  EXPECT_TRUE(Shape().bounds().empty());
}

// The closed forms and the sum over a hull's faces are independent, so each checks the other. The hull is inside the
// curved surface by up to 1 - cos(π/24), or 0.9% of the radius.
TEST(Shape, ClosedFormsOfMassAgreeWithAFineHull) {
  for (const Shape& shape :
       {cylinder_shape(0.4f, 1.5f), cone_shape(0.6f, 1.4f), capsule_shape(0.3f, 2), box_shape({1, 2, 3})}) {
    const SampleMesh around = sheet(24, 10, [&](int i, int j) {
      const Vec3 tilted = rotation_about({0, 0, 1}, pi * ((j % 10 + 0.5f) / 10 - 0.5f)) * Vec3(1, 0, 0);
      return geometry_of(shape).support(rotation_about({0, 1, 0}, pi * i / 12) * tilted);
    });
    expect_same_mass(hull_shape(around.positions, 256), shape, 0.04f);
  }
}

TEST(Shape, EqualContentHasEqualHashes) {
  const std::vector<Shape> shapes{box_shape({1, 1, 1}),
                                  box_shape({1, 1, 2}),
                                  sphere_shape(0.5f),
                                  cylinder_shape(0.5f, 2),
                                  cone_shape(0.5f, 2),
                                  capsule_shape(0.5f, 3),
                                  plane_shape(),
                                  flat_sheet(2).shape(),
                                  flat_sheet(3).shape(),
                                  height_field_shape({2, 3, {0, 0, 0, 0, 0, 1}}),
                                  height_field_shape({3, 2, {0, 0, 0, 0, 0, 1}}),
                                  compound_shape({{.shape = sphere_shape(0.5f), .pose = {{1, 0, 0}}}}),
                                  compound_shape({{.shape = sphere_shape(0.5f), .surface = Surface{}}}),
                                  Shape()};
  for (const Shape& shape : shapes) EXPECT_EQ(std::count(shapes.begin(), shapes.end(), shape), 1);
  EXPECT_EQ(box_shape({1, 1, 2}), shapes[1]);
  EXPECT_EQ(flat_sheet(2).shape(), shapes[7]);
}

TEST(Hull, ATurnedBoxHasSixFacesWhateverIsInsideIt) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Pose pose{random.in_sphere(5), random.rotation()};
    std::vector<Vec3> points = box_corners({1, 2, 3}, pose);
    for (int i = 0; i < 10; ++i) points.push_back(pose.apply(random.in_box({-0.4f, 1, -1}, {0.4f, 1, 1})));
    const Shape hull = hull_shape(points);
    EXPECT_EQ(geometry_of(hull).polyhedron.faces.size(), 6U);
    EXPECT_EQ(geometry_of(hull).polyhedron.vertices.size(), 8U);
    expect_same_mass(hull, compound_shape({{.shape = box_shape({1, 2, 3}), .pose = pose}}), 1e-4f);
  }
}

TEST(Hull, ManyPointsAreThinnedButKeepTheirBounds) {
  Random random(2);
  std::vector<Vec3> points(5000);
  Bounds bounds;
  for (Vec3& point : points) bounds.include(point = random.direction() * Vec3(1, 2, 0.5f));
  const Shape hull = hull_shape(points);
  EXPECT_EQ(geometry_of(hull).polyhedron.vertices.size(), 32U);
  EXPECT_EQ(hull.bounds(), bounds);
  EXPECT_GT(hull.volume(), 0.75f * 4 * pi / 3);
  EXPECT_GT(hull_shape(points, 256).volume(), 0.96f * 4 * pi / 3);
}

TEST(Hull, AnyCloudGivesAClosedConvexSolid) {
  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const Vec3 size = glm::exp(random.in_box(Vec3(-2), Vec3(2)));
    const Quat turn = random.rotation();
    std::vector<Vec3> points = box_corners(size * 0.5f, {Vec3(0), turn});
    for (int i = random.integer(0, 100); i > 0; --i) {
      const Vec3 point = random.in_box(Vec3(-1), Vec3(1));
      points.push_back(turn * (size * (trial % 2 == 0 ? point : glm::round(point * 2.0f) / 2.0f)));
    }
    const Shape hull = hull_shape(points, 256);
    SCOPED_TRACE(trial);
    expect_convex_and_closed(geometry_of(hull).polyhedron, 2e-3f * glm::length(size));
    EXPECT_GT(geometry_of(hull).inner_radius, 0);
    for (const Vec3 point : points) {
      ASSERT_LT(distance_to(hull, point), 2e-3f * glm::length(size));
    }
  }
}

TEST(Compound, TwoHalvesWeighTheSameAsTheWhole) {
  const Shape half = box_shape({1, 2, 3});
  const Shape right = compound_shape({{.shape = half, .pose = {{0.25f, 0, 0}}}});
  const Shape both =
      compound_shape({{.shape = half, .pose = {{-0.5f, 0, 0}}}, {.shape = right, .pose = {{0.25f, 0, 0}}}});
  expect_same_mass(both, box_shape({2, 2, 3}), 1e-5f);
  EXPECT_EQ(both.bounds(), box_shape({2, 2, 3}).bounds());
}

TEST(Compound, PrincipalAxesRebuildTheInertia) {
  Random random(4);
  const Shape shape =
      compound_shape({{.shape = cone_shape(0.01f, 0.05f), .pose = {{0.02f, 0, 0}, random.rotation()}},
                      {.shape = box_shape({0.01f, 0.02f, 0.03f}), .pose = {{0, 0.01f, 0.02f}, random.rotation()}}});
  const ShapeData& data = ShapeData::of(shape);
  const Mat3 axes = glm::mat3_cast(data.principal_axes);
  for (int i = 0; i < 3; ++i)
    EXPECT_CLOSE(data.inertia * axes[i], axes[i] * data.principal_inertia[i], 1e-4f * data.principal_inertia[i]);
}

TEST(Compound, APartsOwnSurfaceOutranksTheOuterOne) {
  const Shape ice =
      compound_shape({{.shape = sphere_shape(1), .surface = Surface{.friction = 0}}, {.shape = sphere_shape(2)}});
  const Shape outer = compound_shape({{.shape = ice, .surface = Surface{.friction = 1}}});
  EXPECT_EQ(ShapeData::of(outer).leaves[0].surface, Surface{.friction = 0});
  EXPECT_EQ(ShapeData::of(outer).leaves[1].surface, Surface{.friction = 1});
}

TEST(Scaled, APrimitiveStaysOneWhereItCan) {
  EXPECT_EQ(scaled(box_shape({1, 1, 1}), {2, 3, 4}), box_shape({2, 3, 4}));
  EXPECT_EQ(scaled(capsule_shape(0.5f, 2), Vec3(2)), capsule_shape(1, 4));
  EXPECT_EQ(scaled(cylinder_shape(1, 1), {2, 5, 2}), cylinder_shape(2, 5));
  EXPECT_EQ(scaled(height_field_shape({2, 2, {0, 1, 2, 3}}), {2, 3, 4}),
            height_field_shape({2, 2, {0, 3, 6, 9}, {2, 4}}));
  EXPECT_EQ(geometry_of(scaled(cone_shape(1, 4), {1, -1, 1})).kind, ShapeKind::cone);
  EXPECT_EQ(geometry_of(scaled(sphere_shape(1), {1, 2, 1})).kind, ShapeKind::hull);
}

TEST(Scaled, EverySurfacePointGoesWhereTheScaleTakesIt) {
  Random random(5);
  const std::vector<Shape> shapes{box_shape({1, 2, 0.5f}),
                                  sphere_shape(0.5f),
                                  capsule_shape(0.3f, 1.5f),
                                  cylinder_shape(0.4f, 1),
                                  cone_shape(0.5f, 1),
                                  hull_shape(box_corners({1, 1, 2}, {{0.2f, 0, 0}, random.rotation()})),
                                  ring_mesh(8, 4).shape(),
                                  height_field_shape({2, 2, {0, 0.5f, 0.3f, 0}}),
                                  plane_shape()};
  for (int trial = 0; trial < 90; ++trial) {
    const Pose pose{random.in_sphere(), random.chance(0.5f) ? random.rotation() : no_rotation};
    const Shape& part = shapes[trial % shapes.size()];
    const Vec3 signs = glm::sign(random.direction());
    const Vec3 scale = signs * (random.chance(0.5f) ? random.in_box(Vec3(0.5f), Vec3(2)) : Vec3(1.5f));
    const Shape result = scaled(compound_shape({{.shape = part, .pose = pose}}), scale);
    for (int i = 0; i < 10; ++i) {
      const Vec3 from = random.direction() * 3.0f;
      const auto hit = cast_ray({from, glm::normalize(-from)}, 10, {&geometry_of(part)});
      if (!hit) continue;
      // A round part that became a hull is inside its true surface by up to 4% of its radius.
      ASSERT_NEAR(distance_to(result, scale * pose.apply(hit->point)), 0, 0.04f) << "trial " << trial;
    }
  }
}

TEST(Triangles, AHeightFieldIsTheMeshOfItsGrid) {
  Random random(6);
  HeightFieldDef def{.columns = 7, .rows = 5, .heights = std::vector<float>(35), .spacing = {0.5f, 2}};
  for (float& height : def.heights) height = random.uniform();
  const Shape field = height_field_shape(def);
  EXPECT_EQ(geometry_of(field).triangles->corners(0)[2], Vec3(-1, def.heights[1], -4));
  SampleMesh copy;
  for (std::uint32_t i = 0; i < geometry_of(field).triangles->size() * 3; ++i) {
    copy.positions.push_back(geometry_of(field).triangles->corners(i / 3)[i % 3]);
    copy.indices.push_back(i);
  }
  const Shape mesh = copy.shape();
  const Triangles &a = *geometry_of(field).triangles, &b = *geometry_of(mesh).triangles;
  ASSERT_EQ(b.size(), 48U);
  for (std::uint32_t i = 0; i < b.size(); ++i) {
    EXPECT_GT(a.at(i).normal.y, 0);
    EXPECT_EQ(a.at(i).neighbor_normals, b.at(i).neighbor_normals);
  }
  std::vector<std::uint32_t> in_field, in_mesh;
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 corner = random.in_box({-3, -1, -6}, {2, 1, 5});
    const Bounds box{corner, corner + random.in_box(Vec3(0), Vec3(2))};
    a.find(box, in_field);
    b.find(box, in_mesh);
    std::sort(in_mesh.begin(), in_mesh.end());
    ASSERT_EQ(in_field, in_mesh);
  }
}

TEST(Triangles, ANormalCannotLeanOverTheNeighbour) {
  const Vec3 up(0, 1, 0), leaning = glm::normalize(Vec3(1, 1, 0));
  // The normal at the edge x = 0 of a level triangle, beyond which the surface goes on to `next`.
  const auto smoothed = [](std::optional<Vec3> next, Vec3 normal) {
    SampleMesh mesh{{{0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, next.value_or(Vec3(0))}, {0, 1, 2}};
    if (next) mesh.indices.insert(mesh.indices.end(), {0, 1, 3});
    return smoothed_normal(geometry_of(mesh.shape()).triangles->at(0), Vec3(0), normal, 0.01f);
  };
  EXPECT_EQ(smoothed(Vec3(1, 0, 0), leaning), up) << "flat";
  EXPECT_EQ(smoothed(Vec3(1, 0, 0), leaning * Vec3(1, -1, 1)), -up) << "flat, from below";
  EXPECT_EQ(smoothed(Vec3(1, 0.5f, 0), leaning), up) << "a valley";
  EXPECT_CLOSE(smoothed(Vec3(4, -1, 0), leaning), glm::normalize(Vec3(1, 4, 0)), 1e-6f) << "a low ridge";
  EXPECT_EQ(smoothed(Vec3(0, -1, 0), leaning), leaning) << "a cliff";
  EXPECT_EQ(smoothed(Vec3(-1, -0.5f, 0), leaning * Vec3(1, -1, 1)), leaning * Vec3(1, -1, 1)) << "a blade";
  EXPECT_EQ(smoothed({}, leaning), leaning) << "an open edge";
}

/// An open box of few triangles: 2 m wide and 1 m high outside, with walls and a floor of 0.2 m.
SampleMesh tub_mesh() {
  const std::array<Vec2, 6> profile{{{0, 0}, {1, 0}, {1, 1}, {0.8f, 1}, {0.8f, 0.2f}, {0, 0.2f}}};
  const std::array<Vec2, 4> corners{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  return sheet(4, 5, [&](int i, int j) {
    return Vec3(corners[i % 4].x * profile[j].x, profile[j].y, corners[i % 4].y * profile[j].x);
  });
}

TEST(Decomposition, ARingKeepsItsHoleHoweverFineItIs) {
  for (const SampleMesh& mesh : {ring_mesh(16, 6), ring_mesh(96, 32)}) {
    const Shape ring = decomposed_shape(mesh.positions, mesh.indices);
    EXPECT_GT(distance_to(ring, Vec3(0)), 0.5f);
    EXPECT_LT(ShapeData::of(ring).leaves.size(), 40U);
    for (std::size_t i = 0; i < mesh.positions.size(); i += 37) ASSERT_LT(distance_to(ring, mesh.positions[i]), 0.1f);
  }
}

TEST(Decomposition, ATubStaysHollowAndTight) {
  const SampleMesh mesh = tub_mesh();
  const Shape tub = decomposed_shape(mesh.positions, mesh.indices);
  EXPECT_GT(distance_to(tub, {0, 0.7f, 0}), 0.3f);
  EXPECT_GT(distance_to(tub, {0.55f, 0.5f, 0.55f}), 0.05f);
  for (std::size_t i = 0; i < mesh.positions.size(); i += 3) {
    EXPECT_LT(distance_to(tub, (mesh.positions[i] + mesh.positions[i + 1] + mesh.positions[i + 2]) / 3.0f), 0.01f);
  }
}

TEST(Decomposition, AnOpenBowlStaysOpenAndAConvexMeshStaysWhole) {
  const SampleMesh bowl = sheet(10, 10, [](int i, int j) {
    const Vec3 place(i / 5.0f - 1, 0, j / 5.0f - 1);
    return place + Vec3(0, glm::dot(place, place), 0);
  });
  EXPECT_GT(distance_to(decomposed_shape(bowl.positions, bowl.indices), {0, 1, 0}), 0.4f);
  const SampleMesh ball = sheet(24, 12, [](int i, int j) {
    return rotation_about({0, 1, 0}, pi * (i % 24) / 12) * (rotation_about({0, 0, 1}, pi * j / 12) * Vec3(0, 1, 0));
  });
  EXPECT_EQ(ShapeData::of(decomposed_shape(ball.positions, ball.indices)).leaves.size(), 1U);
}

TEST(Decomposition, IsTheSameOnAnyThreadWhateverRandWasLeftAt) {
  const SampleMesh mesh = ring_mesh(12, 5);
  const auto decompose = [&] { return decomposed_shape(mesh.positions, mesh.indices); };
  std::srand(1);
  const Shape first = decompose();
  std::srand(2);
  EXPECT_EQ(decompose(), first);
  SKIP_WITHOUT_THREADS();
  auto other_thread = std::async(std::launch::async, decompose);
  EXPECT_EQ(decompose(), first);
  EXPECT_EQ(other_thread.get(), first);
}

TEST(Shape, BadInputNamesTheField) {
  const std::vector<Vec3> square{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
  const std::vector<Vec3> broken{{0, 0, 0}, {1, 0, 0}, {0, NAN, 1}, {1, 1, 1}};
  using Indices = std::vector<std::uint32_t>;
  EXPECT_ERROR(box_shape({1, -1, 1}), "box_shape: size");
  EXPECT_ERROR(box_shape({1, 1e30f, 1}), "box_shape: size");
  EXPECT_ERROR(sphere_shape(NAN), "sphere_shape: radius");
  EXPECT_ERROR(capsule_shape(1, 1.5f), "at least twice the radius");
  EXPECT_ERROR(cylinder_shape(1, 0), "cylinder_shape: height");
  EXPECT_ERROR(cone_shape(INFINITY, 1), "cone_shape: radius");
  EXPECT_ERROR(hull_shape({}), "at least 4, not 0");
  EXPECT_ERROR(hull_shape(square), "points are flat");
  EXPECT_ERROR(hull_shape(std::vector<Vec3>(9, Vec3(1))), "points are flat");
  EXPECT_ERROR(hull_shape(broken), "points[2]");
  EXPECT_ERROR(hull_shape(square, 3), "max_vertices");
  EXPECT_ERROR(mesh_shape(square, Indices{0, 1}), "three for each");
  EXPECT_ERROR(mesh_shape(square, (Indices{0, 1, 4})), "indices[2] is 4, but there are only 4");
  EXPECT_ERROR(mesh_shape(square, (Indices{0, 1, 1})), "none of the triangles has an area");
  EXPECT_ERROR(decomposed_shape(broken, (Indices{0, 1, 2})), "decomposed_shape: positions[2]");
  EXPECT_ERROR(height_field_shape({1, 2, {0, 0}}), "columns and rows");
  EXPECT_ERROR(height_field_shape({2, 2, {0, 0}}), "2 × 2 values, not 2");
  EXPECT_ERROR(height_field_shape({2, 2, {0, 0, NAN, 0}}), "heights[2]");
  EXPECT_ERROR(compound_shape({}), "at least one");
  EXPECT_ERROR(compound_shape({{.shape = sphere_shape(1)}, {}}), "parts[1].shape is empty");
  EXPECT_ERROR(compound_shape({{.shape = sphere_shape(1), .surface = Surface{.friction = -1}}}),
               "parts[0].surface.friction");
  EXPECT_ERROR(scaled(sphere_shape(1), {1, 0, 1}), "scaled: scale");
}

}  // namespace tactus::test::shapes
