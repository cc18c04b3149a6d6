#include "common/map/aim.hpp"
#include "server/sim/enemies/strength.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

/// Makes the picture's pickups into these aims, in the order of their letters, and lets nothing hurt.
Scene::Change with_aims(std::vector<Aim> aims) {
  return [aims = std::move(aims)](MatchSetup& setup) {
    Map map = *setup.map;
    auto aim = aims.begin();
    for (Marker& marker : map.markers) {
      if (marker.kind == MarkerKind::pickup)
        marker = {.kind = MarkerKind::aim, .cell = marker.cell, .name = std::string(name_of(*aim++))};
    }
    setup.map = std::make_shared<Map>(map);
    setup.settings.damage_scale = {};
  };
}

bool is_open(const Scene& scene) { return scene.announced(Milestone::way_opened) == 1; }

TEST(Pylons, AreTouchedInAnyOrderAndKeepTheExitShutUntilThen) {
  Scene scene{"1..P..>..2", with_aims({Aim::pylon, Aim::pylon})};
  scene.walk(0, scene.at('>'));
  scene.run(12s);
  EXPECT_EQ(scene.announced(Milestone::exit_reached), 0);
  EXPECT_EQ(scene.beacons(BeaconKind::exit), 0);
  EXPECT_EQ(scene.status().objective.str(), "Find and touch 2 pylons");
  scene.walk(0, scene.at('2'));
  EXPECT_EQ(scene.beacons(BeaconKind::pylon), 1);
  scene.walk(0, scene.at('1'));
  EXPECT_TRUE(is_open(scene));
  EXPECT_EQ(scene.beacons(BeaconKind::exit), 1);
}

TEST(ALair, IsDoneWhenItsNestIsDestroyed) {
  Scene scene{"P......1..>", [](MatchSetup& setup) {
                with_aims({Aim::lair})(setup);
                setup.settings.damage_scale = tiles(20);
              }};
  EXPECT_EQ(scene.count("nest"), 1);
  EXPECT_EQ(scene.beacons(BeaconKind::lair), 1);
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), is_open(scene); }));
  EXPECT_EQ(scene.count("nest"), 0);
}

TEST(ALair, DoesNotWaitForWhatItsNestHasHatched) {
  Scene scene{field_round("P......1..>", 3), [](MatchSetup& setup) {
                with_aims({Aim::lair})(setup);
                setup.settings.damage_scale = tiles(1);
                setup.rules.weapons[pistol].pierce = max_pierce;
                for (EnemyKind& kind : setup.rules.enemies) {
                  if (kind.rooted) continue;
                  kind.health = max_enemy_health;
                  kind.moves.clear();
                }
              }};
  ASSERT_TRUE(scene.run_until([&] { return scene.count("swarmer") > 0; }));
  scene.player().aim_at(scene.at('1')).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return scene.count("nest") == 0; }));
  scene.run(1s);
  EXPECT_GT(scene.count("swarmer"), 0);
  EXPECT_TRUE(is_open(scene));
}

TEST(ACore, IsCarriedToItsSocketAndGoesHomeIfItsCarrierLeaves) {
  Scene scene{"Q.....2....P..1..>", with_aims({Aim::core, Aim::socket})};
  scene.walk(0, scene.at('1'));
  EXPECT_EQ(scene.beacons(BeaconKind::socket), 1);
  scene.walk(0, scene.at('P'));
  scene.match.apply(Leave{entity_at(0)});
  scene.run(1s);
  ASSERT_EQ(scene.beacons(BeaconKind::core), 1);
  EXPECT_NE(scene.status().beacons[0].cell, cell_of(scene.at('1')));
  scene.run(31s);
  EXPECT_EQ(scene.status().beacons[0].cell, cell_of(scene.at('1')));
  scene.walk(1, scene.at('1'));
  EXPECT_FALSE(is_open(scene));
  scene.walk(1, scene.at('2'));
  EXPECT_TRUE(is_open(scene));
  EXPECT_FALSE(scene.player(1)->carrying);
}

TEST(AZone, CountsAndCallsEnemiesOnlyWhileSomebodyStandsInIt) {
  Scene scene{field_round("P.......1..>", 8), with_aims({Aim::zone})};
  scene.run(1min);
  EXPECT_EQ(scene.world().tally.enemies_alive, 0);
  const auto hold = [&] {
    scene.player().run(angle_of(scene.at('1') - scene.player()->place()));
    return is_open(scene);
  };
  EXPECT_FALSE(scene.run_until(hold, 30s));
  EXPECT_GT(scene.world().tally.enemies_alive, 0);
  EXPECT_TRUE(scene.run_until(hold, 15s));
}

TEST(AHorn, BeginsASiegeThatEndsByTheClock) {
  Scene scene{field_round("P...1..>", 8), with_aims({Aim::horn})};
  scene.walk(0, scene.at('1'));
  EXPECT_EQ(scene.announced(Milestone::siege_began), 1);
  const Tick end = scene.status().deadline.value();
  ASSERT_TRUE(scene.run_until([&] { return is_open(scene); }, 1min));
  EXPECT_EQ(scene.world().now, end);
}

TEST(AMapWithAimsAndNoExit, IsWonByThem) {
  Scene scene{"P...1", ModeKind::campaign, [](MatchSetup& setup) {
                with_aims({Aim::pylon})(setup);
                remove_exits(setup);
              }};
  EXPECT_EQ(scene.status().phase, Phase::playing);
  scene.walk(0, scene.at('1'));
  EXPECT_EQ(scene.status().winner, Team::blue);
}

TEST(AMarkedElite, IsOneAndGivesASecondCardOnlyIfItFalls) {
  for (const bool defeated : {false, true}) {
    Scene scene{field_round(">..P.......W", 2), [](MatchSetup& setup) {
                  starring("elite wanderer")(setup);
                  setup.settings.damage_scale = tiles(20);
                }};
    ASSERT_NE(elite_of(scene.world(), scene.enemy()), nullptr);
    if (defeated) {
      ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), scene.world().tally.enemies_alive == 0; }));
    }
    scene.walk(0, scene.at('>'));
    ASSERT_TRUE(scene.run_until([&] { return scene.player()->offer.has_value(); }));
    EXPECT_EQ(scene.player()->offer->owed, defeated ? 2 : 1);
  }
}

}  // namespace
}  // namespace gridfire
