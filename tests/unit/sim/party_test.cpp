#include <set>

#include "common/core/error.hpp"
#include "server/content/rules_file.hpp"
#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

std::string arena() { return field_round(".........PQ.........", 7); }

void no_cards(MatchSetup& setup) { setup.rules.perks.clear(); }

/// Enemies cannot hurt, and die at a touch.
void easy_prey(MatchSetup& setup) {
  no_cards(setup);
  for (EnemyKind& kind : setup.rules.enemies) {
    kind.health = 1;
    kind.least_fight = kind.entrance = {};
    kind.shield = {};
    kind.triggers.clear();
    kind.moves.clear();
    if (kind.gait == Gait::escort || kind.rooted) kind.speed = run_speed / 2;
  }
}

void rough_friends(MatchSetup& setup) {
  easy_prey(setup);
  setup.settings.friendly_fire = true;
}

bool is_over(const Scene& scene) { return scene.status().phase == Phase::finished; }

/// Player 0 fights until `done`.
bool fight_until(Scene& scene, const std::function<bool()>& done) {
  return scene.run_until([&] { return scene.fight(0), done(); }, 30min);
}

void one_wave(MatchSetup& setup) {
  easy_prey(setup);
  setup.settings.score_limit = 1;
}

TEST(Horde, DealsTenDifferentWavesWithTwoBossesAndBetterWeaponsAsItGoes) {
  Scene scene{arena(), ModeKind::horde, easy_prey};
  std::set<std::string> names;
  std::map<int, int> boss_of_wave;
  ASSERT_TRUE(fight_until(scene, [&] {
    if (scene.status().wave > 0) names.emplace(scene.status().wave_name.str());
    for (const Enemy& enemy : scene.world().enemies) {
      if (enemy.alive() && scene.world().kind_of(enemy).boss) boss_of_wave[scene.status().wave] = enemy.kind;
    }
    return is_over(scene);
  }));
  EXPECT_EQ(scene.status().winner, Team::blue);
  EXPECT_EQ(names.size(), 10U);
  EXPECT_THAT(boss_of_wave, testing::ElementsAre(testing::Key(5), testing::Key(10)));
  EXPECT_NE(boss_of_wave[5], boss_of_wave[10]);
  EXPECT_EQ(scene.world().loot_tier, max_tier);
}

TEST(Horde, GoesOnWithoutEndOnlyIfHalfItsPeopleStandInTheRing) {
  for (const bool keen : {false, true}) {
    Scene scene{arena(), ModeKind::horde, one_wave};
    ASSERT_TRUE(fight_until(scene, [&] { return scene.beacons(BeaconKind::rally) == 1; }));
    if (keen) scene.walk(0, centre_of(scene.status().beacons[0].cell));
    scene.run(20s);
    EXPECT_EQ(is_over(scene), !keen);
    EXPECT_EQ(scene.status().wave, keen ? 2 : 1);
  }
}

TEST(Horde, WaitsForCardsBetweenWaves) {
  Scene scene{field_round(".........P.........", 7), ModeKind::horde, [](MatchSetup& setup) {
                easy_prey(setup);
                setup.rules.perks = default_rules().perks;
              }};
  ASSERT_TRUE(fight_until(scene, [&] { return scene.player()->offer.has_value(); }));
  scene.run(1min);
  EXPECT_EQ(scene.status().wave, 1);
  scene.match.apply(PickPerk{entity_at(0)});
  scene.run(7s);
  EXPECT_EQ(scene.status().wave, 2);
}

TEST(AHordeOfVersionOne, IsWonAfterTenGrowingWavesWithNewKindsAndTwoBossWaves) {
  Scene scene{arena(), ModeKind::horde, [](MatchSetup& setup) {
                released_rules(setup);
                easy_prey(setup);
              }};
  std::vector<int> sizes;
  std::map<int, int> first_wave_of_kind;
  std::set<int> boss_waves;
  ASSERT_TRUE(scene.run_until(
      [&] {
        const int wave = scene.status().wave;
        if (wave > std::ssize(sizes)) sizes.push_back(scene.status().enemies_left);
        for (const Enemy& enemy : scene.world().enemies) {
          if (enemy.alive()) first_wave_of_kind.emplace(enemy.kind, wave);
          if (enemy.alive() && enemy.kind == 4) boss_waves.insert(wave);
        }
        scene.fight(0);
        return is_over(scene);
      },
      20min));
  EXPECT_EQ(scene.status().winner, Team::blue);
  EXPECT_EQ(scene.world().tally.objectives, 10);
  EXPECT_EQ(scene.announced(Milestone::wave_started), 10);
  // These are the sizes that release 0.1.0 sent at two players.
  EXPECT_THAT(sizes, testing::ElementsAre(10, 15, 19, 24, 15, 33, 37, 42, 46, 27));
  for (int kind = 1; kind < 4; ++kind) EXPECT_THAT(first_wave_of_kind[kind], testing::AnyOf(kind * 2, kind * 2 + 1));
  EXPECT_THAT(boss_waves, testing::ElementsAre(5, 10));
}

