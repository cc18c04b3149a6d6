#include <set>

#include "common/map/ray.hpp"
#include "common/rules/slide.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

int team_size(const Scene& scene, Team team) {
  return static_cast<int>(std::ranges::count_if(
      scene.world().players, [&](const Player& player) { return player.playing() && player.team == team; }));
}

TEST(Players, MoveExactlyAsTheirClientsPredict) {
  Scene scene{field_round("..#..P..~~..#", 3)};
  Avatar predicted = scene.player()->avatar;
  Input& input = scene.player().input;
  Random random{1};
  for (int tick = 0; tick < 1000; ++tick) {
    if (random.percent(10)) input.heading = wrap_angle(random.below(Angle::turn));
    if (random.percent(5)) press(input.presses.hop);
    if (random.percent(5)) press(input.presses.fire);
    act(predicted, input, {}, scene.world().rules, scene.world().grid());
    scene.run(Ticks{1});
    ASSERT_EQ(scene.player()->avatar, predicted);
    ASSERT_EQ(scene.body(entity_at(0))->spot, spot_of(predicted.runner.place));
    ASSERT_EQ(scene.body(entity_at(0))->state.is(hopping), predicted.runner.airborne());
  }
}

TEST(Players, DieLeaveNoBodyAndRespawnAfterTwoSecondsWithOnlyThePistol) {
  Scene scene{"P...Q......"};
  const std::uint8_t life = scene.arm(rifle, 1)->life;
  scene.kill(0, 1);
  EXPECT_EQ(scene.body(entity_at(1)), nullptr);
  EXPECT_EQ(scene.events<BodyDied>().at(0).body.id, entity_at(1));
  EXPECT_TRUE(scene.events<HitLanded>().back().fatal);
  EXPECT_EQ(scene.casualties.at(0).killer, entity_at(0));
  EXPECT_EQ(scene.casualties.at(0).weapon, weapon_at(pistol));
  EXPECT_EQ(scene.player(0)->kills, 1);
  EXPECT_EQ(scene.player(1)->deaths, 1);
  scene.run(2s - Ticks{1});
  EXPECT_EQ(scene.player(1)->presence, Presence::dead);
  scene.run(Ticks{1});
  EXPECT_EQ(scene.player(1)->health, full_health);
  EXPECT_NE(scene.body(entity_at(1))->state.life, life);
  EXPECT_FALSE(scene.player(1)->avatar.gunner.has(rifle));
}

TEST(Players, DoNotActOnKeysThatTheyPressedWhileDead) {
  Scene scene{"P...Q"};
  scene.kill(0, 1);
  scene.player(1).hop().tap_fire();
  scene.run(2s + Ticks{5});
  EXPECT_EQ(scene.body(entity_at(1))->state.flags, shielded);
}

TEST(Players, HealAfterFiveSecondsUnhurt) {
  Scene scene{"P.Q"};
  scene.run(spawn_shield);
  scene.player().aim_at(scene.at('Q')).tap_fire();
  scene.run(healing_delay);
  EXPECT_EQ(scene.body(entity_at(1))->state.health, full_health - scene.weapon(pistol).damage);
  scene.run(2s);
  EXPECT_EQ(scene.player(1)->health, full_health);
}

TEST(Spawning, ShieldsAPlayerForTwoSeconds) {
  Scene scene{"P.Q"};
  scene.player().aim_at(scene.at('Q')).hold_fire();
  scene.run(spawn_shield - Ticks{2});
  EXPECT_EQ(scene.player(1)->health, full_health);
  EXPECT_TRUE(scene.body(entity_at(1))->state.is(shielded));
  scene.run(Ticks{20});
  EXPECT_LT(scene.player(1)->health, full_health);
}

TEST(Spawning, ShieldEndsOnFiring) {
  Scene scene{"P.Q"};
  scene.player(0).aim_at(scene.at('Q')).hold_fire();
  scene.player(1).tap_fire();
  scene.run(Ticks{10});
  EXPECT_LT(scene.player(1)->health, full_health);
}

TEST(Spawning, GivesACrowdDifferentFreePlacesThoughThereIsOneSpawn) {
  for (const ModeKind mode : {ModeKind::dm, ModeKind::tdm, ModeKind::horde}) {
    Scene scene{field_round("...~~.#....s....#.~~......", 8), mode,
                [](MatchSetup& setup) { setup.settings.player_slots = 200; }};
    std::set<std::pair<int, int>> cells;
    for (int i = 0; i < 200; ++i) {
      scene.match.apply(Enter{entity_at(i)});
      if (i % 50 == 0) scene.run(Ticks{1});
      const Vec place = scene.player(i)->place();
      EXPECT_TRUE(fits(scene.world().grid(), {player_radius}, place));
      cells.insert({place.x.floor(), place.y.floor()});
    }
    EXPECT_EQ(cells.size(), 200U);
  }
}

