#include "client/scene/painter.hpp"

#include <numbers>

namespace gridfire {

Painter::Painter(Vec2i window, Point followed, Offset shake, double now, Layers& layers)
    : camera_(window, vec_of(followed + shake)),
      followed_(followed),
      followed_pixel_(camera_.centre() + Vec2(camera_.origin() - Camera(window, vec_of(followed)).origin())),
      tile_(static_cast<float>(camera_.tile())),
      now_(now),
      layers_(&layers),
      things_(&layers.things) {
  for (SpriteBatch* batch : {&layers.decals, &layers.fixtures, &layers.things, &layers.lights, &layers.overhead})
    batch->clear();
  layers.sources.clear();
}

Painter Painter::raised() const {
  Painter above = *this;
  above.things_ = &layers_->lights;
  return above;
}

Painter Painter::faded(float opacity) const {
  Painter faint = *this;
  faint.opacity_ *= opacity;
  return faint;
}

void Painter::shine(const LightSource& source) const {
  if (!layers_->sources.full() && shows(source.place, source.radius)) layers_->sources.push_back(source);
}

bool Painter::shows(Point place, float reach) const {
  return std::abs(place.x - followed_.x) < half_view.x.to_double() + reach &&
         std::abs(place.y - followed_.y) < half_view.y.to_double() + reach;
}

float Painter::wave(double hertz, double phase) const {
  return static_cast<float>(std::sin(2 * std::numbers::pi * (now_ * hertz + phase)));
}

Offset Painter::spin(double hertz) const { return {wave(hertz, 0.25), wave(hertz)}; }

Vec2 Painter::pixel_of(const Point& place) const {
  return place == followed_ ? followed_pixel_ : camera_.to_window(vec_of(place));
}

SpriteInstance Painter::placed(const Point& place, SpriteInstance instance) const {
  instance.at = pixel_of(place) + instance.at * tile_;
  instance.size *= tile_;
  if (opacity_ < 1) instance.tint.a = static_cast<std::uint8_t>(opacity_ * static_cast<float>(instance.tint.a));
  return instance;
}

void Painter::line(const Point& from, Offset way, float width, Colour colour) const {
  layers_->lights.line(pixel_of(from), way * tile_, width * tile_, colour);
}

void Painter::box(Point place, Rect tiles, Colour colour) const {
  const auto whole = [this](float length) { return std::round(length * tile_); };
  const Vec2 at = pixel_of(place);
  colour.a = static_cast<std::uint8_t>(opacity_ * static_cast<float>(colour.a));
  layers_->lights.fill(
      {std::round(at.x) + whole(tiles.left), std::round(at.y) + whole(tiles.top),
       whole(tiles.left + tiles.width) - whole(tiles.left), whole(tiles.top + tiles.height) - whole(tiles.top)},
      colour);
}

}  // namespace gridfire
