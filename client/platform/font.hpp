#pragma once

#include "client/platform/graphics.hpp"

namespace gridfire {

/// One rasterised character. All lengths are in texels.
struct FontGlyph {
  Rect source;  ///< This is its place in the font's texture, and is empty for a character that draws nothing.
  Vec2 corner;  ///< This leads from the pen, on the baseline, to the top left of `source`.
  float advance = 0;
};

/// A typeface, with one texture of white glyphs for each size. Only the first use of a glyph or a size allocates.
class Font {
 public:
  virtual ~Font() = default;

  /// An `outline` above zero gives the glyph thickened by so many texels, to be drawn behind the plain one.
  virtual FontGlyph glyph(char32_t character, int size, float outline) = 0;
  virtual const Texture& texture(int size) = 0;
};

/// `file` is an OpenType font, and must outlive the result. Throws `Error` if it cannot be read.
std::unique_ptr<Font> load_font(ByteView file);

}  // namespace gridfire
