#include <fmt/format.h>

#include "server/content/rules_file.hpp"
#include "server/sim/effects/afflictions.hpp"
#include "server/sim/things/contacts.hpp"
#include "tests/support/refusal.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

std::string_view thing_on(const Scene& scene, Vec place) {
  const ThingKind* thing = scene.world().thing_at(cell_of(place));
  return thing != nullptr ? thing->name.str() : "nothing";
}

int things_named(const Scene& scene, std::string_view name) {
  return static_cast<int>(std::ranges::count(scene.world().grid().things(), scene.world().rules.thing_named(name)));
}

/// How far a player gets in a second, along a row of one kind of floor.
double run_over(char floor, std::optional<Angle> heading = Angle{}) {
  Scene scene("P" + std::string(30, floor));
  scene.walk(0, centre_of({3, 0}));
  scene.run(1s);
  const Vec start = scene.player()->place();
  scene.player().run(heading);
  scene.run(1s);
  return (scene.player()->place() - start).x.to_double();
}

TEST(Things, ACrateStopsFeetAndBulletsUntilItBreaks) {
  Scene scene("P..x..E");
  scene.player().run(Angle{});
  scene.run(1s);
  EXPECT_EQ(cell_of(scene.player()->place()).x, 2);
  scene.player().run({}).aim_at(scene.at('E')).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return thing_on(scene, scene.at('x')) == "nothing"; }));
  EXPECT_EQ(scene.enemy().health, Scene::dummy_health);
  EXPECT_EQ(scene.world().tally.things_broken, 1);
  scene.run(1s);
  EXPECT_LT(scene.enemy().health, Scene::dummy_health);
}

TEST(Things, BarrelsChainAnyDistanceButNotThroughAWall) {
  Scene scene("P......o.o.o.o.o.o.o.oE#o");
  scene.player().aim_at(scene.at('o')).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return things_named(scene, "barrel") < 9; }));
  scene.player().hold_fire(false);
  EXPECT_EQ(things_named(scene, "barrel"), 8);
  scene.run(2s);
  EXPECT_EQ(things_named(scene, "barrel"), 1);
  EXPECT_LT(scene.enemy().health, Scene::dummy_health);
}

TEST(Things, HurtAPartyAsTheDifficultySays) {
  const auto loss_on = [](Level difficulty) {
    Scene scene("P.o....>", [&](MatchSetup& setup) { setup.settings.difficulty = difficulty; });
    scene.player().aim_at(scene.at('o')).hold_fire();
    EXPECT_TRUE(scene.run_until([&] { return scene.player()->health < full_health; }));
    return full_health - scene.player()->health;
  };
  EXPECT_EQ(loss_on(Level::easy), (loss_on(Level::normal) + 1) / 2);
}

TEST(Things, ABarrelKillsForWhoeverBrokeItAndSparesNobody) {
  Scene scene("Q.. Poo .o.", ModeKind::dm);
  scene.run(spawn_shield);
  scene.player().aim_at(centre_of({1, 1})).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return scene.casualties.size() == 2; }, 2s));
  for (const Casualty& casualty : scene.casualties) {
    EXPECT_EQ(casualty.killer, scene.player().id);
    EXPECT_EQ(casualty.thing, scene.world().rules.thing_named("barrel"));
  }
  EXPECT_EQ(scene.player()->kills, 1);
  EXPECT_EQ(scene.player()->score, 0);
}

TEST(Things, ReturnInAnArenaButNotOnTopOfAPlayerNorInACampaign) {
  for (const ModeKind mode : {ModeKind::dm, ModeKind::campaign}) {
    Scene scene("P....x....", mode);
    scene.player().aim_at(scene.at('x')).hold_fire();
    scene.run(3s);
    scene.player().hold_fire(false);
    scene.walk(0, scene.at('x'));
    scene.run(70s);
    EXPECT_EQ(thing_on(scene, scene.at('x')), "nothing");
    scene.walk(0, scene.at('P'));
    scene.run(2s);
    EXPECT_EQ(thing_on(scene, scene.at('x')), mode == ModeKind::dm ? "crate" : "nothing");
  }
}

TEST(Things, ADoorOpensForWhoeverComesOnceItsOwnKeyIsTaken) {
  Scene scene("d....k..P..d..", [](MatchSetup& setup) {
    auto map = std::make_shared<Map>(*setup.map);
    put_thing(*map, {0, 0}, "door", "red");
    setup.map = map;
  });
  const Vec door = centre_of({11, 0});
  scene.walk(0, centre_of({10, 0}));
  EXPECT_EQ(thing_on(scene, door), "door");
  scene.walk(0, scene.at('k'));
  EXPECT_EQ(thing_on(scene, door), "unlocked_door");
  EXPECT_EQ(thing_on(scene, centre_of({0, 0})), "door");
  scene.walk(0, centre_of({13, 0}));
  EXPECT_EQ(thing_on(scene, door), "open_door");
}

