#pragma once

#include <string_view>

#include "client/platform/graphics.hpp"

namespace gridfire {

/// One rasterised character. All lengths are in texels.
struct FontGlyph {
  Rect source;  ///< This is its place in the font's texture, and is empty for a character that draws nothing.
  Vec2 corner;  ///< This leads from the pen, on the baseline, to the top left of `source`.
  float advance = 0;
};

/// Draws a run of UTF-8 as one picture in its font's texture: letters joined and ordered as their script wants, from
/// whichever font has them.
class TextShaper {
 public:
  /// A run has about this many characters at most.
  static constexpr int longest_run = 40;

  /// The picture may be gone by the next frame, so ask for it in each.
  virtual FontGlyph run(std::string_view text, int size, float outline) = 0;
  virtual float width_of(std::string_view text, int size) = 0;

 protected:
  ~TextShaper() = default;
};

/// A typeface, with one texture of white glyphs for each size. Only the first use of a glyph or a size allocates.
class Font {
 public:
  virtual ~Font() = default;

  /// An `outline` above zero gives the glyph thickened by so many texels, to be drawn behind the plain one.
  virtual FontGlyph glyph(char32_t character, int size, float outline) = 0;
  virtual const Texture& texture(int size) = 0;
  /// Lets it free every glyph and texture that it has given.
  virtual void forget_sizes() {}
  /// Returns null on a platform that draws only one character at a time.
  virtual TextShaper* shaper() { return nullptr; }
};

/// `file` is an OpenType font, and must outlive the result. Throws `Error` if it cannot be read.
std::unique_ptr<Font> load_font(ByteView file);

}  // namespace gridfire
