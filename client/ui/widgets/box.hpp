#pragma once

#include "client/platform/geometry.hpp"

namespace gridfire {

constexpr float as_float(auto number) { return static_cast<float>(number); }

/// A rectangle in a `Canvas`'s units. A screen is laid out by cutting strips off one.
struct Box {
  float x = 0;
  float y = 0;
  float w = 0;
  float h = 0;

  static Box around(Vec2 middle, float width, float height) {
    return {middle.x - width / 2, middle.y - height / 2, width, height};
  }

  [[nodiscard]] float right() const { return x + w; }
  [[nodiscard]] float bottom() const { return y + h; }
  [[nodiscard]] Vec2 middle() const { return {x + w / 2, y + h / 2}; }
  [[nodiscard]] bool contains(Vec2 at) const { return at.x >= x && at.x < right() && at.y >= y && at.y < bottom(); }
  [[nodiscard]] Box inset(float sides, float ends) const { return {x + sides, y + ends, w - 2 * sides, h - 2 * ends}; }
  [[nodiscard]] Box inset(float margin) const { return inset(margin, margin); }
  [[nodiscard]] Box centred(float width, float height) const { return around(middle(), width, height); }
  /// Returns one of `count` equal columns.
  [[nodiscard]] Box column(auto index, auto count, float gap) const {
    const float pitch = (w + gap) / as_float(count);
    return {x + pitch * as_float(index), y, pitch - gap, h};
  }

  // Each returns a strip, and shrinks this box by the strip and the gap.
  Box cut_top(float size, float gap = 0) {
    const Box strip{x, y, w, size};
    y += size + gap;
    h -= size + gap;
    return strip;
  }
  Box cut_bottom(float size, float gap = 0) {
    h -= size + gap;
    return {x, bottom() + gap, w, size};
  }
  Box cut_left(float size, float gap = 0) {
    const Box strip{x, y, size, h};
    x += size + gap;
    w -= size + gap;
    return strip;
  }
  Box cut_right(float size, float gap = 0) {
    w -= size + gap;
    return {right() + gap, y, size, h};
  }
};

}  // namespace gridfire
