#include "tests/unit/sim/scene.hpp"

namespace gridfire {
namespace {

TEST(Deathmatch, EndsWhenAPlayerReachesTheScoreLimit) {
  Scene scene{"P....Q", [](MatchSetup& setup) { setup.settings.score_limit = 2; }};
  EXPECT_EQ(scene.announced(Milestone::match_started), 1);
  EXPECT_EQ(scene.status().objective.str(), "Be the first to 2 kills");
  scene.kill(1, 0);
  scene.run(2s);
  EXPECT_EQ(scene.status().phase, Phase::playing);
  scene.kill(1, 0);
  EXPECT_EQ(scene.status().phase, Phase::finished);
  EXPECT_EQ(scene.status().champion, entity_at(1));
  EXPECT_EQ(scene.announced(Milestone::match_finished), 1);
  EXPECT_EQ(scene.match.next_level().has_value(), false);
}

TEST(Deathmatch, EndsAfterFiveMinutesWithTheLeaderOrADraw) {
  for (const bool kill : {true, false}) {
    Scene scene{"P....Q"};
    EXPECT_EQ(scene.status().deadline, Tick{5min});
    if (kill) scene.kill(0, 1);
    ASSERT_TRUE(scene.run_until([&] { return scene.status().phase == Phase::finished; }, 7min));
    EXPECT_EQ(scene.world().now, Tick{kill ? 300s : 375s});
    EXPECT_EQ(scene.status().champion, kill ? entity_at(0) : nobody);
  }
}

TEST(SuddenDeath, SettlesADrawByTheNextKill) {
  for (const ModeKind mode : {ModeKind::dm, ModeKind::tdm, ModeKind::gungame}) {
    Scene scene{"P....Q", mode, [](MatchSetup& setup) { setup.settings.time_limit = 1min; }};
    scene.run(61s);
    EXPECT_EQ(scene.announced(Milestone::sudden_death), 1);
    EXPECT_EQ(scene.status().phase, Phase::playing);
    scene.kill(1, 0);
    EXPECT_EQ(scene.status().objective.str(), "Sudden death decided it");
    EXPECT_TRUE(scene.status().champion == entity_at(1) || scene.status().winner == Team::red);
  }
}

TEST(ScoreLimits, GrowWithTheCrowdAndNeverFall) {
  for (const auto& [mode, few, many] :
       {std::tuple(ModeKind::dm, 20, 35), {ModeKind::tdm, 40, 320}, {ModeKind::ctf, 3, 5}}) {
    Scene scene{field_round("f.P....Q.g", 12), mode, [](MatchSetup& setup) { setup.settings.player_slots = 64; }};
    EXPECT_EQ(scene.status().score_limit, few);
    for (int slot = 2; slot < 64; ++slot) scene.match.apply(Enter{entity_at(slot)});
    scene.run(1s);
    for (int slot = 2; slot < 64; ++slot) scene.match.apply(Leave{entity_at(slot)});
    scene.run(1s);
    EXPECT_EQ(scene.status().score_limit, many);
  }
}

TEST(Deathmatch, NeverEndsWithLimitsOfZero) {
  Scene scene{"P....Q", [](MatchSetup& setup) {
                setup.settings.score_limit = 0;
                setup.settings.time_limit = Ticks{0};
              }};
  scene.kill(0, 1);
  scene.run(6min);
  EXPECT_EQ(scene.status().phase, Phase::playing);
  EXPECT_EQ(scene.status().deadline, std::nullopt);
}

TEST(Deathmatch, GivesNoScoreForEnemies) {
  Scene scene{field_round("....P....", 4), [](MatchSetup& setup) { setup.settings.enemies = 1; }};
  ASSERT_TRUE(
      scene.run_until([&] { return scene.fight(0), scene.world().tally.kills > std::ssize(scene.casualties); }));
  EXPECT_EQ(scene.player()->score, 0);
}

TEST(WarmUp, CountsForNothingAndIsUndoneWhenPlayBegins) {
  Scene scene{"P.2..Q", [](MatchSetup& setup) { setup.settings.wait_for_ready = true; }};
  scene.walk(0, scene.at('2'));
  scene.kill(0, 1);
  EXPECT_EQ(scene.status().phase, Phase::waiting);
  EXPECT_EQ(scene.player(0)->score + scene.player(1)->deaths + scene.world().tally.kills, 0);
  scene.match.apply(Begin{});
  EXPECT_EQ(scene.status().deadline, scene.world().now + 5min);
  EXPECT_TRUE(scene.player(1)->alive());
  EXPECT_FALSE(scene.player(0)->avatar.gunner.has(shotgun));
  scene.run(Ticks{1});
  EXPECT_EQ(scene.announced(Milestone::match_started), 1);
}

TEST(AFinishedMatch, LetsPlayersRunAndShootButHarmsNobody) {
  Scene scene{"P..s.Q", [](MatchSetup& setup) { setup.settings.time_limit = 1s; }};
  scene.run(2s);
  scene.player().aim_at(scene.at('Q')).hold_fire();
  scene.walk(0, scene.at('s'));
  EXPECT_FALSE(scene.events<ShotFired>().empty());
  EXPECT_EQ(scene.player(1)->health, full_health);
}

TEST(TeamDeathmatch, IsWonByTheTeamThatReachesTheLimit) {
  Scene scene{"P....Q", ModeKind::tdm, [](MatchSetup& setup) { setup.settings.score_limit = 1; }};
  scene.kill(1, 0);
  EXPECT_EQ(scene.status().score_of(Team::red), 1);
  EXPECT_EQ(scene.status().winner, Team::red);
}

TEST(TeamDeathmatch, IsWonByTheLeadingTeamWhenTimeIsUp) {
  Scene scene{"P....Q", ModeKind::tdm, [](MatchSetup& setup) { setup.settings.time_limit = 10s; }};
  scene.kill(0, 1);
  scene.run(10s);
  EXPECT_EQ(scene.status().winner, Team::blue);
}

TEST(TeamDeathmatch, TakesAPointForKillingAFriend) {
  Scene scene{"Q.P...R", ModeKind::tdm, [](MatchSetup& setup) { setup.settings.friendly_fire = true; }};
  scene.kill(0, 2);
  EXPECT_EQ(scene.player()->score, -1);
  EXPECT_EQ(scene.status().score_of(Team::blue) + scene.status().score_of(Team::red), 0);
}

TEST(TeamDeathmatch, GivesNoPointForADeathInLava) {
  Scene scene{"Plll..Q", ModeKind::tdm};
  scene.walk(0, centre_of({2, 0}));
  ASSERT_TRUE(scene.run_until([&] { return !scene.player()->alive(); }, 30s));
  EXPECT_EQ(scene.status().score_of(Team::blue) + scene.status().score_of(Team::red), 0);
}

class CaptureTheFlag : public testing::Test {
 protected:
  /// Blue takes the red flag and carries it to the middle, where red kills it.
  void drop_red_flag() {
    scene.walk(0, scene.at('g'));
    scene.walk(0, middle);
    scene.kill(1, 0);
    scene.run(Ticks{1});
  }

