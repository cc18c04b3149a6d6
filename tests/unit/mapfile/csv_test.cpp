#include "server/mapfile/csv.hpp"

#include <set>

#include "common/core/random.hpp"
#include "server/mapfile/codes.hpp"
#include "server/mapfile/generate.hpp"
#include "server/mapfile/regions.hpp"
#include "tests/unit/mapfile/map_files.hpp"

namespace gridfire {
namespace {

LoadedMap from_csv(const std::string& text) { return MapFiles{{"map.csv", text}}.load("map.csv"); }
std::string csv_refusal(const std::string& text) {
  return refusal_of([&] { from_csv(text); });
}

/// `S` is a spawn, `F` the red flag, `X` an exit, `E` an enemy and `P` a pickup. A space ends a row.
LoadedMap from_sketch(std::string_view sketch) {
  const std::map<char, std::string> codes{{'.', "00,"}, {'#', "01,"}, {'~', "02,"}, {'S', "03,"}, {'F', "07,"},
                                          {'X', "08,"}, {'E', "10,"}, {'P', "30,"}, {' ', "\n"}};
  std::string text;
  for (const char letter : sketch) text += codes.at(letter);
  return from_csv(text);
}

TEST(Csv, ReadsLikeTheCleanFileHoweverItWasSaved) {
  const Map clean = from_csv("01,01,01,01\n01,03,00,02\n01,00,12,01\n").map;
  ASSERT_EQ(ground_of({clean}), "#### #..~ #..#");
  for (const char* text : {
           "01;01;01;01\r\n01;03;00;02\r\n01;00;12;01",
           "01\t01\t01\t01\r01\t03\t00\t02\r01\t00\t12\t01\r",
           "\xef\xbb\xbf\"01\",\"01\",\"01\",\"01\"\n\"01\", \"03\" ,\"00\",\"02\"\n\"01\",\"00\",\"12\",\"01\"\n",
           " 1 , 1,1,1\n1,\t3,0,2\xc2\xa0\n1.0,'00,12,=\"01\"\n",
           "01,01,01,01,\n01,03,00,02,,,\n01,00,12,01\n",
           "\n,,,\n01,01,01,01\n\n01,03,00,02\n,,,\n01,00,12,01\n,,,\n\n",
           "1,1,1,1\n1,3,,2\n1,,12,1\n",
           ",,1,1,1,1\n,,1,3,0,2\n,,1,0,12,1\n",
           "sep=;\nThe keep, by Ann, 2031\n2031-04-01;;;\n01;01;01;01\n01;03;00;02\n01;00;12;01\n",
           "\"A title, on\ntwo lines\",,,\n00,grass,,\n01,wall,02,water\n01,01,01,01\n01,03,00,02\n01,00,12,01\n",
           "10 rooms,,,\n00 grass\n08 exit\n-----\nLevel,1\n01,01,01,01\n01,03,00,02\n01,00,12,01\n",
       }) {
    EXPECT_TRUE(from_csv(text).map == clean) << text;
  }
}

TEST(Csv, AnEmptyRowIsGrassWhereGrassIsLeftEmpty) { EXPECT_EQ(ground_of(from_csv("1,,1\n,,\n1,,\n")), "#.# ... #.."); }

TEST(Csv, AnUnknownCodeIsRefusedWithItsPlace) {
  EXPECT_THAT(csv_refusal("\"Two\nlines\"\n01,01,01\n01,00,77\n"),
              AllOf(HasSubstr("map.csv:4:3"), HasSubstr("line 4, column 3 (cell C3)"), HasSubstr("\"77\"")));
  EXPECT_THAT(csv_refusal("00,00\n00,\x1b[2J\n"), testing::Not(HasSubstr("\x1b")));
  EXPECT_THAT(csv_refusal("00,00,00\n00,10 00,00\n"), HasSubstr("cell B2"));
  EXPECT_EQ(spreadsheet_name({27, 11}), "AB12");
  EXPECT_EQ(spreadsheet_name({702, 0}), "AAA1");
}

TEST(Csv, ATypoInTheFirstRowDoesNotPassForATitle) {
  for (const std::string row : {"01,O1,01,01", "01,wall,01,01", "O1,O1,O1,O1", "wall,wall,wall,wall", "01,99,01,01",
                                "01 01 01 01", "01;01;01;01", "x,x,x,x"}) {
    EXPECT_THAT(csv_refusal("Title\n" + row + "\n01,00,00,01\n01,01,01,01\n"), HasSubstr("line 2,")) << row;
  }
}

TEST(Csv, ARowOfTheWrongLengthIsRefusedWithItsPlace) {
  EXPECT_THAT(csv_refusal("1,1,1\n1,0\n1,1,1\n"), AllOf(HasSubstr("line 2, column 3 (cell C2)"), HasSubstr("short")));
  EXPECT_THAT(csv_refusal("1,1,1,\n1,0,\n1,1,1,\n"), HasSubstr("cell C2"));
  EXPECT_THAT(csv_refusal("1,1\n1,0,1\n1,1,1\n"), HasSubstr("cell C1"));
  EXPECT_THAT(csv_refusal("1,1,1\n1,0,0,1\n1,1,1\n"), AllOf(HasSubstr("cell D2"), HasSubstr("long")));
}

TEST(Csv, WhatIsNoGridSaysWhy) {
  EXPECT_THAT(csv_refusal(""), HasSubstr("no grid"));
  EXPECT_THAT(csv_refusal("00,\"00\n00,00\n"), AllOf(HasSubstr("cell B1"), HasSubstr("quote")));
  EXPECT_THAT(csv_refusal({"\xff\xfe"
                           "0\0"
                           "1\0",
                           6}),
              HasSubstr("UTF-8"));
  EXPECT_THAT(csv_refusal("01,02\n"), HasSubstr("no walkable cell"));
}

TEST(Csv, TheLargestSideLoadsAndOneMoreIsRefused) {
  EXPECT_EQ(from_csv(write_csv(Grid(max_map_side, 1))).map.grid.width(), max_map_side);
  EXPECT_EQ(from_csv(write_csv(Grid(1, max_map_side))).map.grid.height(), max_map_side);
  EXPECT_THAT(csv_refusal(write_csv(Grid(max_map_side + 1, 1))), HasSubstr("4096 x 4096"));
  EXPECT_THAT(csv_refusal(write_csv(Grid(1, max_map_side + 1))), HasSubstr("4096 x 4096"));
}

TEST(Csv, ExitsHintsAndKindsTakeTheirNamesFromTheCell) {
  const LoadedMap loaded = from_csv("04,8 caves,\"09 Say \"\"hi\"\", twice\"\n10 Golem,25,07\n");
  EXPECT_THAT(
      loaded.map.markers,
      testing::IsSupersetOf(
          {Marker{MarkerKind::spawn, {0, 0}, Team::blue}, Marker{MarkerKind::exit, {1, 0}, Team::none, "caves"},
           Marker{MarkerKind::hint, {2, 0}, Team::none, "Say \"hi\", twice"},
           Marker{MarkerKind::enemy, {0, 1}, Team::none, "golem"},
           Marker{MarkerKind::pickup, {1, 1}, Team::none, "rocket"}, Marker{MarkerKind::flag, {2, 1}, Team::red}}));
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

TEST(Furnishing, AnEnemyMayStandOnAnIslandButAPickupMayNot) {
  const LoadedMap loaded = from_sketch("S..P~~~EP");
  EXPECT_EQ(markers_of(loaded, MarkerKind::enemy).size(), 1);
  EXPECT_EQ(markers_of(loaded, MarkerKind::pickup).size(), 1);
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
    LoadedMap loaded{.map = {.grid = generate_grid({side, side}, 1)}};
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
  EXPECT_EQ(from_csv(write_csv(grid)).map.grid, grid);
}

TEST(Generator, ASizeIsTwoSidesWithinTheLimit) {
  EXPECT_EQ(parse_map_size("4096X3"), (Cell{4096, 3}));
  for (const char* size : {"", "64", "64x", "0x5", "-3x5", "4097x5", "5x5x5", "99999999999x5"}) {
    EXPECT_THAT(refusal_of([&] { parse_map_size(size); }), HasSubstr("WxH")) << size;
  }
}

}  // namespace
}  // namespace gridfire
