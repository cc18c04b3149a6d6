#include "server/mapfile/generate.hpp"

#include "common/core/random.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/regions.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

TEST(Generator, EveryWalkableCellOfAnySizeIsReachedOnFoot) {
  Random dice;
  for (int seed = 0; seed < 2000; ++seed) {
    const int most = seed % 4 == 0 ? 130 : 40;
    const Cell size{dice.between(1, most), dice.between(1, most)};
    const Grid grid = generate_grid(size, seed);
    const Regions regions(grid, 0);
    ASSERT_NE(regions.largest(), Regions::none);
    ASSERT_EQ(regions.size(regions.largest()), std::ranges::count(grid.cells(), Ground::grass))
        << size.x << "x" << size.y << " seed " << seed;
  }
}

TEST(Generator, ASeedGivesItsOwnMapWithWaterAndInnerWalls) {
  const Grid grid = generate_grid({48, 32}, 7);
  EXPECT_EQ(grid, generate_grid({48, 32}, 7));
  EXPECT_NE(grid, generate_grid({48, 32}, 8));
  EXPECT_GT(std::ranges::count(grid.cells(), Ground::water), 0);
  EXPECT_GT(std::ranges::count(grid.cells(), Ground::wall), 2 * (48 + 32) + 50);
  EXPECT_EQ(read_csv(write_csv(grid), "a.csv").map.grid, grid);
}

TEST(Generator, ASizeIsTwoSidesWithinTheLimit) {
  EXPECT_EQ(parse_map_size("4096X3"), (Cell{4096, 3}));
  for (const char* size : {"", "64", "64x", "0x5", "-3x5", "4097x5", "5x5x5", "99999999999x5"}) {
    EXPECT_THAT(refusal_of([&] { parse_map_size(size); }), HasSubstr("WxH")) << size;
  }
}

}  // namespace
}  // namespace gridfire
