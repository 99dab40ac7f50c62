// Particles, text, glass and further views, from the app's calls to the pixels.

#include <imgui.h>
#include <tactus/tactus.h>

#include "tests/app/sandbox.h"
#include "tests/render/studio.h"
#include "tests/support/rig.h"

namespace tactus::test::pictures {

constexpr const char* font_file = TACTUS_SOURCE_DIR "/demos/derby/assets/derby.ttf";
constexpr Camera flat{.projection = Projection::orthographic, .height = 10};
constexpr Rgba8 black{}, red{255, 0, 0}, green{0, 255, 0};

NodeId add_card(Scene& scene, Vec3 at, const MaterialDef& look, float size = 4) {
  return scene.add({.position = at,
                    .rotation = rotation_about({1, 0, 0}, pi / 2),
                    .mesh = plane(Vec2(size)),
                    .material = material(look)});
}

/// A picture of 200 by 100 pixels, 10 to the metre, down -Z onto black. Any message from GL fails the test.
struct Easel {
  explicit Easel(const Hooks& hooks = {}, Quality quality = Quality::low) {
    Launch launch([hooks] { return std::make_unique<Hooked>(hooks); });
    launch.config.size = {200, 100};
    launch.config.quality = quality;
    launch.config.log = Log([](Severity, std::string_view text) { ADD_FAILURE() << text; });
    host = open_offscreen(launch.config);
    runner = std::make_unique<Runner>(std::move(launch), *host, clock);
    host->capture([this](const Image& image) { picture = image; });
    visuals().set_environment({.background = SolidColor{Vec3(0)}});
    visuals().set_view(look_at({0, 0, 10}, Vec3(0), flat));
  }

  Scene& scene() { return runner->scene(); }
  Visuals& visuals() { return scene().visuals(); }
  void frames(int count) {
    for (int i = 0; i < count; ++i) runner->frame();
  }
  [[nodiscard]] Rgba8 at(float x, float y) const {
    return picture.at(100 + static_cast<int>(10 * x), 50 - static_cast<int>(10 * y));
  }
  /// The box around the pixels that are not black.
  [[nodiscard]] Bounds lit() const {
    Bounds box;
    for (int y = 0; y < 100; ++y) {
      for (int x = 0; x < 200; ++x) {
        if (picture.at(x, y).r + picture.at(x, y).g > 100) box.include(Vec3(x, y, 0));
      }
    }
    return box;
  }

