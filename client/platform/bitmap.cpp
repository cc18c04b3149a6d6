#include "client/platform/bitmap.hpp"

#include <cstring>

namespace gridfire {
namespace {

std::size_t offset_in(const Bitmap& bitmap, Vec2i pixel) {
  return sizeof(Colour) * (static_cast<std::size_t>(pixel.y) * bitmap.size.x + pixel.x);
}

}  // namespace

Bitmap Bitmap::filled(Vec2i size, Colour colour) {
  Bitmap bitmap{size, Bytes(sizeof(Colour) * size.x * size.y)};
  for (std::size_t at = 0; at < bitmap.rgba.size(); at += sizeof(Colour))
    std::memcpy(&bitmap.rgba[at], &colour, sizeof(Colour));
  return bitmap;
}

Colour Bitmap::at(Vec2i pixel) const {
  const std::uint8_t* channels = &rgba.at(offset_in(*this, pixel));
  return {channels[0], channels[1], channels[2], channels[3]};
}

void Bitmap::set(Vec2i pixel, Colour colour) { std::memcpy(&rgba.at(offset_in(*this, pixel)), &colour, sizeof colour); }

void Bitmap::paste(const Bitmap& part, Vec2i corner) {
  for (int y = 0; y < part.size.y; ++y) {
    std::memcpy(&rgba.at(offset_in(*this, corner + Vec2i(0, y))), &part.rgba[offset_in(part, {0, y})],
                sizeof(Colour) * part.size.x);
  }
}

Bitmap premultiplied(Bitmap bitmap) {
  for (std::size_t at = 0; at < bitmap.rgba.size(); at += sizeof(Colour)) {
    const int alpha = bitmap.rgba[at + 3];
    for (std::uint8_t& channel : ByteSpan(bitmap.rgba).subspan(at, 3)) channel = times_alpha(channel, alpha);
  }
  return bitmap;
}

}  // namespace gridfire
