#include "tests/render/studio.h"

// Pictures of meshes and materials.
namespace tactus::surfaces_test {

using test::Studio;

constexpr Rgba8 black{0, 0, 0};
constexpr Rgba8 white{255, 255, 255};
constexpr Rgba8 grey{188, 188, 188};
constexpr Rgba8 red{255, 0, 0};
constexpr Rgba8 green{0, 255, 0};
constexpr Rgba8 blue{0, 0, 255};
constexpr Sampler hard{.magnify = TextureFilter::nearest};

/// 2 m square, facing +Z, with its image upright.
MeshData card_data() {
  return {.positions = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
          .normals = std::vector(4, Vec3(0, 0, 1)),
          .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}
Mesh card() { return make_mesh(card_data()); }
Material flat(Vec3 color, float opacity = 1) { return material({.color = color, .opacity = opacity, .unlit = true}); }
Image one_pixel(Rgba8 pixel) { return make_image({1, 1}, {pixel}); }

TEST(Picture, LinearHalfIsSrgb188AsASurfaceATextureAndABackground) {
  Studio studio;
  studio.list.environment.background = SolidColor{Vec3(0.5f)};
  studio.add(card(), flat(Vec3(0.5f)), {.position = {-1, 1, 0}});
  studio.add(card(), material({.color = Vec3(1), .color_texture = {one_pixel({188, 10, 90})}, .unlit = true}),
             {.position = {1, 1, 0}});
  for (const Quality quality : {Quality::low, Quality::high}) {
    studio.quality = quality;
    studio.shoot();
    EXPECT_COLOR(studio.at({-1, 1, 0}), grey, quality == Quality::low ? 0 : 1);
    EXPECT_COLOR(studio.at({1, 1, 0}), (Rgba8{188, 10, 90}), 1);
    EXPECT_COLOR(studio.at({0, -1, 0}), grey, 0);
  }
}

TEST(Picture, TheNearerGlassIsOnTopFromBothSides) {
  Studio studio;
  const Material glass = material({.color = Vec3(1), .opacity = 0.75f, .unlit = true});
  // The two in one batch lie on either side of the third.
  studio.add(box({2, 2, 0.1f}), glass, {.position = {0, 0, 1}}, {1, 0, 0, 1});
  studio.add(box({2, 2, 0.1f}), glass, {.position = {0, 0, -1}}, {0, 0, 1, 1});
  studio.add(box({2, 2, 0.1f}), flat({0, 1, 0}, 0.75f));
  for (const Quality quality : {Quality::low, Quality::high}) {
    studio.quality = quality;
    for (const float side : {1.0f, -1.0f}) {
      studio.list.view = look_at({0, 0, 10 * side}, {0, 0, 0});
      studio.shoot();
      const Rgba8 seen = studio.at({0, 0, 0});
      EXPECT_GT(side > 0 ? seen.r : seen.b, seen.g + 50);
      EXPECT_GT(seen.g, (side > 0 ? seen.b : seen.r) + 20);
    }
  }
  EXPECT_COLOR(studio.at({0, 0, 0}), (Rgba8{61, 120, 225}), 2) << "3/64, 3/16 and 3/4 of the light";
}

TEST(Picture, TexturesFollowTheirUvSetTransformAndSampler) {
  Studio studio;
  MeshData data = card_data();
  data.uvs1 = std::vector(4, Vec2(0.75f));
  const auto corners = [&](Texture texture) {
    texture.image = make_image({2, 2}, {red, green, blue, white});
    texture.sampler.magnify = TextureFilter::nearest;
    studio.list.batches.clear();
    studio.add(make_mesh(data), material({.color = Vec3(1), .color_texture = texture, .unlit = true}));
    studio.shoot();
    return std::array{studio.at({-0.5f, 0.5f, 0}), studio.at({0.5f, 0.5f, 0}), studio.at({-0.5f, -0.5f, 0})};
  };
  EXPECT_EQ(corners({}), (std::array{red, green, blue}));
  EXPECT_EQ(corners({.uv_set = 1}), (std::array{white, white, white}));
  EXPECT_EQ(corners({.offset = {0.5f, 0}}), (std::array{green, red, white}));
  EXPECT_EQ(corners({.sampler = {.wrap_u = Wrap::clamp}, .offset = {1, 0}}), (std::array{green, green, white}));
  EXPECT_EQ(corners({.sampler = {.wrap_v = Wrap::mirror}, .offset = {0, 1}}), (std::array{blue, white, red}));
  EXPECT_EQ(corners({.rotation = pi / 2}), (std::array{blue, red, white}));
  EXPECT_COLOR(corners({.scale = Vec2(97)})[0], grey, 2) << "from afar, the mean of the four as light";
}

TEST(Picture, MasksCutHolesAndVertexColoursAndTintsMultiply) {
  Studio studio;
  MeshData data = card_data();
  data.colors = std::vector(4, Vec4(1, 0.5f, 1, 1));
  const Texture half_clear{make_image({2, 1}, {{255, 255, 255, 100}, {255, 255, 255, 150}}), hard};
  studio.add(make_mesh(data),
             material({.color = Vec3(1), .color_texture = half_clear, .alpha_mode = AlphaMode::mask, .unlit = true}),
             {}, {1, 1, 0, 1});
  studio.shoot();
  EXPECT_EQ(studio.at({-0.5f, 0, 0}), black);
  EXPECT_EQ(studio.at({0.5f, 0, 0}), (Rgba8{255, 188, 0}));
}

TEST(Picture, BackFacesShowOnlyIfDoubleSidedAndMirroredOnesKeepTheirFront) {
  Studio studio;
  studio.list.environment.sun = {.direction = {0, 0, -1}, .casts_shadow = false};
  const Quat turned = rotation_about({0, 1, 0}, pi);
  const Material two_sided = material({.roughness = 1, .double_sided = true});
  const Material one_sided = material({.roughness = 1});
  studio.add(card(), one_sided, {.position = {-1, 1, 0}});
  studio.add(card(), one_sided, {.position = {1, 1, 0}, .rotation = turned});
  studio.add(card(), one_sided, {.position = {-1, -1, 0}, .scale = {-1, 1, 1}});
  studio.add(card(), two_sided, {.position = {1, -1, 0}, .rotation = turned});
  studio.shoot();
  const Rgba8 front = studio.at({-1, 1, 0});
  EXPECT_GT(front.r, 150);
  EXPECT_EQ(studio.at({1, 1, 0}), black);
  EXPECT_EQ(studio.at({-1, -1, 0}), front);
  EXPECT_COLOR(studio.at({1, -1, 0}), front, 7);
}

TEST(Picture, NormalOcclusionEmissiveAndMetalTexturesDoTheirJobs) {
  Studio studio;
  studio.list.environment.sun = {.direction = {0, -1, 0}, .casts_shadow = false};
  const auto two = [](Rgba8 left, Rgba8 right) { return Texture{make_image({2, 1}, {left, right}), hard}; };
  const auto halves = [&](const MaterialDef& def) {
    studio.list.batches.clear();
    studio.add(card(), material(def));
    studio.shoot();
    return std::array{studio.at({-0.5f, 0, 0}), studio.at({0.5f, 0, 0})};
  };
  const auto bumps = halves({.normal_texture = two({128, 218, 218}, {128, 38, 218})});
  EXPECT_GT(bumps[0].r, 140) << "green is up, towards the sun";
  EXPECT_EQ(bumps[1], black);

  const auto glow = halves({.emissive = Vec3(0.54f), .emissive_texture = two(white, black)});
  EXPECT_COLOR(glow[0], grey, 1) << "tone mapping takes 0.04 off";
  EXPECT_EQ(glow[1], black);

  studio.list.environment.sun.direction = {0, -1, -1};
  const auto metal = halves({.metallic = 1, .metallic_roughness_texture = two({0, 40, 0}, {0, 40, 255})});
  EXPECT_GT(metal[0].r, 140);
  EXPECT_LT(metal[1].r, 20) << "a smooth metal sends the sun elsewhere";

  studio.list.environment = {.sun = {.intensity = 0}};
  const auto shut_in = halves({.occlusion_texture = two(white, black)});
  EXPECT_GT(shut_in[0].r, 80);
  EXPECT_EQ(shut_in[1], black);
}

TEST(Picture, JointsAndMorphTargetsMoveVertices) {
  Studio studio;
  MeshData data = card_data();
  data.joints = std::vector(4, VertexJoints{1, 0, 0, 0});
  data.weights = std::vector(4, Vec4(1, 1, 0, 0));
  data.morph_targets = {{.positions = std::vector(4, Vec3(9, 9, 9))}, {.positions = std::vector(4, Vec3(0, 2, 0))}};
  Batch& batch = studio.add(make_mesh(data), flat(Vec3(1)));
  batch.joints = {Affine{}, to_affine(Transform{.position = {2, 0, 0}})};
  batch.morph_weights = {0, 0.5f};
  studio.shoot();
  EXPECT_EQ(studio.covered(), 48 * 48);
  EXPECT_EQ(studio.at({0.1f, 0.1f, 0}), white);
  EXPECT_EQ(studio.at({1.9f, 1.9f, 0}), white);
}

TEST(Picture, PointsLinesWireframesAndTubesAreDrawn) {
  Studio studio;
  studio.add(make_mesh({.positions = {{0, 0, 0}}, .topology = Topology::points}), material({.point_size = 6}));
  studio.shoot();
  EXPECT_EQ(studio.covered(), 36);

  studio.list.clear();
  studio.add(make_mesh({.positions = {{-1, 0.02f, 0}, {1, 0.02f, 0}}, .topology = Topology::lines}), {});
  studio.shoot();
  EXPECT_NEAR(studio.covered(), 48, 1);

  studio.list.clear();
  studio.add(card(), material({.unlit = true, .wireframe = true}), {.position = {0.02f, 0.02f, 0}});
  studio.shoot();
  EXPECT_NEAR(studio.covered(), 5 * 48, 6);

  studio.list.clear();
  studio.list.tube_points = {{-1, 0, 0}, {0, 1, 0}, {1, 0, 0}};
  studio.list.tubes = {{.count = 3, .radius = 0.1f, .material = flat({1, 0, 0})}};
  studio.shoot();
  EXPECT_EQ(studio.at({0, 1, 0}), red);
  EXPECT_EQ(studio.at({1, 0, 0}), red);
  EXPECT_EQ(studio.at({0, 0.5f, 0}), black);
}

TEST(Picture, OutlinesAndTopLinesShowThroughWhatHidesOtherLines) {
  Studio studio;
  studio.add(card(), flat({0, 0, 1}));
  studio.add(card(), flat({0, 1, 0}), {.position = {0, 0, 1}, .scale = Vec3(2)});
  studio.list.highlights = {{.batch = 0, .world = {}, .color = {1, 0, 0}}};
  studio.list.lines = {{{-2, 0.52f, 0}, {2, 0.52f, 0}, Vec4(1)}, {{-2, 1.52f, 1}, {2, 1.52f, 1}, Vec4(1)}};
  studio.list.top_lines = {{{-2, -0.52f, 0}, {2, -0.52f, 0}, Vec4(1)}};
  studio.shoot();
  EXPECT_EQ(studio.at({1.03f, 0, 0}), red);
  EXPECT_EQ(studio.at({0.9f, 0, 0}), green);
  EXPECT_EQ(studio.at({1.2f, 0, 0}), green);
  EXPECT_EQ(studio.at({0, 0.52f, 0}), green);
  EXPECT_EQ(studio.at({0, 1.52f, 0}), white) << "a line on a surface shows";
  EXPECT_EQ(studio.at({0, -0.52f, 0}), white);
}

TEST(Picture, HighQualitySmoothsEdges) {
  Studio studio;
  studio.add(card(), flat(Vec3(1)), {.position = {0.5f / 24, 0, 0}});  // Its edge halves a column of pixels.
  studio.shoot();
  EXPECT_TRUE(studio.picture.at(72, 48) == black || studio.picture.at(72, 48) == white);
  studio.quality = Quality::high;
  studio.shoot();
  EXPECT_COLOR(studio.picture.at(72, 48), grey, 2);
}

TEST(Picture, DepthHoldsFromMillimetresToKilometres) {
  Studio studio;
  for (const float scale : {0.005f, 1.0f, 5000.0f}) {
    studio.list.clear();
    studio.list.bounds = {};
    studio.list.view = look_at({0, 0, 4 * scale}, {0, 0, 0});
    studio.add(card(), flat({1, 0, 0}), {.scale = Vec3(scale)});
    studio.add(card(), flat({0, 1, 0}), {.position = {0, 0, -0.002f * scale}, .scale = Vec3(scale * 1.5f)});
    studio.shoot();
    EXPECT_EQ(studio.at({0, 0, 0}), red) << scale;
    EXPECT_EQ(studio.at({1.3f * scale, 0, 0}), green) << scale;
  }
}

TEST(Renderer, TenThousandTintedCubesAreOneDrawCall) {
  Studio studio;
  const Material plain = flat(Vec3(1));
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column) {
      studio.add(box(Vec3(0.04f)), plain, {.position = {column * 0.04f - 1.98f, row * 0.04f - 1.98f, 0}},
                 row < 50 ? Vec4(1, 0, 0, 1) : Vec4(0, 0, 1, 1));
    }
  }
  studio.shoot();
  EXPECT_EQ(studio.renderer.stats().draw_calls, 1);
  EXPECT_EQ(studio.renderer.stats().triangles, 120'000);
  EXPECT_EQ(studio.at({1, -1, 0}), red);
  EXPECT_EQ(studio.at({1, 1, 0}), blue);
}

TEST(Renderer, FreesGpuMemoryWithItsLastUser) {
  Studio studio;
  Mesh ball = sphere(1.5f);
  studio.add(ball, material({.color_texture = {placeholder_image()}, .unlit = true}));
  studio.shoot();
  studio.shoot();
  const RenderStats& stats = studio.renderer.stats();
  const std::int64_t with_both = stats.gpu_bytes;
  EXPECT_EQ(stats.gpu_textures, 1);

  studio.list.batches.clear();
  studio.shoot();
  EXPECT_EQ(stats.gpu_textures, 0);
  EXPECT_GE(with_both - stats.gpu_bytes, 64 * 64 * 4);
  EXPECT_GT(stats.gpu_meshes, 0) << "a mesh that is only out of view stays";
  ball = {};
  studio.shoot();
  EXPECT_EQ(stats.gpu_meshes, 0);
}

// T8
TEST(Renderer, DrawsAgainAfterHavingNoSize) {
  Studio studio;
  studio.add(card(), flat({1, 0, 0}));
  studio.size = {1280, 720};
  studio.shoot();
  const Image before = studio.picture;
  for (const PixelSize nothing : {PixelSize{0, 0}, PixelSize{1280, 0}}) {
    studio.size = nothing;
    studio.shoot();
    EXPECT_FALSE(studio.picture);
  }
  studio.size = {1'000'000, 10};
  EXPECT_ERROR(studio.shoot(), "a picture of 1000000×10 is more than");
  studio.size = {1280, 720};
  studio.shoot();
  EXPECT_EQ(studio.picture, before);
  EXPECT_EQ(studio.at({0, 0, 0}), red);
}

TEST(Renderer, TwoWorkSideBySide) {
  Studio first;
  Studio second;
  const Mesh shared = card();
  first.add(shared, flat({1, 0, 0}));
  second.add(shared, flat({0, 1, 0}));
  for (int frame = 0; frame < 2; ++frame) {
    first.shoot();
    second.shoot();
    EXPECT_EQ(first.at({0, 0, 0}), red);
    EXPECT_EQ(second.at({0, 0, 0}), green);
  }
}

TEST(Renderer, TargetsOfTwoSizesTakeTurnsAndEachKeepsItsPicture) {
  Studio studio(Quality::high);
  studio.list.environment = {};
  studio.add(box(Vec3(1)), material({.color = {1, 0, 0}}));
  const DrawList front = studio.list;
  DrawList side = front;
  side.view = look_at({4, 2, 1}, Vec3(0));
  const PixelSize wide{600, 40};
  const auto alone = [&](const DrawList& list, PixelSize size) {
    RenderTarget target(studio.renderer);
    studio.renderer.draw(list, target, size, {Quality::high});
    return target.read_pixels();
  };
  const Image front_alone = alone(front, studio.size);
  const Image side_alone = alone(side, wide);

  RenderTarget second(studio.renderer);
  for (int frame = 0; frame < 2; ++frame) {
    studio.renderer.draw(front, studio.target, studio.size, {Quality::high});
    const std::int64_t bytes = studio.renderer.stats().gpu_bytes;
    studio.renderer.draw(side, second, wide, {Quality::high});
    EXPECT_EQ(studio.target.read_pixels(), front_alone);
    EXPECT_EQ(second.read_pixels(), side_alone);
    EXPECT_EQ(studio.renderer.stats().gpu_bytes == bytes, frame > 0) << "only its first picture makes buffers";
  }
  EXPECT_EQ(side_alone.size(), wide);
  EXPECT_GT(side_alone.at(300, 20).r, 2 * side_alone.at(300, 20).b) << "the box is red";
}

TEST(Renderer, PassesTheDriversMessagesToItsLog) {
  const EglContext context(true);
  std::string heard;
  const Renderer renderer(EglContext::load, Log([&](Severity, std::string_view message) { heard = message; }));
  reinterpret_cast<void (*)(unsigned)>(EglContext::load("glEnable"))(12345);
  EXPECT_TRUE(test::contains(heard, "GL_INVALID_ENUM"));
}

}  // namespace tactus::surfaces_test
