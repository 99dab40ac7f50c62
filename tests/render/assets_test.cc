#include <tactus/render/material.h>
#include <tactus/render/mesh.h>

#include <cmath>
#include <limits>

#include "render/src/assets/mesh_building.h"
#include "render/src/assets/tube_mesh.h"
#include "render/src/gpu/resources/fitting.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::assets_test {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Positive only if the triangles face outwards, and right only if they close.
double volume_of(const MeshData& data) {
  double volume = 0;
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return glm::dvec3(data.positions[data.indices[i + k]]) + 3.0; };
    volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
  }
  return volume;
}

void expect_normals_face_as_the_triangles_do(const MeshData& data) {
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return data.positions[data.indices[i + k]]; };
    const Vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    if (glm::length(area) < 1e-9f) continue;
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec3 normal = data.normals[data.indices[i + k]];
      ASSERT_NEAR(glm::length(normal), 1, 1e-5f);
      ASSERT_GT(glm::dot(normal, glm::normalize(area)), 0.7f);
      ASSERT_NEAR(glm::dot(normal, Vec3(data.tangents[data.indices[i + k]])), 0, 1e-4f);
    }
  }
}

std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

TEST(Primitives, AreClosedFaceOutwardsAndFillTheirBounds) {
  const std::vector<std::pair<Mesh, float>> cases{
      {box({1, 2, 3}), 6},
      {sphere(2), 4 * pi * 8 / 3},
      {capsule(1, 5), 3 * pi + 4 * pi / 3},
      {capsule(1, 2), 4 * pi / 3},
      {cylinder(1, 3), 3 * pi},
      {cone(1, 3), pi},
      {torus(2, 0.5f), pi * pi},
      {tube(2, 1, 1), 3 * pi},
      {wedge({1, 2, 3}), 3},
      {dome(1), 2 * pi / 3},
      {rounded_box({2, 2, 2}, 0.5f), 1 + 3 + 0.75f * pi + pi / 6},
      {rounded_box({2, 2, 2}, 0), 8},
  };
  for (const auto& [mesh, volume] : cases) {
    SCOPED_TRACE(static_cast<int>(mesh.primitive().kind));
    EXPECT_NEAR(volume_of(mesh.data()), volume, volume * 0.035f);
    EXPECT_NEAR(volume_of(primitive_data(mesh.primitive(), Detail::coarse)), volume, volume * 0.13f);
    expect_normals_face_as_the_triangles_do(mesh.data());
    Bounds bounds;
    for (const Vec3 position : mesh.data().positions) bounds.include(position);
    EXPECT_CLOSE(bounds.min, mesh.bounds().min, 1e-6f);
    EXPECT_CLOSE(bounds.max, mesh.bounds().max, 1e-6f);
  }
  EXPECT_EQ(box({1, 1, 1}).triangle_count(), 12U);
  EXPECT_EQ(plane({2, 3}).data().normals[0], Vec3(0, 1, 0));
  EXPECT_EQ(plane({2, 3}).bounds().size(), Vec3(2, 0, 3));
}

TEST(Primitives, RefuseImpossibleSizes) {
  EXPECT_ERROR(box({1, 0, 1}), "box: size must be positive");
  EXPECT_ERROR(sphere(not_a_number), "sphere: radius");
  EXPECT_ERROR(capsule(1, 1), "height includes both round ends, so it must be at least 2");
  EXPECT_ERROR(tube(1, 2, 1), "inner_radius must be less than radius");
  EXPECT_ERROR(torus(1, 2), "minor_radius must be at most radius");
  EXPECT_ERROR(rounded_box({1, 1, 1}, 0.6f), "radius must be between 0 and 0.5");
}

TEST(Mesh, EqualContentHasOneHash) {
  EXPECT_EQ(box({1, 2, 3}), box({1, 2, 3}));
  EXPECT_NE(box({1, 2, 3}), box({1, 2, 4}));
  EXPECT_NE(cone(1, 2), cylinder(1, 2));
  MeshData data = sphere(1).data();
  const Mesh first = make_mesh(data);
  EXPECT_EQ(first, make_mesh(data));
  data.uvs[7].x += 0.5f;
  EXPECT_NE(first, make_mesh(data));
  EXPECT_FALSE(Mesh());
  EXPECT_EQ(Mesh().triangle_count(), 0U);
  EXPECT_TRUE(Mesh().bounds().empty());
}

