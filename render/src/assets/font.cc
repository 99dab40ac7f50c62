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

}  // namespace tactus
