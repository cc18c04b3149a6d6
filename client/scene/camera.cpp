#include "client/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridfire {
namespace {

/// The size is rounded up, so that a 16:9 window is filled.
int tile_for(Vec2i window) {
  const int height = std::min(window.x * 9 / 16, window.y);
  return std::max(1, (height + camera_rows - 1) / camera_rows);
}

RectI view_for(Vec2i window, int tile) {
  const Vec2i size{std::min(window.x, camera_columns * tile), std::min(window.y, camera_rows * tile)};
  return {window / 2 - size / 2, size};
}

int whole_pixels(Fixed distance, int tile) {
  return static_cast<int>((std::int64_t{distance.raw} * tile + Fixed::one / 2) >> Fixed::fraction_bits);
}

}  // namespace

Camera::Camera(Vec2i window, Vec focus)
    : window_(std::max(window.x, 2), std::max(window.y, 2)),
      focus_(focus),
      tile_(tile_for(window_)),
      view_(view_for(window_, tile_)),
      origin_(Vec2i(centre()) - Vec2i(whole_pixels(focus.x, tile_), whole_pixels(focus.y, tile_))) {}

Vec2 Camera::centre() const { return Vec2(window_ / 2); }

Vec2 Camera::to_window(Vec place) const {
  // Far from the map's corner a float has too few bits for a fraction of a pixel, so the shift comes first.
  return {static_cast<float>(place.x.to_double() * tile_ + origin_.x),
          static_cast<float>(place.y.to_double() * tile_ + origin_.y)};
}

Vec Camera::to_world(Vec2 pixel) const {
  const auto along = [this](double at, int origin) {
    return Fixed{static_cast<std::int32_t>(std::llround((at - origin) / tile_ * Fixed::one))};
  };
  return {along(pixel.x, origin_.x), along(pixel.y, origin_.y)};
}

Angle Camera::aim_at(Vec2 pixel) const {
  const BasicVec2<double> offset(pixel - centre());
  return wrap_angle(std::llround(std::atan2(offset.y, offset.x) / (2 * std::numbers::pi) * Angle::turn));
}

}  // namespace gridfire
