#pragma once

#include <deque>

#include "server/mapfile/tiled/layers.hpp"

namespace gridfire {

/// Paints a map's image layers. It holds their pictures, so it must last until the painter has finished.
class ImageLayers {
 public:
  ImageLayers(ArtPainter& painter, WorkBudget& budget) : painter_(painter), budget_(budget) {}

  /// `corner` and `map_size` are in the map's pixels.
  void paint(const TiledLayer& layer, const Image& image, Position corner, PixelSize map_size);

 private:
  ArtPainter& painter_;
  WorkBudget& budget_;
  std::deque<TiledPicture> blocks_;
};

}  // namespace gridfire
