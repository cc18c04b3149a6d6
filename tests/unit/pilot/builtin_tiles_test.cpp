#include "common/map/builtin_tiles.hpp"

#include <gmock/gmock.h>

#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

TEST(BuiltInTiles, CoverEveryCellWithFewQuadsAndSayWhichMove) {
  Random random{1};
  Grid grid = pillared_grid({48, 48}, 30, random);
  for (int i = 0; i < 1500; ++i) {
    const int x = random.below(48);
    grid.set({x, random.below(24)}, Ground::water);
    grid.set({x / 3, 30 + random.below(18)}, Ground::wall);
  }
  for (Cell cell{-2, -2}; cell.y < 50; ++cell.y) {
    for (cell.x = -2; cell.x < 50; ++cell.x) {
      std::vector<Quad> early;
      std::vector<Quad> late;
      const bool animated = append_builtin_quads(grid, cell, std::chrono::milliseconds{0}, early);
      append_builtin_quads(grid, cell, std::chrono::milliseconds{500}, late);
      ASSERT_EQ(animated, early != late);
      ASSERT_LE(std::ssize(early), most_builtin_quads);
      int area = 0;
      for (const Quad& quad : early) {
        ASSERT_LE(quad.target.x + quad.target.width, builtin_cell_size.width);
        ASSERT_LE(quad.target.y + quad.target.height, builtin_cell_size.height);
        area += quad.target.width * quad.target.height;
      }
      ASSERT_GE(area, builtin_cell_size.width * builtin_cell_size.height);
    }
  }
}

}  // namespace
}  // namespace gridfire
