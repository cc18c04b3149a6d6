#pragma once

#include "server/mapfile/tiled/meaning.hpp"
#include "server/mapfile/tiled/painter.hpp"

namespace gridfire {

constexpr int max_tiled_layers = 256;
constexpr int max_tiled_group_depth = 32;
/// The map's cells times its tile layers: eight layers on the largest map.
constexpr std::int64_t max_tiled_tiles = std::int64_t{1} << 27;

/// A tile, object or image layer, with all that it has from the groups around it.
struct TiledLayer {
  const TiledNode* node = nullptr;
  LayerMeaning meaning;
  Brush brush;
  Position offset;
  /// It is visible, and is not one that only marks things.
  bool is_drawn = true;
};

/// Returns the layers from the bottom up.
std::vector<TiledLayer> flatten_layers(const TiledNode& map);

/// Which of Tiled's cells the map is made of. An infinite map is the box around its chunks.
struct TiledExtent {
  Cell first;
  int width = 0;
  int height = 0;
};

TiledExtent extent_of(const TiledNode& map, const std::vector<TiledLayer>& layers);

/// A tile layer's gid for each cell of the extent, row by row. Empty for a layer without data.
std::vector<std::uint32_t> gids_of(const TiledNode& layer, const TiledExtent& extent);

}  // namespace gridfire
