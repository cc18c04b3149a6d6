// What must hold for any weapon, shown by walking the catalogue: each weapon bare, and each with a build full of
// effects and one of the abilities.

#include "server/content/rules_file.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

struct Kit {
  WeaponId weapon{};
  bool with_perks = false;
};

std::vector<Kit> every_kit() {
  std::vector<Kit> kits;
  for (const Weapon& weapon : default_rules().player_weapons()) {
    for (const bool with_perks : {false, true}) kits.push_back({default_rules().id_of(weapon), with_perks});
  }
  return kits;
}

class EveryWeapon : public testing::TestWithParam<Kit> {
 protected:
  static const Weapon& weapon() { return default_rules().weapon(GetParam().weapon); }

  /// The player enters afresh at the letter, with the kit. Between them, the kits have every perk and ability.
  static Actor equip(Scene& scene, char letter = 'P') {
    const Rules& rules = scene.world().rules;
    const std::size_t number = index_of(GetParam().weapon);
    Enter entry{.player = entity_at(letter - 'P'), .gunner = Gunner{}, .place = scene.at(letter)};
    if (number > 0) entry.gunner = Gunner{.held = 1, .slots = {{{}, {GetParam().weapon, max_ammo}}}};
    entry.build.ability = static_cast<AbilityId>(number % rules.abilities.size());
    for (std::size_t i = 0; GetParam().with_perks && i < 24; ++i) {
      entry.build.perks.push_back(static_cast<PerkId>((number * 7 + i) % rules.perks.size()));
    }
    scene.match.apply(entry);
    return scene.player(letter - 'P');
  }

  static void never_runs_out(MatchSetup& setup) { setup.rules.weapons[index_of(GetParam().weapon)].ammo = 0; }

  /// Fires, hops and uses the ability for `time`.
  static void let_fly(Scene& scene, Actor player, Ticks time, const std::function<void()>& on_each_tick = [] {}) {
    player.hold_fire();
    for (int tick = 0; tick < time.count(); ++tick) {
      if (tick % 50 == 0) press(player.hop().input.presses.ability);
      on_each_tick();
      scene.run(Ticks{1});
    }
    player.hold_fire(false);
  }

  static bool is_untouched(const Enemy& dummy) {
    const Afflictions& state = dummy.afflictions;
    return dummy.health == dummy.most_health && dummy.push == Vec{} &&
           state.burn_beats + state.chill_beats + state.stun_beats == 0;
  }
};

INSTANTIATE_TEST_SUITE_P(InTheCatalogue, EveryWeapon, testing::ValuesIn(every_kit()), [](const auto& kit) {
  return std::string(default_rules().weapon(kit.param.weapon).name.str()) + (kit.param.with_perks ? "_with_perks" : "");
});

TEST_P(EveryWeapon, HurtsAndGetsTheCredit) {
  Scene scene{"P.EEEEEEEEEE"};
  equip(scene).aim_at(scene.enemy().place).hold_fire();
  scene.run(3s);
  EXPECT_GT(scene.world().tally.damage_by_weapon[index_of(GetParam().weapon)], 0);
}

// The walls round the player touch only at their corners, and the enemies are so large that they reach through them.
TEST_P(EveryWeapon, DoesNoHarmBehindAWallAtAnyAngle) {
  Scene scene{R"(
    EE#EE
    E.#.E
    ##P##
    E.#.E
    EE#EE)",
              [](MatchSetup& setup) {
                never_runs_out(setup);
                Weapon& fast = setup.rules.weapons[index_of(GetParam().weapon)];
                fast.shootspeed = Ticks{1};
                fast.charge = fast.rest = fast.spin_up = {};
                fast.most_in_flight = 0;
                // A shell may pass over the walls, so here it lands at once. Its blast must not pass.
                if (fast.path == Path::lobbed) fast.speed = {};
                setup.rules.enemies.back().radius = max_body_radius;
              }};
  Actor player = equip(scene);
  let_fly(scene, player, Ticks{256}, [&] {
    player.run(player.input.aim = player.input.aim + wrap_angle(Angle::turn / 256));
    ASSERT_TRUE(std::ranges::all_of(scene.world().enemies, is_untouched));
  });
  EXPECT_GT(scene.events<ShotFired>().size(), 200U);
  EXPECT_THAT(scene.events<HitLanded>(), testing::IsEmpty());
}

TEST_P(EveryWeapon, StopsAtAOneTileWallEvenAtTenTilesATick) {
  Scene scene{"P...#EEEEEEEEEEEE", [](MatchSetup& setup) {
                Weapon& fast = setup.rules.weapons[index_of(GetParam().weapon)];
                // A shell may pass over the wall, so it lands at once.
                fast.speed = fast.path == Path::lobbed ? Fixed{} : tiles(10);
              }};
  let_fly(scene, equip(scene).aim_at(scene.enemy().place), 2s);
  EXPECT_THAT(scene.events<ShotFired>(), testing::Not(testing::IsEmpty()));
  EXPECT_TRUE(std::ranges::all_of(scene.world().enemies, is_untouched));
}

