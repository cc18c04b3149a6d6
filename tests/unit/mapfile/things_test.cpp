#include "common/protocol/bundle.hpp"
#include "server/mapfile/csv.hpp"
#include "server/mapfile/reach.hpp"
#include "tests/support/drawing/drawing.hpp"
#include "tests/unit/mapfile/tiled_files.hpp"

namespace gridfire {
namespace {

LoadedMap csv_map(const std::string& text) { return MapFiles{{"a.csv", text}}.load("a.csv"); }

std::string things_of(const Map& map) {
  std::string text;
  map.grid.for_each_thing([&](Cell cell, ThingId) {
    text += fmt::format("{},{} {}:{} ", cell.x, cell.y, thing_name_at(map, cell), link_at(map, cell));
  });
  return text;
}

/// `S` is a spawn and `!` an exit.
std::vector<std::string> reach_problems(std::string_view picture,
                                        std::span<const ThingKind> kinds = default_rules().things,
                                        const ReachOptions& options = {}) {
  const Drawing drawing(picture);
  Map map{.grid = drawing.grid};
  for (const auto& [letter, cell] : drawing.letters) {
    if (!put_drawn_thing(map, letter, cell))
      map.markers.push_back({letter == 'S' ? MarkerKind::spawn : MarkerKind::exit, cell});
  }
  return reach_of(map, kinds, options).problems;
}

TEST(CsvThings, HaveCodesAndLinksInEveryLayout) {
  for (const char* text : {"03,41,44 Red,45 red,40 pillar\n00,00,55 1,55:1,40 gate far end\n",
                           "3 41 44 Red 45 red 40 pillar\n0 0 55:1 55:1 40 gate far end\n"}) {
    EXPECT_EQ(things_of(csv_map(text).map),
              "1,0 crate: 2,0 door:red 3,0 key:red 4,0 pillar: 2,1 teleporter:1 3,1 teleporter:1 4,1 gate:far end ");
  }
  EXPECT_THAT(refusal_of([] { csv_map("00,00\n00,44 00\n"); }), HasSubstr("unknown code"));
  EXPECT_THAT(refusal_of([] { csv_map("00,00\n00,44 " + std::string(25, 'a')); }), HasSubstr("cell B2"));
}

TEST(CsvThings, ReachAClientWithTheSameLinksWhateverFoldingMakesOfThem) {
  // A spacing accent folds into a space and a combining one.
  const Map map = csv_map("03,44 \u02ddred,40 gate \u02dd\n00,00,45 \u02ddred\n").map;
  EXPECT_EQ(unpack_bundle(pack_bundle(map)), map);
}

TEST(CsvThings, TakeNothingFromTheTitlesOfOlderMaps) {
  for (const char* title : {"Size,41,50", "44 rooms", "Theme park", "40 by 50", "Crypt"}) {
    const LoadedMap loaded = csv_map(std::string(title) + "\n00,00,00\n00,01,00\n");
    EXPECT_EQ(ground_of(loaded), "... .#.") << title;
    EXPECT_EQ(loaded.map.theme, Theme::meadow);
    EXPECT_THAT(loaded.problems, IsEmpty()) << title;
  }
}

TEST(CsvThemes, AreNamedAboveTheGridAsPeopleTypeThem) {
  for (const char* line :
       {"theme: crypt", "Theme,CRYPT,", "theme = \"crypt\"", "My tomb\n\ntheme crypt", "My tomb,Theme: Crypt"}) {
    EXPECT_EQ(csv_map(std::string(line) + "\n00,00,00\n").map.theme, Theme::crypt) << line;
  }
  EXPECT_EQ(csv_map("theme: glacier\n#....#\n").map.theme, Theme::glacier);
  EXPECT_THAT(csv_map("theme: cript\n00,00\n").problems, ElementsAre(HasSubstr("no theme \"cript\"")));
}

TEST(CsvThings, ComeBackFromTheWriterAndFromABundle) {
  const Map map =
      read_csv("theme: foundry\n03,44 red,45 red,\"09 Stop, \"\"you\"\"\"\n52,40 pillar,22,08 next\n", "a").map;
  EXPECT_TRUE(read_csv(write_csv(map), "a").map == map);
  const Bytes bundle = pack_bundle(map);
  EXPECT_EQ(bundle[5], 2);
  EXPECT_TRUE(unpack_bundle(bundle) == map);

  Map forged = map;
  forged.thing_names.pop_back();
  EXPECT_THAT(refusal_of([&] { unpack_bundle(pack_bundle(forged)); }), HasSubstr("unknown kind of thing"));
}

TEST(CsvThings, GetNoMarkerPlacedOnThem) {
  const Map map = csv_map("00,41,52,00,00\n00,00,00,54,00\n50,00,00,00,48\n").map;
  for (const Marker& marker : map.markers) EXPECT_EQ(thing_name_at(map, marker.cell), "");
}

TEST(TiledThings, WorkOnlyInAMapThatNamesATheme) {
  const std::string body =
      tile_layer("floor", "1,1,1,1,1,1,1,1") + tile_layer("props", "2,0,0,0,0,0,0,0") + object_layer(R"(
    <object type="Door" x="2" y="0" width="2" height="2"><properties><property name="link" value="A"/></properties></object>
    <object name="conveyor" x="5" y="1"><point/><properties><property name="direction" value="up"/></properties></object>
    <object type="Mud" x="0" y="2" width="4" height="2"/>)");
  const std::string crate = R"(<tile id="1" type="crate"/>)";
  const LoadedMap older = TiledSketch{4, 2, body, crate}.load();
  EXPECT_EQ(things_of(older.map), "");
  EXPECT_THAT(older.notes, Contains(HasSubstr("give the map the property \"theme\"")));
  EXPECT_THAT(letters_of(older), HasSubstr("ef"));

  const LoadedMap themed =
      TiledSketch{4, 2, R"(<properties><property name="Theme" value="Foundry"/></properties>)" + body, crate}.load();
  EXPECT_EQ(themed.map.theme, Theme::foundry);
  EXPECT_EQ(things_of(themed.map), "0,0 crate: 1,0 door:a 2,0 conveyor_north: 0,1 mud: 1,1 mud: ");
  EXPECT_THAT(letters_of(themed), testing::Not(HasSubstr("ef")));
}

TEST(Reach, GoesThroughWhatBreaksOpensOrCanBeHopped) {
  for (const char* picture : {"Sxo%$u!", "k.S.d!", "wSw|!", "S.pp.ll.!", "St#t!", "kS%d!"}) {
    EXPECT_THAT(reach_problems(picture), IsEmpty()) << picture;
  }
}

TEST(Reach, NamesWhatBarsTheWay) {
  const auto exit = HasSubstr("the exit at");
  EXPECT_THAT(reach_problems("S.d!"), ElementsAre(HasSubstr("the door at x 2, y 0 has no key"), exit));
  EXPECT_THAT(reach_problems("S.dk!"), ElementsAre(HasSubstr("never opens"), exit));
  EXPECT_THAT(reach_problems("wS|w!"), ElementsAre(HasSubstr("never opens"), exit));
  EXPECT_THAT(reach_problems("kS!dS"), ElementsAre(HasSubstr("never opens"), exit, HasSubstr("the spawn at")));
  EXPECT_THAT(reach_problems("St.!"), ElementsAre(HasSubstr("the teleporter at x 1, y 0 has no twin")));
  EXPECT_THAT(reach_problems("Slpl!"), ElementsAre(exit));
  EXPECT_THAT(reach_problems("S|!", default_rules().things, {.signalled = {""}}), IsEmpty());
  EXPECT_THAT(csv_map("03,00,44 red,08,45 blue\n").problems, Contains(HasSubstr("cell C1")));
}

TEST(Reach, DoesNotCountOnAFloorThatCanBeUsedUp) {
  const std::vector<ThingKind> kinds{{.name = "mud", .after_touch = thing_at(1)},
                                     {.name = "pit", .ground = Ground::water}};
  EXPECT_THAT(reach_problems("Smm!", kinds), IsEmpty());
  EXPECT_THAT(reach_problems("Smmm!", kinds), ElementsAre(HasSubstr("the exit at")));
}

TEST(TiledTileObjects, KeepTheirTilesKindAndTakeTheirOwnDirection) {
  const std::string tiles = R"(<tile id="1" type="conveyor"/>
    <tile id="2" type="aim"><properties><property name="kind" value="horn"/></properties></tile>)";
  const std::string body = R"(<properties><property name="theme" value="crypt"/></properties>)" + object_layer(R"(
    <object gid="2" x="0" y="2"><properties><property name="direction" value="South"/></properties></object>
    <object gid="3" x="4" y="4"/>)");
  const LoadedMap loaded = TiledSketch{4, 4, body, tiles}.load();
  EXPECT_EQ(things_of(loaded.map), "0,0 conveyor_south: ");
  EXPECT_THAT(markers_of(loaded, MarkerKind::aim), ElementsAre(Marker{MarkerKind::aim, {2, 1}, Team::none, "horn"}));
}

TEST(Headings, ReportOnlyTheFirstUnknownTheme) {
  EXPECT_THAT(csv_map("theme: moon\ntheme: mars\n3,0,0,3\n0,0,0,0\n").problems, ElementsAre(HasSubstr("moon")));
}

TEST(TiledTilesets, MayNotDescribeOneTileAgainAndAgain) {
  const TiledSketch sketch{1, 1, tile_layer("floor", "1"), R"(<tile id="1"/><tile id="1"/><tile id="1"/>)"};
  EXPECT_THAT(sketch.refusal(), HasSubstr("its tile 1 more than twice"));
}

TEST(TiledConveyors, TurnWithTheirTiles) {
  // The tiles are plain, mirrored, and turned a quarter to the right and to the left.
  const std::string body = R"(<properties><property name="theme" value="crypt"/></properties>)" +
                           tile_layer("belts", "2,2147483650,2684354562,1610612738, 0,0,0,0, 0,0,0,0, 0,0,0,0") +
                           object_layer(R"(<object gid="2" x="0" y="2" rotation="90"/>)");
  EXPECT_EQ(things_of(TiledSketch{4, 4, body, R"(<tile id="1" type="conveyor"/>)"}.load().map),
            "0,0 conveyor_east: 1,0 conveyor_west: 2,0 conveyor_south: 3,0 conveyor_north: 0,1 conveyor_south: ");
}

TEST(TiledHints, ThatAreCutShortAreAProblem) {
  const auto with_hint = [](std::size_t size) {
    const std::string hint = fmt::format(R"(<object x="1" y="1"><text>{}</text></object>)", std::string(size, 'a'));
    return TiledSketch{4, 4, object_layer(hint)}.load();
  };
  EXPECT_THAT(with_hint(200).problems, IsEmpty());
  const LoadedMap cut = with_hint(201);
  EXPECT_THAT(cut.problems, ElementsAre(HasSubstr("is cut short")));
  EXPECT_EQ(markers_of(cut, MarkerKind::hint).at(0).name.size(), 200);
}

}  // namespace
}  // namespace gridfire
