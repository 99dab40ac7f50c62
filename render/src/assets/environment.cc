#include <tactus/render/environment.h>

#include "core/internal/checks.h"

namespace tactus {
namespace {

void check_background(const Sky& sky) {
  require_not_negative("sky.zenith", sky.zenith);
  require_not_negative("sky.horizon", sky.horizon);
  require_not_negative("sky.ground", sky.ground);
  require_between("sky.clouds", sky.clouds, 0, 1);
}

void check_background(const SolidColor& solid) { require_not_negative("the background's color", solid.color); }

void check_background(const CubeMap& cube) {
  const PixelSize first = cube.faces[0].size();
  for (std::size_t i = 0; i < cube.faces.size(); ++i) {
    const PixelSize size = cube.faces[i].size();
    if (size.empty() || size.width != size.height || size != first) {
      fail("the cube map's face ", i, " is ", size.width, "×", size.height, "; give six square images of one size");
    }
    if (cube.faces[i].is_hdr() != cube.faces[0].is_hdr()) fail("a cube map's faces must all be HDR, or none");
  }
}

void check_background(const Panorama& panorama) {
  if (!panorama.image) fail("the panorama has no image; give it one from load_image()");
}

}  // namespace

void validate(const Environment& environment) {
  std::visit([](const auto& background) { check_background(background); }, environment.background);
  require_not_negative("environment.ambient", environment.ambient);
  require_positive("environment.exposure", environment.exposure);
  require_direction("sun.direction", environment.sun.direction);
  require_not_negative("sun.color", environment.sun.color);
  require_not_negative("sun.intensity", environment.sun.intensity);
  require_not_negative("sun.shadow_distance", environment.sun.shadow_distance);
  require_not_negative("fog.density", environment.fog.density);
  if (environment.fog.color) require_not_negative("fog.color", *environment.fog.color);
  require_positive("grid.spacing", environment.grid.spacing);
  require_finite("grid.height", environment.grid.height);
  require_not_negative("grid.color", environment.grid.color);
  require_between("grid.opacity", environment.grid.opacity, 0, 1);
}

}  // namespace tactus
