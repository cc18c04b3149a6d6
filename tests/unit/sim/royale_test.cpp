#include "server/content/rules_file.hpp"
#include "server/sim/modes/royale_loot.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

/// It has run until everyone has landed and lost the shield.
class ARoyale : public testing::Test {
 protected:
  Scene& land(std::string_view row, int squad_size = 1) {
    scene_.emplace(field_round(row, 6), ModeKind::royale,
                   [&](MatchSetup& setup) { setup.settings.squad_size = squad_size; });
    EXPECT_TRUE(scene_->run_until([&] { return !scene_->status().dropping; }));
    scene_->run(4s);
    return *scene_;
  }

 private:
  std::optional<Scene> scene_;
};

TEST(ADrop, WaitsForARivalAndPassesOverWallsUnarmed) {
  Scene scene{field_round("P.###.s", 6), ModeKind::royale};
  scene.run(1min);
  EXPECT_TRUE(scene.status().dropping);
  scene.player().hold_fire();
  scene.walk(0, scene.at('s'));
  EXPECT_TRUE(scene.events<ShotFired>().empty());

  scene.match.apply(Enter{entity_at(1)});
  EXPECT_TRUE(scene.run_until([&] { return !scene.status().dropping; }, 11s));
  EXPECT_EQ(scene.status().players_left, 2);
}

TEST(ADrop, PutsNobodyDownInAWall) {
  Scene scene{field_round("P.###.Q", 6), ModeKind::royale};
  scene.walk(0, scene.at('P') + Vec{tiles(3), {}});
  ASSERT_TRUE(scene.run_until([&] { return !scene.status().dropping; }));
  EXPECT_EQ(scene.world().grid().at(cell_of(scene.player()->place())), Ground::grass);
}

TEST_F(ARoyale, GivesOneLifeAndPlacesInTheOrderOfFalling) {
  Scene& scene = land("Q..P..R");
  scene.kill(0, 1);
  scene.run(5s);
  EXPECT_EQ(scene.player(1)->presence, Presence::dead);
  EXPECT_EQ(scene.player(1)->placing, 3);
  EXPECT_EQ(scene.status().players_left, 2);
  scene.kill(0, 2);
  EXPECT_EQ(scene.status().champion, entity_at(0));
  EXPECT_EQ(scene.player(0)->placing, 1);
  EXPECT_EQ(scene.player(2)->placing, 2);
}

TEST_F(ARoyale, LetsNobodyInOrBackOnceItHasLanded) {
  Scene& scene = land("Q..P..R");
  scene.match.apply(Enter{entity_at(3)});
  scene.match.apply(Spectate{entity_at(1), true});
  scene.match.apply(Spectate{entity_at(1), false});
  scene.run(20s);
  EXPECT_TRUE(scene.player(3)->sits_out());
  EXPECT_FALSE(scene.player(3)->alive());
  EXPECT_FALSE(scene.player(1)->alive());
}

TEST_F(ARoyale, EndsByTheRingThoughNobodyFights) {
  Scene& scene = land("P..........Q");
  Circle before = scene.status().ring->at(scene.world().now);
  ASSERT_TRUE(scene.run_until(
      [&] {
        const Circle now = scene.status().ring->at(scene.world().now);
        EXPECT_LE(now.radius, std::exchange(before, now).radius);
        return scene.status().phase == Phase::finished;
      },
      4min));
  ASSERT_EQ(scene.casualties.size(), 1U);
  EXPECT_TRUE(scene.casualties[0].by_ring);
  EXPECT_NE(scene.status().champion, scene.casualties[0].victim);
  EXPECT_GT(scene.announced(Milestone::supplies_coming), 0);
}

TEST_F(ARoyale, IsWonWhenTheLastRivalLeaves) {
  Scene& scene = land("P....Q");
  scene.match.apply(Leave{entity_at(1)});
  scene.run(1s);
  EXPECT_EQ(scene.status().champion, entity_at(0));
}

TEST_F(ARoyale, LeavesTheWeaponsOfTheDeadOnTheGround) {
  Scene& scene = land("Q..P2.R");
  scene.walk(2, scene.at('2'));
  ASSERT_TRUE(scene.player(2)->avatar.gunner.has(shotgun));
  scene.walk(2, scene.at('R'));
  scene.kill(0, 2);
  EXPECT_EQ(
      std::ranges::count_if(scene.world().pickups,
                            [](const Pickup& one) { return one.present && one.item.weapon == weapon_at(shotgun); }),
      1);
}

TEST_F(ARoyale, LetsOnlyASquadMateReviveAndOtherwiseBleedsOut) {
  Scene& scene = land("Q...P..R...S", 2);
  ASSERT_EQ(scene.player(0)->squad, scene.player(1)->squad);
  scene.kill(2, 0);
  scene.walk(2, scene.player(0)->place());
  scene.run(3s);
  EXPECT_EQ(scene.player(0)->presence, Presence::downed);
  scene.walk(2, scene.at('R'));
  scene.walk(1, scene.player(0)->place());
  scene.run(3s);
  EXPECT_TRUE(scene.player(0)->alive());

  scene.walk(1, scene.at('Q'));
  scene.kill(2, 0);
  scene.run(26s);
  EXPECT_EQ(scene.player(0)->presence, Presence::dead);
  EXPECT_EQ(scene.player(0)->placing, 0) << "its squad is still in";
}

TEST_F(ARoyale, IsWonByAWholeSquadOnceNoRivalStands) {
  Scene& scene = land("Q...P..R...S", 2);
  scene.kill(2, 0);
  scene.kill(2, 1);
  scene.run(Ticks{2});
  EXPECT_EQ(scene.status().phase, Phase::finished);
  EXPECT_EQ(scene.status().winner, scene.player(2)->squad);
  EXPECT_EQ(scene.player(3)->placing, 1);
  EXPECT_EQ(scene.player(0)->placing, 2);
}

TEST(TheLargestRoyale, HasAnIdForEveryBody) {
  const auto map = std::make_shared<Map>(Map{.grid = Grid(8, 8)});
  map->markers.assign(max_markers, {.kind = MarkerKind::pickup, .cell = {4, 4}, .name = "health"});
  map->markers[0] = {.kind = MarkerKind::spawn, .cell = {1, 1}};
  const Match match(
      {.map = map, .rules = default_rules(), .settings = {.mode = ModeKind::royale, .player_slots = max_players}});
  EXPECT_LT(match.world().first_enemy(), std::size_t{max_entities});
}

TEST(Supplies, HoldNoPerkWithAPriceNorOneThatNeedsAFriendWhenAllPlayAlone) {
  const Scene scene{field_round("P..s..Q", 3), ModeKind::royale};
  const auto is_loot = [&](const Perk& perk, int squad_size) {
    World world = scene.world();
    world.settings.squad_size = squad_size;
    world.rules.perks.clear();
    world.rules.perks.push_back(perk);
    land_supplies(world, cell_of(scene.at('s')));
    return std::ranges::any_of(world.pickups,
                               [](const Pickup& one) { return one.present && one.item.kind == PickupKind::perk; });
  };
  for (const Perk& perk : default_rules().perks) {
    EXPECT_EQ(is_loot(perk, 1), !perk.is_bargain() && !perk.needs_friend) << perk.name.str();
    EXPECT_EQ(is_loot(perk, 2), !perk.is_bargain()) << perk.name.str();
  }
}

}  // namespace
}  // namespace gridfire
