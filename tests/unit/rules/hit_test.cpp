#include "common/rules/hit.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

struct WhoCanBeHit : testing::Test {
  bool hits(Team team, BodyState target) const { return can_hit(rules, entity_at(0), team, entity_at(1), target); }

  Rules rules;
  const BodyState enemy{.kind = BodyKind::enemy, .team = Team::monsters};
};

TEST_F(WhoCanBeHit, ByAPlayerIsAnyOtherTeamAndFriendsOnlyWithFriendlyFire) {
  EXPECT_TRUE(hits(Team{700}, {.team = Team{701}}));
  EXPECT_TRUE(hits(Team{700}, {.team = Team{701}, .flags = hopping}));
  EXPECT_TRUE(hits(Team::none, {.team = Team::none}));
  EXPECT_TRUE(hits(Team{3}, enemy));
  EXPECT_FALSE(hits(Team{700}, {.team = Team{700}}));
  rules.friendly_fire = true;
  EXPECT_TRUE(hits(Team{700}, {.team = Team{700}}));
}

TEST_F(WhoCanBeHit, ByAnEnemyIsOnlyAPlayerOnTheGround) {
  rules.friendly_fire = true;
  EXPECT_TRUE(hits(Team::monsters, {.team = Team::blue}));
  EXPECT_FALSE(hits(Team::monsters, {.team = Team::blue, .flags = hopping}));
  EXPECT_FALSE(hits(Team::monsters, enemy));
}

TEST_F(WhoCanBeHit, IsNeverTheShooterADownedPlayerOrAPickup) {
  rules.friendly_fire = true;
  EXPECT_FALSE(can_hit(rules, entity_at(0), Team::none, entity_at(0), {}));
  EXPECT_FALSE(hits(Team::red, {.team = Team::blue, .flags = downed}));
  EXPECT_FALSE(hits(Team::red, pickup_state({PickupKind::health})));
}

}  // namespace
}  // namespace gridfire