TEST(Horde, StartsThreeSecondsAfterSomeoneComesAndRestsForSix) {
  Scene scene{field_round(".........s.........", 7), ModeKind::horde, easy_prey};
  scene.run(1min);
  scene.match.apply(Enter{entity_at(0)});
  scene.run(3s);
  EXPECT_EQ(scene.status().wave, 0);
  scene.run(Ticks{1});
  EXPECT_EQ(scene.status().wave, 1);
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), scene.announced(Milestone::wave_cleared) == 1; }));
  scene.run(Ticks{1});
  EXPECT_EQ(scene.status().deadline, scene.world().now + 6s);
}

TEST(Horde, SendsMoreAtALargerParty) {
  const auto first_wave = [](int players) {
    Scene scene{field_round(".........s.........", 7), ModeKind::horde};
    for (int i = 0; i < players; ++i) scene.match.apply(Enter{entity_at(i)});
    scene.run(4s);
    return scene.status().enemies_left;
  };
  EXPECT_GT(first_wave(8), first_wave(1) * 3);
}

TEST(Horde, ComesFromTheMapsGatesAndFindsThePartyFromBeyondAScreen) {
  std::string picture = "P" + std::string(70, '.') + '\n';
  for (int row = 0; row < 7; ++row) picture += std::string(70, '#') + ".\n";
  Scene scene{picture + "W" + std::string(70, '.'), ModeKind::horde};
  scene.run(3s + Ticks{1});
  EXPECT_EQ(scene.enemy().home, cell_of(scene.at('W')));
  EXPECT_TRUE(scene.run_until([&] { return !scene.events<HitTaken>().empty(); }, 90s));
}

TEST(Horde, PointsToTheLastFewOfAWave) {
  Scene scene{arena(), ModeKind::horde, easy_prey};
  scene.run(5s);
  EXPECT_EQ(scene.beacons(BeaconKind::enemy), 0);
  scene.run_until([&] { return scene.fight(0), scene.status().enemies_left <= 4; });
  scene.player().hold_fire(false);
  scene.run(1s);
  EXPECT_GT(scene.beacons(BeaconKind::enemy), 0);
}

TEST(Horde, PointsToEnemiesWhenNoneHasDiedForAWhile) {
  Scene scene{arena(), ModeKind::horde, easy_prey};
  scene.run(20s);
  EXPECT_GT(scene.status().enemies_left, 5);
  EXPECT_GT(scene.beacons(BeaconKind::enemy), 0);
}

TEST(Horde, BringsTheFallenBackBetweenWaves) {
  Scene scene{field_round("......P.....Q......", 7), ModeKind::horde, rough_friends};
  scene.kill(0, 1);
  scene.run(40s);
  EXPECT_EQ(scene.player(1)->presence, Presence::downed);
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), scene.announced(Milestone::wave_cleared) == 1; }));
  scene.run(Ticks{1});
  EXPECT_TRUE(scene.player(1)->alive());
}

TEST(Horde, ComesOnAMapWithNoRoomToHide) {
  Scene scene{"... .P. ...", ModeKind::horde};
  EXPECT_TRUE(scene.run_until([&] { return is_over(scene); }, 10min));
}

