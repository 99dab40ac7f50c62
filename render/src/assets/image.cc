#include <tactus/render/image.h>

#include "core/internal/checks.h"
#include "core/internal/hasher.h"
#include "render/src/assets/access.h"
#include "render/src/assets/srgb.h"

namespace tactus {
namespace {

Image finish_image(std::string_view maker, RenderAccess::ImageContent content) {
  const PixelSize size = content.size;
  if (size.empty()) fail(maker, ": the size must be positive, not ", size.width, "×", size.height);
  const std::uint64_t needed = static_cast<std::uint64_t>(size.width) * size.height;
  const std::size_t given = content.pixels.size() + content.hdr_pixels.size();
  if (given != needed) fail(maker, ": ", size.width, "×", size.height, " needs ", needed, " pixels, not ", given);
  Hasher hasher;
  hasher.add(size);
  hasher.add_all(content.pixels);
  hasher.add_all(content.hdr_pixels);
  content.hash = hasher.finish();
  return RenderAccess::wrap<Image>(std::make_shared<RenderAccess::ImageContent>(std::move(content)));
}

}  // namespace

std::span<const Rgba8> Image::pixels() const { return content_ ? content_->pixels : std::span<const Rgba8>(); }

std::span<const Vec3> Image::hdr_pixels() const { return content_ ? content_->hdr_pixels : std::span<const Vec3>(); }

Rgba8 Image::at(int x, int y) const {
  const PixelSize own = size();
  if (x < 0 || y < 0 || x >= own.width || y >= own.height) {
    fail("Image::at: (", x, ", ", y, ") is outside an image of ", own.width, "×", own.height);
  }
  const std::size_t index = static_cast<std::size_t>(y) * own.width + x;
  return is_hdr() ? to_srgb_pixel(content_->hdr_pixels[index]) : content_->pixels[index];
}

Image make_image(PixelSize size, std::vector<Rgba8> pixels) {
  return finish_image("make_image", {.size = size, .pixels = std::move(pixels), .hdr_pixels = {}});
}

Image make_hdr_image(PixelSize size, std::vector<Vec3> pixels) {
  for (const Vec3& pixel : pixels) require_not_negative("make_hdr_image: a pixel", pixel);
  return finish_image("make_hdr_image", {.size = size, .pixels = {}, .hdr_pixels = std::move(pixels)});
}

Image placeholder_image() {
  constexpr int side = 64;
  std::vector<Rgba8> pixels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) pixels.push_back((x / 8 + y / 8) % 2 == 0 ? Rgba8{255, 0, 255} : Rgba8{48, 48, 48});
  }
  return make_image({side, side}, std::move(pixels));
}

}  // namespace tactus
