#include <tactus/core/random.h>

#include "render/internal/culler.h"
#include "render/src/assets/view_setup.h"
#include "tests/support/expect.h"

namespace tactus::view_test {

// V1
TEST(View, TheCentreRayFollowsTheAxisAtAnyScreenDensity) {
  const View view = look_at({1, 2, 3}, {-4, 0, -2});
  const Vec3 axis = glm::normalize(Vec3(-5, -2, -5));
  const Vec2 window(800, 600);
  for (const float density : {1.0f, 1.5f, 2.0f}) {
    EXPECT_CLOSE(view.ray(window / 2.0f, window).direction, axis, 1e-6f);
    // What is under the cursor is drawn at the matching pixel of the framebuffer.
    const Vec2 cursor(130, 420);
    const DrawList list{.view = view};
    const ViewSetup setup(list, {static_cast<int>(800 * density), static_cast<int>(600 * density)});
    const Vec4 clip = setup.view_projection() * Vec4(view.ray(cursor, window).at(7) - setup.eye, 1);
    const Vec2 pixel = (Vec2(clip.x, -clip.y) / clip.w * 0.5f + 0.5f) * window * density;
    EXPECT_CLOSE(Vec3(pixel, 0), Vec3(cursor * density, 0), 0.01f);
  }
}

TEST(View, ProjectingUndoesTheRay) {
  for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
    const View view = look_at({1, 2, 3}, {0, 0, 0}, {.projection = projection});
    const Vec2 seen = view.project(view.ray({20, 500}, {800, 600}).at(9), {800, 600}).value();
    EXPECT_CLOSE(Vec3(seen, 0), Vec3(20, 500, 0), 0.01f);
    EXPECT_CLOSE(view.ray({5, 5}, {1280, 0}).direction, -glm::normalize(Vec3(1, 2, 3)), 1e-6f);
  }
  EXPECT_FALSE(look_at({0, 0, 3}, {0, 0, 0}).project({0, 0, 4}, {800, 600}));
}

TEST(Settings, OutOfRangeFieldsAreNamed) {
  EXPECT_ERROR(validate(Camera{.fov = 60}), "camera.fov is in radians");
  EXPECT_ERROR(validate(Camera{.near_plane = 2, .far_plane = 1}), "must be beyond near_plane");
  EXPECT_ERROR(look_at({1, 1, 1}, {1, 1, 1}), "eye and target");
  EXPECT_ERROR(validate(Light{.intensity = -1}), "light.intensity");
  EXPECT_ERROR(validate(Light{.inner_angle = 1, .outer_angle = 0.5f}), "light.inner_angle");
  EXPECT_ERROR(validate(Environment{.background = CubeMap{}}), "six square images");
  EXPECT_ERROR(validate(Environment{.sun = {.direction = {0, 0, 0}}}), "sun.direction");
  EXPECT_ERROR(validate(Environment{.exposure = 0}), "environment.exposure");
}

TEST(Culler, TellsWhatShowsFromWhatOnlyCastsAShadow) {
  DrawList list{.view = look_at({0, 0, 10}, {0, 0, 0}), .bounds = {Vec3(-100), Vec3(100)}};
  list.environment.sun.direction = {0, -1, 0};
  const Culler culler(list, {100, 100});
  EXPECT_EQ(culler.sphere({0, 0, 0}, 1), Visibility::in_view);
  EXPECT_EQ(culler.sphere({0, 50, 0}, 1), Visibility::shadow_only);
  EXPECT_EQ(culler.sphere({0, -50, 0}, 1), Visibility::hidden);
  EXPECT_EQ(culler.sphere({30, 50, 0}, 1), Visibility::hidden);
  EXPECT_EQ(culler.sphere({0, 0, 20}, 1), Visibility::hidden);
  EXPECT_EQ(culler.box({{-1, 49, -1}, {1, 51, 1}}), Visibility::shadow_only);
  EXPECT_TRUE(culler.contains({Vec3(-1), Vec3(1)}));
  EXPECT_FALSE(culler.contains({Vec3(-1), {20, 1, 1}}));

  list.environment.sun.casts_shadow = false;
  EXPECT_EQ(Culler(list, {100, 100}).sphere({0, 50, 0}, 1), Visibility::hidden);
  list.lights.push_back({{.kind = LightKind::spot, .range = 80}, {{0, 60, 0}, looking_along({0, -1, 0})}});
  EXPECT_EQ(Culler(list, {100, 100}).sphere({0, 50, 0}, 1), Visibility::shadow_only);
}

TEST(Culler, NeverDropsWhatShowsOrShadesWhatShows) {
  Random random(5);
  for (int trial = 0; trial < 400; ++trial) {
    DrawList list{.bounds = {Vec3(-300), Vec3(300)}};
    list.view.pose = {random.direction() * 20.0f, random.rotation()};
    list.view.camera.projection = trial % 2 == 0 ? Projection::perspective : Projection::orthographic;
    list.environment.sun = {.direction = random.direction(), .shadow_distance = 50};
    const Culler culler(list, {160, 90});
    const Vec2 point{random.range(0.0f, 160.0f), random.range(0.0f, 90.0f)};
    const Vec3 seen = list.view.ray(point, {160, 90}).at(random.range(1.0f, 49.0f));
    ASSERT_EQ(culler.sphere(seen, 0.01f), Visibility::in_view);
    const Vec3 caster = seen - list.environment.sun.direction * random.range(0.0f, 200.0f);
    ASSERT_NE(culler.sphere(caster, 0.01f), Visibility::hidden);
    ASSERT_NE(culler.box({caster - 0.01f, caster + 0.01f}), Visibility::hidden);
  }
}

}  // namespace tactus::view_test
