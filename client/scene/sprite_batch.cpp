#include "client/scene/sprite_batch.hpp"

#include "client/assets/assets.hpp"
#include "common/map/tileset.hpp"

namespace gridfire {
namespace {

/// The smaller copies lie below the full one. Choosing one copy for each sprite is sharper than the card's own blend of
/// two, and half the work for a software renderer.
struct AtlasCopy {
  int x, y, shrink;
};
constexpr std::array<AtlasCopy, 3> atlas_copies{{{0, 0, 1}, {0, atlas_height, 2}, {atlas_width / 2, atlas_height, 4}}};

/// Returns the smallest copy that need not be enlarged.
const AtlasCopy& copy_for(float scale) { return atlas_copies[scale > 0.5F ? 0 : scale > 0.25F ? 1 : 2]; }

Bitmap halved(const Bitmap& full) {
  const Bytes& rgba = full.rgba;
  const std::size_t row = std::size_t{4} * full.size.x;
  Bitmap half{full.size / 2, {}};
  half.rgba.reserve(rgba.size() / 4);
  for (std::size_t top = 0; top < rgba.size(); top += 2 * row) {
    for (std::size_t pixel = top; pixel < top + row; pixel += 8) {
      for (std::size_t at = pixel; at < pixel + 4; ++at) {
        half.rgba.push_back(
            static_cast<std::uint8_t>((rgba[at] + rgba[at + 4] + rgba[at + row] + rgba[at + row + 4] + 2) / 4));
      }
    }
  }
  return half;
}

}  // namespace

Rect sprite_bounds(Sprite sprite) {
  const AtlasRegion& region = region_of(sprite);
  return {-region.pivot_x / region.tile, -region.pivot_y / region.tile, region.width / region.tile,
          region.height / region.tile};
}

SpriteSheet::SpriteSheet() {
  Bitmap sheet = Bitmap::filled({atlas_width, atlas_height + atlas_height / 2}, from_rgb(0, 0));
  Bitmap pixels = premultiplied(decode_png(asset_file("atlas.png")));
  for (const AtlasCopy& copy : atlas_copies) {
    if (copy.shrink > 1) pixels = halved(pixels);
    sheet.paste(pixels, {copy.x, copy.y});
  }
  texture_ = make_texture(sheet);
}

std::shared_ptr<const TileAtlas> SpriteSheet::tiles_of(Theme theme) const {
  if (!tiles_ || theme != theme_) tiles_ = std::make_shared<TileAtlas>(theme);
  theme_ = theme;
  return tiles_;
}

void SpriteBatch::add(Sprite sprite, const SpriteInstance& instance) {
  const AtlasRegion& region = region_of(sprite);
  const AtlasCopy& copy = copy_for(instance.size / region.tile * std::abs(instance.stretch.y));
  add(region, 1.F / static_cast<float>(copy.shrink), Vec2(Vec2i(copy.x, copy.y)), instance);
}

void SpriteBatch::add(PixelRect tile, const SpriteInstance& instance) {
  // Half a texel is left off each side, or filtering would show the neighbouring tiles.
  const Vec2 size(Vec2i(tile.width - 1, tile.height - 1));
  add({{}, 0.5F, 0.5F, size.x, size.y, size.x / 2, size.y / 2, tileset::side}, 1, Vec2(Vec2i(tile.x, tile.y)),
      instance);
}

void SpriteBatch::add(const AtlasRegion& region, float scale, Vec2 shift, const SpriteInstance& instance) {
  const float zoom = instance.size / region.tile;
  const Vec2 right = instance.facing * (zoom * instance.stretch.x);
  Vec2 down = instance.facing * (zoom * instance.stretch.y);
  down = {-down.y, down.x};
  Colour colour = premultiplied(instance.tint);
  if (instance.glows) colour.a = 0;

  const Vec2 source = Vec2(region.x, region.y) * scale + shift;
  const auto corner = [&](float x, float y) {
    return Vertex{instance.at + (right * (x - region.pivot_x) + down * (y - region.pivot_y)), colour,
                  source + Vec2(x, y) * scale};
  };
  quads_.push_back(
      {corner(0, 0), corner(region.width, 0), corner(region.width, region.height), corner(0, region.height)});
}

void SpriteBatch::fill(Rect box, Colour colour) {
  const AtlasRegion& solid = region_of(Sprite::solid);
  quads_.push_back(box_quad(box, premultiplied(colour), {solid.x + solid.pivot_x, solid.y + solid.pivot_y, 0, 0}));
}

void SpriteBatch::line(Vec2 from, Vec2 way, float width, Colour colour) {
  const float length = std::hypot(way.x, way.y);
  if (length <= 0) return;
  // The quad reaches a pixel past each side, where it samples the clear gap round the solid sprite.
  const AtlasRegion& solid = region_of(Sprite::solid);
  const AtlasCopy& copy = copy_for(width / solid.height);
  const float shrink = 1.F / static_cast<float>(copy.shrink);
  const float margin = std::min(solid.height / std::max(width, 1.F), 4.F);
  const Vec2 side = Vec2(-way.y, way.x) * ((0.5F + margin / solid.height) * width / length);
  const Vec2 middle = Vec2(solid.x + solid.pivot_x, solid.y + solid.pivot_y) * shrink + Vec2(Vec2i(copy.x, copy.y));
  const Vec2 across(0, (solid.height / 2 + margin) * shrink);
  const Colour tint = premultiplied(colour);
  quads_.push_back({Vertex{from - side, tint, middle - across}, Vertex{from + way - side, tint, middle - across},
                    Vertex{from + way + side, tint, middle + across}, Vertex{from + side, tint, middle + across}});
}

}  // namespace gridfire
