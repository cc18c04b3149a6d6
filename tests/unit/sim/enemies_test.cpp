#include <set>

#include "common/map/ray.hpp"
#include "server/content/rules_file.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

void harmless(MatchSetup& setup) { setup.settings.damage_scale = {}; }

bool has_been_hit(const Scene& scene) { return !scene.events<HitTaken>().empty(); }

TEST(Enemies, WarnBeforeEveryAttack) {
  for (const EnemyKind& kind : default_rules().enemies) {
    if (kind.lifespan > Ticks{0}) continue;
    Scene scene{field_round("..P....W..", 2), [&](MatchSetup& setup) {
                  starring(std::string(kind.name.str()))(setup);
                  harmless(setup);
                }};
    const EntityId id = scene.world().id_of(scene.enemy());
    Ticks warned{};
    bool under_way = false;
    for (int tick = 0; tick < 900 && scene.enemy().alive(); ++tick) {
      const Enemy before = scene.enemy();
      scene.run(Ticks{1});
      const bool fired = std::ranges::any_of(scene.world().events, [&](const WorldEvent& world_event) {
        const auto* shot = std::get_if<ShotFired>(&world_event.event.what);
        return shot != nullptr && shot->shooter == id;
      });
      const BodyState state = scene.enemy().alive() ? scene.body(id)->state : BodyState{};
      const bool attacks =
          fired || state.is(acting) || !scene.enemy().alive() || scene.enemy().attacks != before.attacks;
      if (attacks && !under_way) {
        ASSERT_GE(warned, kind.moves[before.move].wind_up) << kind.name.str();
      }
      under_way = state.is(acting);
      warned = state.is(winding_up) ? warned + Ticks{1} : Ticks{0};
    }
    const bool needs_a_patient = kind.moves[0].kind == MoveKind::mend;
    EXPECT_TRUE(scene.enemy().attacks > 0 || under_way || needs_a_patient) << kind.name.str();
  }
}

TEST(Enemies, NeverFireFromOffScreen) {
  std::string column = "P..\n";
  for (int row = 0; row < 10; ++row) column += "~~~\n";
  for (const std::string& picture : {column + "WGB", "P" + std::string(17, '~') + "WGDB"}) {
    Scene scene{picture};
    scene.run(20s);
    EXPECT_NE(scene.enemy().target, nobody);
    EXPECT_THAT(scene.events<ShotFired>(), testing::IsEmpty());
  }
}

TEST(Enemies, SleepUntilAPlayerComesNear) {
  Scene scene{"P" + std::string(20, '.') + "s" + std::string(18, '.') + "W...."};
  scene.run(5s);
  EXPECT_EQ(scene.enemy().place, scene.at('W'));
  scene.walk(0, scene.at('s'));
  scene.run(2s);
  EXPECT_NE(scene.enemy().place, scene.at('W'));
}

TEST(Enemies, WaitBehindWallsUntilTheySeeAPlayer) {
  Scene scene{"P#C s.."};
  scene.run(5s);
  EXPECT_EQ(scene.enemy().place, scene.at('C'));
}

TEST(Enemies, KeepApart) {
  Scene scene{field_round("....P.....CCCCCC", 4), harmless};
  scene.run(6s);
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < i; ++j) EXPECT_FALSE(within(scene.enemy(i).place, scene.enemy(j).place, tiles(1, 2)));
  }
}

TEST(Enemies, HurtMoreOnHigherDifficulty) {
  int last = 0;
  for (const Level level : {Level::easy, Level::normal, Level::hard}) {
    Scene scene{"P......G", [&](MatchSetup& setup) { setup.settings.difficulty = level; }};
    ASSERT_TRUE(scene.run_until([&] { return has_been_hit(scene); }));
    EXPECT_GT(scene.events<HitTaken>()[0].damage, std::exchange(last, scene.events<HitTaken>()[0].damage));
  }
}

TEST(Enemies, DoNotShootEachOther) {
  Scene scene{"P..E...G", [](MatchSetup& setup) { setup.settings.friendly_fire = true; }};
  EXPECT_TRUE(scene.run_until([&] { return has_been_hit(scene); }));
  EXPECT_EQ(scene.enemy(0).health, Scene::dummy_health);
}

