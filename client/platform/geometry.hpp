#pragma once

namespace gridfire {

/// A point, a size or a direction on the screen. The simulation has its own fixed-point `Vec`.
template <class Number>
struct BasicVec2 {
  constexpr BasicVec2() = default;
  constexpr BasicVec2(Number across, Number down) : x(across), y(down) {}
  template <class Other>
  constexpr explicit BasicVec2(BasicVec2<Other> other)
      : x(static_cast<Number>(other.x)), y(static_cast<Number>(other.y)) {}

  friend constexpr bool operator==(BasicVec2, BasicVec2) = default;
  friend constexpr BasicVec2 operator+(BasicVec2 a, BasicVec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr BasicVec2 operator-(BasicVec2 a, BasicVec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr BasicVec2 operator-(BasicVec2 a) { return {-a.x, -a.y}; }
  friend constexpr BasicVec2 operator*(BasicVec2 a, Number factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr BasicVec2 operator/(BasicVec2 a, Number divisor) { return {a.x / divisor, a.y / divisor}; }
  constexpr BasicVec2& operator+=(BasicVec2 other) { return *this = *this + other; }

  Number x{};
  Number y{};
};

template <class Number>
struct BasicRect {
  constexpr BasicRect() = default;
  constexpr BasicRect(Number x, Number y, Number across, Number down) : left(x), top(y), width(across), height(down) {}
  constexpr BasicRect(BasicVec2<Number> corner, BasicVec2<Number> size)
      : BasicRect(corner.x, corner.y, size.x, size.y) {}
  template <class Other>
  constexpr explicit BasicRect(BasicRect<Other> other)
      : BasicRect(BasicVec2<Number>(other.corner()), BasicVec2<Number>(other.size())) {}

  [[nodiscard]] constexpr BasicVec2<Number> corner() const { return {left, top}; }
  [[nodiscard]] constexpr BasicVec2<Number> size() const { return {width, height}; }

  friend constexpr bool operator==(BasicRect, BasicRect) = default;

  Number left{};
  Number top{};
  Number width{};
  Number height{};
};

using Vec2 = BasicVec2<float>;
using Vec2i = BasicVec2<int>;
using Rect = BasicRect<float>;
using RectI = BasicRect<int>;

}  // namespace gridfire
