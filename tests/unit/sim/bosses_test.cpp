#include <set>

#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

class EveryBoss : public testing::TestWithParam<std::string> {
 protected:
  /// Nothing hurts the party, and its pistols hit all that is round the boss, with this damage.
  static Scene arena_with(int players, int damage) {
    Scene scene{field_round("....s.......W....", 5), [&](MatchSetup& setup) {
                  starring(GetParam())(setup);
                  for (Weapon& gun : setup.rules.weapons) gun.damage = 0;
                  for (EnemyKind& kind : setup.rules.enemies) {
                    for (EnemyMove& move : kind.moves) move.amount = move.kind == MoveKind::summon ? move.amount : 0;
                    kind.triggers.clear();
                  }
                  Weapon& gun = setup.rules.weapons[pistol];
                  gun.damage = damage;
                  gun.speed = tiles(2);
                  gun.splash = tiles(2);
                }};
    for (int i = 0; i < players; ++i) scene.match.apply(Enter{entity_at(i)});
    return scene;
  }

  /// Returns how long the boss lived.
  static Ticks fight_it_out(Scene& scene, const std::function<void()>& on_each_tick = [] {}) {
    const Tick start = scene.world().now;
    const int kind = scene.enemy().kind;
    scene.run_until(
        [&] {
          for (int i = 0; i < scene.world().party_size; ++i) scene.player(i).aim_at(scene.enemy().place).hold_fire();
          on_each_tick();
          return !scene.enemy().alive() || scene.enemy().kind != kind;
        },
        5min);
    return scene.world().now - start;
  }
};

INSTANTIATE_TEST_SUITE_P(InTheCatalogue, EveryBoss,
                         testing::Values("warden", "brood_queen", "old_crucible", "rimefang"),
                         [](const auto& boss) { return boss.param; });

TEST_P(EveryBoss, MakesAnEntranceInWhichItNeitherHurtsNorIsHurt) {
  Scene scene = arena_with(1, 100);
  ASSERT_TRUE(scene.run_until([&] { return scene.announced(Milestone::boss_arrived) == 1; }));
  EXPECT_EQ(scene.status().boss, scene.enemy().kind);
  scene.fight(0);
  scene.run(Ticks{150});
  EXPECT_EQ(scene.enemy().stage, MoveStage::posing);
  EXPECT_EQ(scene.enemy().health, scene.enemy().most_health);
  EXPECT_THAT(scene.events<HitTaken>(), testing::IsEmpty());
  EXPECT_THAT(scene.events<HitLanded>(), testing::Contains(testing::Field(&HitLanded::blocked, true)));
}

TEST_P(EveryBoss, HasThreePhasesThatEachAddAMoveAndCallsMinions) {
  Scene scene = arena_with(1, 20);
  std::map<int, std::set<int>> moves_by_phase;
  bool called = false;
  fight_it_out(scene, [&] {
    if (scene.enemy().winding()) moves_by_phase[scene.enemy().rank].insert(scene.enemy().move);
    called = called || scene.enemy().minions > 0;
  });
  ASSERT_EQ(moves_by_phase.size(), 3U);
  for (const int phase : {1, 2}) EXPECT_FALSE(std::ranges::includes(moves_by_phase[phase - 1], moves_by_phase[phase]));
  EXPECT_EQ(scene.announced(Milestone::boss_enraged), 2);
  EXPECT_TRUE(called);
}

TEST_P(EveryBoss, LivesOneToTwoMinutesAgainstAPartyOfAnySizeAndStrength) {
  for (const auto& [players, damage] : {std::pair(1, 8), {1, 400}, {3, 20}, {16, 8}, {16, 400}}) {
    Scene scene = arena_with(players, damage);
    EXPECT_THAT(fight_it_out(scene) / 1s, testing::AllOf(testing::Ge(60), testing::Lt(120)))
        << players << " players, with " << damage << " damage";
  }
}

TEST(AHitOnATiredBoss, ShowsNoMoreDamageThanAnEventHolds) {
  Scene scene{"P....E", [](MatchSetup& setup) {
                setup.rules.enemies.back().most_fight = 1s;
                setup.rules.weapons[pistol].damage = max_damage;
              }};
  scene.run(2s);
  scene.player().aim_at(scene.enemy().place).tap_fire();
  scene.run(1s);
  ASSERT_EQ(scene.events<HitLanded>().size(), 1U);
  EXPECT_EQ(scene.events<HitLanded>()[0].damage, max_damage);
}

}  // namespace
}  // namespace gridfire
