#pragma once

#include "server/mapfile/tiled/layers.hpp"
#include "server/mapfile/tiled/tilesets.hpp"

namespace gridfire {

/// A layer's property such as `collision` has two meanings. In most engines, every tile on the layer blocks. In others
/// it only switches collision on, and each tile says whether it blocks. A map means the second if the property is on
/// its floor, which nobody could walk on otherwise.
class FloorLayers {
 public:
  FloorLayers(const TiledNode& map, Tilesets& tilesets, const TiledExtent& extent)
      : map_(map),
        tilesets_(tilesets),
        width_(extent.width),
        has_tile_(std::size_t{1} * extent.width * extent.height) {}

  /// Call it for each tile layer, bottom first. If the layer's property is only a switch, this changes the layer's
  /// meaning and returns true.
  bool leave_blocking_to_tiles(TiledLayer& layer, const std::vector<std::uint32_t>& gids);

 private:
  /// Each is a number of cells.
  struct Census {
    std::int64_t blocking = 0;  ///< The tile says that it blocks.
    std::int64_t walkable = 0;  ///< The tile says that it does not.
    std::int64_t unmarked = 0;
    std::int64_t gaps = 0;           ///< The cell is empty, between two tiles of its row.
    std::int64_t showing_below = 0;  ///< The cell is empty, and a lower layer has a tile there.
  };

  Census census_of(const std::vector<std::uint32_t>& gids);

  const TiledNode& map_;
  Tilesets& tilesets_;
  std::size_t width_;
  /// The cells with a tile on any layer so far.
  std::vector<bool> has_tile_;
  bool floor_was_switched_ = false;
};

}  // namespace gridfire
