#pragma once

#include <cmath>
#include <vector>

#include "client/assets/sprites.hpp"
#include "client/platform/graphics.hpp"
#include "client/scene/tile_atlas.hpp"
#include "common/core/angle.hpp"

namespace gridfire {

/// Returns how far a sprite reaches from its pivot, in tiles.
Rect sprite_bounds(Sprite sprite);

/// The atlas on the graphics card, at full, half and quarter size.
class SpriteSheet {
 public:
  SpriteSheet();

  [[nodiscard]] const Texture& texture() const { return *texture_; }
  /// The last theme's tiles are kept, so that the next map of that theme, or a seek, does not decode them again.
  [[nodiscard]] std::shared_ptr<const TileAtlas> tiles_of(Theme theme) const;

 private:
  std::unique_ptr<Texture> texture_;
  mutable std::shared_ptr<const TileAtlas> tiles_;
  mutable Theme theme_{};
};

/// These return unit vectors, clockwise from the right.
inline Vec2 facing_at(float radians) { return {std::cos(radians), std::sin(radians)}; }
inline Vec2 facing_along(Angle angle) {
  const Vec way = direction(angle);
  return {static_cast<float>(way.x.to_double()), static_cast<float>(way.y.to_double())};
}

/// Says where and how one sprite is drawn.
struct SpriteInstance {
  /// The sprite's pivot goes on this pixel. An icon's pivot is its middle.
  Vec2 at;
  /// Each tile of the sprite takes this many pixels.
  float size = 1;
  /// The sprite's right is turned to this unit vector.
  Vec2 facing{1, 0};
  Colour tint;
  /// This acts along the sprite's own axes. A negative stretch mirrors it.
  Vec2 stretch{1, 1};
  /// Adds its light to what is under it, and hides nothing.
  bool glows = false;
};

/// Collects sprites and draws them in one call, the first at the bottom. Keeps its memory from frame to frame.
class SpriteBatch {
 public:
  explicit SpriteBatch(std::size_t expected_sprites = 256) { quads_.reserve(expected_sprites); }

  void add(Sprite sprite, const SpriteInstance& instance);
  /// Adds a piece of a theme's tiles, whose pivot is its middle. A batch holds either these or sprites.
  void add(PixelRect tile, const SpriteInstance& instance);
  void fill(Rect box, Colour colour);
  /// The line is sharp at its ends, and smooth along its sides.
  void line(Vec2 from, Vec2 way, float width, Colour colour);
  void clear() { quads_.clear(); }
  /// Draws what was added since `clear`.
  void draw(Surface& target, const SpriteSheet& sheet) const { draw(target, sheet.texture()); }
  void draw(Surface& target, const Texture& texture) const { target.draw(quads_, Blend::premultiplied, &texture); }

  [[nodiscard]] std::span<const ScreenQuad> quads() const { return quads_; }

 private:
  /// The region's texels are multiplied by `scale`, and then moved by `shift`.
  void add(const AtlasRegion& region, float scale, Vec2 shift, const SpriteInstance& instance);

  std::vector<ScreenQuad> quads_;
};

}  // namespace gridfire
