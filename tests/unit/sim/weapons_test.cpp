#include "server/sim/rewind.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

int harm_to(const Enemy& dummy) { return dummy.most_health - dummy.health; }

/// Player 0 fires one shot to the right, and it flies out.
void shoot_once(Scene& scene, int slot) {
  scene.arm(slot).aim_at(scene.player()->place() + Vec{tiles(1), {}}).tap_fire();
  scene.run(3s);
}

TEST(Bullets, CrossWaterAndHitOnlyTheFirstBodyOnce) {
  Scene scene{"P~~~E.E"};
  shoot_once(scene, pistol);
  EXPECT_EQ(harm_to(scene.enemy(0)), scene.weapon(pistol).damage);
  EXPECT_EQ(harm_to(scene.enemy(1)), 0);
  EXPECT_THAT(scene.events<HitLanded>(), testing::ElementsAre(HitLanded{scene.world().id_of(scene.enemy()), 1, false,
                                                                        scene.weapon(pistol).damage}));
  EXPECT_TRUE(scene.world().bullets.empty());
}

TEST(Bullets, EndAtTheirRange) {
  Scene scene{"P.....................E"};
  shoot_once(scene, pistol);
  EXPECT_EQ(harm_to(scene.enemy()), 0);
  EXPECT_EQ(scene.player()->in_flight, InFlight{});
}

TEST(Bullets, HitTheNearerOfTwoBodiesEvenAtTenTilesATick) {
  Scene scene{"E.E..P", [](MatchSetup& setup) { setup.rules.weapons[pistol].speed = max_bullet_speed; }};
  scene.player().aim_at(scene.enemy().place).tap_fire();
  scene.run(Ticks{1});
  EXPECT_EQ(harm_to(scene.enemy(0)), 0);
  EXPECT_GT(harm_to(scene.enemy(1)), 0);
}

TEST(Bullets, KnockBodiesBackButNotThroughAWall) {
  const auto hard = [](MatchSetup& setup) { setup.rules.weapons[pistol].knockback = tiles(1); };
  Scene enemy{"P.E.#.", hard};
  shoot_once(enemy, pistol);
  EXPECT_EQ(cell_of(enemy.enemy().place).x, 3);
  Scene player{"P.Q.#.", hard};
  player.run(spawn_shield);
  shoot_once(player, pistol);
  EXPECT_EQ(cell_of(player.player(1)->place()).x, 3);
}

TEST(Bullets, HaveIdsThatWrapSafely) {
  Scene scene{"P...E", [](MatchSetup& setup) { setup.start = Tick{Ticks{UINT32_MAX - 2}}; }};
  scene.arm(shotgun).aim_at(scene.enemy().place).tap_fire();
  scene.run(Ticks{1});
  std::uint32_t id = scene.world_events.back().first_bullet;
  EXPECT_EQ(id, UINT32_MAX - 2);
  for (const Bullet& bullet : scene.world().bullets) EXPECT_EQ(bullet.id, id++);
  EXPECT_LT(id, 100U);
  scene.run(1s);
  EXPECT_GT(harm_to(scene.enemy()), 0);
  EXPECT_TRUE(scene.world().bullets.empty());
}

TEST(Bullets, NeverOutgrowTheirPool) {
  Scene scene{field_round(std::string(40, '.') + 's' + std::string(40, '.'), 40), ModeKind::horde,
              [](MatchSetup& setup) {
                setup.rules.weapons[pistol] = {
                    .shootspeed = Ticks{1}, .speed = tiles(1, 60), .lifetime = max_bullet_life, .pellets = max_pellets};
                setup.settings.player_slots = 512;
              }};
  for (int i = 0; i < 512; ++i) scene.match.apply(Enter{scene.player(i).hold_fire().id});
  scene.run(Ticks{5});
  EXPECT_EQ(scene.world().bullets.size(), max_bullets);
}

