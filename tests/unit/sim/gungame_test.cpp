#include "server/content/rules_file.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

std::string_view weapon_of(Scene& scene, int number) {
  return scene.world().rules.weapon(scene.player(number)->avatar.gunner.weapon()).name.str();
}

/// Waits for the victim, closes in and kills it.
void hunt(Scene& scene, int number, int victim) {
  ASSERT_TRUE(scene.run_until([&] { return scene.player(victim)->alive(); }));
  ASSERT_TRUE(scene.run_until([&] {
    const Vec place = scene.player(victim)->place();
    const bool near = within(place, scene.player(number)->place(), tiles(1));
    scene.player(number).aim_at(place).hold_fire().run(
        near ? std::nullopt : std::optional(angle_of(place - scene.player(number)->place())));
    return !scene.player(victim)->alive();
  })) << weapon_of(scene, number);
  scene.player(number).hold_fire(false).run(std::nullopt);
  scene.run(Ticks{1});
}

TEST(AGunGame, GoesUpTheWholeLadderAndIsWonWithTheSword) {
  Scene scene{field_round("P....Q", 3), ModeKind::gungame};
  for (const Rung rung : default_rules().ladder) {
    ASSERT_EQ(scene.status().phase, Phase::playing);
    ASSERT_EQ(scene.player()->avatar.gunner.weapon(), rung.weapon);
    ASSERT_NO_FATAL_FAILURE(hunt(scene, 0, 1));
  }
  EXPECT_EQ(weapon_of(scene, 0), "sword");
  EXPECT_EQ(scene.announced(Milestone::last_weapon), 1);
  EXPECT_EQ(scene.status().champion, entity_at(0));
}

TEST(AGunGame, KeepsTheRungThroughDeathAndHasNoOtherWeapons) {
  Scene scene{field_round("P.2..Q", 3), ModeKind::gungame};
  scene.walk(0, scene.at('2'));
  EXPECT_EQ(weapon_of(scene, 0), "minigun");
  hunt(scene, 0, 1);
  hunt(scene, 1, 0);
  scene.run(3s);
  EXPECT_EQ(weapon_of(scene, 0), "rocket");
  scene.player().hold_fire().aim_at({});
  scene.run(40s);
  EXPECT_EQ(weapon_of(scene, 0), "rocket") << "it never runs out";
}

TEST(AGunGame, EndsOnItsLastWeaponWhateverTheLimitAndTheRules) {
  for (const bool released : {false, true}) {
    Scene scene{field_round("P....Q", 3), ModeKind::gungame, [&](MatchSetup& setup) {
                  if (released) released_rules(setup);
                  setup.settings.score_limit = 3;
                }};
    for (int kill = 0; kill < 3; ++kill) hunt(scene, 0, 1);
    EXPECT_EQ(weapon_of(scene, 0), released ? "pistol" : "sword");
    EXPECT_EQ(scene.status().champion, entity_at(0));
  }
}

TEST(Mutators, DoWhatTheirNamesSay) {
  const auto under = [](Mutator mutator) { return [=](MatchSetup& setup) { setup.rules = mutator_rules(mutator); }; };
  Scene rifles{"P....Q", under(Mutator::one_hit_rifles)};
  rifles.run(3s);
  rifles.kill(0, 1);
  EXPECT_EQ(rifles.events<ShotFired>().size(), 1U);

  Scene rockets{"P.?..Q", under(Mutator::rockets_only)};
  rockets.walk(0, rockets.at('?'));
  EXPECT_EQ(weapon_of(rockets, 0), "rocket");

  for (const Weapon& weapon : mutator_rules(Mutator::everything_bounces).player_weapons()) EXPECT_EQ(weapon.bounces, 4);

  Scene monsters{field_round("P....Q", 20), under(Mutator::monsters)};
  monsters.run(2s);
  EXPECT_EQ(monsters.world().tally.enemies_alive, 4);
}

}  // namespace
}  // namespace gridfire
