#pragma once

#include <algorithm>
#include <cstdlib>

#include "render/internal/draw_list.h"
#include "render/internal/egl_context.h"
#include "tests/support/expect.h"

namespace tactus::test {

inline ::testing::AssertionResult same_color(Rgba8 actual, Rgba8 expected, int tolerance) {
  const int apart =
      std::max({std::abs(actual.r - expected.r), std::abs(actual.g - expected.g), std::abs(actual.b - expected.b)});
  if (apart <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << concat(Vec3(actual.r, actual.g, actual.b), " is not within ", tolerance,
                                                 " of ", Vec3(expected.r, expected.g, expected.b));
}

/// A draw list, and a renderer on a debug context. Any message from GL fails the test.
class Studio {
 public:
  /// It starts with a black background, no light, and a view down -Z of 4 m by 4 m.
  explicit Studio(Quality picture_quality = Quality::low) : quality(picture_quality) {
    list.environment = {.background = SolidColor{Vec3(0)}, .ambient = 0, .sun = {.intensity = 0}};
    list.view = look_at({0, 0, 10}, {0, 0, 0}, {.projection = Projection::orthographic, .height = 4});
  }
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio() { context_.make_current(); }

  /// Adds an instance to the last batch if that suits it, or else to a new one.
  Batch& add(const Mesh& mesh, const Material& material, const Transform& where = {}, Vec4 tint = Vec4(1)) {
    const bool mirrored = where.scale.x * where.scale.y * where.scale.z < 0;
    if (list.batches.empty() || list.batches.back().mesh != mesh || list.batches.back().material != material ||
        list.batches.back().mirrored != mirrored) {
      Batch& batch = list.batches.emplace_back();
      batch.mesh = mesh;
      batch.material = material;
      batch.mirrored = mirrored;
    }
    list.batches.back().in_view.push_back({to_affine(where), pack_tint(tint)});
    list.bounds.include(mesh.bounds().transformed(where.matrix()));
    return list.batches.back();
  }

  void shoot() {
    context_.make_current();
    renderer.draw(list, target, size, {quality, msaa, scale});
    picture = target.read_pixels();
  }

  /// The pixel of the last picture at which a world point is seen.
  [[nodiscard]] Rgba8 at(Vec3 world) const {
    const Vec2 point = list.view.project(world, Vec2(size.width, size.height)).value();
    return picture.at(static_cast<int>(point.x), static_cast<int>(point.y));
  }

  /// How many pixels of the last picture are not black.
  [[nodiscard]] std::ptrdiff_t covered() const {
    return std::count_if(picture.pixels().begin(), picture.pixels().end(), [](Rgba8 p) { return p != Rgba8{}; });
  }

 private:
  EglContext context_{true};

 public:
  Renderer renderer{EglContext::load, Log([](Severity, std::string_view message) { ADD_FAILURE() << message; })};
  RenderTarget target{renderer};
  DrawList list;
  PixelSize size{96, 96};
  Quality quality;
  std::optional<int> msaa;
  float scale = 1;
  Image picture;
};

}  // namespace tactus::test

/// Expects every channel of two pixels to be at most `tolerance` apart.
#define EXPECT_COLOR(actual, expected, tolerance) EXPECT_TRUE(::tactus::test::same_color(actual, expected, tolerance))
