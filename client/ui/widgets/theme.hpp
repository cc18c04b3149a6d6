#pragma once

#include <algorithm>
#include <cstdint>

#include "client/assets/palette.hpp"
#include "common/core/time.hpp"

namespace gridfire {

struct Tint {
  constexpr Tint(std::uint32_t colour = palette::white, float alpha = 1) : rgb(colour), opacity(alpha) {}

  [[nodiscard]] constexpr Tint faded(float factor) const { return {rgb, opacity * factor}; }

  std::uint32_t rgb;
  float opacity;
};

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  float size = 16;
  bool bold = false;
  Tint tint = 0xf2f6fb;
  Align align = Align::left;
  bool outlined = false;  ///< Text that stands on the world, without a panel, needs an outline.

  [[nodiscard]] constexpr TextStyle in(Tint other) const { return {size, bold, other, align, outlined}; }
  [[nodiscard]] constexpr TextStyle centred() const { return {size, bold, tint, Align::centre, outlined}; }
  [[nodiscard]] constexpr TextStyle to_right() const { return {size, bold, tint, Align::right, outlined}; }
  [[nodiscard]] constexpr TextStyle with_outline() const { return {size, bold, tint, align, true}; }
  [[nodiscard]] constexpr float line_height() const { return size * 1.5F; }
};

/// The colours and the type scale of every menu and of the HUD.
namespace theme {

constexpr Tint panel{0x141b28};
constexpr Tint glass{0x151d2c, 0.86F};
constexpr Tint well{0x0b1019};
constexpr Tint raised{0x222d40};
constexpr Tint lit{0x31415b};
constexpr Tint dim{0x9aabc2};
constexpr Tint accent{0xff8a3a};
constexpr Tint accent_lit{0xffa463};
constexpr Tint focus{palette::own};
constexpr Tint danger{0xff5d5d};

constexpr float radius = 8;

constexpr TextStyle banner{44, true};
constexpr TextStyle heading{28, true};
constexpr TextStyle large{20, true};
constexpr TextStyle strong{16, true};
constexpr TextStyle body{16};
constexpr TextStyle small{14};
constexpr TextStyle small_strong{14, true};
constexpr TextStyle note{14, false, dim};
constexpr TextStyle caption{12, true, dim};

}  // namespace theme

constexpr float seconds_in(Duration time) { return std::chrono::duration<float>(time).count(); }

/// Returns the opacity of something that is `age` old and shows for `life`. It comes quickly, and goes slowly.
constexpr float presence(Duration age, Duration life) {
  return std::clamp(std::min(seconds_in(age) / 0.12F, seconds_in(life - age) / 0.4F), 0.F, 1.F);
}

}  // namespace gridfire
