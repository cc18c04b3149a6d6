#pragma once

#include "client/platform/graphics.hpp"
#include "common/map/map.hpp"

namespace gridfire {

/// The map's own atlas, or a theme's, on the graphics card. Pixel art is first enlarged by a whole factor, so
/// that smoothing leaves its pixels square and equal at any window size.
class TileAtlas {
 public:
  explicit TileAtlas(const Art& art);
  explicit TileAtlas(Theme theme);

  [[nodiscard]] const Texture& texture() const { return *texture_; }
  /// Returns the texture coordinates that fill `target` pixels with `source`, and read nothing beyond its edges.
  [[nodiscard]] Rect locate(PixelRect source, Vec2 target) const;

 private:
  std::unique_ptr<Texture> texture_;
  int zoom_ = 1;
};

}  // namespace gridfire
