#pragma once

#include <array>
#include <cstring>

#include "common/map/art.hpp"

namespace gridfire {

/// Red, green, blue and straight alpha.
using Rgba = std::array<std::uint8_t, 4>;

constexpr Rgba no_tint{255, 255, 255, 255};

inline Image blank_image(int width, int height) { return {width, height, Bytes(std::size_t{4} * width * height)}; }

inline Rgba pixel_at(const Image& image, int x, int y) {
  Rgba pixel;
  std::memcpy(pixel.data(), &image.rgba[(static_cast<std::size_t>(y) * image.width + x) * 4], 4);
  return pixel;
}

inline void set_pixel(Image& image, int x, int y, Rgba pixel) {
  std::memcpy(&image.rgba[(static_cast<std::size_t>(y) * image.width + x) * 4], pixel.data(), 4);
}

inline Rgba tinted(Rgba pixel, Rgba tint) {
  for (std::size_t i = 0; i < pixel.size(); ++i) pixel[i] = static_cast<std::uint8_t>((pixel[i] * tint[i] + 127) / 255);
  return pixel;
}

/// Part of an image that outlives the view.
struct ImageView {
  const Image* image = nullptr;
  PixelRect part;

  [[nodiscard]] Rgba at(int x, int y) const { return pixel_at(*image, part.x + x, part.y + y); }
};

}  // namespace gridfire
