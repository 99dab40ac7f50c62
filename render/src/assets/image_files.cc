#include <tactus/core/elementary.h>
#include <tactus/core/error.h>
#include <tactus/render/image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "core/internal/files.h"
#include "render/src/assets/stb.h"

double tactus_stb_pow(double base, double exponent) { return tactus::pow(base, exponent); }

namespace tactus {
namespace {

enum class ImageFormat { png, jpeg, hdr, webp };

ImageFormat format_of(std::string_view file, std::string_view name) {
  if (file.starts_with("\x89PNG\r\n\x1a\n")) return ImageFormat::png;
  if (file.starts_with("\xff\xd8")) return ImageFormat::jpeg;
  if (file.starts_with("#?RADIANCE") || file.starts_with("#?RGBE")) return ImageFormat::hdr;
  if (file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP") return ImageFormat::webp;
  if (file.empty()) fail(name, ": the file is empty");
  if (file.starts_with("version https://git-lfs")) {
    fail(name, ": this is a Git LFS pointer, not the image; run `git lfs pull`");
  }
  fail(name, ": not a PNG, JPEG, WebP or Radiance HDR image; convert it to one of those");
}

// stb counts bytes in an int.
std::size_t largest_file(const ImageLimits& limits) { return std::min<std::size_t>(limits.max_file_bytes, INT_MAX); }

void check_pixel_size(PixelSize size, std::size_t pixel_bytes, std::string_view name, const ImageLimits& limits) {
  if (size.empty()) fail(name, ": the image is damaged (it claims to be ", size.width, "×", size.height, ")");
  if (size.width > limits.max_side || size.height > limits.max_side) {
    fail(name, ": the image is ", size.width, "×", size.height, " and the limit is ", limits.max_side,
         " pixels a side; scale it down");
  }
  const std::uint64_t pixels = static_cast<std::uint64_t>(size.width) * size.height;
  if (pixels > limits.max_bytes / pixel_bytes) {
    fail(name, ": the image needs ", grouped(pixels * pixel_bytes), " bytes and the limit is ",
         grouped(limits.max_bytes), "; scale it down");
  }
}

// stb's own header check refuses a very large PNG without saying how large it is.
PixelSize claimed_png_size(std::string_view file) {
  if (file.size() < 24 || file.substr(12, 4) != "IHDR") return {};
  const auto number = [&](std::size_t at) {
    std::uint32_t value = 0;
    for (const char byte : file.substr(at, 4)) value = value << 8U | static_cast<unsigned char>(byte);
    return static_cast<int>(std::min<std::uint32_t>(value, INT_MAX));
  };
  return {number(16), number(20)};
}

template <class Pixel>
std::vector<Pixel> decode_pixels(std::span<const std::byte> bytes, PixelSize size, std::string_view name) {
  const std::unique_ptr<void, void (*)(void*)> decoded(
      tactus_stb_decode(bytes.data(), static_cast<int>(bytes.size()), size.width, size.height,
                        std::is_same_v<Pixel, Vec3>),
      std::free);
  if (!decoded) fail(name, ": the image is damaged or cut short (", tactus_stb_failure(), ")");
  const auto* first = static_cast<const Pixel*>(decoded.get());
  return {first, first + static_cast<std::size_t>(size.width) * size.height};
}

Image decode_webp(std::span<const std::byte> bytes, std::string_view name, const ImageLimits& limits) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) {
    fail(name, ": the image is damaged or cut short (its header cannot be read)");
  }
  if (features.has_animation != 0) fail(name, ": this WebP image is animated; export one frame of it");
  const PixelSize size{features.width, features.height};
  check_pixel_size(size, sizeof(Rgba8), name, limits);
  std::vector<Rgba8> pixels(static_cast<std::size_t>(size.width) * size.height);
  if (WebPDecodeRGBAInto(data, bytes.size(), reinterpret_cast<std::uint8_t*>(pixels.data()),
                         std::span(pixels).size_bytes(), 4 * size.width) == nullptr) {
    fail(name, ": the image is damaged or cut short");
  }
  return make_image(size, std::move(pixels));
}

}  // namespace

Image decode_image(std::span<const std::byte> bytes, std::string_view name, const ImageLimits& limits) {
  if (bytes.size() > largest_file(limits)) {
    fail(name, ": the file has ", grouped(bytes.size()), " bytes and the limit is ", grouped(largest_file(limits)));
  }
  const std::string_view file(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const ImageFormat format = format_of(file, name);
  if (format == ImageFormat::webp) return decode_webp(bytes, name, limits);
  PixelSize size = format == ImageFormat::png ? claimed_png_size(file) : PixelSize{};
  if (size.empty() && !tactus_stb_size(bytes.data(), static_cast<int>(bytes.size()), &size.width, &size.height)) {
    fail(name, ": the image is damaged or cut short (its header cannot be read)");
  }
  const bool hdr = format == ImageFormat::hdr;
  check_pixel_size(size, hdr ? sizeof(Vec3) : sizeof(Rgba8), name, limits);
  return hdr ? make_hdr_image(size, decode_pixels<Vec3>(bytes, size, name))
             : make_image(size, decode_pixels<Rgba8>(bytes, size, name));
}

Image load_image(const std::filesystem::path& path, const ImageLimits& limits) {
  const std::string name = path.string();
  const std::string bytes = read_file(path, {.max_bytes = largest_file(limits), .context = name + ": cannot be read"});
  return decode_image(std::as_bytes(std::span(bytes)), name, limits);
}

Bytes encode_png(const Image& image) {
  if (!image) fail("encode_png: the image is empty");
  const PixelSize size = image.size();
  const std::span<const Rgba8> pixels = image.pixels();
  const bool opaque = std::all_of(pixels.begin(), pixels.end(), [](Rgba8 pixel) { return pixel.a == 255; });
  const int channels = opaque ? 3 : 4;
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  if (count > INT_MAX / 8) fail("encode_png: an image of ", size.width, "×", size.height, " is too large");

  std::vector<std::uint8_t> packed(count * channels);
  for (std::size_t i = 0; i < count; ++i) {
    const Rgba8 pixel =
        pixels.empty() ? image.at(static_cast<int>(i % size.width), static_cast<int>(i / size.width)) : pixels[i];
    std::memcpy(&packed[i * channels], &pixel, channels);
  }
  int length = 0;
  const std::unique_ptr<void, void (*)(void*)> file(
      tactus_stb_encode_png(packed.data(), size.width, size.height, channels, &length), std::free);
  if (!file) fail("encode_png: out of memory");
  const auto* first = static_cast<const std::byte*>(file.get());
  return {first, first + length};
}

}  // namespace tactus