TEST(ExtraEnemies, AreLimitedByTheOpenGround) {
  const Scene scene{field_round("s.......", 3), [](MatchSetup& setup) { setup.settings.enemies = 50'000; }};
  EXPECT_EQ(scene.world().tally.enemies_alive, 8 * 7 * 8);
}

TEST(Horde, IsLostWhenEveryoneIsDown) {
  Scene scene{arena(), ModeKind::horde};
  ASSERT_TRUE(scene.run_until([&] { return is_over(scene); }, 10min)) << scene.player(0)->health;
  EXPECT_EQ(scene.status().winner, Team::monsters);
}

TEST(Revives, TakeAFriendTwoSecondsAndKeepWeapons) {
  Scene scene{"P....Q..>", rough_friends};
  scene.arm(rifle, 1);
  scene.kill(0, 1);
  scene.run(1s);
  EXPECT_FALSE(scene.body(entity_at(1))->state.solid());
  EXPECT_EQ(scene.beacons(BeaconKind::downed), 1);
  scene.walk(0, scene.player(1)->place());
  scene.run(1s);
  EXPECT_THAT(scene.body(entity_at(1))->state.health, testing::AllOf(testing::Gt(50), testing::Lt(75)));
  scene.run(1s);
  EXPECT_TRUE(scene.player(1)->alive());
  EXPECT_EQ(scene.player(1)->avatar.gunner.held, rifle);
  EXPECT_EQ(scene.announced(Milestone::revived), 1);
}

TEST(Campaign, AnExitStartsACountdownSoThatAnIdlePlayerHoldsNobodyUp) {
  Scene scene{"Q.........P.>", no_cards};
  EXPECT_EQ(scene.beacons(BeaconKind::exit), 1);
  scene.walk(0, scene.at('>'));
  EXPECT_EQ(scene.announced(Milestone::exit_reached), 1);
  scene.run(9s);
  EXPECT_FALSE(is_over(scene));
  scene.run(1s);
  ASSERT_TRUE(is_over(scene));
  EXPECT_EQ(scene.match.next_level()->map_name, "next");
  EXPECT_EQ(scene.match.next_level()->campaign.came_from, "here");
  EXPECT_TRUE(scene.match.next_level()->keep_weapons);
  EXPECT_EQ(scene.world().tally.objectives, 1);
}

TEST(Campaign, APartyThatIsAllAtTheExitLeavesAtOnce) {
  Scene scene{"QP.>", no_cards};
  scene.walk(0, scene.at('>'));
  scene.run(1s);
  EXPECT_TRUE(is_over(scene));
}

TEST(Campaign, AnExitDealsCardsAndWaitsForThem) {
  Scene scene{"P.>"};
  scene.walk(0, scene.at('>'));
  scene.run(1min);
  EXPECT_FALSE(is_over(scene));
  scene.match.apply(PickPerk{entity_at(0)});
  scene.run(Ticks{1});
  EXPECT_TRUE(is_over(scene));
  EXPECT_EQ(scene.player()->avatar.build.perks.size(), 1U);
}

TEST(Campaign, IsNotLostToTheClockOnceTheExitIsTaken) {
  Scene scene{"P.>", [](MatchSetup& setup) { setup.settings.time_limit = 30s; }};
  scene.walk(0, scene.at('>'));
  scene.run(1min);
  EXPECT_TRUE(is_over(scene));
  EXPECT_EQ(scene.status().winner, Team::blue);
}

TEST(Campaign, PostsMoreGuardsForALargerParty) {
  const auto guards_for = [](const std::string& party) {
    const Scene scene{party + std::string(30, '.') + "CCCCCC>"};
    return scene.world().foes_alive;
  };
  EXPECT_EQ(guards_for("P"), 6);
  EXPECT_GE(guards_for("PQRS"), 12);
}

TEST(Campaign, BotsTakeAnExitOnlyWithoutPeople) {
  Scene scene{"P.s.>"};
  scene.match.apply(Enter{.player = entity_at(1), .bot = true});
  scene.walk(1, scene.at('>'));
  EXPECT_EQ(scene.announced(Milestone::exit_reached), 0);
  scene.match.apply(Leave{entity_at(0)});
  scene.run(1s);
  EXPECT_TRUE(is_over(scene));
}

TEST(Campaign, TheLastExitOpensWhenTheBossIsDeadAndEndsTheCampaign) {
  Scene scene{"!.P........B", easy_prey};
  scene.walk(0, scene.at('!'));
  scene.run(2s);
  EXPECT_FALSE(is_over(scene));
  EXPECT_EQ(scene.beacons(BeaconKind::exit), 0);
  EXPECT_EQ(scene.beacons(BeaconKind::enemy), 1);
  ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), is_over(scene); }));
  EXPECT_EQ(scene.status().winner, Team::blue);
  EXPECT_FALSE(scene.match.next_level());
}

TEST(Campaign, AWipeRestartsOnlyThisMap) {
  const CampaignProgress progress{.came_from = "previous", .visited = {{"previous", {{1, 2}}}}};
  Scene scene{"P..C..>", [&](MatchSetup& setup) { setup.campaign = progress; }};
  ASSERT_TRUE(scene.run_until([&] { return is_over(scene); }));
  EXPECT_EQ(scene.status().winner, Team::monsters);
  EXPECT_EQ(scene.match.next_level()->map_name, "here");
  CampaignProgress with_this_try = progress;
  with_this_try.seconds = scene.world().now.time_since_epoch() / 1s;
  with_this_try.kills = 1;
  EXPECT_EQ(scene.match.next_level()->campaign, with_this_try);
}