TEST(Bullets, PassThroughFriendsUnlessFriendlyFireIsOn) {
  for (const bool friendly_fire : {false, true}) {
    Scene scene{"P.Q.E", [&](MatchSetup& setup) { setup.settings.friendly_fire = friendly_fire; }};
    scene.run(spawn_shield);
    shoot_once(scene, pistol);
    EXPECT_EQ(scene.player(1)->health < full_health, friendly_fire);
    EXPECT_EQ(harm_to(scene.enemy()) == 0, friendly_fire);
  }
}

TEST(Bullets, CountAsHitsButDoNothingAtADamageScaleOfZero) {
  Scene scene{"P.Q..", [](MatchSetup& setup) { setup.settings.damage_scale = {}; }};
  scene.run(spawn_shield);
  shoot_once(scene, pistol);
  EXPECT_EQ(scene.events<HitLanded>().size(), 1U);
  EXPECT_THAT(scene.events<HitTaken>(), testing::ElementsAre(HitTaken{degrees(180), 0}));
  EXPECT_EQ(scene.player(1)->health, full_health);
  EXPECT_EQ(scene.player(1)->place(), scene.at('Q'));
}

TEST(Bullets, DoHarmInLineWithTheDamageScale) {
  Scene scene{"P.E", [](MatchSetup& setup) { setup.settings.damage_scale = tiles(3); }};
  shoot_once(scene, pistol);
  EXPECT_EQ(harm_to(scene.enemy()), scene.weapon(pistol).damage * 3);
}

TEST(Bullets, KeepTheirSideButNotTheirOwnerWhenTheSlotIsReused) {
  Scene scene{"P.........Q ........... R.........S", ModeKind::tdm,
              [](MatchSetup& setup) { setup.settings.damage_scale = tiles(10); }};
  scene.run(spawn_shield);
  scene.player().aim_at(scene.at('Q')).tap_fire();
  scene.run(Ticks{2});
  scene.match.apply(Leave{entity_at(0)});
  scene.match.apply(Enter{.player = entity_at(4), .place = scene.at('R')});
  scene.match.apply(Leave{entity_at(3)});
  scene.match.apply(Enter{.player = entity_at(0), .place = scene.at('S')});
  ASSERT_EQ(scene.player(0)->team, Team::red);
  scene.run(1s);
  ASSERT_EQ(scene.casualties.size(), 1U);
  EXPECT_EQ(scene.casualties[0].killer, nobody);
  EXPECT_EQ(scene.status().score_of(Team::blue), 1);
  EXPECT_EQ(scene.player(0)->score, 0);
  EXPECT_EQ(scene.player(0)->in_flight, InFlight{});
  EXPECT_THAT(scene.events<HitLanded>(), testing::IsEmpty());
}

TEST(Pistol, NeverRunsOut) {
  Scene scene{"P.."};
  scene.player().hold_fire();
  scene.run(scene.weapon(pistol).shootspeed * 1200);
  EXPECT_EQ(scene.events<ShotFired>().size(), 1200U);
}

TEST(MachineGun, FiresFasterThanThePistolUntilItIsEmpty) {
  Scene scene{"P.."};
  const Weapon& gun = scene.weapon(machine_gun);
  EXPECT_LT(gun.shootspeed, scene.weapon(pistol).shootspeed);
  scene.arm(machine_gun).hold_fire();
  scene.run(gun.shootspeed * gun.ammo);
  EXPECT_EQ(std::ssize(scene.events<ShotFired>()), gun.ammo);
  EXPECT_EQ(scene.player()->avatar.gunner.held, pistol);
}

TEST(Shotgun, LandsEveryPelletUpCloseAndFewAtADistance) {
  Scene close{"... PE. ..."};
  shoot_once(close, shotgun);
  EXPECT_EQ(std::ssize(close.events<HitLanded>()), close.weapon(shotgun).pellets);
  Scene far{field_round("P......E", 3)};
  shoot_once(far, shotgun);
  EXPECT_THAT(std::ssize(far.events<HitLanded>()), testing::AllOf(testing::Ge(1), testing::Le(3)));
}

