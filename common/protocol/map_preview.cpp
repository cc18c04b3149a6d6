#include <algorithm>
#include <array>

#include "common/protocol/lobby_messages.hpp"

namespace gridfire {
namespace {

/// Gives the commonest ground in a square of cells. A wall counts double, so that thin ones stay in the picture.
Ground ground_of_square(const Grid& grid, Cell corner, int side) {
  const int stride = std::max(side / 8, 1);
  std::array<int, 4> weights{};
  for (int y = 0; y < side; y += stride) {
    for (int x = 0; x < side; x += stride) {
      const Ground ground = grid.at(corner + Cell{x, y});
      weights[static_cast<std::size_t>(ground)] += ground == Ground::wall ? 2 : 1;
    }
  }
  return static_cast<Ground>(std::ranges::max_element(weights) - weights.begin());
}

int divided_up(int number, int divisor) { return (number + divisor - 1) / divisor; }

}  // namespace

MapPreview preview_of(std::string_view name, const Grid& grid) {
  const int side = std::max(divided_up(std::max(grid.width(), grid.height()), MapPreview::most_across), 1);
  // A row fills whole bytes. The dots that pad it lie beyond the map.
  const int columns = divided_up(divided_up(grid.width(), side), 4) * 4;
  const int rows = divided_up(grid.height(), side);
  MapPreview preview{.name = name, .size = {grid.width(), grid.height()}, .columns = columns};
  preview.dots.resize(columns * rows / 4);
  for (int dot = 0; dot < columns * rows; ++dot) {
    const Ground ground = ground_of_square(grid, {dot % columns * side, dot / columns * side}, side);
    preview.dots[dot / 4] |= static_cast<std::uint8_t>(static_cast<int>(ground) << (dot % 4 * 2));
  }
  return preview;
}

}  // namespace gridfire
