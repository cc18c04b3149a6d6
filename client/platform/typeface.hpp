#pragma once

#include <memory>
#include <string_view>

#include "client/platform/bitmap.hpp"

namespace gridfire {

/// Text in white, or an emoji in its own colours, with a clear border of one pixel.
struct TextPicture {
  Bitmap pixels;  ///< This is empty for text that draws nothing.
  Vec2 corner;    ///< This leads from the pen, on the baseline, to the picture's top left.
  float advance = 0;
};

/// Draws UTF-8 with its letters joined and ordered as their script wants. What the typeface lacks comes from the
/// system's fonts.
class Typeface {
 public:
  virtual ~Typeface() = default;

  /// The letters are thickened by `outline` pixels, and the picture is cut off at `widest`.
  virtual TextPicture rasterise(std::string_view text, int size, float outline, int widest) = 0;
  virtual float width_of(std::string_view text, int size) = 0;
};

/// `file` is an OpenType font, and must outlive the result. Throws `Error` if it cannot be read.
std::unique_ptr<Typeface> load_typeface(ByteView file);

}  // namespace gridfire
