#include "render/src/gpu/passes/text_pass.h"

#include <algorithm>
#include <cmath>

namespace tactus::gpu {
namespace {

constexpr int atlas_side = 2048;
constexpr int largest_em = 256;  // Larger text is magnified.

}  // namespace

void TextPass::draw(std::span<const DrawText> texts, PixelSize picture) {
  if (texts.empty()) return;
  if (!atlas_) {
    atlas_ = make_texture(device_, GpuUse::textures, {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1}, {atlas_side, atlas_side},
                          GL_LINEAR);
    vertex_array_ = VertexArrayObject(device_);
  }
  const GladGLContext& gl = device_.gl;
  gl.Viewport(0, 0, picture.width, picture.height);
  for (const GLenum off : {GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST}) gl.Disable(off);
  gl.Enable(GL_BLEND);
  device_.blend_by_alpha();
  device_.bind(Unit::source_image, GL_TEXTURE_2D, atlas_.id());
  programs_.use(Shader::text);
  gl.BindVertexArray(vertex_array_.id());
  for (const DrawText& text : texts) add(text, Vec2(picture.width, picture.height));
  flush();
}

void TextPass::add(const DrawText& text, Vec2 picture) {
  const FontFace& face = FontFace::of(text.font);
  const float size = std::round(text.size);
  if (size < 1) return;
  const int em = static_cast<int>(std::min<float>(size, largest_em));
  const float magnified = size / static_cast<float>(em);
  const Vec2 origin = text.at - lay_out_text(face, text.text, text.align.x, glyphs_) * size * text.align;
  const auto write = [&](Part part, Vec4 color) {
    for (const PlacedGlyph& placed : glyphs_) {
      const Vec2 pen = glm::round(origin + placed.pen * size);
      if (glm::distance(pen, glm::clamp(pen, Vec2(0), picture)) > 4 * size) continue;
      const Cell cell = cell_of(face, placed.glyph, em, part);
      if (cell.size.x == 0) continue;
      quads_.push_back({Vec4((pen + cell.corner * magnified) / picture, cell.size * magnified / picture),
                        Vec4(cell.source, cell.size) / static_cast<float>(atlas_side), color, Vec4(magnified)});
    }
  };
  if (text.outline.a > 0) write(Part::rim, text.outline);
  write(Part::fill, text.color);
}

TextPass::Cell TextPass::cell_of(const FontFace& face, GlyphIndex glyph, int em, Part part) {
  const std::tuple key(face.hash, glyph, em, part);
  if (const auto known = cells_.find(key); known != cells_.end()) return known->second;
  GlyphPicture drawn = face.draw(glyph, em, atlas_side / 2);
  if (drawn.size.empty()) return cells_[key];
  if (part == Part::rim) drawn = rim_of(drawn, std::max(1.0f, static_cast<float>(em) / 20));

  // Rows are a multiple of four bytes, as the unpack alignment has them.
  const glm::ivec2 size((drawn.size.width + 5) / 4 * 4, drawn.size.height + 2);
  if (next_.x + size.x > atlas_side) next_ = {0, next_.y + std::exchange(shelf_height_, 0)};
  if (next_.y + size.y > atlas_side) {
    flush();
    cells_.clear();
    next_ = {0, shelf_height_ = 0};
  }
  std::vector<std::uint8_t> texels(static_cast<std::size_t>(size.x) * size.y);
  for (std::ptrdiff_t row = 0; row < drawn.size.height; ++row) {
    std::copy_n(drawn.coverage.begin() + row * drawn.size.width, drawn.size.width,
                texels.begin() + (row + 1) * size.x + 1);
  }
  device_.gl.TexSubImage2D(GL_TEXTURE_2D, 0, next_.x, next_.y, size.x, size.y, GL_RED, GL_UNSIGNED_BYTE, texels.data());
  // A quad stops in the middle of the clear texels, or a magnified one would reach its neighbours.
  const Cell cell{Vec2(next_) + 0.5f, Vec2(drawn.size.width, drawn.size.height) + 1.0f, Vec2(drawn.corner) - 0.5f};
  next_.x += size.x;
  shelf_height_ = std::max(shelf_height_, size.y);
  return cells_[key] = cell;
}

void TextPass::flush() {
  if (quads_.empty()) return;
  stream_instances(device_, buffer_, std::span<const Quad>(quads_));
  device_.gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads_.size()));
  quads_.clear();
}

}  // namespace tactus::gpu
