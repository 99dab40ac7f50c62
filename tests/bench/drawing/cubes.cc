#include "tests/bench/drawing/cubes.h"

#include <GL/glcorearb.h>
#include <tactus/core/random.h>
#include <tactus/tactus.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "render/internal/egl_context.h"

namespace tactus::bench {
namespace {

class CubesApp : public App {
 public:
  explicit CubesApp(CubeField& field) : field_(field) {}

  void configure(Config& config) override {
    config.size = {CubeField::width, CubeField::height};
    config.quality = Quality::low;
    config.debug_tools = false;
  }

  void setup(Scene& scene) override {
    for (const Pose& pose : field_.poses) {
      field_.nodes.push_back(
          scene.add({.position = pose.position, .rotation = pose.rotation, .mesh = box(Vec3(CubeField::cube_size))}));
    }
    scene.visuals().set_view(look_at({0, 0, field_.eye_distance}, {0, 0, 0}, {.fov = CubeField::fov}));
    scene.visuals().set_environment({.background = SolidColor{Vec3(0)}, .sun = {.casts_shadow = false}});
    if (field_.second_view) {
      const Camera wide{.fov = 2 * CubeField::fov};
      scene.visuals().set_lens(wide);
      scene.visuals().set_area({.size = {0.5f, 1}});
      scene.visuals().add_view(
          {.area = {{0.5f, 0}, {0.5f, 1}}, .view = look_at({1, 1, field_.eye_distance}, Vec3(0), wide)});
    }
    for (int made = 0; made < field_.particles; made += 1000) {
      scene.visuals().particles({.count = 1000, .loop = true, .extent = Vec3(field_.eye_distance / 2), .size = 0.05f});
    }
  }

  void step(Step& step) override {
    if (!field_.moving) return;
    const Vec3 sway = CubeField::sway(steps_++);
    for (std::size_t i = 0; i < field_.nodes.size(); ++i)
      step.scene.set_position(field_.nodes[i], field_.poses[i].position + sway);
  }

 private:
  CubeField& field_;
  std::int64_t steps_ = 0;
};

/// A run is a whole frame of a Runner: one step, blending, culling, drawing and waiting for the driver.
class TactusCubes : public Workload {
 public:
  explicit TactusCubes(CubeField field) : field_(std::move(field)) {
    Launch launch([this] { return std::make_unique<CubesApp>(field_); });
    host_ = open_offscreen(launch.config);
    runner_ = std::make_unique<Runner>(std::move(launch), *host_, clock_);
  }

  void run() override { runner_->frame(); }

  std::vector<Measure> measure() override {
    run();  // Makes its context current.
    std::vector<Measure> measures = measure_picture([this] { run(); });
    const auto calls = static_cast<double>(host_->draw_calls());
    measures.push_back({"draw calls a view", field_.second_view ? calls / 2 : calls, 0, true});
    if (field_.particles > 0) measures.push_back({.name = "of them for particles", .value = calls - 1, .at_most = 1});
    return measures;
  }

 private:
  CubeField field_;
  std::unique_ptr<GraphicsHost> host_;
  VirtualClock clock_;
  std::unique_ptr<Runner> runner_;
};

/// Has the scene gathered every frame, and holds no driver's memory.
class GatheredCubes : public Workload, private Host {
 public:
  explicit GatheredCubes(CubeField& field)
      : runner_(Launch([&field] { return std::make_unique<CubesApp>(field); }), *this, clock_) {}

  void run() override { runner_.frame(); }

 private:
  [[nodiscard]] bool draws() const override { return true; }

  VirtualClock clock_;
  Runner runner_;
};

template <class Function>
Function gl_function(const char* name) {
  return reinterpret_cast<Function>(EglContext::load(name));
}

}  // namespace

CubeField::CubeField(int count, int in_view, bool all_moving) : moving(all_moving) {
  const auto place = [&](int total, float gap) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(total * 16.0f / 9)));
    const int rows = (total + columns - 1) / columns;
    Random random(1);
    for (int i = 0; i < total; ++i) {
      const int row = i / columns;
      Vec2 at = Vec2(i % columns, row) - Vec2(columns - 1, rows - 1) / 2.0f;
      at.x += at.x < 0 ? -gap : gap;
      poses.push_back({{at, 0}, random.rotation()});
    }
    return std::max<float>(rows, columns * 9.0f / 16) / 2 + 2;
  };
  nodes.reserve(count);
  const float half_height = place(in_view, 0);
  eye_distance = half_height / std::tan(fov / 2);
  if (count > in_view) place(count - in_view, half_height * 16 / 9 + 1.5f);
}

