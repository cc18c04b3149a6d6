#include <gmock/gmock.h>

#include "server/content/rules_file.hpp"
#include "server/mapfile/load.hpp"
#include "server/room/simulate.hpp"

namespace gridfire {
namespace {

/// A small CSV map with walls, water and markers strewn at random, so it has closets, islands and sealed markers.
std::string odd_map(std::uint64_t seed) {
  Random dice{scramble(seed)};
  const auto any_of = [&](const auto& choices) { return choices[dice.below(static_cast<int>(choices.size()))]; };
  const int width = any_of(std::array{1, 2, 3, 5, 9, 16});
  const int cells = width * any_of(std::array{1, 3, 6, 10});
  const int wall_percent = any_of(std::array{0, 10, 35});
  const int water_percent = any_of(std::array{0, 10, 50});
  const int marker_percent = any_of(std::array{0, 10, 30});
  const int grass = dice.below(cells);
  std::string text;
  for (int cell = 0; cell < cells; ++cell) {
    const int roll = cell == grass ? 100 : dice.below(100);
    if (roll < wall_percent + water_percent) {
      text += roll < wall_percent ? "01" : "02";
    } else {
      text += dice.below(100) < marker_percent
                  ? any_of(std::array{"03", "04", "05", "06", "07", "08", "10", "13", "15", "20"})
                  : "00";
    }
    text += (cell + 1) % width == 0 ? '\n' : ',';
  }
  return text;
}

/// Whether bots finish a match, with no time limit to do it for them.
bool match_ends(const std::string& text, ModeKind mode, std::uint64_t seed) {
  const LoadedMap loaded =
      load_map("odd.csv", [&](const auto&, std::size_t) { return Bytes(text.begin(), text.end()); });
  const RoomSettings settings{.rotation = {{"odd", mode}},
                              .rules = default_rules(),
                              .match = {.score_limit = 1, .time_limit = Ticks{0}, .player_slots = 4, .seed = seed},
                              .bots = 2,
                              .bot_skill = Level::hard};
  const RoomServices services{
      .load_map = [&](const std::string& name,
                      const std::string&) { return NamedMap{name, std::make_shared<Map>(loaded.map)}; },
      .maps_for = [](ModeKind, int) { return std::vector<std::string>{"odd"}; }};
  // Nearly every match is over in the first of these, which keeps the test quick.
  return std::ranges::any_of(std::array<Ticks, 2>{30s, 10min},
                             [&](Ticks length) { return simulate(settings, services, length).matches_finished > 0; });
}

TEST(OddMaps, LetEveryMatchOfEveryModeEnd) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    const std::string text = odd_map(seed);
    for (const std::string_view mode : mode_names) {
      EXPECT_TRUE(match_ends(text, *named<ModeKind>(mode_names, mode), seed)) << mode << ", seed " << seed << "\n"
                                                                              << text;
    }
  }
}

TEST(OddMaps, DoNotHoldAPartyUpWithAnEnemyThatIsSealedIn) {
  for (const char* text : {"03,00,00,00,01,10\n", "03,08,00,00,01,15\n"}) {
    EXPECT_TRUE(match_ends(text, ModeKind::campaign, 1)) << text;
    EXPECT_TRUE(match_ends(text, ModeKind::horde, 1)) << text;
  }
}

}  // namespace
}  // namespace gridfire
