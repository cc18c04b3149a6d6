#pragma once

#include "client/scene/tile_atlas.hpp"
#include "client/scene/tile_ring.hpp"

namespace gridfire {

/// One depth of the map. Each slot of the ring is painted once, at the size at which it is shown, into a canvas that
/// wraps round as the ring does. A frame is then a single copy, pixel for pixel, however many layers the map has.
class TileLayer {
 public:
  /// The map and the atlas must outlive the layer.
  TileLayer(const Map& map, Depth depth, const TileAtlas& atlas);

  /// Paints the cells that entered or changed.
  void update(const Camera& camera, std::chrono::milliseconds time);
  void draw(Surface& target, const Camera& camera) const;

 private:
  void append_tile(const Quad& quad, Vec2i corner);

  TileRing ring_;
  const Grid* grid_;
  Depth depth_;
  PixelSize cell_;
  const TileAtlas* atlas_;
  std::unique_ptr<RenderTexture> canvas_;
  /// A slot in the canvas is this many pixels across.
  int tile_ = 0;
  std::vector<Vertex> blanks_;
  std::vector<Vertex> tiles_;
};

}  // namespace gridfire
