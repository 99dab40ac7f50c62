#include "scene/internal/stored_assets.h"

#include <tactus/scene/scene.h>

#include "core/internal/stored_assets.h"
#include "core/internal/tagged_state.h"
#include "tests/support/expect.h"

namespace tactus::stored_assets_test {

KnownAssets read(std::span<const std::byte> bytes) {
  KnownAssets assets;
  MemoryBudget budget(std::uint64_t{1} << 26U, "");
  read_tagged([&](State& state) { read_assets(state, assets); }, bytes, budget);
  return assets;
}

Bytes write(KnownAssets assets) {
  add_parts(assets);
  return write_tagged([&](State& state) { write_assets(state, assets); });
}

template <class Asset>
Asset carried(const Asset& asset) {
  KnownAssets assets;
  add_asset(asset, assets);
  return std::any_cast<Asset>(read(write(assets)).at(asset.hash()));
}

Mesh skinned_triangle() {
  const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  return make_mesh({.positions = corners,
                    .uvs = {{0, 0}, {1, 0}, {0, 1}},
                    .uvs1 = std::vector(3, Vec2(0.5f)),
                    .colors = std::vector(3, Vec4(0.3f)),
                    .joints = std::vector(3, VertexJoints{0, 1, 2, 3}),
                    .weights = std::vector(3, Vec4(0.1f, 0.7f, 0.3f, 0.13f)),
                    .morph_targets = {{.positions = corners}, {.normals = corners, .tangents = corners}}});
}

std::vector<Shape> every_shape() {
  const Mesh ring = torus(1, 0.3f);
  const Shape hull = hull_shape(dome(1).data().positions, 12);
  return {box_shape({1, 2, 3}),
          sphere_shape(1),
          capsule_shape(1, 2),
          capsule_shape(1, 2.0000002f),
          cylinder_shape(1, 2),
          cone_shape(1, 2),
          plane_shape(),
          scaled(box_shape(Vec3(1e-6f)), Vec3(1)),
          hull,
          scaled(sphere_shape(1), {1, 2, -3}),
          mesh_shape(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {5, 5, 5}},
                     std::vector<std::uint32_t>{2, 0, 1, 3, 2, 4}),
          height_field_shape({.columns = 2, .rows = 3, .heights = {0, 1, 2, 3, 4, 5}, .spacing = {2, 3}}),
          compound_shape({{hull,
                           {{1, 2, 3}, rotation_about({0, 1, 0}, 1)},
                           Surface{.friction = 2, .restitution_combine = Combine::minimum}},
                          {.shape = hull, .filter = Filter{.layers = Layers::numbered(63)}}}),
          decomposed_shape(ring.data().positions, ring.data().indices)};
}

// A hash is worked out from the content again, so equal hashes mean that all of it has come through.
TEST(StoredAssets, EveryMeshImageAndMaterialComesBackWithItsHash) {
  const Mesh points = make_mesh({.positions = {Vec3(1)}, .topology = Topology::points});
  for (const Mesh& mesh :
       {box({1, 2, 3}), sphere(1), capsule(1, 3), cylinder(1, 3), cone(1, 3), plane({2, 3}), torus(2, 1), tube(2, 1, 3),
        wedge({1, 2, 3}), dome(1), rounded_box({1, 2, 3}, 0.1f), points, skinned_triangle()}) {
    EXPECT_EQ(carried(mesh), mesh);
  }
  const Image sky = make_hdr_image({2, 1}, {Vec3(0.5f), Vec3(70)});
  EXPECT_EQ(carried(sky), sky);
  const Texture texture{placeholder_image(),
                        {Wrap::mirror, Wrap::clamp, TextureFilter::nearest, TextureFilter::nearest, Mipmaps::none},
                        1,
                        {1, 2},
                        3,
                        {4, 5}};
  const Material surface = material({Vec3(0.1f),
                                     0.2f,
                                     0.3f,
                                     0.4f,
                                     Vec3(5),
                                     texture,
                                     {sky},
                                     texture,
                                     texture,
                                     texture,
                                     6,
                                     0.7f,
                                     AlphaMode::mask,
                                     0.8f,
                                     true,
                                     true,
                                     true,
                                     false,
                                     9});
  EXPECT_EQ(carried(surface), surface);
}

TEST(StoredAssets, EveryShapeComesBackWithItsHashAndItsMass) {
  for (const Shape& shape : every_shape()) {
    const Shape copy = carried(shape);
    EXPECT_EQ(std::tuple(copy.hash(), copy.volume(), copy.center_of_mass()),
              std::tuple(shape.hash(), shape.volume(), shape.center_of_mass()));
  }
}

TEST(StoredAssets, AnyHullThatCanBeMadeCanBeRead) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 size = random.in_box(Vec3(0.15f), Vec3(4)) * random.in_box(Vec3(0.15f), Vec3(4)),
               middle = random.in_sphere(trial % 4 == 0 ? 50 : 1);
    std::vector<Vec3> points(random.integer(8, 400));
    for (Vec3& point : points)
      point = middle + (trial % 2 == 0 ? random.direction() : glm::round(random.in_sphere(3))) * size;
    const Shape hull = hull_shape(points, random.integer(8, 256));
    ASSERT_EQ(carried(hull), hull) << trial;
  }
}

TEST(StoredAssets, DamageIsRefusedOrGivesAssetsThatCanBeStoredAgain) {
  KnownAssets assets;
  const std::vector<Shape> shapes = every_shape();
  for (const Shape& shape : {shapes[0], shapes[3], shapes[10], shapes[11], shapes[12]}) add_asset(shape, assets);
  add_asset(skinned_triangle(), assets);
  add_asset(load_model(TACTUS_SOURCE_DIR "/tests/fuzz/seeds/gltf/everything.gltf",
                       {.log = Log([](Severity, std::string_view) {})}),
            assets);
  const Bytes bytes = write(assets);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    Bytes changed = bytes;
    changed[at] ^= std::byte{1} << (at % 8);
    try {
      EXPECT_FALSE(write(read(changed)).empty());
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, bytes.size() / 4);
  EXPECT_LT(refused, bytes.size());
}

}  // namespace tactus::stored_assets_test
