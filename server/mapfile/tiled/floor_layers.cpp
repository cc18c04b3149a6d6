#include "server/mapfile/tiled/floor_layers.hpp"

#include "server/mapfile/tiled/gids.hpp"

namespace gridfire {

bool FloorLayers::leave_blocking_to_tiles(TiledLayer& layer, const std::vector<std::uint32_t>& gids) {
  LayerMeaning& meaning = layer.meaning;
  const bool may_be_switch = meaning.is_solid && !meaning.is_collision && !meaning.is_water;
  const Census cells = may_be_switch ? census_of(gids) : Census{};
  for (std::size_t index = 0; index < gids.size(); ++index) {
    if (gids[index] != 0) has_tile_[index] = true;
  }

  const std::int64_t open = cells.walkable + cells.unmarked;
  const std::int64_t tiles = open + cells.blocking;
  const bool has_marks = cells.blocking + cells.walkable > 0;
  // Walls stand round empty cells or on a floor that shows. A floor has few holes, and hides what is under it.
  const bool lies_like_floor = open > cells.gaps && tiles > cells.showing_below * 10;
  const bool is_floor = lies_like_floor && (has_marks || meaning.is_floor || tiles == std::ssize(gids));
  if (!is_floor && !(floor_was_switched_ && has_marks)) return false;

  floor_was_switched_ = true;
  meaning.is_solid = false;
  // An author who marks only the tiles that can be walked on means the rest as walls.
  meaning.is_walls = cells.blocking == 0 && cells.walkable > 0;
  return true;
}

FloorLayers::Census FloorLayers::census_of(const std::vector<std::uint32_t>& gids) {
  Census cells;
  std::unordered_map<std::uint32_t, std::int64_t> uses;
  std::optional<std::size_t> last_in_row;
  for (std::size_t index = 0; index < gids.size(); ++index) {
    if (index % width_ == 0) last_in_row.reset();
    if (const std::uint32_t number = gids[index] & gid_number_bits; number != 0) {
      const auto [use, is_new] = uses.try_emplace(number);
      // Looking a tile up enforces the limit on different tiles, which bounds `uses`.
      if (is_new) tilesets_.tile(map_, number);
      ++use->second;
      if (last_in_row) cells.gaps += static_cast<std::int64_t>(index - *last_in_row - 1);
      last_in_row = index;
    } else if (has_tile_[index]) {
      ++cells.showing_below;
    }
  }
  for (const auto& [number, count] : uses) {
    const TiledTile& tile = tilesets_.tile(map_, number);
    if (tile.meaning.ground == Ground::grass) {
      cells.walkable += count;
    } else {
      (tile.meaning.ground || !tile.collision_shapes.empty() ? cells.blocking : cells.unmarked) += count;
    }
  }
  return cells;
}

}  // namespace gridfire
