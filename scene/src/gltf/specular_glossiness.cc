#include "scene/src/gltf/specular_glossiness.h"

#include <algorithm>
#include <array>

namespace tactus::gltf {
namespace {

constexpr float dielectric = 0.04f;  // What all that is not metal reflects.

float brightness(Vec3 color) { return std::sqrt(glm::dot(color * color, Vec3(0.299f, 0.587f, 0.114f))); }

// Returns the base colour, and the metalness last. A surface of base b and metalness m scatters b(1 - 0.04)(1 - m) and
// reflects 0.04(1 - m) + bm. Taking b out of those leaves a quadratic in m.
Vec4 to_metallic(Vec3 diffuse, Vec3 specular) {
  const Vec3 scattered = diffuse * ((1 - std::max({specular.r, specular.g, specular.b})) / (1 - dielectric));
  const float reflected = brightness(specular);
  const float middle = brightness(scattered) + reflected - 2 * dielectric;
  const float root = std::sqrt(std::max(middle * middle + 4 * dielectric * (reflected - dielectric), 0.0f));
  const float metallic = reflected <= dielectric ? 0 : std::clamp((root - middle) / (2 * dielectric), 0.0f, 1.0f);
  const Vec3 as_paint = scattered / std::max(1 - metallic, 1e-4f);
  const Vec3 as_metal = (specular - dielectric * (1 - metallic)) / std::max(metallic, 1e-4f);
  return {glm::clamp(glm::mix(as_paint, as_metal, metallic * metallic), 0.0f, 1.0f), metallic};
}

// By sRGB code.
const std::array<float, 256>& linear_values() {
  static const std::array<float, 256> values = [] {
    std::array<float, 256> made{};
    for (std::uint32_t code = 0; code < made.size(); ++code) made[code] = rgb(code).b;
    return made;
  }();
  return values;
}

std::uint8_t srgb_code(float linear) {
  const std::array<float, 256>& values = linear_values();
  const auto above = std::lower_bound(values.begin() + 1, values.end() - 1, linear);
  return static_cast<std::uint8_t>(above - values.begin() - (*above - linear > linear - above[-1] ? 1 : 0));
}

std::uint8_t plain_code(float value) { return static_cast<std::uint8_t>(std::lround(value * 255)); }

// At the nearest pixel, as if the image were of `size`.
Vec4 texel(const Image& image, PixelSize size, std::int64_t x, std::int64_t y) {
  if (!image) return Vec4(1);
  const Rgba8 pixel = image.at(static_cast<int>(x * image.size().width / size.width),
                               static_cast<int>(y * image.size().height / size.height));
  const std::array<float, 256>& linear = linear_values();
  return {linear[pixel.r], linear[pixel.g], linear[pixel.b], static_cast<float>(pixel.a) / 255};
}

// Empty where the factors say it all, as they do for a plain texture of paint.
PixelSize size_to_convert(const SpecularGlossiness& surface) {
  if (!surface.specular_texture.image && brightness(surface.specular) <= dielectric) return {};
  const PixelSize one = surface.diffuse_texture.image.size(), other = surface.specular_texture.image.size();
  return {std::max(one.width, other.width), std::max(one.height, other.height)};
}

}  // namespace

std::uint64_t bytes_to_convert(const SpecularGlossiness& surface) {
  const PixelSize size = size_to_convert(surface);
  return 2 * sizeof(Rgba8) * static_cast<std::uint64_t>(size.width) * size.height;
}

void convert(const SpecularGlossiness& surface, MaterialDef& def) {
  def.opacity = surface.diffuse.a;
  def.color_texture = surface.diffuse_texture;
  const PixelSize size = size_to_convert(surface);
  if (size.empty()) {
    const Vec4 converted = to_metallic(surface.diffuse, surface.specular);
    def.color = converted;
    def.metallic = converted.a;
    def.roughness = 1 - surface.specular.a;
    return;
  }
  std::vector<Rgba8> colors, factors;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Vec4 diffuse = texel(surface.diffuse_texture.image, size, x, y);
      const Vec4 specular = texel(surface.specular_texture.image, size, x, y) * surface.specular;
      const Vec4 converted = to_metallic(diffuse * surface.diffuse, specular);
      colors.push_back({srgb_code(converted.r), srgb_code(converted.g), srgb_code(converted.b), plain_code(diffuse.a)});
      factors.push_back({0, plain_code(1 - specular.a), plain_code(converted.a)});
    }
  }
  def.color = Vec3(1);
  def.metallic = def.roughness = 1;
  def.color_texture = def.metallic_roughness_texture =
      surface.diffuse_texture.image ? surface.diffuse_texture : surface.specular_texture;
  def.color_texture.image = make_image(size, std::move(colors));
  def.metallic_roughness_texture.image = make_image(size, std::move(factors));
}

}  // namespace tactus::gltf