TEST(Rifle, PiercesALineOfBodiesHittingEachOnce) {
  Scene scene{"P.EEEEEEEEEE"};
  shoot_once(scene, rifle);
  const Weapon& gun = scene.weapon(rifle);
  ASSERT_GT(gun.pierce, 0);
  for (int i = 0; i < 10; ++i) EXPECT_EQ(harm_to(scene.enemy(i)), i <= gun.pierce ? gun.damage : 0) << i;
}

TEST(Ricochet, BouncesPastItsOwnerToHitWhatIsBehind) {
  Scene scene{"E.P..#"};
  shoot_once(scene, ricochet);
  EXPECT_EQ(harm_to(scene.enemy()), scene.weapon(ricochet).damage);
}

TEST(Rocket, HurtsLessTheFurtherFromTheBlastAndItsDirectHitOnce) {
  Scene scene{R"(
    ......E..
    ......E..
    P.....E..
    .........
    .........
    .........
    .........
    ......E..)"};
  shoot_once(scene, rocket);
  EXPECT_EQ(harm_to(scene.enemy(2)), scene.weapon(rocket).damage);
  EXPECT_LT(harm_to(scene.enemy(1)), harm_to(scene.enemy(2)));
  EXPECT_LT(harm_to(scene.enemy(0)), harm_to(scene.enemy(1)));
  EXPECT_GT(harm_to(scene.enemy(0)), 0);
  EXPECT_EQ(harm_to(scene.enemy(3)), 0);
  EXPECT_EQ(scene.events<Blast>().size(), 1U);
}

