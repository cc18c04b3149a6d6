#include "common/rules/movement.hpp"

#include <gtest/gtest.h>

#include "common/rules/body.hpp"
#include "common/rules/slide.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

void run_for(Runner& runner, std::optional<Angle> heading, const Grid& grid, Ticks time) {
  for (; time > Ticks{0}; --time) run(runner, heading, grid);
}

/// Open ground, cut in two by a line of `ground` that is `width` thick and starts at 20 on one axis.
Grid cut_grid(bool upright, Ground ground, int width = 1) {
  Grid grid(41, 41);
  for (int i = 0; i < 41 * width; ++i)
    grid.set(upright ? Cell{20 + i / 41, i % 41} : Cell{i % 41, 20 + i / 41}, ground);
  return grid;
}

TEST(Running, ReachesSevenTilesASecondInFiveTicksAndStopsAsFast) {
  const Grid grid(40, 40);
  Runner runner{.place = centre_of({5, 5})};
  run_for(runner, degrees(0), grid, Ticks{5});
  EXPECT_NEAR(runner.velocity.x.to_double() * ticks_per_second, 7, 0.05);
  run_for(runner, std::nullopt, grid, Ticks{5});
  EXPECT_EQ(runner.velocity, Vec{});
}

TEST(Running, IsAsFastInEveryDirection) {
  const Grid grid(40, 40);
  for (int step = 0; step < 1 << heading_bits; ++step) {
    Runner runner{.place = centre_of({20, 20})};
    run_for(runner, wrap_angle(step << (16 - heading_bits)), grid, 2s);
    EXPECT_NEAR(length(runner.place - centre_of({20, 20})).to_double(), 13.8, 0.2) << step;
  }
}

TEST(Running, StopsAtWallsWaterAndTheEdgeOfTheMap) {
  for (const char* picture : {"P.#.", "P.~.", "P."}) {
    const Drawing drawing(picture);
    Runner runner{.place = drawing.at('P')};
    run_for(runner, degrees(0), drawing.grid, 1s);
    EXPECT_EQ(runner.place.x, tiles(2) - player_radius) << picture;
  }
}

TEST(Running, SlidesAlongFiftyTilesOfWallWithoutAStall) {
  const Grid corridor(60, 1);
  for (const int angle : {-45, 45, -11, 79}) {
    Runner runner{.place = centre_of({1, 0})};
    run_for(runner, degrees(angle), corridor, Ticks{6});
    while (runner.place.x < tiles(55)) {
      const Fixed before = runner.place.x;
      run(runner, degrees(angle), corridor);
      ASSERT_GT(runner.velocity.x, Fixed{});
      ASSERT_EQ(runner.place.x - before, runner.velocity.x);
    }
  }
}

TEST(Running, EntersAOneTileDoorFromOffCentre) {
  for (int side = 0; side < 4; ++side) {
    Grid grid = cut_grid(side % 2 == 0, Ground::wall);
    grid.set({20, 20}, Ground::grass);
    const Vec ahead = direction(degrees(90 * side));
    for (const Fixed off : {tiles(1, 4), -tiles(1, 4), tiles(1, 2), -tiles(1, 2)}) {
      Runner runner{.place = centre_of({20, 20}) - ahead * 3 + Vec{ahead.y, ahead.x} * off};
      run_for(runner, degrees(90 * side), grid, 1s);
      EXPECT_GT(dot(runner.place - centre_of({20, 20}), ahead), squared(tiles(1)) * 2) << side << ' ' << off.raw;
    }
  }
}

TEST(Running, DoesNotPassBetweenWallsThatTouchAtACorner) {
  const Drawing drawing("P# #.");
  Runner runner{.place = drawing.at('P')};
  run_for(runner, degrees(45), drawing.grid, 1s);
  EXPECT_EQ(cell_of(runner.place), (Cell{0, 0}));
}