TEST(Spawning, ChoosesAPlaceAwayFromFoesAndOutOfTheirSight) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Scene scene{R"(
      s...#...P.s......s
      ..................)",
                [&](MatchSetup& setup) { setup.settings.seed = seed; }};
    scene.match.apply(Enter{entity_at(1)});
    EXPECT_EQ(cell_of(scene.player(1)->place()), (Cell{0, 0}));
  }
}

TEST(Spawning, NeverPutsAnyoneInASealedRoom) {
  Scene scene{"s..#.... ...#...."};
  for (int i = 0; i < 16; ++i) {
    scene.match.apply(Enter{entity_at(i)});
    EXPECT_LT(scene.player(i)->place().x, tiles(3));
  }
}

TEST(Spawning, KeepsTeamsToTheirOwnSpawns) {
  Scene scene{"b..................r", ModeKind::tdm};
  for (int i = 0; i < 2; ++i) scene.match.apply(Enter{entity_at(i)});
  EXPECT_EQ(scene.player(0)->place(), scene.at('b'));
  EXPECT_EQ(scene.player(1)->place(), scene.at('r'));
}

TEST(Spawning, KeepsRivalsApartOnAMapWithOneNeutralSpawn) {
  for (const ModeKind mode : {ModeKind::dm, ModeKind::tdm, ModeKind::ctf}) {
    Scene scene{"f.s" + std::string(40, '.') + "g", mode};
    for (int i = 0; i < 2; ++i) scene.match.apply(Enter{entity_at(i)});
    EXPECT_FALSE(within(scene.player(0)->place(), scene.player(1)->place(), tiles(30)));
  }
}

TEST(Entering, AtAPlaceThatIsNowAWallStartsNearby) {
  Scene scene{"s.......##."};
  scene.match.apply(Enter{.player = entity_at(0), .place = centre_of({9, 0})});
  EXPECT_EQ(scene.player()->place(), centre_of({10, 0}));
  scene.match.apply(Enter{.player = entity_at(1), .place = centre_of({900, 900})});
  EXPECT_EQ(scene.player(1)->place(), scene.at('s'));
}

TEST(Entering, BringsOnlyWeaponsThatTheRulesHave) {
  Scene scene{"s"};
  scene.match.apply(Enter{
      .player = entity_at(0),
      .gunner = Gunner{
          .held = 7,
          .slots = {{{}, {weapon_at(machine_gun), 999}, {}, {}, {}, {}, {}, {weapon_at(max_weapon_kinds - 1), 5}}}}});
  EXPECT_EQ(scene.player()->avatar.gunner.held, pistol);
  EXPECT_EQ(scene.player()->avatar.gunner.slots[machine_gun].ammo, scene.weapon(machine_gun).ammo);
}

TEST(Spectators, HaveNoBodyAndKeepTheirScore) {
  Scene scene{"P...Q"};
  scene.kill(0, 1);
  scene.match.apply(Spectate{entity_at(0), true});
  scene.run(10s);
  EXPECT_EQ(scene.body(entity_at(0)), nullptr);
  scene.match.apply(Spectate{entity_at(0), false});
  scene.run(Ticks{1});
  EXPECT_NE(scene.body(entity_at(0)), nullptr);
  EXPECT_EQ(scene.player()->score, 1);
}

TEST(Spectators, ComeBackNoSoonerThanTheDead) {
  Scene scene{"P...Q"};
  scene.kill(0, 1);
  for (const bool spectating : {true, false}) scene.match.apply(Spectate{entity_at(1), spectating});
  scene.run(1s);
  EXPECT_FALSE(scene.player(1)->alive());
}

TEST(Suspension, TakesTheBodyAwayAndGivesEverythingBack) {
  Scene scene{"P...Q.s", ModeKind::tdm};
  scene.arm(rifle, 1);
  scene.run(spawn_shield);
  scene.player().aim_at(scene.at('Q')).tap_fire();
  scene.run(1s);
  const Player before = scene.player(1).state;
  scene.match.apply(Suspend{entity_at(1), true});
  scene.run(30s);
  EXPECT_EQ(scene.body(entity_at(1)), nullptr);
  scene.match.apply(Suspend{entity_at(1), false});
  EXPECT_EQ(scene.player(1)->avatar, before.avatar);
  EXPECT_EQ(scene.player(1)->health, before.health);
  EXPECT_EQ(scene.player(1)->team, before.team);
  scene.run(Ticks{1});
  EXPECT_NE(scene.body(entity_at(1))->state.life, before.life);
}

