#include "common/map/builtin_tiles.hpp"

#include <algorithm>

namespace gridfire {
namespace {

using tileset::Strip;

/// Sorts the cells round one into open ground, walls and scenery. Scenery is whatever lies deep inside walls or beyond
/// the edge, in patches of at least two cells by two. So a wall always stands between it and the players.
class Surroundings {
 public:
  Surroundings(const Grid& grid, Cell middle) : corner_(middle - Cell{reach, reach}) {
    Rows solid{};
    for (int y = 0; y < span; ++y) {
      for (int x = 0; x < span; ++x) solid[y] |= stops_bullets(grid.at(corner_ + Cell{x, y})) ? 1U << x : 0U;
    }
    Rows scenery{};
    for (int y = 0; y + 3 < span; ++y) {
      const unsigned tall = solid[y] & solid[y + 1] & solid[y + 2] & solid[y + 3];
      const unsigned blocks = tall & tall >> 1 & tall >> 2 & tall >> 3;
      for (const int row : {y + 1, y + 2}) scenery[row] |= blocks << 1 | blocks << 2;
    }
    for (int y = 0; y < span; ++y) walls_[y] = solid[y] & ~scenery[y];
  }

  /// `cell` is the middle one or touches it.
  [[nodiscard]] bool is_wall(Cell cell) const { return (walls_[cell.y - corner_.y] >> (cell.x - corner_.x) & 1U) != 0; }

 private:
  static constexpr int reach = 3;
  static constexpr int span = 2 * reach + 1;
  using Rows = std::array<unsigned, span>;

