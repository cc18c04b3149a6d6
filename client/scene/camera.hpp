#pragma once

#include "client/platform/geometry.hpp"
#include "common/core/angle.hpp"
#include "common/rules/body.hpp"

namespace gridfire {

/// Nobody sees more tiles than this, whatever their window.
constexpr int camera_columns = 2 * half_view.x.floor();
constexpr int camera_rows = 2 * half_view.y.floor();

/// Maps the world to a window's pixels and back. A tile is a whole number of pixels and the world is shifted by a whole
/// number of pixels, so tiles meet without seams. That shift is the only place where a position is rounded.
class Camera {
 public:
  /// `focus` is the place that is shown at the centre. A window of no size is taken as one of two pixels by two.
  Camera(Vec2i window, Vec focus);

  [[nodiscard]] Vec2i window() const { return window_; }
  [[nodiscard]] Vec focus() const { return focus_; }
  /// Returns the pixels along a tile's side.
  [[nodiscard]] int tile() const { return tile_; }
  /// Returns the part of the window that shows the world. A frame masks the rest.
  [[nodiscard]] RectI view() const { return view_; }
  /// Returns where the followed player is drawn.
  [[nodiscard]] Vec2 centre() const;
  /// Returns where the map's top left corner is.
  [[nodiscard]] Vec2i origin() const { return origin_; }

  [[nodiscard]] Vec2 to_window(Vec place) const;
  [[nodiscard]] Vec to_world(Vec2 pixel) const;
  /// Returns the direction from the followed player to a pixel of the window.
  [[nodiscard]] Angle aim_at(Vec2 pixel) const;

 private:
  Vec2i window_;
  Vec focus_;
  int tile_;
  RectI view_;
  Vec2i origin_;
};

}  // namespace gridfire