TEST(Mesh, GetsFlatNormalsAndTangentsWhereItHasNone) {
  const Mesh roof = make_mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                               .uvs = {{0, 1}, {1, 1}, {0, 0}, {1, 0}},
                               .morph_targets = {{.positions = {{0, 0, 0}, {0, 0, 0}, {0, -1, -1}, {0, 0, 0}}}},
                               .indices = {0, 1, 2, 0, 2, 3}});
  const MeshData& data = roof.data();
  ASSERT_EQ(data.positions.size(), 6U);
  EXPECT_EQ(data.normals[0], Vec3(0, 0, 1));
  EXPECT_EQ(data.normals[3], Vec3(1, 0, 0));
  EXPECT_EQ(data.tangents[0], Vec4(1, 0, 0, 1));
  EXPECT_CLOSE(data.normals[0] + data.morph_targets[0].normals[0], Vec3(0, 1, 0), 1e-6f);
}

TEST(Mesh, RefusesBrokenVerticesAndSaysWhich) {
  const std::vector<Vec3> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_ERROR(make_mesh({}), "no positions");
  EXPECT_ERROR(make_mesh({.positions = three, .uvs = {{0, 0}}}), "uvs has 1 entries for 3 positions");
  EXPECT_ERROR(make_mesh({.positions = three, .indices = {0, 1, 3}}), "indices[2] is 3");
  EXPECT_ERROR(make_mesh({.positions = three, .indices = {0, 1}}), "whole triangles");
  EXPECT_ERROR(make_mesh({.positions = three, .topology = Topology::lines}), "whole lines");
  EXPECT_ERROR(make_mesh({.positions = {{0, 0, 0}, {0, not_a_number, 0}, {1, 1, 1}}}), "positions[1] is not finite");
  EXPECT_ERROR(make_mesh({.positions = three, .joints = {{}, {}, {}}}), "given together");
}

TEST(Mesh, ARayFindsTheNearestTriangleAndPassesThroughHoles) {
  const Mesh ring = torus(2, 0.5f);
  EXPECT_FALSE(ring.raycast({{0, 5, 0}, {0, -1, 0}}));
  EXPECT_FALSE(ring.raycast({{5, 0, 0}, {1, 0, 0}}));
  const auto outside = ring.raycast({{5, 0, 0}, {-2, 0, 0}});
  ASSERT_TRUE(outside);
  EXPECT_NEAR(outside->distance, 1.25f, 1e-5f);
  EXPECT_GT(outside->normal.x, 0.95f);
  EXPECT_NEAR(ring.raycast({{0, 0, 0}, {0, 0, 1}}).value().distance, 1.5f, 1e-5f);
  EXPECT_EQ(plane({2, 2}).raycast({{0, -1, 0}, {0, 1, 0}}).value().normal, Vec3(0, -1, 0));
}

TEST(Tube, IsClosedAndFollowsItsPoints) {
  MeshData data;
  append_tube(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {2, 1, 0}, {2, 2, 1}}, 0.1f, data);
  expect_normals_face_as_the_triangles_do(data);
  EXPECT_NEAR(volume_of(data), pi * 0.01f * 3.9f, 0.012f);
  append_tube(std::vector<Vec3>(3, Vec3(1)), 0.1f, data);
  EXPECT_NO_THROW(validate(data));
}

TEST(Material, EqualContentHasOneHashAndBadFieldsAreNamed) {
  EXPECT_EQ(material({}), Material());
  EXPECT_EQ(material({.color_texture = {placeholder_image()}}), material({.color_texture = {placeholder_image()}}));
  EXPECT_NE(material({.color_texture = {placeholder_image()}}), material({.normal_texture = {placeholder_image()}}));
  EXPECT_NE(material({.wireframe = true}), Material());
  EXPECT_EQ(material({.opacity = 0.5f}).def().alpha_mode, AlphaMode::automatic);
  EXPECT_ERROR(material({.roughness = 2}), "roughness must be between 0 and 1, not 2");
  EXPECT_ERROR(material({.normal_texture = {.uv_set = 2}}), "normal_texture.uv_set must be 0 or 1");
}

TEST(Color, IsConvertedFromSrgb) {
  EXPECT_CLOSE(rgb(0xffbc00), Vec3(1, 0.5029f, 0), 1e-4f);
  EXPECT_CLOSE(hsv(1.0f / 6, 1, 1), Vec3(1, 1, 0), 1e-5f);
  EXPECT_CLOSE(hsv(-1.0f / 3, 1, 1), Vec3(0, 0, 1), 1e-5f);
  EXPECT_ERROR(rgb(0xff8800ff), "six hexadecimal digits");
}

