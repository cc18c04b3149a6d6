#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/core/fixed.hpp"

namespace gridfire {

constexpr int max_map_side = 4096;
/// The widest water that a hop clears, in cells.
constexpr int hop_clears_cells = 2;

/// `beyond` is the void past the map's edge. It stops whatever a wall stops.
enum class Ground : std::uint8_t { grass, wall, water, beyond };

constexpr bool stops_feet(Ground ground) { return ground != Ground::grass; }
/// What stops bullets also stops sight and a hopping player.
constexpr bool stops_bullets(Ground ground) { return ground == Ground::wall || ground == Ground::beyond; }

struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Cell cell_of(Vec place) { return {place.x.floor(), place.y.floor()}; }
constexpr Vec centre_of(Cell cell) { return {tiles(cell.x) + tiles(1, 2), tiles(cell.y) + tiles(1, 2)}; }

/// The ground of a map, one byte a cell.
class Grid {
 public:
  Grid() = default;
  Grid(int width, int height, Ground fill = Ground::grass)
      : width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height, fill) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width_) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height_);
  }
  /// The cell's place in `cells()`, for a cell that the grid contains.
  [[nodiscard]] std::size_t index(Cell cell) const { return static_cast<std::size_t>(cell.y) * width_ + cell.x; }
  [[nodiscard]] Ground at(Cell cell) const { return contains(cell) ? cells_[index(cell)] : Ground::beyond; }
  /// Row by row, from the top left.
  [[nodiscard]] const std::vector<Ground>& cells() const { return cells_; }
  void set(Cell cell, Ground ground) { cells_[index(cell)] = ground; }
  /// Cells along a row, all of which the grid contains.
  [[nodiscard]] std::span<Ground> run(Cell first, int length) {
    return std::span(cells_).subspan(index(first), length);
  }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<Ground> cells_;
};

}  // namespace gridfire
