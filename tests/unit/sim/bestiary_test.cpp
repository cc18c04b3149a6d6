// What each enemy does, and that the answer in its description works.

#include <set>

#include "server/content/rules_file.hpp"
#include "server/sim/enemies/acts.hpp"
#include "tests/support/builds.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

int harm_taken(const Scene& scene) {
  int total = 0;
  for (const HitTaken& hit : scene.events<HitTaken>()) total += hit.damage;
  return total;
}

/// Ends the player's spawn shield, and runs until the first enemy is `lead` from the end of its wind-up.
void await_attack(Scene& scene, Ticks lead) {
  scene.player().tap_fire();
  ASSERT_TRUE(
      scene.run_until([&] { return scene.enemy().winding() && scene.enemy().ready_at - scene.world().now == lead; }));
}

/// Returns what the next attack of the W does to a player who stands still, or who runs aside `lead` before it.
int harm_from_one_attack(const std::string& kind, std::string_view row, Ticks lead, bool steps_aside) {
  Scene scene{field_round(row, 6), starring(kind)};
  await_attack(scene, lead);
  if (steps_aside) scene.player().run(angle_of(scene.enemy().place - scene.player()->place()) + degrees(110));
  scene.run(lead + Ticks{84});
  return harm_taken(scene);
}

TEST(BuiltInEnemies, AreSixteenAndFourBossesEachWithALookAndADescription) {
  const Rules& rules = default_rules();
  std::set<std::string_view> looks;
  std::set<std::string_view> bosses;
  for (const WaveMix& mix : rules.waves) {
    for (const int kind : mix.kinds) looks.insert(rules.enemies[kind].look.str());
    if (mix.boss) bosses.insert(rules.enemies[*mix.boss].look.str());
  }
  EXPECT_EQ(looks.size(), 16U);
  EXPECT_EQ(bosses.size(), 4U);
  for (const EnemyKind& kind : rules.enemies) EXPECT_FALSE(kind.description.empty()) << kind.name.str();
}

TEST(BuiltInEnemies, WarnForAtLeastThreeTenthsOfASecond) {
  for (const EnemyKind& kind : default_rules().enemies) {
    for (const EnemyMove& move : kind.moves) EXPECT_GE(move.wind_up, 300ms) << kind.name.str();
  }
}

TEST(BuiltInEnemies, DoNoHarmThroughAWallUnlessTheyLob) {
  for (const EnemyKind& kind : default_rules().enemies) {
    const auto lobs = [](const EnemyMove& move) {
      return move.gun && default_rules().weapon(*move.gun).path == Path::lobbed;
    };
    if (std::ranges::any_of(kind.moves, lobs) || kind.lifespan > Ticks{0}) continue;
    Scene scene{".#... P#W.. .#...", [&](MatchSetup& setup) {
                  starring(std::string(kind.name.str()))(setup);
                  remove_exits(setup);
                }};
    scene.run(12s);
    EXPECT_EQ(harm_taken(scene), 0) << kind.name.str();
  }
}

TEST(AnAimedAttack, HitsAPlayerWhoStandsAndMissesOneWhoStepsAside) {
  for (const auto& [kind, lead] : std::map<std::string, Ticks>{
           {"charger", Ticks{15}}, {"sniper", Ticks{20}}, {"mortar", Ticks{1}}, {"burrower", Ticks{30}}}) {
    EXPECT_GT(harm_from_one_attack(kind, "......P........W..", lead, false), 0) << kind;
    EXPECT_EQ(harm_from_one_attack(kind, "......P........W..", lead, true), 0) << kind;
  }
}

TEST(Charger, IsStunnedByAWall) {
  Scene scene{field_round("#.P.......W", 4), starring("charger")};
  await_attack(scene, Ticks{15});
  scene.player().run(degrees(90));
  ASSERT_TRUE(scene.run_until([&] { return scene.enemy().stunned(); }, 2s));
  const Vec place = scene.enemy().place;
  scene.run(Ticks{90});
  EXPECT_EQ(scene.enemy().place, place);
}

TEST(Bomber, BurstsBesideAPlayerAndEarnsNoPoints) {
  Scene scene{"P...............W", starring("bomber")};
  ASSERT_TRUE(scene.run_until([&] { return !scene.enemy().alive(); }));
  scene.run(Ticks{2});
  EXPECT_GT(harm_taken(scene), 20);
  EXPECT_EQ(scene.player()->score, 0);
}

TEST(Bomber, HurtsItsOwnSideWhenItIsShot) {
  Scene scene{"P.....~WE", starring("bomber")};
  scene.player().aim_at(scene.at('W')).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return !scene.enemy(1).alive(); }));
  scene.run(Ticks{2});
  EXPECT_LT(scene.enemy(0).health, Scene::dummy_health - 20);
}

