#include "render/src/gpu/resources/fitting.h"

#include <algorithm>

namespace tactus::gpu {
namespace {

template <class Pixel, class Average>
std::vector<Pixel> halved(std::span<const Pixel> pixels, PixelSize from, PixelSize to, const Average& average) {
  const auto at = [&](int x, int y) {
    return pixels[static_cast<std::size_t>(std::min(y, from.height - 1)) * from.width + std::min(x, from.width - 1)];
  };
  std::vector<Pixel> smaller;
  smaller.reserve(static_cast<std::size_t>(to.width) * to.height);
  for (int y = 0; y < 2 * to.height; y += 2) {
    for (int x = 0; x < 2 * to.width; x += 2) {
      smaller.push_back(average(average(at(x, y), at(x + 1, y)), average(at(x, y + 1), at(x + 1, y + 1))));
    }
  }
  return smaller;
}

Rgba8 average_of_bytes(Rgba8 a, Rgba8 b) {
  const auto mean = [](int x, int y) { return static_cast<std::uint8_t>((x + y + 1) / 2); };
  return {mean(a.r, b.r), mean(a.g, b.g), mean(a.b, b.b), mean(a.a, b.a)};
}

}  // namespace

Image fit_for_texture(Image image, int max_side) {
  while (std::max(image.size().width, image.size().height) > max_side) {
    const PixelSize from = image.size();
    const PixelSize to{(from.width + 1) / 2, (from.height + 1) / 2};
    const auto average = [](Vec3 a, Vec3 b) { return a * 0.5f + b * 0.5f; };
    image = image.is_hdr() ? make_hdr_image(to, halved(image.hdr_pixels(), from, to, average))
                           : make_image(to, halved(image.pixels(), from, to, average_of_bytes));
  }
  // A photographed sun is often brighter than this, and would become infinite.
  constexpr float brightest = 60000;
  const std::span<const Vec3> hdr = image.hdr_pixels();
  if (std::none_of(hdr.begin(), hdr.end(), [](Vec3 p) { return std::max({p.r, p.g, p.b}) > brightest; })) return image;
  std::vector<Vec3> dimmed(hdr.begin(), hdr.end());
  for (Vec3& pixel : dimmed) pixel = glm::min(pixel, Vec3(brightest));
  return make_hdr_image(image.size(), std::move(dimmed));
}

}  // namespace tactus::gpu