TEST(Things, AGateWaitsForAllItsSwitches) {
  Scene scene("P.w...w.|");
  scene.walk(0, centre_of({3, 0}));
  EXPECT_EQ(thing_on(scene, scene.at('|')), "gate");
  scene.walk(0, centre_of({6, 0}));
  EXPECT_EQ(thing_on(scene, scene.at('|')), "open_gate");
}

TEST(Things, AChestGivesAWeaponOnceAndNotThroughAWall) {
  Scene scene("P...$.. ...#... ..Q.$..");
  scene.walk(0, centre_of({5, 0}));
  EXPECT_EQ(things_named(scene, "chest"), 1);
  EXPECT_NE(scene.player()->avatar.gunner.held, 0);

  Scene walled("P#$");
  walled.player().run(Angle{});
  walled.run(1s);
  EXPECT_EQ(things_named(walled, "chest"), 1);
}

TEST(Things, FloorsSlowSlideAndCarry) {
  EXPECT_NEAR(run_over('m'), run_over('.') * 0.55, 0.2);
  EXPECT_NEAR(run_over(')', std::nullopt), 3.5, 0.1);
  Scene ice("P" + std::string(30, 'i'));
  ice.player().run(Angle{});
  ice.run(1s);
  const Vec let_go = ice.player()->place();
  ice.player().run({});
  ice.run(2s);
  EXPECT_GT((ice.player()->place() - let_go).x, tiles(2));
}

TEST(Things, LavaHurtsWhoStandsInItAndNotWhoHopsIt) {
  Scene scene("P...ll....");
  scene.run(spawn_shield);
  scene.player().run(Angle{});
  ASSERT_TRUE(scene.run_until([&] { return scene.player()->place().x > tiles(15, 4); }));
  scene.player().hop();
  scene.run(1s);
  EXPECT_EQ(scene.player()->health, full_health);
  scene.walk(0, scene.at('l'));
  ASSERT_TRUE(scene.run_until([&] { return !scene.casualties.empty(); }, 3s));
  EXPECT_EQ(scene.casualties[0].thing, scene.world().rules.thing_named("lava"));
}

TEST(Things, ATeleporterTakesAPlayerOnceForEachStepOntoIt) {
  Scene scene("P.t#.t...");
  scene.player().run(Angle{});
  ASSERT_TRUE(scene.run_until([&] { return scene.player()->place().x > tiles(4); }));
  scene.player().run({});
  scene.run(1s);
  EXPECT_EQ(cell_of(scene.player()->place()).x, 5);
  scene.walk(0, centre_of({7, 0}));
  scene.player().run(degrees(180));
  EXPECT_TRUE(scene.run_until([&] { return scene.player()->place().x < tiles(3); }));
}

TEST(Things, AnEnemyThatIsKnockedIntoAPitIsThePlayersKill) {
  for (const char* picture : {"P.Ep.", "P.E~."}) {
    Scene scene(picture);
    scene.arm(shotgun).aim_at(scene.at('E')).tap_fire();
    scene.run(1s);
    EXPECT_EQ(scene.enemy().alive(), picture[3] == '~');
    EXPECT_EQ(scene.player()->kills, picture[3] == 'p' ? 1 : 0);
  }
}

TEST(Things, AChaserGoesRoundLavaAndThroughAWallThatHasBroken) {
  Scene lava("P..l..C ...l... .......");
  ASSERT_TRUE(lava.run_until([&] { return within(lava.enemy().place, lava.player()->place(), tiles(2)); }));
  EXPECT_EQ(lava.enemy().health, lava.enemy().most_health);

  Scene wall("...#... P..%... ...#... ...#..C", ModeKind::campaign, remove_exits);
  wall.run(5s);
  wall.player().aim_at(wall.at('%')).hold_fire();
  ASSERT_TRUE(wall.run_until([&] { return thing_on(wall, wall.at('%')) == "rubble"; }));
  wall.player().hold_fire(false);
  EXPECT_TRUE(wall.run_until([&] { return wall.enemy().place.x < tiles(3); }, 5s));
}

TEST(Things, ABushHidesAPlayerWhoIsQuietAndNotTooNear) {
  Scene scene("P*........");
  scene.walk(0, scene.at('*'));
  const auto hidden_from = [&](int x) { return is_concealed(scene.world(), scene.player().state, centre_of({x, 0})); };
  EXPECT_TRUE(hidden_from(9));
  EXPECT_FALSE(hidden_from(3));
  scene.player().tap_fire();
  scene.run(Ticks{2});
  EXPECT_FALSE(hidden_from(9));
  scene.run(bush_rustle);
  EXPECT_TRUE(hidden_from(9));
}

TEST(Things, AreAsTheMapHasThemWhenTheWarmUpEnds) {
  Scene scene("P...x.", [](MatchSetup& setup) { setup.settings.wait_for_ready = true; });
  scene.player().aim_at(scene.at('x')).hold_fire();
  ASSERT_TRUE(scene.run_until([&] { return things_named(scene, "crate") == 0; }));
  scene.player().hold_fire(false);
  scene.match.apply(Begin{});
  scene.run(Ticks{1});
  EXPECT_EQ(things_named(scene, "crate"), 1);
  EXPECT_EQ(scene.world().things.changes.size(), 1);
  EXPECT_TRUE(scene.world().things.altered.empty());
}

