#include "client/ui/hud/exit_guide.hpp"

#include <gtest/gtest.h>

#include "common/map/ray.hpp"

namespace gridfire {
namespace {

TEST(ExitGuide, PointsRoundAWallAndNotThroughIt) {
  Grid grid(20, 20);
  for (int y = 0; y < 16; ++y) grid.set({10, y}, Ground::wall);
  MatchStatus match;
  match.beacons.push_back({.cell = {14, 2}});
  const Vec player = centre_of({8, 2});
  ExitGuide guide;
  guide.follow(grid, match, player);
  const Vec waypoint = guide.waypoint().value();
  EXPECT_GT(cell_of(waypoint).y, 8);
  EXPECT_TRUE(in_sight(grid, player, waypoint));

  guide.follow(grid, {}, player);
  EXPECT_FALSE(guide.waypoint());
}

}  // namespace
}  // namespace gridfire
