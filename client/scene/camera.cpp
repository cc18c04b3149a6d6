#include "client/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridfire {
namespace {

/// Rounded up, so that a 16:9 window is filled.
int tile_for(sf::Vector2u window) {
  const int height = static_cast<int>(std::min(window.x * 9 / 16, window.y));
  return std::max(1, (height + camera_rows - 1) / camera_rows);
}

sf::IntRect view_for(sf::Vector2i window, int tile) {
  const sf::Vector2i size{std::min(window.x, camera_columns * tile), std::min(window.y, camera_rows * tile)};
  return {window / 2 - size / 2, size};
}

int whole_pixels(Fixed distance, int tile) {
  return static_cast<int>((std::int64_t{distance.raw} * tile + Fixed::one / 2) >> Fixed::fraction_bits);
}

}  // namespace

Camera::Camera(sf::Vector2u window, Vec focus)
    : window_(std::max(window.x, 2U), std::max(window.y, 2U)),
      focus_(focus),
      tile_(tile_for(window_)),
      view_(view_for(sf::Vector2i(window_), tile_)),
      origin_(sf::Vector2i(centre()) - sf::Vector2i(whole_pixels(focus.x, tile_), whole_pixels(focus.y, tile_))) {}

sf::Vector2f Camera::centre() const { return sf::Vector2f(window_ / 2U); }

sf::Vector2f Camera::to_window(Vec place) const {
  // Far from the map's corner a float has too few bits for a fraction of a pixel, so the shift comes first.
  return {static_cast<float>(place.x.to_double() * tile_ + origin_.x),
          static_cast<float>(place.y.to_double() * tile_ + origin_.y)};
}

Vec Camera::to_world(sf::Vector2f pixel) const {
  const auto along = [this](double at, int origin) {
    return Fixed{static_cast<std::int32_t>(std::llround((at - origin) / tile_ * Fixed::one))};
  };
  return {along(pixel.x, origin_.x), along(pixel.y, origin_.y)};
}

Angle Camera::aim_at(sf::Vector2f pixel) const {
  const sf::Vector2<double> offset(pixel - centre());
  return wrap_angle(std::llround(std::atan2(offset.y, offset.x) / (2 * std::numbers::pi) * Angle::turn));
}

}  // namespace gridfire
