#include <algorithm>

#include "core/internal/checks.h"
#include "core/internal/printable.h"
#include "render/src/assets/font_face.h"

namespace tactus {

Vec2 lay_out_text(const FontFace& face, std::string_view text, float align, std::vector<PlacedGlyph>& glyphs) {
  constexpr float spaces_a_tab = 4;
  glyphs.clear();
  Vec2 size(0, face.line_height);
  float pen = 0;
  std::size_t line_start = 0;
  const auto end_line = [&] {
    for (PlacedGlyph& placed : std::span(glyphs).subspan(line_start)) placed.pen.x -= align * pen;
    line_start = glyphs.size();
    size.x = std::max(size.x, std::exchange(pen, 0));
  };
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '\n') {
      end_line();
      size.y += face.line_height;
    } else if (character == '\t') {
      pen += spaces_a_tab * face.advance(face.glyph_of(' '));
    } else if (character >= ' ' && character != U'\uFEFF') {
      const GlyphIndex glyph = face.glyph_of(character);
      if (glyphs.size() > line_start) pen += face.kerning(glyphs.back().glyph, glyph);
      glyphs.push_back({glyph, {pen, size.y - face.line_height + face.ascent}});
      pen += face.advance(glyph);
    }
  }
  end_line();
  for (PlacedGlyph& placed : glyphs) placed.pen.x += align * size.x;
  return size;
}

Vec2 Font::measure(std::string_view text, float size) const {
  if (!face_) fail("Font::measure: there is no font; get one from load_font");
  require_not_negative("Font::measure: size", size);
  std::vector<PlacedGlyph> glyphs;
  return lay_out_text(*face_, text, 0, glyphs) * size;
}

// Each pixel on the edge spreads a disc. Its coverage says how far out the edge is.
GlyphPicture rim_of(const GlyphPicture& glyph, float width) {
  const int margin = static_cast<int>(width) + 1;
  const PixelSize size{glyph.size.width + 2 * margin, glyph.size.height + 2 * margin};
  std::vector<std::uint8_t> rim(static_cast<std::size_t>(size.width) * size.height);
  const auto covered = [&](int x, int y) -> int {
    const bool inside = x >= 0 && y >= 0 && x < glyph.size.width && y < glyph.size.height;
    return inside ? glyph.coverage[y * glyph.size.width + x] : 0;
  };
  const auto spread = [&](int x, int y) {
    for (int down = -margin; down <= margin; ++down) {
      for (int across = -margin; across <= margin; ++across) {
        if (covered(x + across, y + down) == 255) continue;
        const float reach = 255 * (width - glm::length(Vec2(across, down))) + static_cast<float>(covered(x, y));
        std::uint8_t& pixel = rim[(y + down + margin) * size.width + x + across + margin];
        pixel = std::max(pixel, static_cast<std::uint8_t>(std::clamp(reach, 0.0f, 255.0f)));
      }
    }
  };
  for (int y = 0; y < glyph.size.height; ++y) {
    for (int x = 0; x < glyph.size.width; ++x) {
      const int least = std::min({covered(x - 1, y), covered(x + 1, y), covered(x, y - 1), covered(x, y + 1)});
      if (covered(x, y) > 0 && least < 255) spread(x, y);
    }
  }
  return {size, glyph.corner - margin, std::move(rim)};
}

}  // namespace tactus
