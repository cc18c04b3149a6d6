#pragma once

#include "client/platform/colour.hpp"
#include "client/platform/geometry.hpp"
#include "common/core/bytes.hpp"

namespace gridfire {

/// A picture in main memory. Its rows run from the top, with four bytes to a pixel.
struct Bitmap {
  Vec2i size;
  Bytes rgba;

  static Bitmap filled(Vec2i size, Colour colour);

  [[nodiscard]] Colour at(Vec2i pixel) const;
  void set(Vec2i pixel, Colour colour);
  /// `part` must lie inside this bitmap when its top left is at `corner`.
  void paste(const Bitmap& part, Vec2i corner);

  friend bool operator==(const Bitmap&, const Bitmap&) = default;
};

Bitmap premultiplied(Bitmap bitmap);

/// Throws `Error` if the bytes are not a PNG file. It needs no display.
Bitmap decode_png(ByteView file);

}  // namespace gridfire