TEST(Things, EveryBossChangesItsArenaForAWhile) {
  for (const EnemyKind& boss : default_rules().enemies) {
    if (!boss.boss) continue;
    Scene scene(field_round("....P.......B...........", 10), [&](MatchSetup& setup) {
      auto map = std::make_shared<Map>(*setup.map);
      std::ranges::find(map->markers, MarkerKind::enemy, &Marker::kind)->name = boss.name.str();
      setup.map = map;
    });
    scene.run(1s);
    EXPECT_GE(scene.world().things.altered.size(), 3) << boss.name.str();
    scene.match.apply(Leave{scene.player().id});
    scene.run(100s);
    for (const auto& [cell, thing] : scene.world().things.altered)
      EXPECT_EQ(thing_on(scene, centre_of(cell)), "embers");
  }
}

TEST(Things, OfARulesFileAreItsOwnOrElseTheBuiltInOnes) {
  const std::string bare =
      "[[weapon]]\nname='gun'\nshootspeed=100\ndamage=1\nspeed=9\nrange=9\n"
      "[[enemy]]\nname='chaser'\nhealth=1\nspeed=1\nwind_up=100\nbite=1\n";
  EXPECT_EQ(parse_rules(bare, "a").things.size(), default_rules().things.size());
  EXPECT_EQ(parse_rules(bare + "[[thing]]\nname='moss'\nspeed=-10", "a").things.size(), 1);
  for (const auto& [keys, complaint] :
       std::vector<std::pair<std::string, std::string>>{{"becomes.touch='mos'", "did you mean \"moss\""},
                                                        {"becomes.broken='moss'", "with health"},
                                                        {"swallows=true", "needs blocks"},
                                                        {"signals='alone'", "nothing sets it off"},
                                                        {"carry=7", "from 0 to"}}) {
    EXPECT_THAT(refusal_of([&] { parse_rules(fmt::format("{}[[thing]]\nname='moss'\n{}", bare, keys), "a"); }),
                HasSubstr(complaint));
  }
}

TEST(Things, AHazardOnHardShowsNoMoreDamageThanAnEventHolds) {
  Scene scene("P...o", ModeKind::campaign, [](MatchSetup& setup) {
    setup.settings.difficulty = Level::hard;
    setup.settings.damage_scale = tiles(100);
    Effect& blast = setup.rules.things[index_of(setup.rules.thing_named("barrel"))].triggers[0].effect;
    blast.amount = max_damage;
    blast.radius = tiles(6);
  });
  scene.player().aim_at(scene.at('o')).hold_fire();
  scene.run(2s);
  ASSERT_EQ(scene.events<HitTaken>().size(), 1U);
  EXPECT_EQ(scene.events<HitTaken>()[0].damage, max_damage);
}

TEST(Things, ThatReturnWhileAPlayerIsAwayDoNotHoldItWhenItComesBack) {
  Scene scene("P....x....");
  scene.player().aim_at(scene.at('x')).hold_fire();
  scene.run(3s);
  scene.player().hold_fire(false);
  scene.walk(0, scene.at('x'));
  scene.match.apply(Suspend{entity_at(0), true});
  scene.run(70s);
  ASSERT_EQ(thing_on(scene, scene.at('x')), "crate");
  scene.match.apply(Suspend{entity_at(0), false});
  EXPECT_EQ(thing_on(scene, scene.player()->place()), "nothing");
  EXPECT_TRUE(within(scene.player()->place(), scene.at('x'), tiles(2)));
}

TEST(Things, ThatCloseOnAPlayerDoNotStopAWave) {
  Scene scene(field_round("....Pm....", 4), ModeKind::horde, [](MatchSetup& setup) {
    setup.rules.things[index_of(setup.rules.thing_named("mud"))].after_touch = setup.rules.thing_named("crate");
  });
  scene.walk(0, scene.at('m'));
  ASSERT_EQ(thing_on(scene, scene.player()->place()), "crate");
  ASSERT_EQ(scene.status().wave, 0);
  scene.run(4s);
  EXPECT_GT(scene.world().foes_alive, 0);
}

TEST(Things, AnEnemyAtTheEdgeOfAPitHoldsOnAgainstAWeakPull) {
  const Scene scene("P.Ep.");
  for (const int tiles_a_second : {2, 4}) {
    World world = scene.world();
    const Enemy& enemy = world.enemies.at(0);
    drag(world, world.id_of(enemy), {tiles(tiles_a_second, ticks_per_second), {}}, 1s);
    EXPECT_EQ(pit_ahead_of(world, enemy).has_value(), tiles_a_second == 4);
  }
}

}  // namespace
}  // namespace gridfire
