// Particles, text and further views, as far as the draw list. tests/app/pictures_test.cc has their pixels.

#include "tests/support/files.h"
#include "tests/support/rig.h"

namespace tactus::test::shown {

struct Late {
  static constexpr std::string_view event_name = "late";
};

void draws(Rig& rig) {
  rig.drawing = true;
  rig.size = {{800, 600}, {800, 600}};
}

/// Its step 30 starts particles that last a second.
const Hooks firework{.step = [](Step& step) {
  if (step.index == 30) step.scene.visuals().particles({.count = 5});
}};

std::vector<float> ages(Rig& rig) {
  rig.frame(0ms);
  std::vector<float> all;
  for (const DrawParticles& each : rig.picture->particles) all.push_back(std::round(each.age * 60));
  return all;
}

TEST(Particles, PauseScrubAndAreSavedWithTheRunAndAreInNoHash) {
  const Rig::Adjust with_timeline = [](Config& config) { config.timeline = true; };
  Rig rig(firework, with_timeline), plain(Hooks{}, with_timeline);
  draws(rig);
  rig.steps(50);
  plain.steps(50);
  EXPECT_EQ(rig.runner.hash(), plain.runner.hash());
  rig.runner.pause();
  rig.frames(3, 1s);
  const std::vector<float> at_50 = ages(rig);
  ASSERT_EQ(at_50.size(), 1U);
  EXPECT_NEAR(at_50[0], 20, 1);
  const Save save = rig.runner.save();

  rig.runner.resume();
  rig.steps(100);
  EXPECT_TRUE(ages(rig).empty());
  rig.runner.seek(40);
  EXPECT_EQ(ages(rig), std::vector{10.0f});
  rig.runner.seek(20);
  EXPECT_TRUE(ages(rig).empty());

  Rig other(firework);
  draws(other);
  other.runner.load(save);
  ASSERT_EQ(ages(other).size(), 1U);
  EXPECT_NEAR(ages(other)[0], 20, 1);
}

TEST(Particles, ComeOnceThroughARollbackAndADeterminismCheck) {
  Rig rig(firework, [](Config& config) { config.rollback = config.check_determinism = true; });
  draws(rig);
  rig.steps(40);
  rig.runner.poster().post(Late{}, {.time = 300ms});
  rig.steps(1);
  EXPECT_EQ(rig.runner.stats().rollbacks, 1);
  EXPECT_EQ(ages(rig).size(), 1U);
}

TEST(Particles, RideOnANodeAndEndWithIt) {
  Rig rig;
  draws(rig);
  const NodeId torch = rig.scene().add({.position = {1, 2, 3}});
  rig.scene().visuals().particles({.node = torch, .position = {0, 1, 0}, .loop = true});
  rig.steps(200);
  ASSERT_EQ(ages(rig).size(), 1U);
  EXPECT_EQ(rig.picture->particles[0].position, Vec3(1, 3, 3));
  rig.scene().remove(torch);
  EXPECT_TRUE(ages(rig).empty());
  EXPECT_ERROR(rig.scene().visuals().particles({.node = torch}), "node");
  EXPECT_ERROR(rig.scene().visuals().particles({.count = 1'000'001}), "count");
  EXPECT_ERROR(rig.scene().visuals().particles({.lifetime = 0s}), "lifetime");
  EXPECT_TRUE(ages(rig).empty());
}

TEST(FollowCamera, KeepsOutOfAWallAndGoesBackWhenThatIsGone) {
  Rig rig;
  Scene& scene = rig.scene();
  const NodeId hero = scene.add({.mesh = sphere(0.5f), .body = kinematic_body()});
  scene.add({.position = {0, 0, 2}, .mesh = box(Vec3(1)), .body = dynamic_body(1, {.gravity_factor = 0})});
  const NodeId wall = scene.add({.position = {0, 0, 5.5f}, .mesh = box({9, 9, 1}), .body = static_body()});
  scene.add({.position = {0, 0, -3}, .mesh = box({9, 9, 2}), .body = static_body()});
  scene.visuals().follow({.node = hero, .offset = {0, 0, 8}, .aim = {0, 0, -3}, .clearance = 0.4f});
  rig.steps(1);
  EXPECT_CLOSE(scene.visuals().view().pose.position, Vec3(0, 0, 4.6f), 0.02f);
  scene.remove(wall);
  rig.steps(180);
  EXPECT_CLOSE(scene.visuals().view().pose.position, Vec3(0, 0, 8), 0.02f);
}

TEST(FurtherViews, EachFollowTheirOwnNodeAndBadOnesAreRefused) {
  Rig rig({.step = [](Step& step) { EXPECT_ERROR(step.scene.visuals().add_view({}), "a step cannot"); }});
  draws(rig);
  Visuals& visuals = rig.scene().visuals();
  const NodeId other = rig.scene().add({.position = {9, 0, 0}});
  visuals.set_view(look_at({0, 0, 5}, Vec3(0)));
  visuals.set_area({{0.5f, 0}, {0.5f, 1}});
  const ViewId left =
      visuals.add_view({.area = {.size = {0.5f, 1}}, .follow = Follow{.node = other, .offset = {0, 1, 2}}});
  rig.steps(2);
  EXPECT_CLOSE(visuals.view_of(left).pose.position, Vec3(9, 1, 2), 1e-4f);
  EXPECT_EQ(visuals.project(Vec3(0)), Vec2(600, 300));
  EXPECT_CLOSE(visuals.ray({600, 300}).direction, Vec3(0, 0, -1), 1e-5f);

  EXPECT_ERROR(visuals.change_view(left, {.area = {{0.7f, 0}, {0.5f, 1}}}), "the edge of the window");
  EXPECT_ERROR(visuals.add_view({.size = {5000, 1}}), "4,096");
  for (int i = 1; i < 16; ++i) visuals.add_view({});
  EXPECT_ERROR(visuals.add_view({}), "16 further views");
  visuals.remove_view(left);
  EXPECT_FALSE(visuals.has_view(left));
  EXPECT_ERROR(visuals.change_view(left, {}), "stale");
}

TEST(FurtherViews, LeaveTheDefaultCameraToFrameItsOwnPartOfTheWindow) {
  Rig wide, narrow;
  wide.size = {{800, 600}, {800, 600}};
  narrow.size = {{200, 600}, {200, 600}};
  wide.scene().visuals().set_area({.size = {0.25f, 1}});
  for (Rig* rig : {&wide, &narrow}) {
    rig->scene().add({.mesh = box({20, 1, 1})});
    rig->steps(1);
  }
  EXPECT_EQ(wide.scene().visuals().view(), narrow.scene().visuals().view());
}

TEST(Fonts, MeasureTextAndBadOnesAreNamed) {
  const std::string file = read_text(TACTUS_SOURCE_DIR "/demos/derby/assets/derby.ttf");
  const auto decode = [](std::string_view bytes) { return decode_font(std::as_bytes(std::span(bytes)), "face"); };
  const Font font = decode(file);
  EXPECT_NEAR(font.measure("AB", 100).x, 2 * 65.1, 0.01);
  EXPECT_EQ(font.measure("AB\nA", 100), font.measure("AB", 100) * Vec2(1, 2));
  EXPECT_EQ(font.measure("é\xFF", 100), font.measure("??", 100)) << "each is one missing glyph";
  EXPECT_ERROR(decode(""), "face: the file is empty");
  EXPECT_ERROR(decode("<html>Not a font at all</html>"), "face: ");
  EXPECT_ERROR(decode(file.substr(0, 300)), "face: ");
  EXPECT_ERROR(load_font("none.ttf"), "none.ttf: cannot be read");
  Rig rig;
  EXPECT_ERROR(rig.scene().visuals().text({.text = "A"}), "text.font is empty");
  EXPECT_ERROR(rig.scene().visuals().text({.text = std::string(70'000, 'A'), .font = font}), "65,536");
}

}  // namespace tactus::test::shown