TEST(Enemies, AreNamedAsKillers) {
  Scene scene{"P..C"};
  ASSERT_TRUE(scene.run_until([&] { return !scene.casualties.empty(); }));
  EXPECT_EQ(scene.casualties[0].enemy_kind, scene.enemy().kind);
  EXPECT_EQ(scene.casualties[0].killer, nobody);
  EXPECT_EQ(scene.casualties[0].weapon, std::nullopt);
}

TEST(Wanderer, RoamsAndFiresInManyDirections) {
  Scene scene{field_round(".....P...W....", 4), harmless};
  std::set<std::pair<int, int>> cells;
  scene.run_until([&] { return cells.insert({scene.enemy().place.x.floor(), scene.enemy().place.y.floor()}), false; });
  EXPECT_GT(cells.size(), 15U);
  EXPECT_GT(scene.events<ShotFired>().size(), 8U);
  EXPECT_LT(scene.events<HitTaken>().size(), scene.events<ShotFired>().size() * 3 / 4);
}

TEST(Chaser, FindsItsWayRoundWaterAndThroughDoors) {
  Scene scene{R"(
    P...~...C
    ###.~.###
    ....~....
    .#######.
    .........)"};
  EXPECT_TRUE(scene.run_until([&] { return has_been_hit(scene); }, 10s));
}

TEST(Chaser, CallsItsPack) {
  Scene scene{R"(
    P.......C.
    #########.
    .......C..)"};
  scene.run(1s);
  EXPECT_TRUE(scene.enemy(1).alert);
}

TEST(Chaser, DoesNotBiteThroughAWall) {
  Scene scene{"P#C", [](MatchSetup& setup) {
                setup.rules.enemies[1].radius = max_body_radius;
                remove_exits(setup);
              }};
  scene.run(10s);
  EXPECT_TRUE(scene.enemy().alert);
  EXPECT_FALSE(has_been_hit(scene));
}

TEST(Chaser, MissesAPlayerWhoRunsFromItsWindUp) {
  Scene scene{"C.P" + std::string(30, '.')};
  scene.run(spawn_shield);
  ASSERT_TRUE(scene.run_until([&] { return !scene.enemy().winding(); }));
  ASSERT_TRUE(scene.run_until([&] { return scene.enemy().winding(); }));
  scene.world_events.clear();
  scene.player().run(degrees(0));
  scene.run(3s);
  EXPECT_FALSE(has_been_hit(scene));
}

TEST(Chaser, DiesInTwoPistolHits) {
  Scene scene{"P.........C"};
  scene.fight(0);
  ASSERT_TRUE(scene.run_until([&] { return !scene.enemy().alive(); }));
  EXPECT_EQ(scene.events<HitLanded>().size(), 2U);
  EXPECT_EQ(scene.body(scene.world().id_of(scene.enemy())), nullptr);
  EXPECT_EQ(scene.player()->score, scene.world().kind_of(scene.enemy()).score);
}

TEST(Gunner, KeepsItsDistance) {
  for (const char* picture : {"P.G................", "P...............G.."}) {
    Scene scene{picture, harmless};
    scene.run(10s);
    EXPECT_THAT(scene.enemy().place.x.floor(), testing::AllOf(testing::Ge(5), testing::Le(10)));
    EXPECT_TRUE(has_been_hit(scene));
  }
}

TEST(Gunner, ShotsCanBeHoppedOver) {
  Scene scene{"..P......G"};
  for (int shot = 0; shot < 4; ++shot) {
    const std::vector<Bullet>& bullets = scene.world().bullets;
    ASSERT_TRUE(scene.run_until([&] { return !bullets.empty() && bullets[0].flight.place.x < tiles(4); }));
    scene.player().hop();
    scene.run_until([&] { return bullets.empty(); });
  }
  EXPECT_FALSE(has_been_hit(scene));
}

TEST(Dodger, SidestepsOneBulletButNotAStream) {
  Scene scene{field_round("P........D...", 5), [](MatchSetup& setup) { setup.rules.enemies[3].speed = {}; }};
  scene.run(Ticks{30});
  scene.player().aim_at(scene.enemy().place).tap_fire();
  scene.run(Ticks{25});
  EXPECT_THAT(scene.events<HitLanded>(), testing::IsEmpty());
  EXPECT_GT(abs(scene.enemy().place.y - scene.at('D').y), tiles(1));
  EXPECT_TRUE(scene.run_until([&] { return scene.fight(0), !scene.enemy().alive(); }, 5s));
}