  VirtualClock clock;
  std::unique_ptr<GraphicsHost> host;
  std::unique_ptr<Runner> runner;
  Image picture;
};

TEST(ParticlePictures, FollowTheirClosedFormAndAreHiddenByWhatIsInFront) {
  for (const Quality quality : {Quality::low, Quality::high}) {
    Easel easel({}, quality);
    easel.visuals().particles({.count = 1,
                               .lifetime = 2s,
                               .velocity = {8, 4, 0},
                               .spread = 0,
                               .acceleration = {0, -8, 0},
                               .size = 1,
                               .color = {1, 0, 0, 1},
                               .end_color = Vec4(1, 0, 0, 1),
                               .vary = 0});
    for (int frame = 0; frame < 60; ++frame) easel.runner->single_step();
    easel.frames(1);
    EXPECT_CLOSE(easel.lit().center(), Vec3(139.5f, 39.5f, 0), 1);
    add_card(easel.scene(), {4, 1, 2}, {.color = Vec3(0), .unlit = true});
    easel.frames(1);
    EXPECT_TRUE(easel.lit().empty());
  }
}

TEST(ParticlePictures, SoftOnesHideWhatIsBehindAndAdditiveOnesBrightenIt) {
  Easel easel;
  add_card(easel.scene(), {0, 0, -5}, {.color = {0, 1, 0}, .unlit = true}, 30);
  for (const ParticleBlend blend : {ParticleBlend::soft, ParticleBlend::additive}) {
    easel.visuals().particles({.position = {blend == ParticleBlend::soft ? -4 : 4, 0, 0},
                               .count = 20,
                               .spread = 0,
                               .size = 3,
                               .color = {1, 0, 0, 1},
                               .blend = blend});
  }
  easel.frames(3);
  EXPECT_COLOR(easel.at(-4, 0), red, 30);
  EXPECT_COLOR(easel.at(4, 0), (Rgba8{255, 255, 0}), 30);
  EXPECT_COLOR(easel.at(0, 0), green, 1);
}

TEST(ParticlePictures, AHundredThousandFromManyEmittersAreOneDrawCall) {
  Easel easel;
  easel.frames(1);
  const std::int64_t without = easel.host->draw_calls();
  for (int i = 0; i < 100; ++i) {
    easel.visuals().particles({.count = 1000,
                               .extent = {8, 4, 0},
                               .size = 0.05f,
                               .blend = i % 2 == 0 ? ParticleBlend::soft : ParticleBlend::additive});
  }
  easel.frames(2);
  EXPECT_EQ(easel.host->draw_calls(), without + 1);
  EXPECT_CLOSE(easel.lit().size(), Vec3(80, 40, 0), 3);
}

TEST(TextPictures, AreSharpAtAnySizeAndWhereTheyAreAnchored) {
  TextDef def{.text = "-", .font = load_font(font_file), .color = {1, 0, 0, 1}, .anchor = Vec2(0.5f)};
  Easel easel({.view = [&](Frame& frame) { frame.visuals.text(def); }});
  for (const float size : {40.0f, 300.0f, 600.0f}) {
    def.size = size;
    easel.frames(1);
    EXPECT_NEAR(easel.lit().size().y + 1, 0.126 * size, 1.5);
    int blurred = 0;
    for (int y = 0; y < 100; ++y) blurred += easel.picture.at(104, y).r % 255 != 0 ? 1 : 0;
    EXPECT_LE(blurred, 4) << size;
  }
  def = {.text = "Ab", .font = def.font, .size = 30, .anchor = {1, 1}};
  easel.frames(1);
  EXPECT_CLOSE(easel.lit().max, Vec3(197, 95, 0), 3);
  def.text.clear();
  easel.frames(1);
  EXPECT_TRUE(easel.lit().empty());
}

TEST(TextPictures, FadeWithTheirOutline) {
  const TextDef def{.text = "-",
                    .font = load_font(font_file),
                    .size = 200,
                    .color = {1, 0, 0, 0.5f},
                    .outline = {0, 1, 0, 0.5f},
                    .anchor = Vec2(0.5f)};
  Easel easel({.view = [&](Frame& frame) { frame.visuals.text(def); }});
  easel.frames(1);
  const Bounds box = easel.lit();
  EXPECT_NEAR(box.size().y + 1, (0.126 + 0.1) * 200, 2);
  EXPECT_COLOR(easel.picture.at(104, static_cast<int>(box.center().y)), (Rgba8{128, 0, 0}), 2);
  EXPECT_COLOR(easel.picture.at(104, static_cast<int>(box.min.y) + 5), (Rgba8{0, 128, 0}), 2);
}

TEST(TextPictures, OverANodeGoWithItAndHideWithIt) {
  TextDef def{.text = "H", .font = load_font(font_file), .align = Vec2(0.5f), .position = Vec3(0, 2, 0)};
  Easel easel({.view = [&](Frame& frame) { frame.visuals.text(def); }});
  def.node = easel.scene().add({.position = {-5, 0, 0}});
  easel.frames(2);
  EXPECT_CLOSE(easel.lit().center(), Vec3(50, 30, 0), 2);
  easel.scene().set_visible(def.node, false);
  easel.frames(1);
  EXPECT_TRUE(easel.lit().empty());
}

TEST(ViewPictures, ShareTheWindowAndGoOntoMaterials) {
  for (const Quality quality : {Quality::low, Quality::high}) {
    Easel easel({}, quality);
    add_card(easel.scene(), {0, 3, 0}, {.color = {1, 0, 0}, .unlit = true});
    add_card(easel.scene(), {48, 2, 0}, {.color = {0, 1, 0}, .unlit = true});
    const View elsewhere = look_at({50, 0, 10}, {50, 0, 0}, flat);
    easel.visuals().set_area({.size = {0.5f, 1}});
    const ViewId right = easel.visuals().add_view({.area = {{0.5f, 0}, {0.5f, 1}}, .view = elsewhere});
    easel.frames(1);
    EXPECT_COLOR(easel.picture.at(50, 20), red, 1);
    EXPECT_COLOR(easel.picture.at(130, 30), green, 1);
    EXPECT_COLOR(easel.picture.at(130, 70), black, 1);

    const Image screen = view_texture("screen");
    easel.visuals().set_area({});
    easel.visuals().change_view(right, {.view = elsewhere, .texture = screen, .size = {64, 64}});
    add_card(easel.scene(), {6, 0, 0}, {.color = Vec3(1), .color_texture = {screen}, .unlit = true}, 5);
    easel.frames(1);
    EXPECT_COLOR(easel.at(5, 1), green, 2);
    for (const Vec2 dark : {Vec2(7, 1), Vec2(5, -1)}) EXPECT_COLOR(easel.at(dark.x, dark.y), black, 2);
    easel.visuals().remove_view(right);
    easel.frames(1);
    EXPECT_COLOR(easel.at(5, 1), black, 4);
  }
}

TEST(GlassPictures, ShowWhatIsBehindInTheirColour) {
  for (const Quality quality : {Quality::low, Quality::high}) {
    Easel easel({}, quality);
    add_card(easel.scene(), {0, 0, -5}, {.color = Vec3(1), .unlit = true}, 30);
    add_card(easel.scene(), {-4, 0, 0}, {.color = Vec3(1), .roughness = 0.05f, .transmission = 1});
    add_card(easel.scene(), {4, 0, 0}, {.color = {0, 1, 0}, .roughness = 0.05f, .transmission = 1});
    easel.visuals().set_environment({.background = SolidColor{Vec3(0)}, .ambient = 0, .sun = {.intensity = 0}});
    easel.frames(1);
    EXPECT_COLOR(easel.at(-4, 0), (Rgba8{250, 250, 250}), 8);
    EXPECT_COLOR(easel.at(4, 0), (Rgba8{0, 250, 0}), 8);
  }
}

TEST(UiFonts, CanBeLoadedInUpdateAndInTheSetupOfAHeadlessRun) {
  struct Lettered : App {
    void setup(Scene& /*scene*/) override { font = ImGui::GetIO().Fonts->AddFontFromFileTTF(font_file, 20); }
    ImFont* font = nullptr;
  };
  EXPECT_NE(Headless<Lettered>().app().font, nullptr);

  ImFont* font = nullptr;
  Easel easel({.update =
                   [&](Frame& frame) {
                     if (frame.index == 2) font = ImGui::GetIO().Fonts->AddFontFromFileTTF(font_file, 80);
                   },
               .ui =
                   [&](Frame&) {
                     if (font != nullptr)
                       ImGui::GetForegroundDrawList()->AddText(font, 80, {10, 10}, IM_COL32_WHITE, "H");
                   }});
  easel.frames(4);
  EXPECT_NEAR(easel.lit().size().y, 0.76 * 80, 4);
}

}  // namespace tactus::test::pictures