TEST(Campaign, OnReturnTheDeadStayDeadUnlessTheRulesSayOtherwise) {
  const char* picture = "C...P.........>#E";
  Scene first{picture, easy_prey};
  first.run_until([&] { return first.fight(0), !first.enemy().alive(); });
  first.walk(0, first.at('>'));
  first.run(1s);
  CampaignProgress progress = parse_campaign(to_text(first.match.next_level()->campaign));
  progress.came_from = "next";
  for (const bool enemies_return : {false, true}) {
    Scene again{picture, [&](MatchSetup& setup) {
                  setup.campaign = progress;
                  setup.rules.enemies_return = enemies_return;
                }};
    EXPECT_EQ(again.world().tally.enemies_alive, enemies_return ? 2 : 1);
    again.match.apply(Enter{entity_at(0)});
    again.run(2s);
    EXPECT_FALSE(is_over(again));
    EXPECT_TRUE(enemies_return || within(again.player()->place(), again.at('>'), tiles(10)));
  }
}

TEST(Campaign, PointsToAsManyBossesAsThereAreBeacons) {
  Scene scene{R"(
    BBBBBBBBBB
    ....P.....
    BBBBBBBBBB)",
              [](MatchSetup& setup) { setup.settings.damage_scale = {}; }};
  bool filled = false;
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    scene.run(Ticks{1});
    filled = filled || scene.status().beacons.full();
  }
  EXPECT_TRUE(filled);
}

TEST(Campaign, PointsOnwardsAndNotBack) {
  Scene scene{"<.P.>>", [](MatchSetup& setup) { setup.campaign.visited = {{"previous"}}; }};
  EXPECT_THAT(scene.status().beacons, testing::ElementsAre(Beacon{BeaconKind::exit, Team::blue, {4, 0}}));
}

TEST(Campaign, ALateJoinerStartsBesideTheParty) {
  Scene scene{"s" + std::string(50, '.') + "P......>"};
  scene.run(10s);
  scene.match.apply(Enter{entity_at(1)});
  EXPECT_TRUE(within(scene.player(1)->place(), scene.at('P'), tiles(6)));
}

TEST(Campaign, AMapWithoutExitsEndsWhenClearedAndItsStragglersComeLooking) {
  const std::string picture = "P" + std::string(80, '.') + " " + std::string(80, '#') + ". C" + std::string(80, '.');
  for (const std::string& map : {picture, field_round("..........P..........", 6)}) {
    Scene scene{map, ModeKind::campaign, [](MatchSetup& setup) {
                  easy_prey(setup);
                  remove_exits(setup);
                }};
    EXPECT_GT(scene.beacons(BeaconKind::enemy), 0);
    ASSERT_TRUE(scene.run_until([&] { return scene.fight(0), is_over(scene); }, 1min));
    EXPECT_EQ(scene.status().winner, Team::blue);
  }
}

TEST(Campaigns, LetAPersonReadTheBriefingInPeace) {
  Scene scene{field_round(".P.....C.", 2), [](MatchSetup& setup) {
                no_cards(setup);
                auto map = std::make_shared<Map>(*setup.map);
                map->briefing = "Follow the arrow.";
                setup.map = map;
              }};
  scene.run(20s);
  EXPECT_FALSE(scene.enemy().alert);
  EXPECT_EQ(scene.player()->health, full_health);
  scene.player().run(degrees(0));
  scene.run(1s);
  EXPECT_TRUE(scene.enemy().alert);
}

TEST(SavedCampaigns, ReadBackWhateverTheirMapsAreCalled) {
  const CampaignProgress progress{.came_from = "C:\\my \"maps\"\\höhle.tmx",
                                  .visited = {{"end", {{0, 0}, {4095, 7}}}, {"a\nb"}}};
  EXPECT_EQ(parse_campaign(to_text(progress)), progress);
  EXPECT_EQ(parse_campaign(to_text({})), CampaignProgress{});
}

TEST(SavedCampaigns, AreRefusedWhenCutShortDamagedOrFromALaterVersion) {
  const std::string text = to_text({.came_from = "caves", .visited = {{"caves", {{12, 34}}}}});
  for (std::size_t size = 0; size + 1 < text.size(); ++size) EXPECT_THROW(parse_campaign(text.substr(0, size)), Error);
  const auto refuses = [](const char* saved, const char* why) {
    EXPECT_THAT([&] { parse_campaign(saved); }, testing::ThrowsMessage<Error>(testing::HasSubstr(why)));
  };
  refuses("gridfire-campaign 3\nend\n", "format 3");
  refuses("gridfire-campaign 1\r\nmap \"a\"\r\ndead 1 x\r\nend\r\n", "line 3");
}

}  // namespace

}  // namespace gridfire