TEST(Image, SurvivesPngWithAndWithoutAlpha) {
  const Image clear = make_image({2, 1}, {{1, 2, 3, 4}, {250, 251, 252, 253}});
  EXPECT_EQ(decode_image(encode_png(clear)), clear);
  EXPECT_EQ(decode_image(encode_png(placeholder_image())), placeholder_image());
  EXPECT_ERROR(make_image({2, 2}, {{}}), "needs 4 pixels, not 1");
  EXPECT_ERROR((void)clear.at(2, 0), "outside an image of 2×1");
}

TEST(Image, DecodesRadianceHdrAndRefusesOneCutShort) {
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  const std::string file = header + "-Y 1 +X 2\n\x80\x40\x20\x83\x80\x80\x80\x80";
  const Image image = decode_image(bytes_of(file));
  ASSERT_TRUE(image.is_hdr());
  EXPECT_EQ(image.hdr_pixels()[0], Vec3(4, 2, 1));
  EXPECT_EQ(image.at(1, 0), (Rgba8{188, 188, 188}));
  EXPECT_ERROR(decode_image(bytes_of(file.substr(0, file.size() - 2)), "sky.hdr"), "sky.hdr: the image is damaged");
  const std::string runs = header + "-Y 2 +X 16\n" + std::string("\2\2\0\x10\x84\x01", 6);
  EXPECT_ERROR(decode_image(bytes_of(runs)), "damaged or cut short");
}

TEST(Image, BadFilesAreNamedWithTheirCause) {
  const Bytes whole = encode_png(placeholder_image());
  for (std::size_t length = 8; length < whole.size() - 12; length += 7) {
    EXPECT_ERROR(decode_image(std::span(whole).first(length), "a.png"), "a.png: the image is damaged");
  }
  EXPECT_ERROR(decode_image({}, "a.png"), "a.png: the file is empty");
  EXPECT_ERROR(decode_image(bytes_of("version https://git-lfs.github.com/spec/v1\n")), "git lfs pull");
  EXPECT_ERROR(decode_image(bytes_of("GIF89a......")), "not a PNG, JPEG, WebP or Radiance HDR");
  EXPECT_ERROR(decode_image(bytes_of("RIFF....WEBP")), "the image is damaged");
  const test::TempDir folder;
  EXPECT_ERROR(load_image(folder / "none.png"), "none.png: cannot be read");
  EXPECT_ERROR(load_image(folder.path()), "cannot be read");
}

TEST(Image, LimitsAreCheckedBeforeDecoding) {
  Bytes file = encode_png(placeholder_image());
  EXPECT_ERROR(decode_image(file, "a", {.max_side = 32}), "is 64×64 and the limit is 32");
  EXPECT_ERROR(decode_image(file, "a", {.max_file_bytes = 10}), "bytes and the limit is 10");
  EXPECT_ERROR(decode_image(file, "a", {.max_bytes = 100}), "needs 16,384 bytes");
  file[17] = std::byte{1};  // The width in the header.
  EXPECT_ERROR(decode_image(file), "is 65600×64 and the limit is 16384");

  Bytes swollen = encode_png(make_image({256, 256}, std::vector<Rgba8>(65536)));
  swollen[18] = swollen[22] = std::byte{0};
  swollen[19] = swollen[23] = std::byte{1};
  EXPECT_ERROR(decode_image(swollen), "more data than its size allows");
}

TEST(Image, IsScaledDownToWhatATextureCanHold) {
  const Image fitted = gpu::fit_for_texture(make_image({3, 1}, {{0, 0, 0}, {100, 0, 0}, {200, 0, 0}}), 2);
  EXPECT_EQ(fitted, make_image({2, 1}, {{50, 0, 0}, {200, 0, 0}}));
  EXPECT_EQ(gpu::fit_for_texture(make_hdr_image({1, 1}, {{1e9f, 1, 1}}), 2).hdr_pixels()[0], Vec3(60000, 1, 1));
}

TEST(Image, EveryPublicImageLoads) {
  SKIP_WITHOUT_PUBLIC_DATA();
  int loaded = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(test::public_data())) {
    if (entry.path().extension() != ".png" && entry.path().extension() != ".jpg") continue;
    EXPECT_FALSE(load_image(entry.path()).size().empty()) << entry.path();
    ++loaded;
  }
  EXPECT_GE(loaded, 30);
  const auto suite = [](const char* name) { return load_image(test::public_data() / "images" / name); };
  EXPECT_EQ(suite("basi2c08.png"), suite("basn2c08.png")) << "interlacing changes no pixel";
  EXPECT_EQ(suite("tbrn2c08.png").at(0, 0).a, 0) << "its corner has the transparent colour";
  EXPECT_EQ(suite("s39n3p04.png").size(), (PixelSize{39, 39}));
}

}  // namespace tactus::assets_test
