#include "common/map/builtin_tiles.hpp"

#include <algorithm>
#include <array>

#include "common/core/random.hpp"

namespace gridfire {
namespace {

// The atlas, as maps/tiles/make lays it out.
constexpr int tile_side = builtin_cell_size.width;
constexpr int quarter_side = tile_side / 2;
constexpr int tile_margin = 4;
constexpr int tile_pitch = tile_side + 2 * tile_margin;
constexpr Cell meadow_cells{23, 17};
constexpr int water_frames = 20;
constexpr std::chrono::milliseconds water_frame_time{110};

enum TileRow : std::uint8_t { wall_row, roof_row, shadow_row, void_row, wear_row, glint_row, first_shore_row };

/// How a quarter of a cell joins the three cells that it touches. There is one whole tile of each.
enum Joint : std::uint8_t { alone, in_row, in_column, in_cross, inside };

/// Left to right, then top to bottom.
using Joints = std::array<Joint, 4>;

constexpr Joints all_inside{inside, inside, inside, inside};
constexpr PixelRect whole_tile{0, 0, tile_side, tile_side};

constexpr PixelRect quarter_of_tile(int quarter) {
  return {quarter % 2 * quarter_side, quarter / 2 * quarter_side, quarter_side, quarter_side};
}

constexpr Quad tile_quad(int row, int column, PixelRect part = whole_tile) {
  const int top = meadow_cells.y * tile_side + 2 * tile_margin;
  return {.source = {column * tile_pitch + tile_margin + part.x, top + row * tile_pitch + tile_margin + part.y,
                     part.width, part.height},
          .target = part};
}

constexpr Quad meadow_quad(Cell cell) {
  return {.source = {tile_margin + cell.x % meadow_cells.x * tile_side,
                     tile_margin + cell.y % meadow_cells.y * tile_side, tile_side, tile_side},
          .target = whole_tile};
}

/// The same dice for a cell, whenever it is drawn.
constexpr Random dice_of(Cell cell) { return {static_cast<std::uint64_t>(cell.y) * max_map_side + cell.x}; }

Joints joints_of(Cell cell, const auto& joins) {
  Joints joints{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Cell corner{quarter % 2 * 2 - 1, quarter / 2 * 2 - 1};
    const bool beside = joins(cell + Cell{corner.x, 0});
    const bool over = joins(cell + Cell{0, corner.y});
    if (beside && over) {
      joints[quarter] = joins(cell + corner) ? inside : in_cross;
    } else if (beside || over) {
      joints[quarter] = beside ? in_row : in_column;
    }
  }
  return joints;
}

/// `piece(joint, part)` gives the quad for a part of the cell.
void append_joined(const Joints& joints, std::vector<Quad>& quads, const auto& piece) {
  if (std::ranges::count(joints, joints[0]) == 4) {
    quads.push_back(piece(joints[0], whole_tile));
    return;
  }
  for (int quarter = 0; quarter < 4; ++quarter) quads.push_back(piece(joints[quarter], quarter_of_tile(quarter)));
}

void append_wall(const Grid& grid, Cell cell, std::vector<Quad>& quads) {
  const auto is_wall = [&](Cell other) { return grid.at(other) == Ground::wall; };
  const auto is_roof = [&](Cell other) { return is_wall(other) && joints_of(other, is_wall) == all_inside; };
  const bool roof = is_roof(cell);
  append_joined(roof ? joints_of(cell, is_roof) : joints_of(cell, is_wall), quads,
                [&](Joint joint, PixelRect part) { return tile_quad(roof ? roof_row : wall_row, joint, part); });

  Random dice = dice_of(cell);
  if (roof || !dice.percent(30)) return;
  Quad& wear = quads.emplace_back(tile_quad(wear_row, 0, quarter_of_tile(dice.below(4))));
  wear.target.x = dice.between(10, 22);
  wear.target.y = 8;
  wear.flip_x = dice.percent(50);
}

bool append_water(const Grid& grid, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads) {
  const auto frame_after = [&](int head_start) {
    return static_cast<int>(static_cast<std::uint64_t>(time / water_frame_time + head_start) % water_frames);
  };
  const Joints joints = joints_of(cell, [&](Cell other) { return grid.at(other) != Ground::grass; });
  if (joints != all_inside) {
    quads.push_back(meadow_quad(cell));
    append_joined(joints, quads, [&](Joint joint, PixelRect part) {
      return tile_quad(first_shore_row + static_cast<int>(joint), frame_after(0), part);
    });
    return true;
  }
  Random dice = dice_of(cell);
  const bool glints = dice.percent(45);
  quads.push_back(tile_quad(glint_row, glints ? frame_after(dice.below(water_frames)) : 0));
  return glints;
}

void append_shadow(const Grid& grid, Cell cell, std::vector<Quad>& quads) {
  const auto wall_at = [&](Cell step) { return grid.at(cell + step) == Ground::wall; };
  const bool above = wall_at({0, -1});
  const bool left = wall_at({-1, 0});
  const int walls = (above ? 1 : 0) + (left ? 2 : 0) + (wall_at({-1, -1}) ? 4 : 0);
  if (walls == 0) return;
  constexpr int reach = 20;
  quads.push_back(tile_quad(shadow_row, walls, {0, 0, above ? tile_side : reach, left ? tile_side : reach}));
}

}  // namespace

bool append_builtin_quads(const Grid& grid, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads) {
  bool animated = false;
  switch (grid.at(cell)) {
    case Ground::beyond:
      quads.push_back(tile_quad(void_row, grid.contains(cell + Cell{0, -1}) ? 1 : 0));
      return false;
    case Ground::wall:
      append_wall(grid, cell, quads);
      return false;
    case Ground::water:
      animated = append_water(grid, cell, time, quads);
      break;
    case Ground::grass:
      quads.push_back(meadow_quad(cell));
      break;
  }
  append_shadow(grid, cell, quads);
  return animated;
}

}  // namespace gridfire
