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

std::vector<std::string> act_from(const std::string& first) {
  std::vector<std::string> names{first};
  while (names.size() < 10 && !names.back().empty())
    names.push_back(markers_on(names.back(), MarkerKind::exit).at(0).name);
  names.pop_back();
  return names;
}

TEST(ShippedMaps, HaveNoProblemsAndAreAllInUse) {
  std::set<std::string> used;
  for (const std::string& first : maps_for(ModeKind::campaign, 1))
    std::ranges::copy(act_from(first), std::inserter(used, used.end()));
  for (const std::string_view mode : mode_names) {
    for (int players = 0; players <= max_players; ++players) {
      const auto names = maps_for(*named<ModeKind>(mode_names, mode), players);
      ASSERT_FALSE(names.empty());
      used.insert(names.begin(), names.end());
    }
  }
  EXPECT_THAT(MapLibrary().names(), testing::ElementsAreArray(used));
  for (const std::string& name : used) EXPECT_THAT(MapLibrary().load(name).problems, testing::IsEmpty()) << name;
}

TEST(ShippedMaps, MakeAnActInEachThemeThatEndsInABoss) {
  std::set<Theme> themes;
  for (const std::string& first : maps_for(ModeKind::campaign, 1)) {
    const std::vector<std::string> names = act_from(first);
    EXPECT_GE(names.size(), 3);
    for (const std::string& name : names) {
      themes.insert(MapLibrary().load(name).map.theme);
      EXPECT_FALSE(markers_on(name, MarkerKind::hint).empty()) << name;
      const auto is_boss = [](const Marker& marker) { return marker.name.ends_with("boss"); };
      EXPECT_EQ(std::ranges::count_if(markers_on(name, MarkerKind::enemy), is_boss), name == names.back());
    }
  }
  EXPECT_EQ(themes.size(), theme_names.size());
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
  const std::vector<MatchChoice> choices{{"holdout", ModeKind::horde}, {"millpond", ModeKind::horde},
                                         {"courtyard", ModeKind::dm},  {"cisterns", ModeKind::tdm},
                                         {"crossing", ModeKind::ctf},  {"bastions", ModeKind::ctf},
                                         {"frontier", ModeKind::ctf},  {"generated", ModeKind::ctf}};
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

TEST(EightBots, TakeAllFourExitsOfTheCampaign) {
  const SimulationReport report = bots_play({"", ModeKind::campaign}, Level::easy, 30min, 1, 8, 1);
  EXPECT_GE(report.objectives_completed, 4);
  EXPECT_EQ(report.stuck_bots, 0);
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
