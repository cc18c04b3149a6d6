#include "tests/support/builds.hpp"

#include <set>

#include "server/sim/perks.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

using testing::SizeIs;

Scene::Change owing(int perks) {
  return [perks](MatchSetup& setup) { setup.rules.starting_perks = perks; };
}

TEST(AnOffer, HasThreeDifferentCardsAndGivesTheOneThatIsTakenOnce) {
  Scene scene{"P", owing(2)};
  scene.run(beat);
  const Offer offer = scene.player()->offer.value();
  EXPECT_THAT(std::set(offer.cards.begin(), offer.cards.end()), SizeIs(cards_in_offer));
  scene.match.apply(PickPerk{entity_at(0), offer.round, 2});
  scene.match.apply(PickPerk{entity_at(0), offer.round, 2});
  EXPECT_THAT(scene.player()->avatar.build.perks, testing::ElementsAre(offer.cards[2]));
  EXPECT_EQ(scene.player()->offer->owed, 1);
}

TEST(AnOffer, WaitsForEverForAPlayerWhoIsAloneWithBots) {
  Scene scene{"P...s", owing(1)};
  scene.match.apply(Enter{.player = entity_at(1), .bot = true});
  scene.run(2min);
  EXPECT_TRUE(anyone_choosing(scene.world()));
  EXPECT_THAT(scene.player()->avatar.build.perks, SizeIs(0));
  EXPECT_THAT(scene.player(1)->avatar.build.perks, SizeIs(1));
}

TEST(AnOffer, IsTakenForAPlayerWhoKeepsOthersWaiting) {
  Scene scene{"P...Q", owing(3)};
  scene.run(choosing_time - 1s);
  EXPECT_THAT(scene.player()->avatar.build.perks, SizeIs(0));
  scene.run(2s);
  EXPECT_THAT(scene.player()->avatar.build.perks, SizeIs(3));
  EXPECT_FALSE(anyone_choosing(scene.world()));
}

TEST(Offers, NeverHoldAPerkPastItsStacksNorOneThatNeedsAFriendWhoIsNotThere) {
  Scene scene{"s", owing(max_perks_held)};
  for (int round = 0; round < 20; ++round) {
    scene.match.apply(Enter{.player = entity_at(0), .bot = true});
    scene.run(beat);
    const PerkList& perks = scene.player()->avatar.build.perks;
    ASSERT_THAT(perks, SizeIs(max_perks_held));
    for (const PerkId id : perks) {
      EXPECT_LE(std::ranges::count(perks, id), scene.world().rules.perk(id).stacks);
      EXPECT_FALSE(scene.world().rules.perk(id).needs_friend);
    }
  }
}

TEST(ACarriedBuild, IsHeldToThePerksStacks) {
  Scene scene{"s", [](MatchSetup& setup) { setup.rules.perks[0].stacks = 2; }};
  scene.match.apply(Enter{.player = entity_at(0), .build = {.perks = {PerkId{0}, PerkId{0}, PerkId{0}, PerkId{1}}}});
  EXPECT_THAT(scene.player()->avatar.build.perks, testing::ElementsAre(PerkId{0}, PerkId{0}, PerkId{1}));
}

TEST(ALatecomer, PicksWhatItMissedInSafety) {
  Scene scene{"P........s"};
  scene.match.apply(Enter{.player = entity_at(0), .build = {.perks = {PerkId{0}, PerkId{1}}}});
  scene.run(1min);
  scene.match.apply(Enter{.player = entity_at(1)});
  scene.run(10s);
  EXPECT_EQ(scene.player(1)->offer.value().owed, 2);
  EXPECT_TRUE(scene.body(entity_at(1))->state.is(shielded));
  for (const int round : {0, 1}) scene.match.apply(PickPerk{entity_at(1), round, 0});
  scene.run(spawn_shield);
  EXPECT_FALSE(scene.player(1)->offer);
  EXPECT_FALSE(scene.body(entity_at(1))->state.is(shielded));
}

TEST(AChangeOfAbility, InTheMiddleOfAFightCountsFromTheNextLife) {
  Scene scene{"P....Q"};
  scene.match.apply(Equip{entity_at(1), AbilityId{1}});
  scene.run(20s);
  scene.match.apply(Equip{entity_at(1), AbilityId{2}});
  EXPECT_EQ(scene.player(1)->avatar.build.ability, AbilityId{1});
  scene.kill(0, 1);
  scene.run(3s);
  EXPECT_EQ(scene.player(1)->avatar.build.ability, AbilityId{2});
}

