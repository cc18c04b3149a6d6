#include "client/ui/menus/result_page.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

TEST(AResult, SaysHowManyWavesThereWereUnlessTheHordeHadNoEnd) {
  HudState hud_state;
  MatchStatus& match = hud_state.match_state.match;
  match.objective = "Overrun";
  match.winner = Team::monsters;
  match.wave = 7;
  match.waves = 10;
  EXPECT_EQ(describe_result(hud_state, nobody).view(), "Overrun  ·  Wave 7 of 10");
  match.waves = 0;
  EXPECT_EQ(describe_result(hud_state, nobody).view(), "Overrun  ·  Wave 7");
}

}  // namespace
}  // namespace gridfire
