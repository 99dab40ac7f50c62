#pragma once

#include <map>

#include "render/internal/draw_list.h"
#include "render/src/assets/font_face.h"
#include "render/src/gpu/resources/programs.h"

namespace tactus::gpu {

/// Text over a finished picture. Each glyph is drawn once at the size at which it shows, into an atlas that starts
/// again when it is full.
class TextPass {
 public:
  TextPass(Device& device, Programs& programs) : device_(device), programs_(programs) {}

  /// Into the bound framebuffer, which holds sRGB codes.
  void draw(std::span<const DrawText> texts, PixelSize picture);

 private:
  /// The attributes of text_vertex.glsl.
  using Quad = std::array<Vec4, 4>;
  enum class Part { fill, rim };
  /// With a clear texel all around.
  struct Cell {
    Vec2 source{0};
    Vec2 size{0};
    Vec2 corner{0};  // From the pen.
  };

  void add(const DrawText& text, Vec2 picture);
  Cell cell_of(const FontFace& face, GlyphIndex glyph, int em, Part part);
  void flush();

  Device& device_;
  Programs& programs_;
  VertexArrayObject vertex_array_;
  BufferObject buffer_;
  TextureObject atlas_;
  std::map<std::tuple<Hash, GlyphIndex, int, Part>, Cell> cells_;
  glm::ivec2 next_{0};  // Cells are packed in shelves.
  int shelf_height_ = 0;
  std::vector<PlacedGlyph> glyphs_;
  std::vector<Quad> quads_;
};

}  // namespace tactus::gpu
