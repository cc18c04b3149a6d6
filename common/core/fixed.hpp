#pragma once

#include <compare>
#include <cstdint>

namespace gridfire {

/// A distance in tiles, or a speed in tiles a tick, as a 16.16 fixed-point number. Products and quotients round
/// towards zero, so that the game plays the same in all four directions.
struct Fixed {
  static constexpr int fraction_bits = 16;
  static constexpr std::int32_t one = 1 << fraction_bits;

  std::int32_t raw = 0;

  [[nodiscard]] constexpr int floor() const { return raw >> fraction_bits; }
  /// For drawing and reporting. The simulation never calls it.
  [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw) / one; }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;
  friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
  friend constexpr Fixed operator*(Fixed a, int factor) { return {a.raw * factor}; }
  friend constexpr Fixed operator/(Fixed a, int divisor) { return {a.raw / divisor}; }
  friend constexpr Fixed operator*(Fixed a, Fixed b) {
    return {static_cast<std::int32_t>(std::int64_t{a.raw} * b.raw / one)};
  }
  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    return {static_cast<std::int32_t>(std::int64_t{a.raw} * one / b.raw)};
  }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
};

/// `tiles(3, 8)` is three eighths of a tile.
constexpr Fixed tiles(std::int64_t numerator, std::int64_t denominator = 1) {
  return {static_cast<std::int32_t>(numerator * Fixed::one / denominator)};
}
constexpr Fixed abs(Fixed a) { return a.raw < 0 ? -a : a; }

/// A place or a velocity. X grows to the right and y downwards.
struct Vec {
  Fixed x;
  Fixed y;

  friend constexpr bool operator==(Vec, Vec) = default;
  friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, Fixed factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec operator*(Vec a, int factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec operator/(Vec a, int divisor) { return {a.x / divisor, a.y / divisor}; }
  constexpr Vec& operator+=(Vec other) { return *this = *this + other; }
  constexpr Vec& operator-=(Vec other) { return *this = *this - other; }
};

/// Products of two distances have 32 fraction bits.
constexpr std::int64_t squared(Fixed a) { return std::int64_t{a.raw} * a.raw; }
constexpr std::int64_t dot(Vec a, Vec b) { return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw; }
constexpr std::int64_t cross(Vec a, Vec b) { return std::int64_t{a.x.raw} * b.y.raw - std::int64_t{a.y.raw} * b.x.raw; }
constexpr std::int64_t squared(Vec a) { return dot(a, a); }
constexpr bool within(Vec a, Vec b, Fixed reach) { return squared(a - b) <= squared(reach); }

/// The distance whose square is at most `square`, exactly.
Fixed root(std::int64_t square);
inline Fixed length(Vec a) { return root(squared(a)); }
/// `a` stretched or shrunk to `wanted`. Zero stays zero.
Vec with_length(Vec a, Fixed wanted);

}  // namespace gridfire