Vec3 CubeField::sway(std::int64_t step) {
  const float angle = static_cast<float>(step) / 20;
  return {0.3f * std::cos(angle), 0.3f * std::sin(angle), 0};
}

bool draws_pixels() {
  const char* noop = std::getenv("GALLIUM_NOOP");
  return noop == nullptr || std::string_view(noop) != "1";
}

std::vector<Measure> measure_picture(const std::function<void()>& frame) {
  if (!draws_pixels()) return {};
  GLuint query = 0;
  GLuint triangles = 0;
  gl_function<PFNGLGENQUERIESPROC>("glGenQueries")(1, &query);
  gl_function<PFNGLBEGINQUERYPROC>("glBeginQuery")(GL_PRIMITIVES_GENERATED, query);
  frame();
  gl_function<PFNGLENDQUERYPROC>("glEndQuery")(GL_PRIMITIVES_GENERATED);
  gl_function<PFNGLGETQUERYOBJECTUIVPROC>("glGetQueryObjectuiv")(query, GL_QUERY_RESULT, &triangles);
  gl_function<PFNGLDELETEQUERIESPROC>("glDeleteQueries")(1, &query);

  std::vector<Rgba8> pixels(std::size_t{CubeField::width} * CubeField::height);
  gl_function<PFNGLREADPIXELSPROC>("glReadPixels")(0, 0, CubeField::width, CubeField::height, GL_RGBA, GL_UNSIGNED_BYTE,
                                                   pixels.data());
  const auto covered =
      static_cast<double>(std::count_if(pixels.begin(), pixels.end(), [](Rgba8 p) { return p.r + p.g + p.b > 0; }));
  return {{"triangles", static_cast<double>(triangles)}, {"covered pixels", covered, covered / 200}};
}

std::unique_ptr<Workload> make_tactus_cubes(const CubeField& field) { return std::make_unique<TactusCubes>(field); }

std::unique_ptr<Workload> make_gathered_cubes(CubeField& field) { return std::make_unique<GatheredCubes>(field); }

#ifndef TACTUS_BENCH_OSG
std::unique_ptr<Workload> make_osg_cubes(const CubeField& /*field*/) { return nullptr; }
#endif

bool add_cube_rows() {
  const bool pixels = draws_pixels();
  const std::string mode = pixels ? "/pixels" : "/no pixels";
  for (const int count : {10'000, 50'000}) {
    add_row({.name = concat("Drawing/MovingCubes/", count, mode),
             .subject = {"Tactus",
                         [=] {
                           return make_tactus_cubes({count, count, true});
                         }},
             .peers = {{.name = "OpenSceneGraph",
                        .make =
                            [=] {
                              return make_osg_cubes({count, count, true});
                            },
                        .faster_by = pixels ? 1.3 : 15}},
             .warm_up = 5,
             .rounds = 12,
             .runs_per_round = pixels ? 2 : 10});
  }
  // With pixels, the software renderer's own work would be all that is measured.
  if (!pixels) {
    add_row({.name = "Drawing/StillInView/100000" + mode,
             .subject = {"Tactus",
                         [] {
                           return make_tactus_cubes({100'000, 100'000, false});
                         }},
             .peers = {{.name = "1,000 in view",
                        .make =
                            [] {
                              return make_tactus_cubes({1000, 1000, false});
                            },
                        .costs_at_most = 3}},
             .warm_up = 60,
             .runs_per_round = 200});
  }
  return add_row({.name = "Drawing/StillNodes/100000" + mode,
                  .subject = {"Tactus",
                              [] {
                                return make_tactus_cubes({100'000, 1000, false});
                              }},
                  .peers = {{.name = "the 1,000 in view alone",
                             .make =
                                 [] {
                                   return make_tactus_cubes({1000, 1000, false});
                                 },
                             .costs_at_most = 2}},
                  .warm_up = 60,  // The scene takes a node to be still once it has not moved for a while.
                  .runs_per_round = pixels ? 3 : 200});
}

}  // namespace tactus::bench