TEST(Rocket, BlastsAtAWallButNotThroughItNorItsOwner) {
  Scene scene{R"(
    .E#.
    P.#E)"};
  scene.run(spawn_shield);
  shoot_once(scene, rocket);
  EXPECT_GT(harm_to(scene.enemy(0)), 0);
  EXPECT_EQ(harm_to(scene.enemy(1)), 0);
  EXPECT_EQ(scene.player()->health, full_health);
}

TEST(Rocket, IsInFlightOneAtATime) {
  Scene scene{"P....................", [](MatchSetup& setup) { setup.rules.weapons[rocket].shootspeed = Ticks{1}; }};
  scene.arm(rocket).aim_at({tiles(20), tiles(1, 2)}).hold_fire();
  EXPECT_FALSE(scene.run_until([&] { return scene.world().bullets.size() > 1; }, 3s));
  EXPECT_GT(scene.events<ShotFired>().size(), 1U);
}

/// Player 1 runs down a long field. Player 0 fires a thin, instant shot at where it drew player 1 `seen` ago, and says
/// that it lags by `claimed`.
bool hits_runner(Lag seen, Lag claimed, int slot = pistol) {
  std::string picture = "....Q#\n";
  for (int row = 0; row < 30; ++row) picture += row == 8 ? "P....#\n" : ".....#\n";
  Scene scene{picture, [&](MatchSetup& setup) {
                setup.rules.weapons[slot].speed = max_bullet_speed;
                setup.rules.weapons[slot].radius = {};
                if (slot == rocket) setup.rules.weapons[slot].splash = tiles(1);
              }};
  scene.arm(slot);
  scene.run(spawn_shield);
  scene.player(1).run(degrees(90));
  scene.run_until([&] { return scene.player(1)->place().y - run_speed * seen.count() / 4 >= tiles(8); });
  // A rocket is aimed just past it, at the wall.
  const Fixed behind = run_speed * seen.count() / 4 + (slot == rocket ? tiles(3, 4) : -run_speed / 2);
  scene.player().aim_at(scene.player(1)->place() - Vec{{}, behind}).tap_fire().input.lag = claimed;
  scene.run(1s);
  return !scene.events<HitLanded>().empty();
}

TEST(LagCompensation, HitsWhatTheShooterSaw) {
  for (const int quarters : {0, 1, 18, 39, 72}) EXPECT_TRUE(hits_runner(Lag{quarters}, Lag{quarters})) << quarters;
  EXPECT_FALSE(hits_runner(Ticks{12}, Ticks{0}));
  EXPECT_FALSE(hits_runner(Ticks{0}, Ticks{12}));
}

TEST(LagCompensation, IsExactToAQuarterOfATick) {
  Scene scene{"P" + std::string(20, '.')};
  scene.player().run(degrees(0));
  scene.run(1s);
  const World& world = scene.world();
  const auto x_at = [&](int quarters_ago) {
    const auto recorded = [&](int ticks_ago) {
      return place_of(world.history.at(world.now - Ticks{ticks_ago})->bodies[0].spot).x;
    };
    return (recorded(quarters_ago / 4) * (4 - quarters_ago % 4) + recorded(quarters_ago / 4 + 1) * (quarters_ago % 4)) /
           4;
  };
  for (int quarters = 0; quarters <= Lag{most_rewind_on_enemies}.count(); ++quarters) {
    const Rewind rewind(world, Lag{quarters});
    const Sweep sweep = rewind.sweep_of(rewind.frame().bodies[0]);
    EXPECT_EQ(sweep.from.x, x_at(quarters + 4)) << quarters;
    EXPECT_EQ(sweep.to.x, x_at(quarters)) << quarters;
  }
}

TEST(LagCompensation, CoversSplash) {
  EXPECT_TRUE(hits_runner(Ticks{16}, Ticks{16}, rocket));
  EXPECT_FALSE(hits_runner(Ticks{16}, Ticks{0}, rocket));
}

TEST(LagCompensation, GoesNoFurtherBackOnPlayersThanItsLimit) {
  EXPECT_FALSE(hits_runner(Ticks{30}, Ticks{30}));
  EXPECT_TRUE(hits_runner(most_rewind_on_players, Ticks{30}));
}

TEST(LagCompensation, GoesFurtherBackOnEnemies) {
  for (const Ticks lag : {Ticks{0}, most_rewind_on_players, most_rewind_on_enemies}) {
    Scene scene{R"(
      Q...........C
      ~~~~~~~~~~~~~
      ~~~~~~P~~~~~~)",
                [](MatchSetup& setup) { setup.rules.weapons[pistol].speed = max_bullet_speed; }};
    scene.match.apply(Leave{entity_at(0)});
    scene.run_until([&] { return scene.enemy().place.x < tiles(4); });
    scene.match.apply(Enter{.player = entity_at(0), .place = scene.at('P')});
    scene.run(Ticks{1});
    const HistoryFrame& seen = *scene.world().history.at(scene.world().now - most_rewind_on_enemies);
    scene.player().aim_at(place_of(seen.find(scene.world().id_of(scene.enemy()))->spot)).tap_fire().input.lag = lag;
    scene.run(Ticks{1});
    EXPECT_EQ(scene.events<HitLanded>().size(), lag == most_rewind_on_enemies ? 1U : 0U);
  }
}

TEST(LagCompensation, NeverReachesAcrossADeath) {
  Scene scene{"P.Q...R.s", [](MatchSetup& setup) { setup.rules.weapons[pistol].speed = max_bullet_speed; }};
  scene.run(spawn_shield);
  scene.match.apply(Enter{.player = entity_at(1), .place = scene.at('s')});
  scene.player().aim_at(scene.at('Q')).tap_fire().input.lag = Ticks{10};
  scene.run(Ticks{1});
  EXPECT_THAT(scene.events<HitLanded>(), testing::ElementsAre(testing::Field(&HitLanded::victim, entity_at(2))));
}

TEST(LagCompensation, ReachesOnlyAsFarAsAMatchThatHasJustBegun) {
  Scene scene{"PE"};
  scene.player().aim_at(scene.enemy().place).tap_fire().input.lag = 10s;
  scene.run(Ticks{3});
  EXPECT_GT(harm_to(scene.enemy()), 0);
}

}  // namespace

}  // namespace gridfire
