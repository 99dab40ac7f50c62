#pragma once

#include <tactus/render/font.h>
#include <tactus/render/image.h>

#include <vector>

namespace tactus {

enum class GlyphIndex : std::uint32_t {};

/// How much of each pixel a glyph covers, in rows from the top.
struct GlyphPicture {
  PixelSize size;
  glm::ivec2 corner{0};  ///< From the pen to its top left; Y is down.
  std::vector<std::uint8_t> coverage;
};

/// The band of that many pixels around a glyph, and under its soft edge.
GlyphPicture rim_of(const GlyphPicture& glyph, float width);

/// What is behind a Font. Lengths are in ems. It is an interface so that a program with no font links no reader of
/// them.
class FontFace {
 public:
  virtual ~FontFace() = default;

  /// `font` must not be empty.
  static const FontFace& of(const Font& font) { return *font.face_; }
  static Font handle(std::shared_ptr<const FontFace> face) {
    Font font;
    font.face_ = std::move(face);
    return font;
  }

  /// The font's box for a character that it lacks.
  [[nodiscard]] virtual GlyphIndex glyph_of(char32_t character) const = 0;
  [[nodiscard]] virtual float advance(GlyphIndex glyph) const = 0;
  [[nodiscard]] virtual float kerning(GlyphIndex left, GlyphIndex right) const = 0;
  /// At that many pixels an em. It is empty if the glyph is damaged, or over `largest` pixels a side.
  [[nodiscard]] virtual GlyphPicture draw(GlyphIndex glyph, int em, int largest) const = 0;

  Hash hash{};
  float ascent = 0;
  float line_height = 0;
};

struct PlacedGlyph {
  GlyphIndex glyph{};
  Vec2 pen{0};  ///< From the top left of the text; Y is down.
};

/// Replaces `glyphs`, and returns the text's size. `align` puts shorter lines at the left, at 0, or the right, at 1.
Vec2 lay_out_text(const FontFace& face, std::string_view text, float align, std::vector<PlacedGlyph>& glyphs);

}  // namespace tactus
