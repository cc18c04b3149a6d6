#pragma once

// This file finds the pieces of a theme's picture, maps/tiles/THEME.png. Every theme is laid out alike.

#include <array>
#include <chrono>
#include <optional>
#include <vector>

#include "common/core/random.hpp"
#include "common/map/art.hpp"
#include "common/map/grid.hpp"

namespace gridfire::tileset {

// The areas are in cells. A strip's value is the number of its first tile.
#include "common/map/tileset.inc"

constexpr int side = 64;
constexpr PixelRect whole{0, 0, side, side};
constexpr int variants = 4;
constexpr std::chrono::milliseconds frame_time{150};

constexpr Quad tile(Strip strip, int index = 0, PixelRect part = whole) {
  const int number = static_cast<int>(strip) + index;
  return {.source = {(tile_area.x + number % tile_area.width) * side + part.x,
                     (tile_area.y + number / tile_area.width) * side + part.y, part.width, part.height},
          .target = part};
}

/// Returns the cell's share of a picture that repeats.
constexpr Quad share_of(PixelRect area, Cell cell) {
  const auto wrapped = [](int at, int period) { return (at % period + period) % period; };
  return {.source = {(area.x + wrapped(cell.x, area.width)) * side, (area.y + wrapped(cell.y, area.height)) * side,
                     side, side},
          .target = whole};
}

constexpr int frame_at(std::chrono::milliseconds time, int head_start = 0) {
  return static_cast<int>(static_cast<std::uint64_t>(time / frame_time + head_start) % frames);
}

/// Returns the same dice for a cell, whenever it is drawn.
constexpr Random dice_of(Cell cell) {
  return {static_cast<std::uint64_t>(cell.y) * max_map_side + static_cast<std::uint64_t>(cell.x)};
}

/// Says how a quarter of a cell joins the three cells that it touches. A strip that joins has a tile for each.
enum Joint : std::uint8_t { alone, in_row, in_column, in_cross, inside };

/// The quarters go from left to right, and then from top to bottom.
using Joints = std::array<Joint, 4>;
constexpr Joints all_inside{inside, inside, inside, inside};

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

/// Appends the edges of a cell, and nothing for a quarter that lies inside.
void append_edges(Strip strip, const Joints& joints, std::vector<Quad>& quads);

/// Names the strips of water, lava, mud or the like. One that has glints has an animation for each joint.
struct Pool {
  Strip body;
  std::optional<Strip> glint;
  std::optional<Strip> mark;
  int percent_marked = 0;
};

/// Appends at most five quads. Returns whether they change with time.
bool append_pool(const Pool& pool, Cell cell, const Joints& joints, std::chrono::milliseconds time,
                 std::vector<Quad>& quads);

}  // namespace gridfire::tileset
