#include "client/session/hud_state.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

TEST(TheNews, KeepsChatThroughAFloodOfKills) {
  HudState hud;
  hud.note(ChatLine{}, {});
  for (int i = 0; i < 1000; ++i) hud.note(KillNotice{}, {});
  EXPECT_EQ(hud.news.size(), HudState::news_kept);
  EXPECT_EQ(hud.news_count, 1001);
  EXPECT_TRUE(std::holds_alternative<ChatLine>(hud.news.front().item));
}

TEST(APlayersName, IsTheLastThatWasIntroduced) {
  HudState hud;
  EXPECT_EQ(hud.name_of(entity_at(3)), "");
  hud.note(Introduction{entity_at(3), "Sam"}, {});
  hud.note(Introduction{entity_at(3), "Ann"}, {});
  EXPECT_EQ(hud.name_of(entity_at(3)), "Ann");
}

}  // namespace
}  // namespace gridfire
