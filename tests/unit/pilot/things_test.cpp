#include <gmock/gmock.h>

#include "server/content/rules_file.hpp"
#include "server/room/simulate.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

/// Plays a campaign of one map, in which `S` is the spawn and `!` the exit.
SimulationReport bot_plays(const Map& map, std::uint64_t seed, Ticks length) {
  const RoomSettings settings{.rotation = {{"drawn", ModeKind::campaign}},
                              .rules = default_rules(),
                              .match = {.time_limit = Ticks{0}, .player_slots = 2, .seed = seed},
                              .bots = 1};
  const RoomServices services{
      .load_map = [&](const std::string& name,
                      const std::string&) { return NamedMap{name, std::make_shared<Map>(map)}; },
      .maps_for = [](ModeKind, int) { return std::vector<std::string>{"drawn"}; }};
  return simulate(settings, services, length);
}

Map course(std::string_view picture) {
  const Drawing drawing(picture);
  Map map{.grid = drawing.grid};
  for (const auto& [letter, cell] : drawing.letters) {
    if (!put_drawn_thing(map, letter, cell))
      map.markers.push_back({letter == 'S' ? MarkerKind::spawn : MarkerKind::exit, cell});
  }
  return map;
}

TEST(BotsAmongThings, ReachTheExitPastEachKindUnharmed) {
  for (const char* picture : {
           "S.....x.%....!",
           "S.........o.....!",
           "k..............S....d...!",
           "w...........S..........w..|..!",
           "S...u.$...!",
           "S..mm.iiiiii.**..!",
           "!..)))))..S",
           "S..ll...pp..l.l..!",
           "S..t#...t....!",
           "S..t.t#....#..! ...#######.#... ...............",
           "S..t......! ########### t..........",
           "S..llllll..! ...llllll... ............",
           "Siiiiiiiii# ########ii# !iiiiiiiii#",
           "t..S..d..! ########## t..%..k...",
       }) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const SimulationReport report = bot_plays(course(picture), seed, 30s);
      EXPECT_GT(report.matches_finished, 0) << picture << ", seed " << seed;
      EXPECT_EQ(report.deaths, 0) << picture << ", seed " << seed;
    }
  }
}

TEST(BotsAmongThings, GoRoundACrateThatIsNotInTheWay) {
  const SimulationReport report = bot_plays(course("S...x...! ........."), 1, 10s);
  EXPECT_GT(report.matches_finished, 0);
  EXPECT_EQ(report.props_broken, 0);
  EXPECT_GT(bot_plays(course("S...x...!"), 1, 10s).props_broken, 0);
}

}  // namespace
}  // namespace gridfire