  Cell corner_;
  Rows walls_{};
};

/// Returns the block that the cell is in, if that is a small rectangle of wall with open ground all round.
std::optional<PixelRect> lone_block_at(const Grid& grid, Cell cell) {
  constexpr int longest = 5;
  const auto solid = [&](int x, int y) { return stops_bullets(grid.at({x, y})); };
  const auto run = [&](Cell way) {
    int count = 0;
    while (count < longest && solid(cell.x + way.x * (count + 1), cell.y + way.y * (count + 1))) ++count;
    return count;
  };
  const Cell before{run({-1, 0}), run({0, -1})};
  const PixelRect block{cell.x - before.x, cell.y - before.y, before.x + 1 + run({1, 0}), before.y + 1 + run({0, 1})};
  if (block.width > longest || block.height > longest || std::min(block.width, block.height) > 3) return std::nullopt;
  for (int y = -1; y <= block.height; ++y) {
    for (int x = -1; x <= block.width; ++x) {
      const bool within = x >= 0 && y >= 0 && x < block.width && y < block.height;
      if (solid(block.x + x, block.y + y) != within) return std::nullopt;
    }
  }
  return block;
}

/// A lone block carries a tree, a vat, a tomb or the like. The ornament is two cells across, and lies in its middle.
void append_ornament(const Grid& grid, Cell cell, std::vector<Quad>& quads) {
  using tileset::side;
  const std::optional<PixelRect> block = lone_block_at(grid, cell);
  if (!block) return;
  const int variant = tileset::dice_of({block->x, block->y}).below(tileset::variants);
  if (block->width == 1 && block->height == 1) quads.push_back(tile(Strip::finial, variant));
  if (block->width == 1 || block->height == 1) return;
  const Cell corner{(block->x - cell.x) * side + (block->width - 2) * side / 2,
                    (block->y - cell.y) * side + (block->height - 2) * side / 2};
  const Cell from{std::max(corner.x, 0), std::max(corner.y, 0)};
  const Cell size = Cell{std::min(corner.x + 2 * side, side), std::min(corner.y + 2 * side, side)} - from;
  if (size.x <= 0 || size.y <= 0) return;
  const Cell source =
      Cell{(tileset::ornament_area.x + 2 * variant) * side, tileset::ornament_area.y * side} + from - corner;
  quads.push_back({.source = {source.x, source.y, size.x, size.y}, .target = {from.x, from.y, size.x, size.y}});
}

void append_wall(const Grid& grid, Cell cell, const auto& is_wall, std::vector<Quad>& quads) {
  quads.push_back(tileset::share_of(tileset::top_area, cell));
  append_edges(Strip::wall, tileset::joints_of(cell, is_wall), quads);
  const Cell below = cell + Cell{0, 1};
  Random dice = tileset::dice_of(cell);
  if (lamp_at(grid, below) == Lamp::hung) {
    quads.push_back(tile(Strip::wall_lamp));
  } else if (!is_wall(below) && dice.percent(30)) {
    quads.push_back(tile(Strip::trim, dice.below(tileset::variants)));
  }
  append_ornament(grid, cell, quads);
}

void append_floor(const Grid& grid, Cell cell, const tileset::Joints& open, std::vector<Quad>& quads) {
  quads.push_back(tileset::share_of(tileset::floor_area, cell));
  append_edges(Strip::skirt, open, quads);
  if (open == tileset::all_inside || grid.at(cell) != Ground::grass) return;
  Random dice = tileset::dice_of(cell);
  if (dice.percent(22) && lamp_at(grid, cell) == Lamp::none) {
    quads.push_back(tile(Strip::litter, dice.below(tileset::variants)));
    quads.back().flip_x = dice.percent(50);
  }
  if (lamp_at(grid, cell) == Lamp::standing) quads.push_back(tile(Strip::floor_lamp));
}

void append_shadow(Cell cell, const auto& is_wall, std::vector<Quad>& quads) {
  const bool above = is_wall(cell + Cell{0, -1});
  const bool left = is_wall(cell + Cell{-1, 0});
  const int walls = (above ? 1 : 0) + (left ? 2 : 0) + (is_wall(cell + Cell{-1, -1}) ? 4 : 0);
  constexpr int reach = 24;
  if (walls != 0)
    quads.push_back(tile(Strip::shadow, walls, {0, 0, above ? tileset::side : reach, left ? tileset::side : reach}));
}

}  // namespace

Lamp lamp_at(const Grid& grid, Cell cell) {
  // Every row and every column meets this lattice once in seven cells.
  if ((cell.x + 3 * cell.y) % 7 != 0 || grid.at(cell) != Ground::grass) return Lamp::none;
  const auto wall_at = [&](Cell step) { return stops_bullets(grid.at(cell + step)); };
  if (wall_at({0, -1})) return Lamp::hung;
  const bool by_wall = wall_at({-1, 0}) || wall_at({1, 0}) || wall_at({0, 1});
  return by_wall && tileset::dice_of(cell).percent(55) ? Lamp::standing : Lamp::none;
}

bool append_builtin_quads(const Grid& grid, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads) {
  const Surroundings surroundings(grid, cell);
  const auto is_wall = [&](Cell other) { return surroundings.is_wall(other); };
  if (is_wall(cell)) {
    append_wall(grid, cell, is_wall, quads);
    return false;
  }
  const tileset::Joints open = tileset::joints_of(cell, [&](Cell other) { return !is_wall(other); });
  bool animated = false;
  if (stops_bullets(grid.at(cell))) {
    quads.push_back(tileset::share_of(tileset::scenery_area, cell));
    append_edges(Strip::verge, open, quads);
  } else if (grid.at(cell) == Ground::water) {
    const tileset::Joints shore = tileset::joints_of(cell, [&](Cell other) { return grid.at(other) != Ground::grass; });
    if (shore != tileset::all_inside) append_floor(grid, cell, open, quads);
    animated =
        tileset::append_pool({Strip::water, Strip::water_glint, Strip::water_mark, 14}, cell, shore, time, quads);
  } else {
    append_floor(grid, cell, open, quads);
  }
  append_shadow(cell, is_wall, quads);
  return animated;
}

}  // namespace gridfire
