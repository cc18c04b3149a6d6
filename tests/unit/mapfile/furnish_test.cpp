#include "server/mapfile/furnish.hpp"

#include <set>

#include "server/mapfile/generate.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

/// `S` is a spawn, `F` the red flag, `X` an exit, `E` an enemy and `P` a pickup. A space ends a row.
LoadedMap from_sketch(std::string_view sketch) {
  const std::map<char, std::string> codes{{'.', "00,"}, {'#', "01,"}, {'~', "02,"}, {'S', "03,"}, {'F', "07,"},
                                          {'X', "08,"}, {'E', "10,"}, {'P', "30,"}, {' ', "\n"}};
  std::string text;
  for (const char letter : sketch) text += codes.at(letter);
  return MapFiles{{"map.csv", text}}.load("map.csv");
}

TEST(Furnishing, ASpawnInASealedRoomIsNamedAndNeverUsed) {
  const LoadedMap loaded = from_sketch("S....### .....#S# .....###");
  EXPECT_THAT(loaded.problems, ElementsAre(AllOf(HasSubstr("spawn"), HasSubstr("cell G2"))));
  EXPECT_THAT(markers_of(loaded, MarkerKind::spawn), ElementsAre(Marker{.cell = {0, 0}}));
}

TEST(Furnishing, AMapWhoseOnlySpawnIsSealedGetsOthers) {
  const LoadedMap loaded = from_sketch(".....### .....#S# .....###");
  EXPECT_THAT(loaded.problems, ElementsAre(HasSubstr("cell G2")));
  EXPECT_THAT(markers_of(loaded, MarkerKind::spawn), testing::Not(IsEmpty()));
  for (const Marker& marker : loaded.map.markers) EXPECT_LT(marker.cell.x, 5);
}

TEST(Furnishing, AHopReachesOverTwoCellsOfWaterButNotThreeOrAWall) {
  EXPECT_THAT(from_sketch("S...~~X").problems, IsEmpty());
  EXPECT_THAT(from_sketch("S . . ~ ~ F").problems, IsEmpty());
  EXPECT_THAT(from_sketch("S...~~~X").problems, ElementsAre(AllOf(HasSubstr("exit"), HasSubstr("cell H1"))));
  EXPECT_THAT(from_sketch("S...~#F").problems, ElementsAre(HasSubstr("flag")));
  EXPECT_THAT(from_sketch("S..# ###X").problems, ElementsAre(HasSubstr("exit")));
}

TEST(Furnishing, EveryMarkerOutOfReachIsAProblemThatNamesItsCell) {
  for (const char* letter : {"S", "F", "X", "E", "P"}) {
    const LoadedMap loaded = from_sketch(fmt::format("S....### .....#{}# .....###", letter));
    EXPECT_THAT(loaded.problems, ElementsAre(HasSubstr("cell G2"))) << letter;
    for (const Marker& marker : loaded.map.markers) EXPECT_LT(marker.cell.x, 5);
  }
}

TEST(Furnishing, AnEnemyStaysOnAnIslandOnlyIfItCanBeShotAllOverIt) {
  for (const auto& [sketch, enemies] :
       {std::pair("S...~~~E.", 1), {"S...~~~~~~~~~~~~E", 0}, {"S...~~~E ....###.", 0}}) {
    const LoadedMap loaded = from_sketch(sketch);
    EXPECT_EQ(std::ssize(markers_of(loaded, MarkerKind::enemy)), enemies) << sketch;
    EXPECT_THAT(loaded.problems, ElementsAre(HasSubstr("the enemy at cell")));
  }
}

TEST(Furnishing, AWalledArenaIsPlayedInThoughTheFieldAroundItIsLarger) {
  LoadedMap loaded{.map = {.grid = Grid(60, 16), .markers = {{.cell = {2, 2}}}}};
  for (int y = 0; y < 16; ++y) loaded.map.grid.set({12, y}, Ground::wall);
  furnish(loaded);
  EXPECT_THAT(loaded.problems, IsEmpty());
  for (const Marker& marker : loaded.map.markers) EXPECT_LT(marker.cell.x, 12);
}

TEST(Furnishing, ABareMapGetsMoreOfEverythingTheLargerItIsEachOnItsOwnCell) {
  std::size_t fewer = 0;
  for (const int side : {12, 40, 120}) {
    LoadedMap loaded{.map = generate_map({.size = {side, side}})};
    furnish(loaded);
    std::set<std::size_t> cells;
    for (const Marker& marker : loaded.map.markers) {
      EXPECT_EQ(loaded.map.grid.at(marker.cell), Ground::grass);
      EXPECT_TRUE(cells.insert(loaded.map.grid.index(marker.cell)).second);
    }
    const std::vector<Marker> flags = markers_of(loaded, MarkerKind::flag);
    ASSERT_EQ(flags.size(), 2);
    EXPECT_GT(length(centre_of(flags[0].cell) - centre_of(flags[1].cell)), tiles(side / 2));
    EXPECT_GE(markers_of(loaded, MarkerKind::pickup).size(), 4);
    const std::size_t spawns = markers_of(loaded, MarkerKind::spawn).size();
    EXPECT_GT(spawns, fewer);
    fewer = spawns;
  }
}

}  // namespace
}  // namespace gridfire
