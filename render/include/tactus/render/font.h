#pragma once

#include <tactus/core/math.h>
#include <tactus/core/state_io.h>

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace tactus {

class FontFace;

/// A typeface, for text of any size. It never changes, and copies share it, also between threads.
class Font {
 public:
  /// The largest file that is read.
  static constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;

  /// No font.
  Font() = default;

  /// False for no font.
  explicit operator bool() const { return face_ != nullptr; }
  /// The width and height of UTF-8 text whose em is `size`, in the same unit. Throws if there is no font.
  [[nodiscard]] Vec2 measure(std::string_view text, float size) const;

 private:
  friend class FontFace;
  std::shared_ptr<const FontFace> face_;
};

/// Reads a TrueType or OpenType font, or the first of a collection. Errors start with `name`.
Font decode_font(std::span<const std::byte> bytes, std::string_view name = "font");

/// Reads a file. Its content decides the format, not its extension.
Font load_font(const std::filesystem::path& path);

}  // namespace tactus
