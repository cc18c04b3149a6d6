#include "client/platform/typeface.hpp"

#include <ft2build.h>
#include <utf8proc.h>
#include FT_FREETYPE_H

#include <cmath>

#include "client/platform/desktop/system_text.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

/// Paints a white disc, wherever it is more opaque than what is there.
void stamp_disc(Bitmap& onto, Vec2i middle, float radius, std::uint8_t alpha) {
  const int reach = static_cast<int>(std::ceil(radius));
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach && middle.x + x < onto.size.x; ++x) {
      const float cover = std::clamp(radius + 1 - std::sqrt(static_cast<float>(x * x + y * y)), 0.F, 1.F);
      const Colour white{.a = static_cast<std::uint8_t>(cover * static_cast<float>(alpha))};
      if (onto.at(middle + Vec2i(x, y)).a < white.a) onto.set(middle + Vec2i(x, y), white);
    }
  }
}

/// Thickens a picture, gives it its border, and cuts it off at `widest`.
TextPicture finished(const TextPicture& bare, float outline, int widest) {
  const Bitmap& ink = bare.pixels;
  if (ink.rgba.empty()) return {.advance = bare.advance};
  const int pad = 1 + static_cast<int>(std::ceil(outline));
  Bitmap pixels = Bitmap::filled({std::min(ink.size.x + 2 * pad, widest), ink.size.y + 2 * pad}, {.a = 0});
  const auto is_solid = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < ink.size.x && y < ink.size.y && ink.at({x, y}).a == 255;
  };
  for (int y = 0; y < ink.size.y; ++y) {
    for (int x = 0; x < pixels.size.x - 2 * pad; ++x) {
      const Colour colour = ink.at({x, y});
      if (outline == 0) {
        pixels.set({x + pad, y + pad}, colour);
      } else if (colour.a > 0) {
        // The discs of a letter's edge cover those of its inside.
        const bool inside = is_solid(x - 1, y) && is_solid(x + 1, y) && is_solid(x, y - 1) && is_solid(x, y + 1);
        stamp_disc(pixels, {x + pad, y + pad}, inside ? 0 : outline, colour.a);
      }
    }
  }
  return {std::move(pixels), bare.corner - Vec2(Vec2i(pad, pad)), bare.advance};
}

/// FreeType draws each single character that the file has, and the system draws all else.
class DesktopTypeface : public Typeface {
 public:
  explicit DesktopTypeface(ByteView file) {
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    library_.reset(library);
    if (FT_New_Memory_Face(library, file.data(), static_cast<FT_Long>(file.size()), 0, &face_) != 0)
      throw Error("A built-in font is damaged. Build the game again.");
  }

  TextPicture rasterise(std::string_view text, int size, float outline, int widest) override {
    return finished(draw(text, size), outline, widest);
  }

  float width_of(std::string_view text, int size) override {
    const FT_UInt index = glyph_index(text);
    if (index == 0) return measure_system_text(text, size, bold());
    return load_glyph(index, size, FT_LOAD_DEFAULT) ? glyph_advance() : 0;
  }

 private:
  [[nodiscard]] bool bold() const { return (face_->style_flags & FT_STYLE_FLAG_BOLD) != 0; }
  [[nodiscard]] float glyph_advance() const { return static_cast<float>(face_->glyph->advance.x) / 64; }

  /// Returns zero unless `text` is a single character that the file has.
  [[nodiscard]] FT_UInt glyph_index(std::string_view text) const {
    utf8proc_int32_t character = 0;
    const bool single = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &character) == std::ssize(text);
    return single ? FT_Get_Char_Index(face_, character) : 0;
  }

  /// Fills `face_->glyph`, and returns whether it could.
  bool load_glyph(FT_UInt index, int size, FT_Int32 flags) {
    if (face_->size->metrics.y_ppem != size) FT_Set_Pixel_Sizes(face_, 0, size);
    return FT_Load_Glyph(face_, index, flags | FT_Int32{FT_LOAD_FORCE_AUTOHINT}) == 0;
  }

  TextPicture draw(std::string_view text, int size) {
    const FT_UInt index = glyph_index(text);
    if (index == 0) return draw_system_text(text, size, bold());
    if (!load_glyph(index, size, FT_LOAD_RENDER)) return {};
    const FT_GlyphSlotRec& glyph = *face_->glyph;
    Bitmap pixels = Bitmap::filled({static_cast<int>(glyph.bitmap.width), static_cast<int>(glyph.bitmap.rows)}, {});
    for (int y = 0; y < pixels.size.y; ++y) {
      for (int x = 0; x < pixels.size.x; ++x)
        pixels.set({x, y}, {.a = glyph.bitmap.buffer[y * glyph.bitmap.pitch + x]});
    }
    return {std::move(pixels), Vec2(Vec2i(glyph.bitmap_left, -glyph.bitmap_top)), glyph_advance()};
  }

  /// It frees its faces.
  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;
};

}  // namespace

std::unique_ptr<Typeface> load_typeface(ByteView file) { return std::make_unique<DesktopTypeface>(file); }

}  // namespace gridfire