TEST(APlayer, CarriesTwoWeaponsBesideThePistolAndDropsOneToTakeAThird) {
  Scene scene{"P.1.2.3.."};
  Actor player = scene.player();
  const auto carried = [&] {
    return std::array{player->avatar.gunner.slots[1].weapon, player->avatar.gunner.slots[2].weapon};
  };
  scene.walk(0, scene.at('3'));
  EXPECT_THAT(carried(), testing::ElementsAre(weapon_at(machine_gun), weapon_at(shotgun)));
  press(player.input.presses.drop);
  scene.run(1s);
  EXPECT_THAT(carried(), testing::ElementsAre(weapon_at(rifle), weapon_at(shotgun)));
}

TEST(ADroppedWeapon, KeepsItsRoundsAndItsTierForAFriend) {
  Scene scene{"P....Q"};
  const WeaponSlot rare{weapon_at(rifle), 3, 2};
  scene.match.apply(
      Enter{.player = entity_at(0), .gunner = Gunner{.held = 1, .slots = {{{}, rare}}}, .place = scene.at('P')});
  press(scene.player().input.presses.drop);
  scene.run(1s);
  EXPECT_FALSE(scene.player()->avatar.gunner.has(1));
  scene.walk(1, scene.at('P'));
  EXPECT_EQ(scene.player(1)->avatar.gunner.slots[1], rare);
}

class InAParty : public testing::Test {
 protected:
  Scene scene{"P.......Q........#E", [](MatchSetup& setup) { setup.settings.friendly_fire = true; }};
};

TEST_F(InAParty, TheFallenCrawlAndFireThePistolAndKeepTheirWeapons) {
  Actor fallen = scene.arm(rocket, 1);
  scene.kill(0, 1);
  scene.run(1s);
  const Vec before = fallen->place();
  fallen.run(degrees(0)).hop().hold_fire().input.aim = degrees(0);
  scene.run(1s);
  EXPECT_THAT((fallen->place() - before).x, testing::AllOf(testing::Gt(tiles(1)), testing::Lt(tiles(3))));
  EXPECT_EQ(scene.events<ShotFired>().back().shooter, fallen.id);
  EXPECT_EQ(scene.events<ShotFired>().back().shot.weapon, starting_weapon);
  EXPECT_TRUE(fallen->avatar.gunner.has(rocket));
}

TEST_F(InAParty, HealthComesBackOnlyPartOfTheWay) {
  scene.player().aim_at(scene.at('Q')).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return scene.player(1)->health < 50; }));
  scene.player().hold_fire(false);
  scene.run(30s);
  EXPECT_EQ(scene.player(1)->health, scene.world().rules.recovery);
}

TEST(ASlowBuild, StillHopsTwoTilesOfWater) {
  Scene scene{"P.~~..", [](MatchSetup& setup) { give_everyone(setup.rules, {"juggernaut"}); }};
  ASSERT_TRUE(scene.run_until([&] { return scene.player()->offer.has_value(); }));
  scene.match.apply(PickPerk{entity_at(0)});
  scene.player().run(degrees(0));
  scene.run(1s);
  ASSERT_EQ(scene.player()->avatar.build.perks.size(), 1U);
  scene.player().hop();
  scene.run(1s);
  EXPECT_GE(cell_of(scene.player()->place()).x, 4);
}

TEST(AnOffer, GivesNothingThatLootHasLeftNoRoomFor) {
  Scene scene{"P", owing(1)};
  scene.run(beat);
  World world = scene.world();
  Player& player = world.players[0];
  for (std::size_t i = 0; i < world.rules.perks.size();) {
    if (!give_perk(world, player, static_cast<PerkId>(i))) ++i;
  }
  const Build before = player.avatar.build;
  ASSERT_TRUE(before.perks.full());
  obey(world, PickPerk{entity_at(0), player.offer.value().round, 0});
  EXPECT_EQ(player.avatar.build, before);
  EXPECT_FALSE(player.offer.has_value());
}

TEST(AnOffer, StillRunsOutAfterItsPlayerHasFoundAPerk) {
  Scene scene{"P...Q", owing(1)};
  scene.run(beat);
  World world = scene.world();
  ASSERT_TRUE(give_perk(world, world.players[0], PerkId{}));
  world.now += choosing_time;
  step_offers(world);
  EXPECT_FALSE(world.players[0].offer.has_value());
}

}  // namespace
}  // namespace gridfire
