#pragma once

#include <tactus/core/math.h>
#include <tactus/core/state_io.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace tactus {

/// A width and a height in pixels.
struct PixelSize {
  int width = 0;   ///< Pixels across.
  int height = 0;  ///< Pixels down.

  /// Whether it holds no pixel, as for a minimised window.
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  /// Equality of both.
  friend bool operator==(const PixelSize&, const PixelSize&) = default;
};

/// One pixel of eight bits a channel.
struct Rgba8 {
  std::uint8_t r = 0;    ///< Red.
  std::uint8_t g = 0;    ///< Green.
  std::uint8_t b = 0;    ///< Blue.
  std::uint8_t a = 255;  ///< Opacity, not multiplied into the others.

  /// Equality of all four.
  friend bool operator==(const Rgba8&, const Rgba8&) = default;
};

/// Pixels that never change, in rows from the top. Copies are cheap and share them, and GPU memory is freed with the
/// last copy. Eight-bit pixels are read as sRGB where they are used as a colour, and as they are elsewhere.
class Image {
 public:
  /// The empty image.
  Image() = default;

  /// False for the empty image.
  explicit operator bool() const { return content_ != nullptr; }
  /// The digest of its content; zero if empty.
  [[nodiscard]] Hash hash() const { return content_ ? content_->hash : Hash{}; }
  /// Its width and height.
  [[nodiscard]] PixelSize size() const { return content_ ? content_->size : PixelSize{}; }
  /// Whether it holds linear floats and not bytes.
  [[nodiscard]] bool is_hdr() const { return !hdr_pixels().empty(); }
  /// Its pixels; none if it is HDR.
  [[nodiscard]] std::span<const Rgba8> pixels() const;
  /// Its linear RGB pixels; none unless it is HDR.
  [[nodiscard]] std::span<const Vec3> hdr_pixels() const;
  /// The pixel `x` from the left and `y` from the top, as sRGB if the image is HDR. Throws outside the image.
  [[nodiscard]] Rgba8 at(int x, int y) const;

  /// Equality of content.
  friend bool operator==(const Image& a, const Image& b) { return a.hash() == b.hash(); }

 private:
  friend struct RenderAccess;
  struct Content {
    Hash hash{};
    PixelSize size;
    std::vector<Rgba8> pixels;
    std::vector<Vec3> hdr_pixels;
  };
  std::shared_ptr<const Content> content_;
};

/// The most that decoding accepts. Each is checked before the memory is allocated.
struct ImageLimits {
  int max_side = 16384;                                 ///< Pixels across or down.
  std::size_t max_file_bytes = std::size_t{512} << 20;  ///< The encoded size.
  std::size_t max_bytes = std::size_t{2} << 30;         ///< The decoded size: 4 bytes a pixel, or 12 for HDR.
};

/// An image of your own pixels. Throws unless there are `width * height` of them.
Image make_image(PixelSize size, std::vector<Rgba8> pixels);

/// An image of your own linear pixels, which may be brighter than 1.
Image make_hdr_image(PixelSize size, std::vector<Vec3> pixels);

/// Decodes PNG of any depth (to eight bits), JPEG, WebP or Radiance HDR. Errors start with `name`.
Image decode_image(std::span<const std::byte> bytes, std::string_view name = "image", const ImageLimits& limits = {});

/// Reads and decodes a file. Its content decides the format, not its extension.
Image load_image(const std::filesystem::path& path, const ImageLimits& limits = {});

/// A magenta chequerboard that stands in for a missing texture.
Image placeholder_image();

/// The bytes of a PNG file. Throws if the image is empty.
Bytes encode_png(const Image& image);

}  // namespace tactus
