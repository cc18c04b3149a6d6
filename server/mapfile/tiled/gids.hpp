#pragma once

#include "common/map/grid.hpp"
#include "server/mapfile/tiled/node.hpp"

namespace gridfire {

constexpr std::size_t max_layer_tiles = std::size_t{max_map_side} * max_map_side;

/// A global tile id is a tile's number across all tilesets, under four bits of flags. The fourth is for hexagons.
constexpr std::uint32_t gid_flip_x = 1U << 31;
constexpr std::uint32_t gid_flip_y = 1U << 30;
constexpr std::uint32_t gid_flip_diagonal = 1U << 29;
constexpr std::uint32_t gid_number_bits = (1U << 28) - 1;

/// `owner` is refused if `text` is not one.
std::uint32_t parse_gid(std::string_view text, const TiledNode& owner);

/// The `count` tiles of `holder`, which is `layer` or one of its chunks, in whichever encoding the layer has.
std::vector<std::uint32_t> decode_gids(const TiledNode& layer, const TiledNode& holder, std::size_t count);

/// The field "data" of `holder`.
Bytes decode_base64_data(const TiledNode& holder);

}  // namespace gridfire
