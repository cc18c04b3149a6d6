#include "server/mapfile/generate.hpp"

#include <set>

#include "server/mapfile/csv.hpp"
#include "server/mapfile/furnish.hpp"
#include "tests/unit/mapfile/map_files.hpp"
#include "tests/unit/mapfile/walk_through.hpp"

namespace gridfire {
namespace {

TEST(Generator, AllTheFloorOfEveryLayoutIsReachedOnFootWithNothingBroken) {
  for (const auto& [layout, seeds] :
       {std::pair(MapLayout::arena, 600), {MapLayout::level, 200}, {MapLayout::island, 40}}) {
    for (int seed = 0; seed < seeds; ++seed) ASSERT_EQ(fault_in_generated(any_recipe(layout, seed)), "");
  }
}

TEST(Generator, ALevelsExitsLieBehindItsLocks) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    MapRecipe recipe = any_recipe(MapLayout::level, seed);
    recipe.locks = max_level_locks;
    recipe.aims.clear();
    const Map whole = generate_map(recipe);
    const auto first = [&](MarkerKind kind) { return std::ranges::find(whole.markers, kind, &Marker::kind)->cell; };
    for (const std::string_view opener : {"key", "switch"}) {
      Map map = whole;
      for (const auto& [cell, link] : whole.links) {
        if (thing_name_at(whole, cell) == opener) put_thing(map, cell, "");
      }
      EXPECT_FALSE(CarefulWalk(map, first(MarkerKind::spawn)).reached(first(MarkerKind::exit))) << opener << seed;
    }
  }
}

TEST(Generator, ASeedGivesItsOwnMapWhichSurvivesAsCsv) {
  const MapRecipe recipe{.layout = MapLayout::level, .theme = Theme::crypt, .seed = 7, .exits = {"left", "right"}};
  const Map map = generate_map(recipe);
  EXPECT_TRUE(map == generate_map(recipe));
  EXPECT_NE(map.grid, generate_map({.layout = MapLayout::level, .theme = Theme::crypt, .seed = 8}).grid);
  EXPECT_TRUE(read_csv(write_csv(map), "a.csv").map == map);
}

TEST(Generator, AnArenaOfTheUsualThemeHasWaterAndInnerWalls) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Grid grid = generate_map({.size = {48, 32}, .seed = seed}).grid;
    EXPECT_GT(std::ranges::count(grid.cells(), Ground::water), 0) << seed;
    EXPECT_GT(std::ranges::count(grid.cells(), Ground::wall), 2 * (48 + 32) + 20) << seed;
  }
}

TEST(Generator, EachThemeHasItsOwnGroundAndTogetherTheyUseEveryThing) {
  std::array<std::set<std::string>, theme_names.size()> used;
  std::set<std::string> all;
  for (std::size_t theme = 0; theme < used.size(); ++theme) {
    for (const MapLayout layout : {MapLayout::arena, MapLayout::level}) {
      const Map map =
          generate_map({.layout = layout, .theme = static_cast<Theme>(theme), .size = {200, 200}, .locks = 2});
      used[theme].insert(map.thing_names.begin(), map.thing_names.end());
      all.insert(map.thing_names.begin(), map.thing_names.end());
    }
  }
  const auto themes_with = [&](const std::string& thing) {
    return std::ranges::count_if(used, [&](const auto& things) { return things.contains(thing); });
  };
  for (const char* thing : {"lava", "conveyor_east", "spikes", "ice"}) EXPECT_EQ(themes_with(thing), 1) << thing;
  EXPECT_THAT(all, testing::IsSupersetOf({"crate", "barrel", "cracked_wall", "door", "key", "switch", "gate", "chest",
                                          "bush", "mud", "pit", "teleporter"}));
}

TEST(Generator, AnIslandHasASpawnAWeaponAndAChestForEachOfItsCrowd) {
  for (const int players : {2, 8, 100, 1000}) {
    LoadedMap loaded{.map = generate_map({.layout = MapLayout::island, .size = island_size(players)})};
    furnish(loaded);
    const Map& map = loaded.map;
    int chests = 0;
    map.grid.for_each_thing([&](Cell cell, ThingId) { chests += thing_name_at(map, cell) == "chest" ? 1 : 0; });
    const auto is_weapon = [](const Marker& marker) {
      return marker.kind == MarkerKind::pickup && marker.name.empty();
    };
    EXPECT_GE(std::ranges::count(map.markers, MarkerKind::spawn, &Marker::kind), players);
    EXPECT_GE(std::ranges::count_if(map.markers, is_weapon), players);
    EXPECT_GE(chests, players);
    EXPECT_THAT(loaded.problems, testing::IsEmpty());
  }
}

TEST(Generator, ARecipeIsWordsInAnyOrder) {
  const MapRecipe recipe = parse_map_recipe("7:Glacier:90x80:island", 1);
  EXPECT_EQ(std::tuple(recipe.layout, recipe.theme, recipe.size, recipe.seed),
            std::tuple(MapLayout::island, Theme::glacier, Cell{90, 80}, 7U));
  std::set<Theme> themes;
  for (std::uint64_t seed = 0; seed < 40; ++seed) themes.insert(parse_map_recipe("any", seed).theme);
  EXPECT_EQ(themes.size(), theme_names.size());
  EXPECT_THAT(refusal_of([] { parse_map_recipe("desert", 1); }), HasSubstr("meadow, foundry"));
  EXPECT_THAT(refusal_of([] { generate_map(parse_map_recipe("level:20x20", 1)); }), HasSubstr("from 75x42"));
}

TEST(Generator, ASizeIsTwoSidesWithinTheLimit) {
  EXPECT_EQ(parse_map_size("4096X3"), (Cell{4096, 3}));
  for (const char* size : {"", "64", "64x", "0x5", "-3x5", "4097x5", "5x5x5", "99999999999x5"}) {
    EXPECT_THAT(refusal_of([&] { parse_map_size(size); }), HasSubstr("WxH")) << size;
  }
}

}  // namespace
}  // namespace gridfire
