#pragma once

#include <tactus/render/color.h>
#include <tactus/render/image.h>

#include <array>
#include <optional>
#include <variant>

namespace tactus {

/// How much a frame may cost.
enum class Quality {
  low,   ///< For software renderers: one shadow map, no anti-aliasing, matt surfaces lit at their vertices.
  high,  ///< Soft shadows in cascades, ambient occlusion and 4× MSAA.
};

/// A procedural daytime sky, with a hazy horizon and the sun's disc.
struct Sky {
  Vec3 zenith{0.10f, 0.33f, 0.74f};   ///< Linear colour straight up.
  Vec3 horizon{0.74f, 0.85f, 0.92f};  ///< Linear colour of the haze.
  Vec3 ground{0.10f, 0.14f, 0.20f};   ///< Linear colour straight down.
  float clouds = 0.5f;                ///< How much of it is covered, 0 to 1. Drawn at Quality::high.
};

/// One colour, shown exactly as given. The scene is lit as by a neutral grey studio.
struct SolidColor {
  Vec3 color{0.02f};  ///< Linear.
};

/// Six square images of one size, in OpenGL's layout.
struct CubeMap {
  std::array<Image, 6> faces{};  ///< +X, -X, +Y, -Y, +Z, -Z.
};

/// One equirectangular image, usually from an `.hdr` file. Its middle is seen along -Z.
struct Panorama {
  Image image{};  ///< Twice as wide as high.
};

/// What is seen behind the scene, is reflected in it and gives it ambient light.
using Background = std::variant<Sky, SolidColor, CubeMap, Panorama>;

/// The light that a scene has without asking. A directional Light in the scene takes its place.
struct Sun {
  Vec3 direction{0.56f, -0.67f, -0.49f};  ///< Where its light travels; any length but zero.
  Vec3 color{1.0f, 0.92f, 0.78f};         ///< Linear.
  float intensity = 3.3f;                 ///< Lux; 0 turns it off.
  bool casts_shadow = true;               ///< Whether things block it.
  float shadow_distance = 0;              ///< Metres from the camera at which shadows end; 0 suits it to the view.
};

/// Air that hides what is far away.
struct Fog {
  float density = 0;            ///< Per metre: 1/e of a surface shows at 1/density. 0 for none.
  std::optional<Vec3> color{};  ///< Linear; by default that of the background's horizon.
};

/// Endless lines on a level plane, with every tenth one stronger. They thin out with distance.
struct Grid {
  bool visible = false;  ///< Whether it is drawn.
  float spacing = 1;     ///< Metres between lines.
  float height = 0;      ///< The plane's Y, in metres.
  Vec3 color{0.04f};     ///< Linear.
  float opacity = 0.5f;  ///< Of the strong lines, 0 to 1.
};

/// Everything around a scene's nodes.
struct Environment {
  Background background{};  ///< The sky, by default.
  float ambient = 1;        ///< Scales the light that the background gives.
  Sun sun{};                ///< The default light.
  Fog fog{};                ///< None, by default.
  Grid grid{};              ///< Hidden, by default.
  float exposure = 1;       ///< Scales all light before tone mapping (Khronos PBR Neutral).
};

/// Throws if a field is out of range.
void validate(const Environment& environment);

}  // namespace tactus
