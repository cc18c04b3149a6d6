#include "client/scene/tile_atlas.hpp"

#include <algorithm>
#include <cstring>

#include "client/assets/assets.hpp"

namespace gridfire {
namespace {

/// This is about the size of a tile on a large screen.
constexpr int wanted_cell_pixels = 96;

Bitmap enlarged(const Bitmap& small, int zoom) {
  Bitmap large{small.size * zoom, Bytes(small.rgba.size() * zoom * zoom)};
  std::uint8_t* out = large.rgba.data();
  for (int y = 0; y < large.size.y; ++y) {
    const std::uint8_t* row = &small.rgba[std::size_t{4} * small.size.x * (y / zoom)];
    for (int x = 0; x < small.size.x; ++x, row += 4) {
      for (int copy = 0; copy < zoom; ++copy, out += 4) std::memcpy(out, row, 4);
    }
  }
  return large;
}

}  // namespace

TileAtlas::TileAtlas(const Art& art)
    : zoom_(std::clamp(wanted_cell_pixels / art.cell.width, 1,
                       max_atlas_side / std::max(art.atlas.width, art.atlas.height))) {
  texture_ = make_texture(enlarged(premultiplied(Bitmap{{art.atlas.width, art.atlas.height}, art.atlas.rgba}), zoom_));
}

TileAtlas::TileAtlas(Theme theme)
    : texture_(make_texture(premultiplied(decode_png(asset_file(std::string(name_of(theme)) + ".png"))))) {}

Rect TileAtlas::locate(PixelRect source, Vec2 target) const {
  const Vec2 start(Vec2i(source.x, source.y) * zoom_);
  const Vec2 size(Vec2i(source.width, source.height) * zoom_);
  // When enlarging, the outermost samples would fall within half a texel of the neighbouring picture.
  const Vec2 inset(std::max(0.F, 1 - size.x / target.x), std::max(0.F, 1 - size.y / target.y));
  return {start + inset / 2.F, size - inset};
}

}  // namespace gridfire