TEST_P(EveryWeapon, LetsItsOwnerThroughAOneTileDoorFromOffCentre) {
  Scene scene{"...#.... P....... ...#...."};
  Actor player = equip(scene).run(degrees(0));
  scene.match.apply(Enter{.player = player.id,
                          .gunner = player->avatar.gunner,
                          .place = scene.at('P') + Vec{{}, tiles(1, 4)},
                          .build = player->avatar.build});
  player.input.aim = degrees(180);
  let_fly(scene, player, 2s);
  EXPECT_GT(player->place().x, tiles(5));
}

TEST_P(EveryWeapon, PushesAndPullsNobodyThroughAWall) {
  Scene scene{R"(
    .........
    .#######.
    .#P..EE#.
    .#######.
    .........)"};
  const auto is_inside = [&](Vec place) { return cell_of(place).y == 2 && place.x > tiles(2) && place.x < tiles(7); };
  Actor player = equip(scene).aim_at(scene.enemy().place);
  let_fly(scene, player, 5s, [&] {
    ASSERT_TRUE(is_inside(player->place()));
    for (const Enemy& enemy : scene.world().enemies) ASSERT_TRUE(is_inside(enemy.place));
  });
}

TEST_P(EveryWeapon, LetsItsOwnerSlideAlongAWallWithoutAStall) {
  Scene scene{std::string(90, '#') + "\nP" + std::string(89, '.') + "\n" + std::string(90, '.')};
  Actor player = equip(scene).run(degrees(-30));
  player.input.aim = degrees(180);
  scene.run(Ticks{5});
  Fixed last;
  let_fly(scene, player, 4s, [&] { ASSERT_LT(std::exchange(last, player->place().x), player->place().x); });
}

TEST_P(EveryWeapon, EndsItsOwnersSpawnShieldAndCannotTouchAnothers) {
  Scene scene{"P.Q........"};
  Actor player = equip(scene).aim_at(scene.at('Q'));
  scene.match.apply(Enter{.player = entity_at(1), .bot = true, .place = scene.at('Q')});
  let_fly(scene, player, spawn_shield - Ticks{2});
  EXPECT_FALSE(scene.body(player.id)->state.is(shielded));
  EXPECT_EQ(scene.player(1)->health, scene.player(1)->most_health());
  EXPECT_EQ(scene.player(1)->avatar.runner, Runner{.place = scene.at('Q')});
  EXPECT_EQ(scene.player(1)->afflictions.burn_beats, 0);
}

TEST_P(EveryWeapon, GivesNothingToWhoeverTakesItsOwnersSlot) {
  Scene scene{"P..EEEEEEEEE"};
  let_fly(scene, equip(scene).aim_at(scene.enemy().place), Ticks{45});
  scene.match.apply(Leave{entity_at(0)});
  scene.match.apply(Enter{.player = entity_at(0), .place = scene.at('P')});
  scene.player().input = {};
  scene.world_events.clear();
  scene.run(3s);
  EXPECT_THAT(scene.events<HitLanded>(), testing::IsEmpty());
  EXPECT_THAT(scene.events<HitTaken>(), testing::IsEmpty());
  EXPECT_EQ(scene.player()->in_flight, InFlight{});
  for (const ShotFired& fired : scene.events<ShotFired>()) {
    EXPECT_EQ(fired.shooter, nobody);
    EXPECT_EQ(fired.effect_of, Team::blue);
  }
}

TEST_P(EveryWeapon, LeavesNothingBehindForEver) {
  Scene scene{"#P..E....E#", never_runs_out};
  const std::size_t bodies = scene.world().latest_frame().bodies.size();
  let_fly(scene, equip(scene).aim_at(scene.enemy().place), 10s);
  scene.match.apply(Leave{entity_at(0)});
  const World& world = scene.world();
  EXPECT_TRUE(scene.run_until(
      [&] {
        return world.bullets.empty() && world.pending_effects.empty() &&
               std::ranges::none_of(world.props, &Prop::present);
      },
      max_prop_life));
  EXPECT_EQ(world.latest_frame().bodies.size(), bodies);
}

TEST_P(EveryWeapon, FiresNoFasterThanItsShootspeedHoweverItIsTapped) {
  Scene scene{"P..........", never_runs_out};
  Actor player = equip(scene).hold_fire();
  for (int tick = 0; tick < 240; ++tick) {
    player.tap_fire();
    scene.run(Ticks{1});
  }
  const int wait = hastened(weapon().shootspeed.count(), player->avatar.build.stats[Stat::rate]);
  EXPECT_THAT(player->avatar.gunner.shots_fired, testing::AllOf(testing::Gt(0), testing::Le(240 / wait + 1)));
}

}  // namespace
}  // namespace gridfire