TEST(Teams, FillEvenlyWithPeopleOnBothSides) {
  Scene scene{"b.........r", ModeKind::tdm};
  for (int i = 0; i < 4; ++i) scene.match.apply(Enter{.player = entity_at(i), .bot = i % 2 == 1});
  EXPECT_EQ(team_size(scene, Team::blue), 2);
  EXPECT_NE(scene.player(0)->team, scene.player(2)->team);
}

TEST(Teams, AreEvenedOutByMovingBotsWhenPlayersLeave) {
  Scene scene{"b.........r", ModeKind::tdm};
  for (int i = 0; i < 8; ++i) scene.match.apply(Enter{.player = entity_at(i), .bot = i < 4});
  for (int i = 0; i < 8; ++i) {
    if (scene.player(i)->team == Team::red) scene.match.apply(Leave{entity_at(i)});
  }
  scene.run(4s);
  EXPECT_EQ(team_size(scene, Team::red), 2);
  for (const Player& player : scene.world().players) EXPECT_EQ(player.team == Team::red, player.bot);
}

TEST(Pickups, OfANewWeaponReplaceThePistolInHandButNoOtherWeapon) {
  Scene scene{"P.2.3"};
  const Gunner& gunner = scene.player()->avatar.gunner;
  scene.walk(0, scene.at('3'));
  EXPECT_EQ(gunner.held, shotgun);
  EXPECT_EQ(gunner.slots[1].ammo, scene.weapon(rifle).ammo);
  EXPECT_THAT(scene.events<PickedUp>(),
              testing::ElementsAre(PickedUp{{.weapon = weapon_at(shotgun)}}, PickedUp{{.weapon = weapon_at(rifle)}}));
}

TEST(Pickups, AreLeftLyingByAPlayerWhoCannotUseThem) {
  Scene scene{"P.h.a.3"};
  scene.arm(rifle);
  scene.walk(0, scene.at('3'));
  EXPECT_THAT(scene.events<PickedUp>(), testing::IsEmpty());
}

TEST(Pickups, HealAndReload) {
  Scene scene{"P...Q.h.a"};
  scene.arm(rifle, 1).tap_fire();
  scene.player().aim_at(scene.at('Q')).tap_fire();
  scene.run(1s);
  scene.walk(1, scene.at('a'));
  EXPECT_THAT(scene.events<PickedUp>(),
              testing::ElementsAre(PickedUp{{PickupKind::health}}, PickedUp{{PickupKind::ammo}}));
  EXPECT_EQ(scene.player(1)->health, full_health);
  EXPECT_EQ(scene.player(1)->avatar.gunner.slots[rifle].ammo, scene.weapon(rifle).ammo);
}

TEST(Pickups, HaveNoBodyUntilTheyReturnWhichIsSoonerInACrowd) {
  for (const auto& [picture, wait] : {std::pair{"P.?s.hh", 15s}, std::pair{"P.?s.hh.QR", 5s}}) {
    Scene scene{picture};
    const EntityId id = entity_at(scene.world().players.size());
    EXPECT_EQ(scene.body(id)->state.kind, BodyKind::pickup);
    scene.walk(0, scene.at('s') + Vec{tiles(1), {}});
    EXPECT_NE(scene.player()->avatar.gunner.held, pistol);
    scene.run(wait - 1s);
    EXPECT_EQ(scene.body(id), nullptr);
    scene.run(1s);
    EXPECT_NE(scene.body(id), nullptr);
  }
}

TEST(Pickups, AreDroppedByEnemiesOnlyForAPartyAndVanish) {
  for (const ModeKind mode : {ModeKind::campaign, ModeKind::dm}) {
    Scene scene{field_round("......P......", 6), mode, [](MatchSetup& setup) {
                  setup.settings.enemies = 10;
                  setup.rules.enemies = {{.name = "sheep", .radius = tiles(3, 8)}};
                }};
    const auto lying = [&] { return std::ranges::count(scene.world().pickups, true, &Pickup::present); };
    ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), scene.world().tally.kills >= 50; }));
    EXPECT_EQ(lying() > 0, mode == ModeKind::campaign);
    scene.player().hold_fire(false);
    scene.run(22s);
    EXPECT_EQ(lying(), 0);
  }
}

}  // namespace

}  // namespace gridfire