TEST(Shieldbearer, StopsBulletsFromTheFrontButNotFromBehindNorABlast) {
  const auto health_lost = [](int shooter, Slot slot) {
    Scene scene{"P..~W~.....Q", starring("shieldbearer")};
    scene.run(4s);
    scene.arm(slot, shooter).aim_at(scene.enemy().place).tap_fire();
    scene.run(1s);
    return scene.enemy().most_health - scene.enemy().health;
  };
  EXPECT_EQ(health_lost(0, rifle), 0);
  EXPECT_GT(health_lost(1, rifle), 0);
  EXPECT_GT(health_lost(0, rocket), 0);
}

TEST(Healer, HidesBehindAnotherEnemyAndMendsIt) {
  Scene scene{"........W... P.....E..... ............", starring("healer")};
  scene.run(3s);
  EXPECT_GT(scene.enemy(1).place.x, scene.enemy(0).place.x + tiles(1));
  scene.player().aim_at(scene.at('E')).tap_fire();
  ASSERT_TRUE(scene.run_until([&] { return scene.enemy(0).health < Scene::dummy_health; }));
  EXPECT_TRUE(scene.run_until([&] { return scene.enemy(0).health == Scene::dummy_health; }, 3s));
}

TEST(Nest, KeepsUpItsBroodUntilItIsDestroyed) {
  Scene scene{field_round("P.~....W..", 0), starring("nest")};
  const int most = scene.world().kind_of(scene.enemy()).moves[0].most;
  scene.run(30s);
  EXPECT_EQ(scene.count("swarmer"), most);
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), scene.world().tally.enemies_alive == 0; }));
  scene.run(10s);
  EXPECT_EQ(scene.count("swarmer"), 0);
}

TEST(Mortar, ShellsAPlayerBehindAWall) {
  Scene scene{"....#..... .P..#...W. ....#.....", [](MatchSetup& setup) {
                starring("mortar")(setup);
                remove_exits(setup);
              }};
  EXPECT_TRUE(scene.run_until([&] { return harm_taken(scene) > 0; }, 10s));
}

TEST(Splitter, MakesTwoAndThenFour) {
  Scene scene{"P.~.....W..", starring("splitter")};
  EXPECT_TRUE(scene.run_until([&] { return scene.fight(0), scene.count("half_splitter") == 2; }));
  EXPECT_TRUE(scene.run_until([&] { return scene.fight(0), scene.world().tally.enemies_alive == 0; }));
  EXPECT_EQ(scene.world().tally.kills, 1 + 2 + 4);
}

TEST(Swarmers, FanOutAsTheyCome) {
  Scene scene{field_round("P...........WWWW", 5), starring("swarmer")};
  scene.run(1s);
  const auto [top, bottom] =
      std::ranges::minmax(scene.world().enemies, {}, [](const Enemy& one) { return one.place.y; });
  EXPECT_GT(bottom.place.y - top.place.y, tiles(3, 2));
}

TEST(Burrower, CanBeHitOnlyWhileItRests) {
  Scene scene{"P.............W", starring("burrower")};
  ASSERT_TRUE(scene.run_until([&] { return scene.enemy().stage == MoveStage::tunnelling; }));
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), scene.enemy().stage == MoveStage::walking; }));
  EXPECT_THAT(scene.events<HitLanded>(), testing::IsEmpty());
  EXPECT_TRUE(scene.run_until([&] { return scene.fight(0), !scene.enemy().alive(); }, 2s));
}

TEST(Minelayer, LeavesMinesThatBurstWhenTroddenOnAndDoNotOutlastIt) {
  Scene scene{field_round(".......P....W..", 7), starring("minelayer")};
  ASSERT_TRUE(scene.run_until([&] { return scene.count("spike_mine") == 3; }));
  EXPECT_EQ(harm_taken(scene), 0);
  EXPECT_EQ(scene.world().foes_alive, 1) << "no wave waits for a mine";
  scene.walk(0, scene.enemy(1).place);
  scene.run(1s);
  EXPECT_GT(harm_taken(scene), 0);
}

TEST(Grabber, HoldsAPlayerUntilAFriendShootsIt) {
  Scene scene{"W...P.........Q", starring("grabber")};
  ASSERT_TRUE(scene.run_until([&] { return scene.player()->avatar.grip > 0; }));
  scene.player().run(degrees(0)).aim_at(scene.enemy().place).hold_fire();
  scene.run(2s);
  EXPECT_TRUE(within(scene.player()->place(), scene.at('P'), tiles(1)));
  EXPECT_THAT(scene.events<ShotFired>(), testing::IsEmpty());
  EXPECT_GT(harm_taken(scene), 0);
  scene.fight(1);
  EXPECT_TRUE(scene.run_until([&] { return scene.player()->avatar.grip == 0; }, 1s));
}

