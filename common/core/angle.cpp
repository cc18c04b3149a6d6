#include "common/core/angle.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace gridfire {
namespace {

constexpr int quarter_turn = Angle::turn / 4;
constexpr int sine_steps = 256;
constexpr int sine_step = quarter_turn / sine_steps;

/// A quarter wave, from Taylor's series in integers with 30 fraction bits: no maths library has a say in it.
constexpr std::array<std::int32_t, sine_steps + 2> sines = [] {
  constexpr std::int64_t half_pi = 1'686'629'713;
  std::array<std::int32_t, sine_steps + 2> table{};
  for (int i = 0; i < sine_steps + 2; ++i) {
    const std::int64_t x = half_pi * i / sine_steps;
    std::int64_t sum = 0;
    for (std::int64_t term = x, n = 1; term != 0; n += 2) {
      sum += term;
      term = -((term * x >> 30) * x >> 30) / ((n + 1) * (n + 2));
    }
    table[i] = static_cast<std::int32_t>((sum + (1 << 13)) >> 14);
  }
  return table;
}();

constexpr Fixed quarter_sine(int raw) {
  const int index = raw / sine_step;
  return {sines[index] + (sines[index + 1] - sines[index]) * (raw % sine_step) / sine_step};
}

constexpr int tangent_steps = 256;

/// The angle whose tangent is `i / tangent_steps`, up to an eighth of a turn.
constexpr std::array<std::int32_t, tangent_steps + 2> arctangents = [] {
  std::array<std::int32_t, tangent_steps + 2> table{};
  int raw = 0;
  for (int i = 0; i < tangent_steps + 2; ++i) {
    while (quarter_sine(raw) * tangent_steps < quarter_sine(quarter_turn - raw) * i) ++raw;
    table[i] = raw;
  }
  return table;
}();

}  // namespace

Vec direction(Angle angle) {
  const Fixed sine = quarter_sine(angle.raw % quarter_turn);
  const Fixed cosine = quarter_sine(quarter_turn - angle.raw % quarter_turn);
  const std::array<Vec, 4> quadrants{{{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}}};
  return quadrants[angle.raw / quarter_turn];
}

Angle angle_of(Vec vector) {
  const std::int64_t x = std::abs(std::int64_t{vector.x.raw});
  const std::int64_t y = std::abs(std::int64_t{vector.y.raw});
  if (x == 0 && y == 0) return {};
  const std::int64_t tangent = std::min(x, y) * tangent_steps * 256 / std::max(x, y);
  const std::int64_t index = tangent / 256;
  std::int64_t raw = arctangents[index] + (arctangents[index + 1] - arctangents[index]) * (tangent % 256) / 256;
  if (y > x) raw = quarter_turn - raw;
  if (vector.x.raw < 0) raw = Angle::turn / 2 - raw;
  return wrap_angle(vector.y.raw < 0 ? -raw : raw);
}

}  // namespace gridfire
