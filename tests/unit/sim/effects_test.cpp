#include "server/sim/effects/effects.hpp"

#include "server/content/rules_file.hpp"
#include "server/sim/effects/afflictions.hpp"
#include "server/sim/effects/props.hpp"
#include "tests/support/builds.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;

struct Loadout {
  std::string_view weapon = "pistol";
  std::vector<std::string_view> perks;
  std::string_view ability = "grenade";
  std::uint8_t tier = 0;
};

/// Player 0 enters afresh at P with the loadout, and aims to the right.
Actor enter_with(Scene& scene, const Loadout& loadout) {
  const Rules& rules = scene.world().rules;
  const WeaponId weapon = weapon_at(position_named(rules.weapons, loadout.weapon));
  Enter entry{.player = entity_at(0),
              .gunner = Gunner{.held = 1, .slots = {{{}, {weapon, max_ammo, loadout.tier}}}},
              .place = scene.at('P'),
              .build = {.ability = static_cast<AbilityId>(position_named(rules.abilities, loadout.ability))}};
  for (const auto name : loadout.perks)
    entry.build.perks.push_back(static_cast<PerkId>(position_named(rules.perks, name)));
  scene.match.apply(entry);
  return scene.player().aim_at(scene.at('P') + Vec{tiles(1), {}});
}

/// Which enemies have been hurt.
std::vector<bool> who_is_hurt(const Scene& scene) {
  std::vector<bool> hurt;
  for (const Enemy& enemy : scene.world().enemies) hurt.push_back(enemy.health < enemy.most_health);
  return hurt;
}

std::vector<Ticks> gaps_between_shots(const Scene& scene) {
  std::vector<Ticks> gaps;
  std::optional<Tick> last;
  for (const WorldEvent& entry : scene.world_events) {
    if (!std::holds_alternative<ShotFired>(entry.event.what)) continue;
    if (last) gaps.push_back(entry.event.tick - *last);
    last = entry.event.tick;
  }
  return gaps;
}

void with_frail_dummies(MatchSetup& setup) { setup.rules.enemies.back().health = 5; }