  Scene scene{R"(
    b............r
    .f.P.......g..
    ..............
    ..........Q...)",
              ModeKind::ctf};
  const Vec middle = centre_of({6, 1});
  const Flag& red = scene.world().flags.at(1);
  const EntityId red_id = entity_at(scene.world().players.size() + 1);
};

TEST_F(CaptureTheFlag, ACarriedFlagHasNoBodyButABeacon) {
  EXPECT_EQ(scene.body(red_id)->state.kind, BodyKind::flag);
  scene.walk(0, scene.at('g'));
  EXPECT_EQ(scene.body(red_id), nullptr);
  EXPECT_EQ(scene.body(entity_at(0))->state.flags, carrying);
  EXPECT_EQ(scene.beacons(BeaconKind::carried_flag), 1);
  EXPECT_EQ(scene.beacons(BeaconKind::base), 2);
  EXPECT_EQ(scene.announced(Milestone::flag_taken), 1);
}

TEST_F(CaptureTheFlag, IsWonByThreeCaptures) {
  for (int captures = 1; captures <= 3; ++captures) {
    scene.walk(0, scene.at('g'));
    scene.walk(0, scene.at('f'));
    EXPECT_EQ(scene.status().score_of(Team::blue), captures);
    EXPECT_TRUE(red.at_base());
  }
  EXPECT_EQ(scene.status().winner, Team::blue);
  EXPECT_EQ(scene.world().tally.objectives, 3);
}

TEST_F(CaptureTheFlag, NobodyScoresWhileTheirOwnFlagIsAway) {
  scene.walk(0, scene.at('g'));
  scene.walk(1, scene.at('f'));
  scene.walk(0, scene.at('f'));
  EXPECT_EQ(scene.status().score_of(Team::blue), 0);
  EXPECT_TRUE(scene.player(0)->carrying && scene.player(1)->carrying);
}

TEST_F(CaptureTheFlag, ADroppedFlagGoesHomeAtItsOwnSidesTouch) {
  drop_red_flag();
  EXPECT_EQ(scene.announced(Milestone::flag_dropped), 1);
  EXPECT_TRUE(within(place_of(scene.body(red_id)->spot), middle, tiles(1)));
  scene.walk(1, red.place);
  EXPECT_TRUE(red.at_base());
}

TEST_F(CaptureTheFlag, ADroppedFlagGoesHomeByItselfAndTheDeadWaitFiveSeconds) {
  drop_red_flag();
  scene.run(4s);
  EXPECT_FALSE(scene.player()->alive());
  scene.run(15s);
  EXPECT_FALSE(red.at_base());
  scene.run(2s);
  EXPECT_TRUE(red.at_base());
}

TEST_F(CaptureTheFlag, ACarrierWhoLeavesDoesNotHandTheFlagToTheSlotsNextPlayer) {
  scene.walk(0, scene.at('g'));
  scene.walk(0, middle);
  scene.match.apply(Leave{entity_at(0)});
  scene.match.apply(Enter{entity_at(0)});
  scene.run(Ticks{1});
  EXPECT_EQ(red.carrier, nobody);
  EXPECT_TRUE(within(red.place, middle, tiles(1)));
}

TEST(Flags, DroppedOverWaterLandOnTheShore) {
  Scene scene{"fPg.~~~~~.Q", ModeKind::ctf};
  scene.player().run(degrees(0));
  scene.run(1s);
  scene.player().hop();
  scene.run(hop_flight / 2);
  scene.match.apply(Suspend{entity_at(0), true});
  scene.run(Ticks{1});
  EXPECT_EQ(scene.world().flags[1].carrier, nobody);
  EXPECT_EQ(cell_of(scene.world().flags[1].place), (Cell{3, 0}));
}

TEST(Deathmatch, HasNoChampionWhenTwoShareTheLead) {
  Scene scene{"P....Q", [](MatchSetup& setup) { setup.settings.time_limit = 1min; }};
  scene.kill(0, 1);
  scene.run(5s);
  scene.kill(1, 0);
  ASSERT_TRUE(scene.run_until([&] { return scene.status().phase == Phase::finished; }, 3min));
  EXPECT_EQ(scene.status().champion, nobody);
}

}  // namespace

}  // namespace gridfire
