#include <gmock/gmock.h>

#include <set>

#include "common/pilot/headway.hpp"
#include "tests/unit/pilot/outing.hpp"

namespace gridfire {
namespace {

TEST(Pilots, FindTheExitThroughOneTileCorridorsThatLeadAwayFromIt) {
  Outing outing(R"(
    B#X#.....
    .#.#.###.
    .#...#...
    .#####.##
    .........)",
                ModeKind::campaign);
  EXPECT_TRUE(outing.until([&] { return outing.scored(); }, 10s));
}

TEST(Pilots, LeaveADuelThatHasNoEndAndGoOnToTheExit) {
  Outing outing(R"(
    ~~~~~~~~~~##########################
    ~~~~d~~~~~##########################
    ~~~~~~~~~~##########################
    ~~~~~~~~~~##########################
    ~~~~~~~~~~##########################
    ...B...............................X)",
                ModeKind::campaign, Level::normal, 1, [](MatchSetup& setup) { setup.settings.damage_scale = {}; });
  EXPECT_FALSE(outing.until([&] { return outing.scored(); }, 60s));
  EXPECT_TRUE(outing.until([&] { return outing.scored(); }, 60s));
}

TEST(Pilots, HopFromIsletToIsletAtEverySkill) {
  for (const Level skill : {Level::easy, Level::normal, Level::hard}) {
    Outing outing(R"(
      B~.~~.~.~~~
      ~~~~~~~~~~~
      ~~~~~~~.~~X)",
                  ModeKind::campaign, skill);
    EXPECT_TRUE(outing.until([&] { return outing.scored(); }, 10s)) << name_of(skill);
  }
}

TEST(Pilots, FetchAWeaponThatTheySee) {
  Outing outing("B....#.... .....#..m. ..........", ModeKind::dm);
  EXPECT_TRUE(outing.until([&] { return outing.bot().avatar.gunner.held != 0; }, 4s));
}

TEST(Pilots, FollowAPersonAndDoNotRunAheadToTheExit) {
  Outing outing("B" + std::string(24, '.') + "P" + std::string(24, '.') + "X", ModeKind::campaign);
  outing.wait(15s);
  EXPECT_TRUE(within(outing.bot().place(), outing.person().place(), tiles(5)));
  EXPECT_EQ(outing.match.status().deadline, std::nullopt);
}

TEST(Pilots, StepOffAFriend) {
  Outing outing(field_round("....BP.........X", 4), ModeKind::campaign);
  outing.wait(5s);
  outing.match.apply(Enter{.player = entity_at(0), .place = outing.bot().place()});
  outing.wait(3s);
  EXPECT_FALSE(within(outing.bot().place(), outing.person().place(), tiles(3, 4)));
}

TEST(Pilots, ReviveAFallenPerson) {
  // The bot is a long run away, so the chasers come first.
  const std::string run(50, '.');
  Outing outing("cPc" + run + ".. ..." + run + "BX", ModeKind::campaign, Level::hard);
  ASSERT_TRUE(outing.until([&] { return outing.person().presence == Presence::downed; }));
  EXPECT_TRUE(outing.until([&] { return outing.person().alive(); }, 15s));
}

TEST(Pilots, BringTheFlagHome) {
  Outing outing("f..B..#....... ......#..~~..g .........~~...", ModeKind::ctf);
  EXPECT_TRUE(outing.until([&] { return outing.scored(); }));
}

TEST(Pilots, PlayTheSameWhereverAHiddenFoeStands) {
  const auto inputs_with = [](const std::string& last_row) {
    Outing outing("B......... .......... ########## " + last_row, ModeKind::dm);
    std::vector<Input> inputs;
    outing.until(
        [&] {
          inputs.push_back(outing.inputs[1]);
          return false;
        },
        10s);
    return inputs;
  };
  const std::vector<Input> inputs = inputs_with("P.........");
  EXPECT_EQ(inputs, inputs_with(".........P"));
  EXPECT_TRUE(std::ranges::any_of(inputs, [](const Input& input) { return input.heading.has_value(); }));
}

TEST(Pilots, TakeLongerToKillTheLessSkilledTheyAreAndNeverReactAtOnce) {
  const auto ticks_to_kill = [](Level skill) {
    Ticks total{};
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      Outing outing("~~~~~~~~~~ B~~~~~~~P~ ~~~~~~~~~~", ModeKind::dm, skill, seed);
      const World& world = outing.match.world();
      outing.until([&] { return world.now > outing.person().shield_ends; });
      const Tick fair_game = world.now;
      EXPECT_TRUE(outing.until([&] { return outing.inputs[1].firing; }));
      EXPECT_GE(world.now - fair_game, 100ms);
      EXPECT_TRUE(outing.until([&] { return !outing.person().alive(); }));
      total += world.now - fair_game;
    }
    return total.count();
  };
  const auto normal = ticks_to_kill(Level::normal);
  EXPECT_GT(ticks_to_kill(Level::easy), normal);
  EXPECT_LT(ticks_to_kill(Level::hard), normal);
}

TEST(Pathfinder, SpreadsALongSearchOverTicksAndHeadsForTheGoalMeanwhile) {
  // The only gap in the wall is at the bottom, and the goal is straight across at the top.
  Grid grid(1024, 1024);
  for (int y = 0; y < 1023; ++y) grid.set({512, y}, Ground::wall);
  Pathfinder paths;
  CellPath path;
  Tick now{1s};
  const auto trail_end = [&] {
    paths.find_path(grid, {500, 0}, {1000, 0}, ++now, path);
    return path.at(0);
  };
  EXPECT_EQ(trail_end(), (Cell{511, 0}));
  while (now < Tick{5s}) trail_end();
  EXPECT_GT(trail_end().y, 10);
}

TEST(APilotsHeadway, StallsOnlyWhileItKeepsWantingAGoalThatItComesNoNearerTo) {
  Headway headway(Headway::Terms{.patience = 8s});
  const auto stalls = [&](int distance, int second) {
    return headway.has_stalled({tiles(distance), {}}, {}, Tick{} + std::chrono::seconds(second));
  };
  EXPECT_FALSE(stalls(10, 0));
  EXPECT_FALSE(stalls(9, 5));
  EXPECT_FALSE(stalls(12, 10));
  EXPECT_TRUE(stalls(9, 15));
  EXPECT_FALSE(stalls(12, 45)) << "it comes back to the goal afresh";
}

TEST(BotNames, AreAllDifferent) {
  std::set<std::string> names;
  for (int number = 0; number < max_players; ++number) names.insert(bot_name(number));
  EXPECT_EQ(names.size(), max_players);
}

}  // namespace
}  // namespace gridfire
