#pragma once

#include <SFML/Graphics/Texture.hpp>

#include "common/map/map.hpp"

namespace gridfire {

/// The map's own atlas, or the built-in one, on the graphics card. Pixel art is first enlarged by a whole factor, so
/// that smoothing leaves its pixels square and equal at any window size.
class TileAtlas {
 public:
  explicit TileAtlas(const Map& map);

  [[nodiscard]] const sf::Texture& texture() const { return texture_; }
  /// The texture coordinates that fill `target` pixels with `source`, and read nothing beyond its edges.
  [[nodiscard]] sf::FloatRect locate(PixelRect source, sf::Vector2f target) const;

 private:
  void upload(PixelSize size, ByteView rgba, PixelSize cell);

  sf::Texture texture_;
  int zoom_ = 1;
};

}  // namespace gridfire