TEST(Lightning, JumpsFromBodyToBodyButNotThroughAWall) {
  Scene scene{R"(
    P...E#E
    .....#.
    ...E.#.
    E....#.)"};
  enter_with(scene, {"lightning"}).tap_fire();
  scene.run(1s);
  EXPECT_THAT(who_is_hurt(scene), ElementsAre(true, false, true, true));
}

TEST(AShell, PassesOverWallsAndBodiesButItsBlastDoesNot) {
  Scene scene{"P.E.#..E#.E...."};
  enter_with(scene, {"mortar"}).tap_fire();
  scene.run(2s);
  EXPECT_THAT(who_is_hurt(scene), ElementsAre(false, false, true));
}

TEST(AShell, FallsShortOfAWallThatItWouldLandOn) {
  Scene scene{"P.....E#####E"};
  enter_with(scene, {"mortar"}).tap_fire();
  scene.run(2s);
  EXPECT_THAT(who_is_hurt(scene), ElementsAre(true, false));
}

TEST(TheDisc, CutsOnItsWayOutAndAgainOnItsWayBack) {
  for (const std::string_view row : {"P...E...........", "P...E..#"}) {
    Scene scene{row};
    enter_with(scene, {"disc"}).tap_fire();
    scene.run(2s);
    EXPECT_EQ(scene.events<HitLanded>().size(), 2U) << row;
  }
}

TEST(Hornets, FindAFoeThatTheyWereNotAimedAt) {
  Scene scene{field_round("E.....P......", 4)};
  enter_with(scene, {"hornets"}).tap_fire();
  scene.run(2s);
  EXPECT_THAT(who_is_hurt(scene), ElementsAre(true));
}

TEST(TheHarpoon, DragsItsCatchToTheShooter) {
  Scene scene{"P........E."};
  enter_with(scene, {"harpoon"}).tap_fire();
  scene.run(1s);
  EXPECT_TRUE(within(scene.enemy().place, scene.at('P'), tiles(2)));
  EXPECT_TRUE(scene.body(scene.world().id_of(scene.enemy()))->state.is(stunned));
}

TEST(TheSword, SendsABulletBackAtItsShooter) {
  Scene scene{"P.........Q"};
  Actor player = enter_with(scene, {"sword"});
  scene.run(spawn_shield);
  scene.player(1).aim_at(scene.at('P')).tap_fire();
  ASSERT_TRUE(scene.run_until([&] {
    return !scene.world().bullets.empty() && within(scene.world().bullets[0].flight.place, player->place(), tiles(2));
  }));
  player.tap_fire();
  scene.run(1s);
  EXPECT_EQ(player->health, full_health);
  EXPECT_LT(scene.player(1)->health, full_health);
}

TEST(TheRail, FiresOnlyOnceTheTriggerHasBeenHeldForItsCharge) {
  Scene scene{"P...."};
  Actor player = enter_with(scene, {"rail"}).hold_fire();
  scene.run(scene.world().rules.weapon(player->avatar.gunner.weapon()).charge - Ticks{1});
  EXPECT_EQ(player->avatar.gunner.shots_fired, 0);
  scene.run(Ticks{1});
  EXPECT_EQ(player->avatar.gunner.shots_fired, 1);
}

TEST(TheMinigun, SpinsUp) {
  Scene scene{"P...."};
  enter_with(scene, {"minigun"}).hold_fire();
  scene.run(3s);
  const std::vector<Ticks> gaps = gaps_between_shots(scene);
  EXPECT_GT(gaps.front(), gaps.back() * 3);
}

TEST(TheCarbine, FiresThreeShotsForOneTap) {
  Scene scene{"P...."};
  Actor player = enter_with(scene, {"carbine"}).tap_fire();
  scene.run(2s);
  EXPECT_EQ(player->avatar.gunner.shots_fired, 3);
}

TEST(TheMender, HealsAFriend) {
  Scene scene{"P....Q#E", [](MatchSetup& setup) { setup.settings.friendly_fire = true; }};
  scene.run(spawn_shield);
  scene.player().aim_at(scene.at('Q')).tap_fire();
  scene.run(1s);
  ASSERT_LT(scene.player(1)->health, full_health);
  enter_with(scene, {"mender"}).hold_fire();
  scene.run(1s);
  EXPECT_EQ(scene.player(1)->health, full_health);
}

TEST(AFire, GoesOnHurtingAndThenGoesOut) {
  Scene scene{"P...E"};
  enter_with(scene, {.perks = {"incendiary"}}).tap_fire();
  scene.run(Ticks{15});
  const int after_the_hit = scene.enemy().health;
  scene.run(4s);
  const int after_the_fire = scene.enemy().health;
  scene.run(2s);
  EXPECT_LT(after_the_fire, after_the_hit);
  EXPECT_EQ(scene.enemy().health, after_the_fire);
}

TEST(TiersAndPerks, MultiplyDamage) {
  const auto harm = [](const Loadout& loadout) {
    Scene scene{"P...E"};
    enter_with(scene, loadout).tap_fire();
    scene.run(1s);
    return static_cast<double>(Scene::dummy_health - scene.enemy().health);
  };
  const Rules& rules = default_rules();
  const int perk = rules.perks[position_named(rules.perks, "heavy_rounds")].stats[Stat::damage];
  EXPECT_NEAR(harm({.weapon = "rifle", .perks = {"heavy_rounds", "heavy_rounds"}, .tier = 2}),
              harm({"rifle"}) * (1 + perk * 0.02) * (1 + rules.tier_bonus * 0.02), 1);
}

TEST(ExplodingKills, ChainOnlySoFar) {
  Scene scene{"P...E.E.E.E.E.E.E.E", with_frail_dummies};
  enter_with(scene, {.perks = {"volatile"}}).tap_fire();
  scene.run(1s);
  EXPECT_EQ(scene.player()->kills, 1 + max_chain);
}

TEST(Effects, DoOnlySoMuchInATickAndTheRestLater) {
  Scene scene{field_round("P" + std::string(30, 'E'), 1), [](MatchSetup& setup) {
                const Trigger blast{.effect = {.amount = 0, .radius = max_effect_radius}};
                Weapon& gun = setup.rules.weapons[0];
                gun.pellets = max_pellets;
                gun.pierce = max_pierce;
                gun.triggers = {blast, blast, blast};
              }};
  enter_with(scene, {}).tap_fire();
  ASSERT_TRUE(scene.run_until([&] { return !scene.world().pending_effects.empty(); }));
  EXPECT_TRUE(scene.run_until([&] {
    EXPECT_LT(scene.world().effect_work, effect_work_in_tick + 100);
    return scene.world().pending_effects.empty();
  }));
}

TEST(AShieldWall, StopsAFoesBulletsAndNotItsOwners) {
  Scene scene{field_round("P.........Q", 2)};
  Actor player = enter_with(scene, {.ability = "shield_wall"});
  scene.run(spawn_shield);
  press(player.input.presses.ability);
  scene.run(Ticks{2});
  player.tap_fire();
  scene.player(1).aim_at(scene.at('P')).tap_fire();
  scene.run(1s);
  EXPECT_EQ(player->health, full_health);
  EXPECT_LT(scene.player(1)->health, full_health);
}

TEST(AnAbility, WaitsForItsCooldown) {
  Scene scene{"P" + std::string(40, '.')};
  Actor player = enter_with(scene, {.ability = "dash"});
  const auto distance_of_a_press = [&] {
    const Fixed before = player->place().x;
    press(player.input.presses.ability);
    scene.run(Ticks{30});
    return player->place().x - before;
  };
  EXPECT_GT(distance_of_a_press(), tiles(3));
  EXPECT_EQ(distance_of_a_press(), Fixed{});
  scene.run(player->avatar.gunner.ability_wait);
  EXPECT_GT(distance_of_a_press(), tiles(3));
}

TEST(ATurret, ShootsByItselfForItsOwner) {
  Scene scene{field_round("E.....P...", 1), with_frail_dummies};
  press(enter_with(scene, {.ability = "turret"}).input.presses.ability);
  scene.run(2s);
  EXPECT_EQ(scene.player()->kills, 1);
}

TEST(ADecoy, LuresUntilItBursts) {
  Scene scene{"P....E"};
  press(enter_with(scene, {.ability = "decoy"}).input.presses.ability);
  scene.run(1s);
  EXPECT_NE(lure_for(scene.world(), scene.enemy().place), nullptr);
  scene.run(10s);
  EXPECT_EQ(lure_for(scene.world(), scene.enemy().place), nullptr);
  EXPECT_THAT(who_is_hurt(scene), ElementsAre(true));
}

TEST(APerkThatNeedsAFriend, WorksOnlyBesideOne) {
  for (const auto& [row, works] : {std::pair{"Q.P..E", true}, {"Q......P..E", false}}) {
    Scene scene{row};
    enter_with(scene, {.perks = {"live_wire"}});
    scene.run(2s);
    EXPECT_THAT(who_is_hurt(scene), ElementsAre(works));
  }
}

TEST(ABloodPrice, NeverTakesTheLastOfOnesHealth) {
  Scene scene{"P#E", [](MatchSetup& setup) { setup.rules.recovery = 0; }};
  Actor player = enter_with(scene, {.perks = {"blood_price"}});
  scene.run(2min);
  EXPECT_EQ(player->health, 1);
}

TEST(APull, MovesNeitherABossNorANest) {
  for (const std::string kind : {"chaser", "boss", "nest"}) {
    World world = Scene{"P#..W..", starring(kind)}.world();
    const Enemy& enemy = world.enemies.at(0);
    drag(world, world.id_of(enemy), {tiles(1, 4), {}}, 1s);
    EXPECT_EQ(enemy.push != Vec{}, kind == "chaser") << kind;
  }
}

TEST(AFire, KeepsItsHeatAndItsOwnerWhenAWeakerOneIsAdded) {
  World world = Scene{"P..E..Q"}.world();
  const Enemy& enemy = world.enemies.at(0);
  burn(world, world.id_of(enemy), {.attacker = entity_at(0)}, 9, 1s);
  burn(world, world.id_of(enemy), {.attacker = entity_at(1)}, 2, 3s);
  EXPECT_EQ(enemy.afflictions.burn_damage, 9);
  EXPECT_EQ(enemy.afflictions.burnt_by, entity_at(0));
  EXPECT_EQ(enemy.afflictions.burn_beats * beat, 3s);
}

}  // namespace
}  // namespace gridfire
