#include "core/internal/hasher.h"
#include "physics/internal/queries.h"
#include "physics/src/shapes/shape_data.h"
#include "tests/physics/rig.h"
#include "tests/physics/shape_samples.h"

namespace tactus::test::hollows {

std::size_t hulls_in(const Shape& shape) { return ShapeData::of(shape).leaves.size(); }

/// A closed slab, 2 `half_depth` thick, with a star-shaped outline in XY. It is all one connected surface.
SampleMesh extruded(const std::vector<Vec2>& outline, float half_depth) {
  const int count = static_cast<int>(outline.size());
  return sheet(count, 3, [&](int i, int j) {
    return Vec3(j % 3 == 0 ? Vec2(0) : outline[i % count], j < 2 ? half_depth : -half_depth);
  });
}

/// A wheel of radius 1 about Z, with buckets that are 0.25 deep and closed at both sides.
SampleMesh bucket_wheel(int buckets) {
  const std::array<float, 4> phases{0, 0.05f, 0.8f, 0.85f};
  const std::array<float, 8> depths{0.2f, 0.2f, 0.17f, 0.16f, -0.16f, -0.17f, -0.2f, -0.2f};
  return sheet(4 * buckets, 7, [&](int i, int j) {
    const int bucket = i / 4 % buckets;
    const bool sunk = (i % 4 == 1 || i % 4 == 2) && (j == 3 || j == 4);
    const Vec3 place(j % 7 == 0 ? 0 : sunk ? 0.75f : 1, 0, depths[j]);
    return rotation_about({0, 0, 1}, 2 * pi * (bucket + phases[i % 4]) / buckets) * place;
  });
}

/// How far a ray goes before it meets the shape.
float reach_into(const Shape& shape, const Ray& ray) {
  Rig rig;
  rig.put(static_body({.shape = shape}), Vec3(0));
  return raycast(rig, ray).value_or(Hit{{}, Vec3(0), Vec3(0), unlimited}).distance;
}

TEST(Decomposition, AWheelKeepsEveryBucketAtAnySizeAndAngle) {
  const Transform placings[] = {
      {}, {{40, -3, 7}, rotation_about({1, 2, 3}, 1), Vec3(20)}, {{}, rotation_about({1, 0, 0}, 0.4f), Vec3(0.01f)}};
  for (const Transform& placing : placings) {
    SampleMesh mesh = bucket_wheel(12);
    for (Vec3& position : mesh.positions) position = placing.apply(position);
    const Decomposition wheel = decompose(mesh.positions, mesh.indices, {.concavity = 0.015f});
    EXPECT_LE(wheel.concavity, 0.015f);
    for (int i = 0; i < 24; ++i) {
      // At the middle of a bucket, and then at the wall after it.
      const int bucket = i / 2;
      const Vec3 out =
          rotation_about({0, 0, 1}, 2 * pi * (bucket + (i % 2 == 0 ? 0.425f : 0.925f)) / 12) * Vec3(1, 0, 0);
      const float reach = reach_into(wheel.shape, {placing.apply(2.0f * out), placing.rotation * -out});
      EXPECT_NEAR(2 - reach / placing.scale.x, i % 2 == 0 ? 0.735f : 1, 0.06f) << i << " at " << placing.scale.x;
    }
  }
}

TEST(Decomposition, AThickSolidWithFlatWallsIsCutExactlyAndKeepsItsMass) {
  const std::vector<Vec2> cross{{3, -1}, {3, 1},   {1, 1},   {1, 3},   {-1, 3}, {-1, 1},
                                {-3, 1}, {-3, -1}, {-1, -1}, {-1, -3}, {1, -3}, {1, -1}};
  SampleMesh mesh = extruded(cross, 2);
  for (int side = 0; side < 2; ++side) {
    const Shape solid = decomposed_shape(mesh.positions, mesh.indices, {.concavity = 0.02f});
    EXPECT_LE(hulls_in(solid), 4U);
    EXPECT_NEAR(solid.volume(), 20 * 4, 0.1f);
    EXPECT_CLOSE(solid.center_of_mass(), Vec3(0), 0.01f);
    std::reverse(mesh.indices.begin(), mesh.indices.end());  // Inside out.
  }
}

TEST(Decomposition, AHoopOfWireKeepsItsHole) {
  const SampleMesh mesh = sheet(32, 4, [](int i, int j) {
    const Vec3 round_wire = rotation_about({0, 0, 1}, pi * (j % 4) / 2) * Vec3(0.004f, 0, 0);
    return rotation_about({0, 1, 0}, pi * (i % 32) / 16) * (Vec3(1, 0, 0) + round_wire);
  });
  const Shape hoop = decomposed_shape(mesh.positions, mesh.indices);
  for (const float x : {0.0f, -0.7f, 0.7f}) EXPECT_EQ(reach_into(hoop, {{x, 1, 0.1f}, {0, -1, 0}}), unlimited) << x;
  EXPECT_NEAR(reach_into(hoop, {{2, 0, 0.01f}, {-1, 0, 0}}), 1, 0.03f);
}

TEST(Decomposition, SaysHowMuchItFillsWhenTheHullsRunOut) {
  const SampleMesh mesh = ring_mesh(24, 8);
  const auto with_hulls = [&](int most) {
    return decompose(mesh.positions, mesh.indices, {.concavity = 0.02f, .max_hulls = most});
  };
  // One hull fills the hole, whose radius is 0.75. The diagonal is 3.57.
  EXPECT_NEAR(with_hulls(1).concavity, 0.75f / 3.57f, 0.02f);
  const Decomposition few = with_hulls(4);
  EXPECT_EQ(hulls_in(few.shape), 4U);
  EXPECT_GT(few.concavity, 0.02f);
  EXPECT_LT(few.concavity, 0.1f);
  EXPECT_LE(with_hulls(64).concavity, 0.02f);
  EXPECT_ERROR(with_hulls(0), "max_hulls must be from 1 to 1024, not 0");
}

TEST(Decomposition, AFlatSheetIsGivenSomeThickness) {
  const SampleMesh mesh = flat_sheet(2);
  const Shape slab = decomposed_shape(mesh.positions, mesh.indices);
  EXPECT_EQ(hulls_in(slab), 1U);
  EXPECT_CLOSE(slab.bounds().size(), Vec3(2, 0.01f * std::sqrt(8.0f), 2), 0.001f);
}

// These shapes are symmetric, so their cuts tie, and a standard library's own order among equals would show.
TEST(Decomposition, GivesThePinnedPartsOnEverySystem) {
  const auto parts_of = [](const SampleMesh& mesh) {
    Hasher hasher;
    const Shape shape = decomposed_shape(mesh.positions, mesh.indices);
    for (const auto& leaf : ShapeData::of(shape).leaves) hasher.add_all(leaf.geometry->polyhedron.vertices);
    hasher.add(shape.volume());
    return to_string(hasher.finish());
  };
  EXPECT_EQ(parts_of(bucket_wheel(8)), "850ac06dd5e790b2");
  EXPECT_EQ(
      parts_of(extruded(
          {{3, -1}, {3, 1}, {1, 1}, {1, 3}, {-1, 3}, {-1, 1}, {-3, 1}, {-3, -1}, {-1, -1}, {-1, -3}, {1, -3}, {1, -1}},
          1)),
      "0403612a19d6736e");
}

}  // namespace tactus::test::hollows
