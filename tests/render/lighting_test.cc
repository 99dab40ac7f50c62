#include "tests/render/studio.h"

// Pictures of lights, shadows and environments.
namespace tactus::lighting_test {

using test::Studio;

constexpr Rgba8 black{0, 0, 0};
constexpr std::array both_qualities{Quality::low, Quality::high};

Material chalk() { return material({.color = Vec3(1), .roughness = 1}); }
Image plain_image(Rgba8 pixel) { return make_image({4, 4}, std::vector(16, pixel)); }

/// A floor whose top is y = 0, seen from above and to the front.
void add_floor(Studio& studio, float scale = 1) {
  studio.add(box({20, 0.2f, 20}), chalk(), {.position = {0, -0.1f * scale, 0}, .scale = Vec3(scale)});
  studio.list.view = look_at(Vec3(0, 8, 8) * scale, {0, 0, 0});
}

TEST(Lighting, ThisPixelIsInShadowAtEveryScale) {
  Studio studio;
  studio.list.environment.sun = {.direction = {1, -1, 0}};
  for (const Quality quality : both_qualities) {
    for (const float scale : {0.005f, 1.0f, 300.0f}) {
      SCOPED_TRACE(concat("scale ", scale, quality == Quality::low ? ", low" : ", high"));
      studio.quality = quality;
      studio.list.clear();
      studio.list.bounds = {};
      add_floor(studio, scale);
      studio.add(box({1, 1, 1}), chalk(), {.position = Vec3(0, 2, 0) * scale, .scale = Vec3(scale)});
      studio.shoot();
      EXPECT_EQ(studio.at(Vec3(2, 0, 0) * scale), black);
      const Rgba8 lit = studio.at({0, 0, 0});
      EXPECT_GT(lit.r, 200);
      // No surface shades itself.
      EXPECT_COLOR(studio.at(Vec3(0, 2.5f, 0) * scale), lit, 3);
      for (int x = -12; x <= 12; ++x) EXPECT_COLOR(studio.at(Vec3(x * 0.25f, 0, 2) * scale), lit, 3);
    }
  }
}

TEST(Lighting, ShadowsComeFromRoofsTubesAndWhatIsOutOfViewButNotFromGlassOrHoles) {
  Studio studio;
  studio.list.environment.sun = {.direction = {0, -1, 0}};
  add_floor(studio);
  Batch& roof = studio.add(plane({1, 1}), chalk(), {.position = {-2, 30, 0}});
  std::swap(roof.in_view, roof.shadow_only);
  studio.add(box({1, 0.1f, 1}), material({.opacity = 0.5f}), {.position = {0, 3, 0}});
  studio.add(box({1, 0.1f, 1}), material({.opacity = 0.2f, .alpha_mode = AlphaMode::mask}), {.position = {2, 3, 0}});
  studio.list.tube_points = {{-1, 4, 2}, {1, 4, 2}};
  studio.list.tubes = {{.count = 2, .radius = 0.3f, .material = {}}};
  for (const Quality quality : both_qualities) {
    studio.quality = quality;
    studio.shoot();
    EXPECT_EQ(studio.at({-2, 0, 0}), black);
    EXPECT_GT(studio.at({0, 0, 0}).r, 200);
    EXPECT_GT(studio.at({2, 0, 0}).r, 200);
    EXPECT_EQ(studio.at({0, 0, 2}), black);
  }
}

TEST(Lighting, ALargeSlabShadesWhatStandsUnderIt) {
  Studio studio;
  studio.list.environment.sun = {.direction = {0, -1, 0}};
  studio.add(box({8, 0.2f, 8}), chalk(), {.position = {0, 4, -3}});
  studio.add(box({6, 0.2f, 6}), chalk(), {.position = {0, -0.1f, 0}});
  studio.list.view = look_at({0, 5, 12}, {0, 0, 0});
  studio.shoot();
  EXPECT_EQ(studio.at({0, 0, 0}), black);
  EXPECT_GT(studio.at({0, 0, 2.5f}).r, 200);
}

TEST(Lighting, ShadowsStandStillWhileTheCameraMoves) {
  Studio studio(Quality::high);
  studio.list.environment.sun = {.direction = {1, -1, 0.3f}, .shadow_distance = 60};
  studio.add(plane({200, 200}), chalk());
  studio.add(sphere(1), chalk(), {.position = {-4, 4, -1}});
  // Sliding by a whole number of pixels keeps each pixel on the same spot of the floor, but not the map's texels.
  const auto shadow_from = [&](int pixels) {
    studio.list.view.pose = {{static_cast<float>(pixels) / 24, 2, 0}, looking_along({0, -1, 0}, {0, 0, -1})};
    studio.shoot();
    std::vector<int> row;
    for (int x = 8; x < 90; ++x) row.push_back(studio.picture.at(x - pixels, 48).r);
    return row;
  };
  const std::vector<int> still = shadow_from(0);
  const std::vector<int> moved = shadow_from(5);
  EXPECT_GE(std::count_if(still.begin(), still.end(), [](int value) { return value > 20 && value < 190; }), 2)
      << "the row crosses two soft edges";
  for (std::size_t i = 0; i < still.size(); ++i) EXPECT_NEAR(still[i], moved[i], 3) << i;
}

TEST(Lighting, ADirectionalLightTakesTheSunsPlaceAndExposureScalesIt) {
  Studio studio;
  studio.list.environment.sun = {};
  add_floor(studio);
  studio.list.lights = {{{.kind = LightKind::directional, .intensity = 0.54f * pi}, {{}, looking_along({0, -1, 0})}}};
  studio.shoot();
  EXPECT_COLOR(studio.at({0, 0, 0}), (Rgba8{188, 188, 188}), 1);
  studio.list.environment.exposure = 4;
  studio.shoot();
  EXPECT_COLOR(studio.at({0, 0, 0}), (Rgba8{251, 251, 251}), 1) << "PBR Neutral maps 2.16 to 0.964";
}

TEST(Lighting, EachOfTwoHundredPointLightsLightsItsOwnPatch) {
  Studio studio;
  studio.size = {200, 200};
  add_floor(studio);
  studio.list.view = look_at({0, 22, 14}, {0, 0, 0});
  const auto place = [](int i) { return Vec3(i % 15 - 7, 0, static_cast<int>(i / 15) - 7); };
  for (int i = 0; i < 200; ++i) {
    Vec3 color(0);
    color[i % 3] = 1;
    studio.list.lights.push_back({{.color = color, .intensity = 0.4f, .range = 0.7f}, {place(i) + Vec3(0, 0.4f, 0)}});
  }
  studio.shoot();
  EXPECT_EQ(studio.renderer.stats().lights, 200);
  for (int i = 0; i < 200; ++i) {
    const Rgba8 seen = studio.at(place(i));
    const std::array<int, 3> channels{seen.r, seen.g, seen.b};
    EXPECT_GT(channels[i % 3], 170) << i;
    EXPECT_EQ(seen.r + seen.g + seen.b, channels[i % 3]) << i;
  }
  EXPECT_EQ(studio.at({7, 0, 8}), black);
}

TEST(Lighting, ASpotFallsOffWithDistanceEndsAtItsConeAndCastsAShadow) {
  Studio studio;
  add_floor(studio);
  studio.add(box({0.6f, 0.1f, 0.6f}), chalk(), {.position = {1, 2, 0}});
  const Light spot{.kind = LightKind::spot, .intensity = 0.54f * pi * 16, .inner_angle = 0.6f, .outer_angle = 0.65f};
  studio.list.lights = {{spot, {{0, 4, 0}, looking_along({0, -1, 0})}}};
  for (const Quality quality : both_qualities) {
    studio.quality = quality;
    studio.shoot();
    EXPECT_COLOR(studio.at({0, 0, 0}), (Rgba8{188, 188, 188}), 4);
    EXPECT_GT(studio.at({-2, 0, 0}).r, 140);
    EXPECT_EQ(studio.at({2, 0, 0}), black);
    EXPECT_EQ(studio.at({-3.5f, 0, 0}), black);
  }
}

TEST(Lighting, ACreaseGetsLessAmbientLightAtHighQuality) {
  Studio studio(Quality::high);
  studio.list.environment.ambient = 1;
  add_floor(studio);
  studio.add(box({8, 3, 1}), chalk(), {.position = {0, 1.5f, -0.5f}});
  studio.shoot();
  EXPECT_LT(studio.at({0, 0, 0.12f}).r, studio.at({0, 0, 3}).r - 12);
  EXPECT_COLOR(studio.at({0, 0, 2}), studio.at({0, 0, 3}), 2);
}

TEST(Environment, TheSkyIsBlueAboveHazyAtTheHorizonAndShowsTheSun) {
  Studio studio;
  studio.list.environment = {.background = Sky{.clouds = 0}, .sun = {.direction = {-0.5f, -0.5f, 1}}};
  studio.list.view = look_at({0, 0, 0}, {0, 0, -1}, {.fov = degrees(70)});
  std::vector<Rgba8> overhead;
  for (const Quality quality : both_qualities) {
    studio.quality = quality;
    studio.shoot();
    overhead.push_back(studio.at({-0.5f, 0.6f, -1}));
    EXPECT_GT(overhead.back().b, overhead.back().r + 60);
    EXPECT_GT(studio.at({-0.5f, 0, -1}).r, overhead.back().r + 50);
    EXPECT_LT(studio.at({-0.5f, -0.6f, -1}).b, overhead.back().b - 30);
    EXPECT_GT(studio.at({0.5f, 0.5f, -1}).r, 240);
  }
  EXPECT_COLOR(overhead[0], overhead[1], 4);
}

TEST(Environment, ACubeMapIsSeenIsMirroredAndGivesLight) {
  Studio studio;
  const Image dark = plain_image(black);
  const CubeMap cube{{plain_image({255, 0, 0}), dark, plain_image({0, 255, 0}), dark, dark, plain_image({0, 0, 200})}};
  studio.list.environment = {.background = cube, .sun = {.intensity = 0}};
  studio.list.view = look_at({0, 0, 10}, {0, 0, 0});
  studio.add(sphere(1.5f), material({.color = Vec3(1), .metallic = 1, .roughness = 0}), {.position = {0, 2, 0}});
  studio.add(sphere(1.5f), chalk(), {.position = {0, -2, 0}});
  studio.shoot();
  EXPECT_COLOR(studio.at({3, 0, 0}), (Rgba8{0, 0, 200}), 1);
  EXPECT_GT(studio.at({1.06f, 2, 1.06f}).r, 230);
  EXPECT_LT(studio.at({-1.06f, 2, 1.06f}).r, 10);
  const Rgba8 top = studio.at({0, -0.7f, 0.75f});
  EXPECT_GT(top.g, top.r + 50);
}

TEST(Environment, AnHdrPanoramaFacesTheRightWayAndAnEvenOneLightsEvenly) {
  Studio studio;
  std::vector<Vec3> pixels(std::size_t{32} * 16, Vec3(0));
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = {i % 32 >= 16 ? 2 : 0, i / 32 < 8 ? 2 : 0, 0};
  studio.list.environment = {.background = Panorama{make_hdr_image({32, 16}, pixels)}, .exposure = 0.25f};
  studio.list.view = look_at({0, 0, 10}, {0, 0, 0});
  studio.shoot();
  EXPECT_COLOR(studio.at({3, -3, 0}), (Rgba8{188, 0, 0}), 1);
  EXPECT_COLOR(studio.at({-3, 3, 0}), (Rgba8{0, 188, 0}), 1);

  // In even light, a white ball of any kind disappears.
  studio.list.environment = {.background = Panorama{make_hdr_image({2, 1}, {Vec3(0.54f), Vec3(0.54f)})},
                             .sun = {.intensity = 0}};
  studio.add(sphere(2), material({.color = Vec3(1), .metallic = 0.5f, .roughness = 0.4f}));
  studio.shoot();
  for (const float x : {0.0f, 1.8f, 3.0f}) EXPECT_COLOR(studio.at({x, 0, 0}), (Rgba8{188, 188, 188}), 2);
}

TEST(Environment, FogHidesByDistance) {
  Studio studio;
  studio.list.environment.fog = {.density = std::log(2.0f) / 10, .color = Vec3(1)};
  studio.list.view = look_at({0, 0, 10}, {0, 0, 0});
  studio.add(box({1, 1, 0.01f}), material({.color = Vec3(0), .unlit = true}), {.position = {0, 0.6f, 0}});
  studio.add(box({1, 1, 0.01f}), chalk(), {.position = {0, -0.6f, 0}});
  studio.add(box({20, 20, 1}), chalk(), {.position = {20, 0, -90}});
  studio.shoot();
  EXPECT_COLOR(studio.at({0, 0.6f, 0}), (Rgba8{188, 188, 188}), 1);
  EXPECT_COLOR(studio.at({0, -0.6f, 0}), (Rgba8{188, 188, 188}), 8) << "lit at its vertices, it is fogged in sRGB";
  EXPECT_COLOR(studio.at({20, 0, -90}), (Rgba8{255, 255, 255}), 1);
}

TEST(Environment, TheGridIsEverywhereAndHidesBehindThings) {
  Studio studio;
  studio.list.environment.grid = {.visible = true, .color = Vec3(1), .opacity = 1};
  const Vec3 far_away(5000, 0, -3000);
  studio.list.view.pose = {far_away + Vec3(0.02f, 5, 0.02f), looking_along({0, -1, 0}, {0, 0, -1})};
  studio.add(box({0.5f, 1, 0.5f}), material({.color = Vec3(0), .unlit = true}),
             {.position = far_away + Vec3(0, 0, 1.5f)});
  for (const Quality quality : both_qualities) {
    studio.quality = quality;
    studio.shoot();
    const Rgba8 strong = studio.at(far_away + Vec3(0, 0, 0.5f));
    const Rgba8 weak = studio.at(far_away + Vec3(1, 0, 0.5f));
    EXPECT_GT(weak.r, 50);
    EXPECT_GT(strong.r, weak.r + 30);
    EXPECT_EQ(studio.at(far_away + Vec3(0.5f, 0, 0.5f)), black);
    EXPECT_EQ(studio.at(far_away + Vec3(0, 0, 1.5f)), black);
  }
}

}  // namespace tactus::lighting_test
