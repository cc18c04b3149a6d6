#pragma once

#include <algorithm>
#include <cstdint>

namespace gridfire {

/// The default is opaque white, which leaves a texture's colours as they are.
struct Colour {
  std::uint8_t r = 255;
  std::uint8_t g = 255;
  std::uint8_t b = 255;
  std::uint8_t a = 255;

  friend constexpr bool operator==(Colour, Colour) = default;
};

/// `rgb` is 0xRRGGBB. An opacity outside 0 to 1 saturates, so that fades may overshoot.
constexpr Colour from_rgb(std::uint32_t rgb, float opacity = 1) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb),
          static_cast<std::uint8_t>(std::clamp(opacity, 0.F, 1.F) * 255)};
}

constexpr std::uint8_t times_alpha(int channel, int alpha) {
  return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
}

constexpr Colour premultiplied(Colour colour) {
  return {times_alpha(colour.r, colour.a), times_alpha(colour.g, colour.a), times_alpha(colour.b, colour.a), colour.a};
}

}  // namespace gridfire