TEST(Grabber, LetsGoOfALonePlayerWhoStruggles) {
  Scene scene{"W...P.........", starring("grabber")};
  ASSERT_TRUE(scene.run_until([&] { return scene.player()->avatar.grip > 0; }));
  for (int hop = 0; hop < 5; ++hop) {
    EXPECT_EQ(scene.enemy().stage, MoveStage::holding);
    scene.player().hop();
    scene.run(Ticks{10});
  }
  EXPECT_EQ(scene.enemy().stage, MoveStage::walking);
}

/// Sends waves of chasers that cannot hurt, until an elite with the trait is among them.
class EveryElite : public testing::TestWithParam<std::string_view> {
 protected:
  static void only_this_trait(MatchSetup& setup) {
    Rules& rules = setup.rules;
    rules.elites = {rules.elites[position_named(rules.elites, GetParam())]};
    rules.waves = {{.name = "chasers", .kinds = {static_cast<int>(position_named(rules.enemies, "chaser"))}}};
    rules.perks.clear();
    rules.escalation = {.size = 4, .size_growth = 0, .elite_growth = 100, .ammo_drops = 0, .health_drops = 0};
    rules.escalation.weapon_drops = 0;
    for (EnemyKind& kind : rules.enemies) kind.moves.clear();
  }
};

INSTANTIATE_TEST_SUITE_P(InTheCatalogue, EveryElite,
                         testing::Values("swift", "armoured", "volatile", "mending", "frenzied", "brood"));

TEST_P(EveryElite, ShowsItsTraitIsTougherAndAlwaysDropsSomething) {
  Scene scene{field_round(".........P.........", 7), ModeKind::horde, only_this_trait};
  const World& world = scene.world();
  const auto is_elite = [](const Enemy& enemy) { return enemy.alive() && enemy.rank > 0; };
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), std::ranges::any_of(world.enemies, is_elite); }, 5min));
  const EntityId id = world.id_of(*std::ranges::find_if(world.enemies, is_elite));
  EXPECT_EQ(rank_in(scene.body(id)->state.form), 1);
  EXPECT_GT(world.enemy(id).most_health, world.kind_of(world.enemy(id)).health * 3 / 2);
  EXPECT_TRUE(std::ranges::none_of(world.pickups, &Pickup::present));
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), !is_elite(world.enemy(id)); }));
  EXPECT_TRUE(std::ranges::any_of(world.pickups, &Pickup::present));
  scene.run(Ticks{2});
  const auto is_hostile = [](const Bullet& bullet) { return bullet.cause.team == Team::monsters; };
  EXPECT_EQ(std::ranges::any_of(world.bullets, is_hostile), GetParam() == "volatile");
  EXPECT_EQ(scene.count("swarmer") > 0, GetParam() == "brood");
}

TEST(AnEnemyThatHasWoundUp, HoldsItsFireIfItsTargetHasLeftTheScreen) {
  for (const std::string kind : {"gunner", "sniper", "mortar"}) {
    Scene scene{field_round(std::string(40, '.') + "P........W..", 2), starring(kind)};
    await_attack(scene, Ticks{1});
    for (const bool has_left : {false, true}) {
      World world = scene.world();
      world.bullets.clear();
      if (has_left) world.players[0].avatar.runner.place.x = tiles(1);
      Turn turn(world, world.enemies.at(0));
      act(turn);
      EXPECT_EQ(world.bullets.empty(), has_left) << kind;
    }
  }
}

TEST(Grabber, CatchesNobodyWhoIsShieldedOrInTheAir) {
  const auto catches = [](World world) {
    Enemy& grabber = world.enemies.at(0);
    grabber.place = world.players[0].place() - Vec{tiles(1, 2), {}};
    Turn turn(world, grabber);
    act(turn);
    return world.players[0].avatar.grip > 0;
  };
  Scene scene{"W...P.........", starring("grabber")};
  await_attack(scene, Ticks{10});
  EXPECT_TRUE(catches(scene.world()));

  World with_shield = scene.world();
  with_shield.players[0].shield_ends = with_shield.now + 1s;
  EXPECT_FALSE(catches(with_shield));

  scene.player().hop();
  scene.run(Ticks{3});
  EXPECT_FALSE(catches(scene.world()));
}

TEST(Healer, MendsNeitherAnotherHealerNorABoss) {
  for (const std::string_view row : {"P#.C.W", "P#.W.W", "P#.B.W"}) {
    Scene scene{row, starring("healer")};
    scene.run(Ticks{1});
    World world = scene.world();
    --world.enemies.at(0).health;
    Enemy& healer = world.enemies.at(1);
    healer.target = entity_at(0);
    Turn turn(world, healer);
    EXPECT_EQ(anyone_to_mend(turn), row[3] == 'C') << row;
  }
}

}  // namespace
}  // namespace gridfire
