#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "server/content/map_choice.hpp"
#include "server/content/map_library.hpp"
#include "server/content/marker_kinds.hpp"
#include "server/content/rules_file.hpp"
#include "server/room/simulate.hpp"

namespace gridfire {
namespace {

NamedMap shipped_map(const std::string& name, const std::string& /*beside*/) {
  LoadedMap loaded = MapLibrary().load(name);
  match_kinds_to_rules(loaded, default_rules());
  return {name, std::make_shared<Map>(loaded.map)};
}

SimulationReport bots_play(const MatchChoice& choice, Level skill, Ticks length, std::uint64_t seed = 1, int bots = 8,
                           std::size_t games = SIZE_MAX) {
  const RoomSettings settings{
      .rotation = {choice}, .rules = default_rules(), .match = {.seed = seed}, .bots = bots, .bot_skill = skill};
  return simulate(settings, {.load_map = shipped_map, .maps_for = maps_for}, length, games);
}

std::vector<Marker> markers_on(const std::string& name, MarkerKind kind) {
  std::vector<Marker> markers = MapLibrary().load(name).map.markers;
  std::erase_if(markers, [&](const Marker& marker) { return marker.kind != kind; });
  return markers;
}

/// Every sequence of maps that a party can take from `first` to the end.
std::vector<std::vector<std::string>> routes_from(const std::string& first) {
  if (first.empty()) return {{}};
  std::vector<std::vector<std::string>> routes;
  for (const Marker& exit : markers_on(first, MarkerKind::exit)) {
    for (std::vector<std::string>& route : routes_from(exit.name)) {
      route.insert(route.begin(), first);
      routes.push_back(std::move(route));
    }
  }
  return routes;
}

TEST(ShippedMaps, HaveNoProblemsAndAreAllInUse) {
  std::set<std::string> used;
  for (const auto& route : routes_from("landing")) used.insert(route.begin(), route.end());
  for (const std::string_view mode : mode_names) {
    for (int players = 0; players <= max_players; ++players) {
      const auto names = maps_for(*named<ModeKind>(mode_names, mode), players);
      ASSERT_FALSE(names.empty());
      used.insert(names.begin(), names.end());
    }
  }
  for (const std::string& name : used) EXPECT_THAT(MapLibrary().load(name).problems, testing::IsEmpty()) << name;
  used.erase(std::string(island_name));
  EXPECT_THAT(MapLibrary().names(), testing::ElementsAreArray(used));
}

TEST(ShippedMaps, MakeFourActsThatEachOfferAChoiceAndEndInABoss) {
  const auto routes = routes_from("landing");
  EXPECT_EQ(routes.size(), 16U);
  for (const auto& route : {routes.front(), routes.back()}) {
    std::vector<Map> maps;
    maps.reserve(route.size());
    for (const std::string& name : route) maps.push_back(MapLibrary().load(name).map);
    std::set<Theme> themes;
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const auto is_boss = [](const Marker& marker) {
        return marker.name.ends_with("boss") && marker.kind == MarkerKind::enemy;
      };
      const bool ends_act = i + 1 == maps.size() || maps[i + 1].theme != maps[i].theme;
      EXPECT_EQ(std::ranges::count_if(maps[i].markers, is_boss), ends_act) << route[i];
      EXPECT_FALSE(maps[i].briefing.empty()) << route[i];
      themes.insert(maps[i].theme);
    }
    EXPECT_EQ(themes.size(), theme_names.size());
  }
}

TEST(ShippedMaps, OfferEveryThemeForHordeAndVersus) {
  for (const ModeKind mode : {ModeKind::horde, ModeKind::dm, ModeKind::ctf}) {
    std::set<Theme> themes;
    for (const std::string& name : maps_for(mode, 4)) themes.insert(MapLibrary().load(name).map.theme);
    EXPECT_EQ(themes.size(), theme_names.size());
  }
}

TEST(ShippedMaps, ForFlagsAreTheSameForBothSides) {
  for (const char* name : {"crossing", "railyard", "catacombs", "crevasse", "bastions", "frontier"}) {
    const Map map = MapLibrary().load(name).map;
    const auto mirrors = [&](bool turned) {
      const auto opposite = [&](Cell cell) {
        return Cell{map.grid.width() - 1 - cell.x, turned ? map.grid.height() - 1 - cell.y : cell.y};
      };
      for (Cell cell; cell.y < map.grid.height(); ++cell.y) {
        for (cell.x = 0; cell.x < map.grid.width(); ++cell.x) {
          if (map.grid.at(cell) != map.grid.at(opposite(cell))) return false;
          // A conveyor's heading follows the underscore.
          const auto kind_at = [&](Cell at) {
            return thing_name_at(map, at).substr(0, thing_name_at(map, at).find('_'));
          };
          if (kind_at(cell) != kind_at(opposite(cell))) return false;
        }
      }
      return std::ranges::all_of(map.markers, [&](Marker marker) {
        marker.cell = opposite(marker.cell);
        if (marker.team != Team::none) marker.team = marker.team == Team::blue ? Team::red : Team::blue;
        return std::ranges::count(map.markers, marker) == 1;
      });
    };
    EXPECT_TRUE(mirrors(false) || mirrors(true)) << name;
  }
}

TEST(EightBots, FinishAMatchOfEveryModeOnEveryMapWithoutSticking) {
  const std::vector<MatchChoice> choices{
      {"holdout", ModeKind::horde}, {"millpond", ModeKind::horde}, {"courtyard", ModeKind::dm},
      {"cisterns", ModeKind::tdm},  {"crossing", ModeKind::ctf},   {"bastions", ModeKind::ctf},
      {"frontier", ModeKind::ctf},  {"generated", ModeKind::ctf},  {"courtyard", ModeKind::gungame}};
  std::uint64_t seed = 0;
  for (const MatchChoice& choice : choices) {
    SCOPED_TRACE(choice.map);
    ++seed;
    const SimulationReport report = bots_play(choice, static_cast<Level>(seed % 3), 20min, seed, 8, 1);
    EXPECT_GE(report.matches_finished, 1);
    EXPECT_GT(report.kills, 20);
    EXPECT_EQ(report.objectives_completed > 0, choice.mode == ModeKind::horde || choice.mode == ModeKind::ctf);
    EXPECT_EQ(report.stuck_bots, 0);
  }
}

TEST(EightBots, FinishTheWholeCampaign) {
  const SimulationReport report = bots_play({"", ModeKind::campaign}, Level::hard, 2h, 1, 8, 1);
  ASSERT_EQ(report.games.size(), 1U);
  EXPECT_TRUE(report.games[0].won);
  EXPECT_EQ(report.stuck_bots, 0);
}

TEST(Bots, FightARoyaleToItsEndAloneAndInSquads) {
  for (const int squad_size : {1, max_squad_size}) {
    const RoomSettings settings{.rotation = {{"", ModeKind::royale}},
                                .rules = default_rules(),
                                .match = {.squad_size = squad_size},
                                .bots = 24};
    const SimulationReport report = simulate(settings, {.load_map = shipped_map, .maps_for = maps_for}, 10min, 1);
    EXPECT_EQ(report.matches_finished, 1);
    EXPECT_GE(report.deaths, 24 - squad_size);
    EXPECT_EQ(report.stuck_bots, 0);
  }
}

TEST(ACrowd, FindsWeaponsAndRoomToSpawnOnItsMap) {
  const SimulationReport report = bots_play({"frontier", ModeKind::dm}, Level::normal, 90s, 1, 200);
  EXPECT_LT(report.kills_by_weapon.at("pistol") * 100, report.kills * 35);
  EXPECT_LT(report.spawn_deaths * 100, report.deaths * 3);
}

TEST(ACrowd, MeetsItsFoesSoonAndGetsFlagsHome) {
  for (const auto& [map, bots, length] : {std::tuple("bastions", 48, 16min), std::tuple("frontier", 200, 8min)}) {
    const SimulationReport report = bots_play({map, ModeKind::ctf}, Level::normal, length, 1, bots);
    EXPECT_GT(report.objectives_completed, 0) << map;
    EXPECT_LE(report.seconds_to_foe, 5) << map;
  }
}

TEST(Simulations, RepeatFromTheirSeed) {
  const auto hash = [](std::uint64_t seed) {
    return bots_play({"", ModeKind::ctf}, Level::hard, 30s, seed).state_hash;
  };
  EXPECT_EQ(hash(1), hash(1));
  EXPECT_NE(hash(1), hash(2));
}

TEST(Simulations, ReportEachGameAndWhatWasUsedInIt) {
  const SimulationReport report = bots_play({"", ModeKind::horde}, Level::hard, 1h, 1, 2, 2);
  ASSERT_EQ(report.games.size(), 2U);
  std::int64_t cards = 0;
  for (const SimulatedGame& game : report.games) {
    EXPECT_EQ(game.won, game.damage_rates.size() == 10);
    EXPECT_GT(game.seconds, 60);
    cards += std::int64_t{2} * (*game.wave - 1);
  }
  EXPECT_THAT(static_cast<double>(report.ticks) / 60 - report.games[0].seconds - report.games[1].seconds,
              testing::DoubleNear(12, 1));
  const auto total = [](const auto& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0},
                           [](auto sum, const auto& one) { return sum + one.second; });
  };
  EXPECT_EQ(total(report.perks_taken), cards);
  EXPECT_EQ(total(report.enemies_killed), report.kills - report.deaths);
  EXPECT_GT(total(report.abilities_used), 0);
  EXPECT_GT(report.damage_by_weapon.size(), 5U);
}

TEST(Simulations, LogOnlyWarnings) {
  std::vector<std::string> events;
  const auto log = [&](Severity, std::string_view event, std::string_view) { events.emplace_back(event); };
  simulate({.rotation = {{"courtyard"}, {"missing"}}, .rules = default_rules(), .match = {.time_limit = 1s}},
           {.load_map = shipped_map, .maps_for = maps_for, .log = log}, 15s);
  EXPECT_THAT(events, testing::ElementsAre("map"));
}

TEST(TheDefaultMatch, IsBalanced) {
  const SimulationReport report = bots_play({"", ModeKind::dm}, Level::normal, 30min, 1, 6);
  EXPECT_GE(report.kills_by_weapon.size(), 6);
  for (const auto& [weapon, kills] : report.kills_by_weapon) EXPECT_LE(kills * 100, report.kills * 35) << weapon;
  EXPECT_LT(report.spawn_deaths * 100, report.deaths * 2);
  EXPECT_THAT(report.seconds_to_foe, testing::AllOf(testing::Gt(0), testing::Le(5)));
  EXPECT_THAT(report.seconds_to_weapon, testing::AllOf(testing::Gt(0), testing::Le(20)));
}

}  // namespace
}  // namespace gridfire
