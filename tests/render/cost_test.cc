#include <GL/glcorearb.h>

#include <set>

#include "tests/render/studio.h"

// What a picture costs, and that the cheap ways draw the same.
namespace tactus::cost_test {

using test::Studio;

constexpr Rgba8 black{0, 0, 0};
constexpr Rgba8 white{255, 255, 255};

Material glow(float opacity = 1) { return material({.color = Vec3(1), .opacity = opacity, .unlit = true}); }

Vec3 cell(int i) { return {i % 10 * 0.4f - 1.8f, i / 10 * 0.4f - 1.8f, 0}; }  // NOLINT(bugprone-integer-division)

TEST(Cost, RestingInstancesAreSentOnceAndStayOneDrawCall) {
  Studio studio;
  const auto resting = std::make_shared<RestingInstances>();
  for (int i = 0; i < 100; ++i) resting->instances.push_back({to_affine(Transform{.position = cell(i)}), {}});
  studio.list.resting = resting;
  Batch& batch = studio.add(box(Vec3(0.25f)), glow());
  batch.in_view.clear();
  batch.resting = {{0, 100, {Vec3(-2), Vec3(2)}}};
  const RenderStats& stats = studio.renderer.stats();
  for (const int sent : {100, 0}) {
    studio.shoot();
    EXPECT_EQ(std::tuple(stats.sent_instances, stats.instances, stats.draw_calls), std::tuple(sent, 100, 1));
    EXPECT_EQ(studio.covered(), 100 * 36);
  }

  resting->instances[5].world.rows.fill(Vec4(0));
  resting->emptied.push_back(5);
  batch.resting = {{0, 10, {Vec3(-2), Vec3(2)}}, {20, 10, {Vec3(-2), Vec3(2)}, false}, {90, 10, {Vec3(-2), Vec3(2)}}};
  batch.in_view.push_back({to_affine(Transform{.position = cell(55)}), {}});
  studio.shoot();
  EXPECT_EQ(std::tuple(stats.sent_instances, stats.draw_calls), std::tuple(2, 1));
  for (int i = 0; i < 100; ++i)
    EXPECT_EQ(studio.at(cell(i)), (i < 10 && i != 5) || i >= 90 || i == 55 ? white : black) << i;
}

TEST(Cost, RestingInstancesOutOfViewStillCastShadows) {
  for (const Quality quality : {Quality::low, Quality::high}) {
    Studio studio(quality);
    studio.list.environment.sun = {.direction = {0, -1, 0}};
    studio.list.view = look_at({0, 3, 6}, Vec3(0));
    studio.add(box({20, 0.2f, 20}), material({.roughness = 1}), {.position = {0, -0.1f, 0}});
    Batch& roof = studio.add(box({1, 0.2f, 1}), {}, {.position = {0, 9, 0}});
    studio.list.resting = std::make_shared<RestingInstances>(RestingInstances{std::exchange(roof.in_view, {}), {}});
    roof.resting = {{0, 1, {{-0.5f, 8.9f, -0.5f}, {0.5f, 9.1f, 0.5f}}, false}};
    roof.resting_scale = 1;
    studio.shoot();
    EXPECT_EQ(studio.at(Vec3(0)), black);
    EXPECT_GT(studio.at({2, 0, 0}).r, 100);
  }
}

TEST(Cost, DeformedCopiesAreOneDrawCallAndEachHasItsOwnPose) {
  MeshData data = box(Vec3(0.5f)).data();
  const std::size_t vertices = data.positions.size();
  data.joints = std::vector(vertices, VertexJoints{1, 0, 0, 0});
  data.weights = std::vector(vertices, Vec4(1, 0, 0, 0));
  data.morph_targets = {{.positions = std::vector(vertices, Vec3(0, 1, 0))},
                        {.positions = std::vector(vertices, Vec3(0, -1, 0))}};
  for (const float opacity : {1.0f, 0.999f}) {
    Studio studio;
    Batch& batch = studio.add(make_mesh(data), glow(opacity));
    batch.in_view.resize(3);
    batch.poses = 4;
    for (const float x : {-1.5f, -0.5f, 0.5f, 1.5f}) {
      batch.joints.insert(batch.joints.end(), {Affine{}, to_affine(Transform{.position = {x, 0, 0}})});
    }
    batch.morph_weights = {1, 0, 9, 9, 0, 0, 0.5f, 1.5f};
    batch.poses_in_view = {3, 0, 2};
    studio.shoot();
    EXPECT_EQ(studio.renderer.stats().draw_calls, 1);
    EXPECT_EQ(studio.covered(), 3 * 144);
    for (const Vec3 place : {Vec3(-1.5f, 1, 0), Vec3(0.5f, 0, 0), Vec3(1.5f, -1, 0)})
      EXPECT_EQ(studio.at(place), white);
  }
}

TEST(Cost, NothingIsCompiledWhenLampsOrMeshesComeIntoView) {
  for (const Quality quality : {Quality::low, Quality::high}) {
    Studio studio(quality);
    studio.list.environment.sun = {};
    studio.list.lights = {{{.kind = LightKind::spot, .range = 5, .casts_shadow = true}, {{100, 0, 3}}}};
    studio.add(sphere(1), {});
    Batch& distant =
        studio.add(box(Vec3(1)), material({.metallic = 1, .double_sided = true}), {.position = {100, 0, 0}});
    const std::vector<Instance> later = std::exchange(distant.in_view, {});
    studio.renderer.warm_up(studio.list, studio.target, studio.size, {quality});
    EXPECT_GT(studio.renderer.stats().compiled_programs, 0);
    EXPECT_EQ(studio.renderer.stats().lights, 0);

    distant.in_view = later;
    studio.list.view.pose.position.x = 100;
    studio.shoot();
    EXPECT_EQ(studio.renderer.stats().lights, 1);
    EXPECT_EQ(studio.renderer.stats().compiled_programs, 0);
  }
}

TEST(Finish, SamplesAndScaleApplyAtEitherQuality) {
  for (const Quality quality : {Quality::low, Quality::high}) {
    Studio studio(quality);
    studio.add(box(Vec3(2)), glow(), {.rotation = rotation_about({0, 0, 1}, 0.3f)});
    const auto in_between = [&] {
      studio.shoot();
      EXPECT_EQ(studio.picture.size(), studio.size);
      EXPECT_EQ(studio.at({0.7f, 0, 0}), white);
      EXPECT_EQ(studio.at({1.5f, 0, 0}), black);
      return studio.covered() - std::ranges::count(studio.picture.pixels(), white);
    };
    studio.msaa = 1;
    EXPECT_EQ(in_between(), 0);
    const std::int64_t whole = studio.renderer.stats().gpu_bytes_by_use[static_cast<std::size_t>(GpuUse::pictures)];
    studio.msaa = 16;
    EXPECT_GT(in_between(), 100);
    studio.msaa = 1;
    studio.scale = 0.5f;
    EXPECT_GT(in_between(), 200);
    EXPECT_LT(studio.renderer.stats().gpu_bytes_by_use[static_cast<std::size_t>(GpuUse::pictures)], whole);
  }
}

template <class Function>
Function gl_call(const char* name) {
  return reinterpret_cast<Function>(EglContext::load(name));
}

TEST(Driver, ItsLowNotesAreNotWarningsButItsRealOnesAre) {
  const EglContext context(true);
  std::string logged;
  const Renderer renderer(EglContext::load, Log([&](Severity, std::string_view text) { logged += text; }));
  gl_call<PFNGLDEBUGMESSAGECONTROLPROC>("glDebugMessageControl")(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr,
                                                                 GL_TRUE);
  const auto say = gl_call<PFNGLDEBUGMESSAGEINSERTPROC>("glDebugMessageInsert");
  say(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_OTHER, 131169, GL_DEBUG_SEVERITY_LOW, -1, "allocated storage");
  say(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 1, GL_DEBUG_SEVERITY_LOW, -1, "undefined");
  EXPECT_EQ(logged, "OpenGL: undefined");
}

TEST(Driver, IsNeverAskedToFillStorageThatTheLastTwoPicturesRead) {
  static int orphaned = 0;
  static std::vector<GLint> filled_with_instances;
  const EglContext context;
  Renderer renderer([](const char* name) {
    const PFNGLBUFFERDATAPROC counting = [](GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
      orphaned += usage == GL_STREAM_DRAW ? 1 : 0;
      gl_call<PFNGLBUFFERDATAPROC>("glBufferData")(target, size, data, usage);
    };
    const PFNGLBUFFERSUBDATAPROC noting = [](GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
      if (target == GL_ARRAY_BUFFER && size == 5 * sizeof(Instance))
        gl_call<PFNGLGETINTEGERVPROC>("glGetIntegerv")(GL_ARRAY_BUFFER_BINDING, &filled_with_instances.emplace_back());
      gl_call<PFNGLBUFFERSUBDATAPROC>("glBufferSubData")(target, offset, size, data);
    };
    if (std::string_view(name) == "glBufferSubData") return reinterpret_cast<GlFunction>(noting);
    return std::string_view(name) == "glBufferData" ? reinterpret_cast<GlFunction>(counting) : EglContext::load(name);
  });
  RenderTarget target(renderer);
  DrawList list{.lines = {{}}};
  list.batches.emplace_back().mesh = sphere(1);
  list.batches[0].in_view.resize(5);
  renderer.draw(list, target, {8, 8}, {});
  orphaned = 0;
  filled_with_instances.clear();
  for (int frame = 0; frame < 3; ++frame) renderer.draw(list, target, {8, 8}, {});
  EXPECT_EQ(orphaned, 6) << "the lines and the frame's uniforms, each time";
  EXPECT_EQ(std::set(filled_with_instances.begin(), filled_with_instances.end()).size(), 3U);
}

}  // namespace tactus::cost_test
