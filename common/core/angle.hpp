#pragma once

#include <cstdint>

#include "common/core/fixed.hpp"

namespace gridfire {

/// 65,536 to a turn. Zero points right, and a quarter turn points down the screen.
struct Angle {
  static constexpr int turn = 1 << 16;

  std::uint16_t raw = 0;

  /// The same angle, from minus half a turn to just under half a turn.
  [[nodiscard]] constexpr int signed_raw() const { return static_cast<std::int16_t>(raw); }
  /// For drawing. The simulation never calls it.
  [[nodiscard]] constexpr double to_degrees() const { return raw * 360.0 / turn; }

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) { return {static_cast<std::uint16_t>(a.raw + b.raw)}; }
  friend constexpr Angle operator-(Angle a, Angle b) { return {static_cast<std::uint16_t>(a.raw - b.raw)}; }
};

constexpr Angle wrap_angle(std::int64_t raw) { return {static_cast<std::uint16_t>(raw)}; }
constexpr Angle degrees(int count) { return wrap_angle(std::int64_t{count} * Angle::turn / 360); }
constexpr Angle straight_up = degrees(270);

/// The vector of length one that points along `angle`.
Vec direction(Angle angle);
/// The angle that `vector` points along; zero for the zero vector.
Angle angle_of(Vec vector);

}  // namespace gridfire
