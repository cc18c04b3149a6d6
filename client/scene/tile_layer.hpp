#pragma once

#include "client/scene/light_map.hpp"
#include "client/scene/tile_atlas.hpp"
#include "client/scene/tile_ring.hpp"

namespace gridfire {

/// One depth of the map. Each slot of the ring is painted once, at the size at which it is shown, into a canvas that
/// wraps round as the ring does. A frame is then a single copy, pixel for pixel, however many layers the map has.
class TileLayer {
 public:
  /// All must outlive the layer. `atlas` draws the map, and `theme` the things, which lie only in the lower depth.
  TileLayer(const Map& map, Depth depth, const TileAtlas& atlas, const ThingLayer& things, const TileAtlas& theme);

  void note_edit(Cell cell) { ring_.note_edit(cell); }
  /// Paints the cells that entered or changed.
  void update(const Camera& camera, std::chrono::milliseconds time);
  /// Without a light map, the art shows as it is drawn.
  void draw(Surface& target, const Camera& camera, LightMap* light = nullptr) const;

 private:
  /// Collects the tiles that are cut from one atlas.
  struct Tiles {
    const TileAtlas* atlas;
    PixelSize cell;
    std::vector<ScreenQuad> quads;
  };

  void append_tile(Tiles& tiles, const Quad& quad, Vec2i corner) const;

  TileRing ring_;
  const Grid* grid_;
  Depth depth_;
  Tiles ground_;
  Tiles things_;
  std::unique_ptr<RenderTexture> canvas_;
  /// A slot in the canvas is this many pixels across.
  int tile_ = 0;
  std::vector<ScreenQuad> blanks_;
};

}  // namespace gridfire
