#pragma once

#include "client/assets/palette.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/sprite_batch.hpp"
#include "client/session/frame.hpp"
#include "common/core/bounded.hpp"

namespace gridfire {

/// An offset, a velocity or a direction, in tiles.
using Offset = Vec2;

inline Offset offset_of(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
/// Returns `offset` turned as a sprite is to face along `facing`.
inline Offset turned(Offset offset, Offset facing) {
  return {offset.x * facing.x - offset.y * facing.y, offset.x * facing.y + offset.y * facing.x};
}
inline Point operator+(Point point, Offset offset) { return {point.x + offset.x, point.y + offset.y}; }

/// Light that falls on the ground, and that walls stop.
struct LightSource {
  Point place;
  /// It has faded to nothing this many tiles away.
  float radius = 1;
  std::uint32_t colour = palette::white;
  float strength = 1;
};

/// A frame's sprites, from the bottom up.
struct Layers {
  /// This holds a full snapshot's bodies, their bullets and every particle.
  static constexpr std::size_t room = 8192;

  /// Decals lie flat on the ground, and are shaded with it.
  SpriteBatch decals{room};
  /// Fixtures and what is overhead are cut from the theme's tiles, and the rest from the sprite sheet.
  SpriteBatch fixtures{room / 2};
  SpriteBatch things{room};
  /// Lights are shots, effects and signs, which nothing hides.
  SpriteBatch lights{room};
  SpriteBatch overhead;
  /// The first count most. Those that come once it is full are left out.
  BoundedVector<LightSource, 128> sources;
};

/// Places sprites in the world for one frame. An instance's `at` and `size` are in tiles, and `at` is measured from
/// a place in the world.
class Painter {
 public:
  /// Clears the layers. `followed` is held on one pixel: the camera's centre, moved by `shake`.
  Painter(Vec2i window, Point followed, Offset shake, double now, Layers& layers);

  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// Returns a painter whose things are lights.
  [[nodiscard]] Painter raised() const;
  /// Returns a painter whose sprites and boxes are fainter.
  [[nodiscard]] Painter faded(float opacity) const;
  /// Returns the seconds since the scene began.
  [[nodiscard]] double now() const { return now_; }
  /// Returns whether anything within `reach` tiles of the place is in view.
  [[nodiscard]] bool shows(Point place, float reach) const;
  /// Swings between minus one and one, `hertz` times a second.
  [[nodiscard]] float wave(double hertz, double phase = 0) const;
  /// Goes round `hertz` times a second.
  [[nodiscard]] Offset spin(double hertz) const;

  void decal(Sprite sprite, const Point& place, const SpriteInstance& instance) const {
    layers_->decals.add(sprite, placed(place, instance));
  }
  void thing(Sprite sprite, const Point& place, const SpriteInstance& instance) const {
    things_->add(sprite, placed(place, instance));
  }
  void light(Sprite sprite, const Point& place, const SpriteInstance& instance) const {
    layers_->lights.add(sprite, placed(place, instance));
  }
  void fixture(PixelRect tile, const Point& place, const SpriteInstance& instance) const {
    layers_->fixtures.add(tile, placed(place, instance));
  }
  void overhead(PixelRect tile, const Point& place, const SpriteInstance& instance) const {
    layers_->overhead.add(tile, placed(place, instance));
  }
  void shine(const LightSource& source) const;
  /// Paints a light from a place to one that is `way` from it.
  void line(const Point& from, Offset way, float width, Colour colour) const;
  /// Paints a light that is a whole number of pixels in size.
  void box(Point place, Rect tiles, Colour colour) const;

 private:
  // A place is passed by reference, because g++ 12 stalls on reloading a copy. That takes a fifth off the world's time.
  [[nodiscard]] Vec2 pixel_of(const Point& place) const;
  [[nodiscard]] SpriteInstance placed(const Point& place, SpriteInstance instance) const;

  Camera camera_;
  Point followed_;
  Vec2 followed_pixel_;
  float tile_;
  float opacity_ = 1;
  double now_;
  Layers* layers_;
  SpriteBatch* things_;
};

}  // namespace gridfire