TEST(ABossOfVersionOne, FiresFansAndRings) {
  Scene scene{field_round("P.........B", 3), [](MatchSetup& setup) {
                released_rules(setup);
                harmless(setup);
              }};
  std::set<std::size_t> volleys;
  scene.run_until(
      [&] {
        volleys.insert(std::exchange(scene.world_events, {}).size());
        return false;
      },
      8s);
  EXPECT_TRUE(volleys.contains(1));
  EXPECT_GE(*volleys.rbegin(), 4U);
  EXPECT_EQ(scene.announced(Milestone::boss_arrived), 1);
}

TEST(ABossOfVersionOne, GrowsWithThePartyAndShowsItsHealth) {
  Scene scene{"PQR.......B", released_rules};
  scene.run(1s);
  EXPECT_EQ(scene.enemy().health, scene.world().kind_of(scene.enemy()).health * 2);
  EXPECT_EQ(scene.status().boss_health, 100);
  scene.fight(0);
  scene.run(3s);
  EXPECT_EQ(scene.enemy().most_health - scene.enemy().health,
            std::ssize(scene.events<HitLanded>()) * scene.weapon(pistol).damage);
  EXPECT_LT(scene.status().boss_health, 100);
}

TEST(AWarmUp, HasHarmlessTargetsInSightUntilPlayBegins) {
  Scene scene{field_round(".........P.........", 7), [](MatchSetup& setup) { setup.settings.wait_for_ready = true; }};
  scene.run(10s);
  EXPECT_FALSE(has_been_hit(scene));
  EXPECT_TRUE(scene.run_until([&] { return scene.fight(0), !scene.events<BodyDied>().empty(); }, 5s));
  scene.run(Ticks{45});
  EXPECT_GT(scene.world().tally.enemies_alive, 0);
  scene.match.apply(Begin{});
  EXPECT_EQ(scene.world().tally.enemies_alive, 0);
}

TEST(KeptEnemies, AreReplacedAtOnceInAnyModeAndNeverOnTopOfAPlayer) {
  for (const ModeKind mode : {ModeKind::campaign, ModeKind::horde, ModeKind::dm, ModeKind::tdm, ModeKind::ctf}) {
    Scene scene{field_round("f.....P.....g", 5), mode, [](MatchSetup& setup) {
                  setup.settings.enemies = 20;
                  setup.rules.waves.clear();
                  setup.rules.enemies = {{.name = "sheep", .radius = tiles(3, 8)}};
                }};
    while (scene.world().tally.kills < 30) {
      scene.fight(0);
      scene.run(Ticks{1});
      ASSERT_GE(scene.world().tally.enemies_alive, 20);
      ASSERT_TRUE(mode == ModeKind::horde || scene.world().enemies.size() == 20);
      for (const Enemy& enemy : scene.world().enemies) {
        const bool fresh = enemy.alive() && scene.body(scene.world().id_of(enemy)) == nullptr;
        ASSERT_FALSE(fresh && within(enemy.place, scene.player()->place(), tiles(2)));
      }
    }
  }
}

TEST(KeptEnemies, AreSpreadOverAllThatCanBeReached) {
  Scene scene{"s" + std::string(99, '.') + "#.........", [](MatchSetup& setup) { setup.settings.enemies = 200; }};
  std::set<int> tens;
  for (const Enemy& enemy : scene.world().enemies) tens.insert(enemy.place.x.floor() / 10);
  EXPECT_THAT(tens, testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST(KeptEnemies, ComeBackOutOfSight) {
  Scene scene{"P" + std::string(99, '.'), [](MatchSetup& setup) {
                setup.settings.enemies = 60;
                setup.rules.enemies = {{.name = "sheep", .radius = tiles(3, 8)}};
              }};
  scene.run_until([&] { return scene.fight(0), false; }, 10s);
  EXPECT_GT(scene.world().tally.kills, 3);
  for (const Enemy& enemy : scene.world().enemies) EXPECT_GT(enemy.place.x, tiles(17));
}

}  // namespace

}  // namespace gridfire
