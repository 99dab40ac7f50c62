// Fonts, by FreeType.

#include <tactus/core/error.h>

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <mutex>

#include "core/internal/files.h"
#include "core/internal/hasher.h"
#include "render/src/assets/font_face.h"

namespace tactus {
namespace {

class FreeTypeFace final : public FontFace {
 public:
  FreeTypeFace(std::span<const std::byte> bytes, std::string_view name) : bytes_(bytes.begin(), bytes.end()) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                              static_cast<FT_Long>(bytes_.size()), 0, &face_);
    if (error == FT_Err_Unknown_File_Format) fail(name, ": not a TrueType or OpenType font, or one that is cut short");
    if (error != 0) fail(name, ": the font is damaged or cut short (FreeType's error ", error, ")");
    if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) fail(name, ": the font has no outlines, or is cut short");
    if (face_->charmap == nullptr) fail(name, ": the font does not say which Unicode characters its glyphs are");
    hash = hash_bytes(bytes_);
    ascent = ems(face_->ascender);
    line_height = ems(face_->height);
  }

  [[nodiscard]] GlyphIndex glyph_of(char32_t character) const override {
    const std::scoped_lock lock(mutex_);
    return GlyphIndex{FT_Get_Char_Index(face_, character)};
  }

  [[nodiscard]] float advance(GlyphIndex glyph) const override {
    const std::scoped_lock lock(mutex_);
    FT_Fixed units = 0;
    return FT_Get_Advance(face_, static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE, &units) == 0 ? ems(units) : 0;
  }

  [[nodiscard]] float kerning(GlyphIndex left, GlyphIndex right) const override {
    const std::scoped_lock lock(mutex_);
    FT_Vector units{};
    return FT_Get_Kerning(face_, static_cast<FT_UInt>(left), static_cast<FT_UInt>(right), FT_KERNING_UNSCALED,
                          &units) == 0
               ? ems(units.x)
               : 0;
  }

  [[nodiscard]] GlyphPicture draw(GlyphIndex glyph, int em, int largest) const override {
    const std::scoped_lock lock(mutex_);
    if (FT_Set_Pixel_Sizes(face_, 0, em) != 0 ||
        FT_Load_Glyph(face_, static_cast<FT_UInt>(glyph), FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
      return {};
    }
    // Loading has worked out the picture's size.
    const FT_GlyphSlotRec& slot = *face_->glyph;
    const FT_Bitmap& bitmap = slot.bitmap;
    if (std::cmp_greater(std::max(bitmap.width, bitmap.rows), largest) ||
        FT_Render_Glyph(face_->glyph, FT_RENDER_MODE_NORMAL) != 0)
      return {};
    GlyphPicture picture{
        {static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)}, {slot.bitmap_left, -slot.bitmap_top}, {}};
    for (std::ptrdiff_t row = 0; row < picture.size.height; ++row) {
      const unsigned char* first = bitmap.buffer + row * bitmap.pitch;
      picture.coverage.insert(picture.coverage.end(), first, first + bitmap.width);
    }
    return picture;
  }

 private:
  [[nodiscard]] float ems(FT_Long units) const {
    return static_cast<float>(units) / static_cast<float>(face_->units_per_EM);
  }

  Bytes bytes_;
  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;  // The library owns it.
  mutable std::mutex mutex_;
};

}  // namespace

Font decode_font(std::span<const std::byte> bytes, std::string_view name) {
  if (bytes.empty()) fail(name, ": the file is empty");
  if (bytes.size() > Font::max_file_bytes) {
    fail(name, ": the file has ", grouped(bytes.size()), " bytes and the limit is ", grouped(Font::max_file_bytes));
  }
  return FontFace::handle(std::make_shared<FreeTypeFace>(bytes, name));
}

Font load_font(const std::filesystem::path& path) {
  const std::string name = path.string();
  const std::string bytes = read_file(path, {.max_bytes = Font::max_file_bytes, .context = name + ": cannot be read"});
  return decode_font(std::as_bytes(std::span(bytes)), name);
}

}  // namespace tactus
