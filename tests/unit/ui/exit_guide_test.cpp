#include "client/ui/hud/exit_guide.hpp"

#include <gtest/gtest.h>

#include "common/map/ray.hpp"
#include "common/rules/terrain.hpp"

namespace gridfire {
namespace {

TEST(ExitGuide, PointsRoundAWallAndNotThroughIt) {
  Grid grid(20, 20);
  for (int y = 0; y < 16; ++y) grid.set({10, y}, Ground::wall);
  MatchStatus match;
  match.beacons.push_back({.cell = {14, 2}});
  const Vec player = centre_of({8, 2});
  ExitGuide guide;
  const Frame frame{.terrain = &grid};
  guide.follow(frame, match, player);
  const Vec waypoint = guide.waypoint().value();
  EXPECT_GT(cell_of(waypoint).y, 8);
  EXPECT_TRUE(in_sight(grid, player, waypoint));

  guide.follow(frame, {}, player);
  EXPECT_FALSE(guide.waypoint());
}

TEST(ExitGuide, LeadsToTheKeyWhileADoorIsLocked) {
  Map map{.grid = Grid(9, 1)};
  put_thing(map, {0, 0}, "key");
  put_thing(map, {6, 0}, "door");
  const std::vector<ThingKind> kinds{{.name = "key", .signals = Signals::alone, .after_touch = ThingId::none},
                                     {.name = "door", .ground = Ground::wall, .after_signal = ThingId::none}};
  Terrain terrain(map, kinds);
  Frame frame{.terrain = &terrain.grid()};
  MatchStatus match;
  match.beacons.push_back({.cell = {8, 0}});
  ExitGuide guide;
  for (int i = 0; i < 2; ++i) guide.follow(frame, match, centre_of({3, 0}));
  EXPECT_EQ(guide.waypoint(), centre_of({0, 0}));

  frame.edits.push_back({{6, 0}, terrain.set({6, 0}, ThingId::none)});
  guide.follow(frame, match, centre_of({3, 0}));
  EXPECT_EQ(guide.waypoint(), centre_of({8, 0}));
}

}  // namespace
}  // namespace gridfire