TEST(Sliding, StopsAtAOneTileWallEvenAtTenTilesATick) {
  for (int side = 0; side < 4; ++side) {
    const Grid grid = cut_grid(side % 2 == 0, Ground::wall);
    const Vec ahead = direction(degrees(90 * side));
    const Vec wall = centre_of({20, 20});
    EXPECT_EQ(slide(grid, {player_radius}, wall - ahead * 3, ahead * 10), wall - ahead * (tiles(1, 2) + player_radius));
  }
}

TEST(Hopping, ClearsTwoTilesOfWater) {
  const Grid grid = cut_grid(true, Ground::water, 2);
  for (const Ticks run_up : {Ticks{12}, Ticks{60}}) {
    Runner runner{.place = centre_of({18, 5})};
    run_for(runner, degrees(0), grid, run_up);
    ASSERT_TRUE(try_hop(runner));
    run_for(runner, degrees(0), grid, hop_flight);
    EXPECT_FALSE(runner.airborne());
    EXPECT_EQ(runner.place.x.floor(), 22);
  }
}

TEST(Hopping, IntoWiderWaterEndsBackOnTheShore) {
  const Grid grid = cut_grid(true, Ground::water, 3);
  Runner runner{.place = centre_of({18, 5})};
  run_for(runner, degrees(0), grid, 1s);
  const Vec shore = runner.place;
  try_hop(runner);
  run_for(runner, degrees(0), grid, hop_flight);
  EXPECT_EQ(runner.place, shore);
}

TEST(Hopping, DoesNotClearAWall) {
  const Grid grid = cut_grid(true, Ground::wall);
  Runner runner{.place = centre_of({19, 5})};
  try_hop(runner);
  run_for(runner, degrees(0), grid, 1s);
  EXPECT_EQ(runner.place.x.floor(), 19);
}

TEST(Hopping, WorksOnlyFromTheGroundAndAfterAPause) {
  const Grid grid(3, 3);
  Runner runner{.place = centre_of({1, 1})};
  ASSERT_TRUE(try_hop(runner));
  for (Ticks age{}; age < hop_period; ++age) {
    EXPECT_FALSE(try_hop(runner));
    EXPECT_EQ(runner.airborne(), age < hop_flight);
    run(runner, std::nullopt, grid);
  }
  EXPECT_TRUE(try_hop(runner));
}

TEST(Hopping, RisesAndFallsBackToTheGround) {
  EXPECT_EQ(hop_height(Ticks{0}), Fixed{});
  EXPECT_GT(hop_height(hop_flight / 2), hop_height(hop_flight / 4));
  EXPECT_EQ(hop_height(hop_flight / 4), hop_height(hop_flight * 3 / 4));
  EXPECT_EQ(hop_height(hop_flight), Fixed{});
}

TEST(Runners, AlwaysFitTheirGroundAndStayOnTheGrainWhateverShovesThem) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random{seed};
    Grid grid = pillared_grid({16, 16}, 15, random);
    for (int i = 0; i < 50; ++i) grid.set({i % 16, random.below(16)}, Ground::water);
    grid.set({8, 8}, Ground::grass);
    Runner runner{.place = centre_of({8, 8})};
    Angle heading;
    for (int tick = 0; tick < 3000; ++tick) {
      if (random.percent(8)) heading = wrap_angle(random.below(Angle::turn));
      if (random.percent(3)) try_hop(runner);
      if (random.percent(3)) shove(runner, direction(heading + degrees(100)) * random.between(-10, 10));
      run(runner, heading, grid);
      ASSERT_TRUE(fits(grid, {player_radius, runner.airborne()}, runner.place)) << seed;
      for (const Fixed part : {runner.place.x, runner.place.y, runner.velocity.x, runner.velocity.y}) {
        ASSERT_EQ(part.raw % runner_grain.raw, 0) << seed;
      }
      ASSERT_LE(std::max(abs(runner.velocity.x), abs(runner.velocity.y)), max_runner_speed) << seed;
    }
  }
}

}  // namespace

}  // namespace gridfire
