#include "client/scene/tile_atlas.hpp"

#include <algorithm>
#include <cstring>

#include "client/assets/assets.hpp"
#include "client/platform/pixels.hpp"
#include "common/map/quads.hpp"

namespace gridfire {
namespace {

/// About the size of a tile on a large screen.
constexpr int wanted_cell_pixels = 96;

Bytes enlarged(const Bytes& rgba, PixelSize size, int zoom) {
  Bytes result(rgba.size() * zoom * zoom);
  std::uint8_t* out = result.data();
  for (int y = 0; y < size.height * zoom; ++y) {
    const std::uint8_t* row = &rgba[std::size_t{4} * size.width * (y / zoom)];
    for (int x = 0; x < size.width; ++x, row += 4) {
      for (int copy = 0; copy < zoom; ++copy, out += 4) std::memcpy(out, row, 4);
    }
  }
  return result;
}

}  // namespace

TileAtlas::TileAtlas(const Map& map) {
  if (map.art.empty()) {
    const sf::Image image = embedded_image("builtin.png");
    const sf::Vector2i size(image.getSize());
    upload({size.x, size.y}, pixels_of(image), cell_size(map));
  } else {
    upload({map.art.atlas.width, map.art.atlas.height}, map.art.atlas.rgba, cell_size(map));
  }
}

void TileAtlas::upload(PixelSize size, ByteView rgba, PixelSize cell) {
  zoom_ = std::clamp(wanted_cell_pixels / cell.width, 1, max_atlas_side / std::max(size.width, size.height));
  create_texture(texture_, size.width * zoom_, size.height * zoom_);
  texture_.update(enlarged(premultiplied(rgba), size, zoom_).data());
  texture_.setSmooth(true);
}

sf::FloatRect TileAtlas::locate(PixelRect source, sf::Vector2f target) const {
  const sf::Vector2f start(sf::Vector2i(source.x, source.y) * zoom_);
  const sf::Vector2f size(sf::Vector2i(source.width, source.height) * zoom_);
  // When enlarging, the outermost samples would fall within half a texel of the neighbouring picture.
  const sf::Vector2f inset(std::max(0.F, 1 - size.x / target.x), std::max(0.F, 1 - size.y / target.y));
  return {start + inset / 2.F, size - inset};
}

}  // namespace gridfire
