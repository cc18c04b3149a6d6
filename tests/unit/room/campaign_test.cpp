#include <gmock/gmock.h>

#include "server/room/simulate.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/room_rig/room_rig.hpp"

namespace gridfire {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A campaign of three corridors, each with its exit in the east, that people have played as far as the second.
class ASavedCampaign : public testing::Test, public RoomRig {
 protected:
  ASavedCampaign() {
    maps = {{"first", sketch("S.....>", "second")},
            {"second", sketch("S.....>", "third")},
            {"third", sketch("S.....>")},
            {"other", sketch("S.....>")}};
    settings.rotation = {{"", ModeKind::campaign}};
    settings.bots = 3;
    saves = {save};
  }

  static void walk_east(Person& person) { person.input.heading = degrees(0); }
  bool plays_until(const std::function<bool()>& done) {
    const auto take_cards = [&] {
      for (const Person& person : people) {
        if (person.seat == nullptr) continue;
        if (const auto& offer = world().player(person.seat->id).offer) send(person, TakeCard{offer->round, 0});
      }
      return done();
    };
    return run_until(take_cards, 3min);
  }
  bool finishes() {
    return plays_until([&] { return room->cycle().intermission().has_value(); });
  }
  void play_to_the_next_match() {
    ASSERT_TRUE(finishes());
    ASSERT_TRUE(run_until([&] { return !room->cycle().intermission(); }));
  }
  std::optional<std::string> change(const MatchChoice& choice) {
    std::optional<std::string> outcome = "no answer";
    room->cycle().change(choice, [&](std::optional<std::string> error) { outcome = std::move(error); });
    return outcome;
  }
  void expect_to_wait() {
    run(1s);
    const Tick stopped = world().now;
    run(1min);
    EXPECT_EQ(world().now, stopped);
    expect_at_the_save();
  }
  void expect_at_the_save() {
    EXPECT_EQ(room->live().mode(), ModeKind::campaign);
    EXPECT_EQ(map(), "second");
    EXPECT_THAT(saves, Contains(save));
    EXPECT_THAT(finished, IsEmpty());
  }

  /// Saves a build that its score tells from the others.
  void save_build(const char* name, std::uint8_t key, int score) {
    saves[0].progress.builds.push_back({.player = name, .identity = key_to_text(Identity{key}), .score = score});
  }
  Person& join_as(const char* name, std::uint8_t key) { return join({.name = name, .identity = {.key = {key}}}); }
  /// Takes the exit, and lists the builds as the stored text has them, each as "name key score".
  std::vector<std::string> builds_after_the_exit() {
    walk_east(people[0]);
    std::vector<std::string> lines;
    if (!plays_until([&] { return saves.back().map == "third"; })) return lines;
    const CampaignProgress stored = parse_campaign(to_text(saves.back().progress));
    for (const SavedBuild& build : stored.builds) {
      if (const auto key = key_from_text(build.identity))
        lines.push_back(fmt::format("{} {} {}", build.player, int{(*key)[0]}, build.score));
    }
    return lines;
  }

  CampaignSave save{"first", "second", {.came_from = "first", .visited = {{"first"}}}};
};

TEST_F(ASavedCampaign, WaitsOnAnEmptyServerThatNeverSleeps) {
  settings.sleep_when_empty = false;
  open();
  expect_to_wait();
}

TEST_F(ASavedCampaign, GoesOnWhenItsFirstMapIsAskedForByAPath) {
  services.load_map = [this](const std::string& name, const std::string&) {
    const std::string title = name == "maps/first.csv" ? "first" : name;
    return NamedMap{title, maps.at(title)};
  };
  settings.rotation = {{"other", ModeKind::campaign}};
  open();
  EXPECT_EQ(change({"maps/first.csv", ModeKind::campaign}), std::nullopt);
  expect_at_the_save();
}

TEST_F(ASavedCampaign, MovesOnAsSoonAsPeopleHaveFinishedAMap) {
  open();
  walk_east(join({}));
  ASSERT_TRUE(finishes());
  open();
  EXPECT_EQ(map(), "third");
}

TEST_F(ASavedCampaign, MovesOnThoughPeopleLeaveWithoutTakingTheirCards) {
  open();
  walk_east(join({}));
  ASSERT_TRUE(run_until([&] { return saves.back().map == "third"; }));
  EXPECT_EQ(room->live().phase(), Phase::playing);
}

TEST_F(ASavedCampaign, GivesItsNextMapToNoOtherCampaignWhenItIsSkippedAtTheExit) {
  settings.rotation.push_back({"other", ModeKind::campaign});
  open();
  Person& person = join({});
  walk_east(person);
  ASSERT_TRUE(run_until([&] { return saves.back().map == "third"; }));
  ASSERT_EQ(room->live().phase(), Phase::playing);
  room->skip();
  EXPECT_EQ(map(), "other");
}

TEST_F(ASavedCampaign, WaitsWhileOnlyASpectatorIsThereAndGoesOnWhenItJoins) {
  open();
  const Person& spectator = join({.spectator = true});
  expect_to_wait();
  EXPECT_THAT(spectator.chat, Contains(HasSubstr("campaign waits")));
  EXPECT_TRUE(spectator.match_state.paused);
  send(spectator, SetSpectating{false});
  EXPECT_TRUE(run_until([&] { return world().player(spectator.seat->id).alive(); }));
  EXPECT_TRUE(run_until([&] { return !spectator.match_state.paused; }));
}

TEST_F(ASavedCampaign, WaitsForAnIdlePlayerWhetherOrNotItIsBenched) {
  for (const Duration idle_limit : {0s, 5s, 180s}) {
    settings.idle_limit = idle_limit;
    open();
    Person& idler = join({});
    run(30s);
    expect_to_wait();
    walk_east(idler);
    EXPECT_TRUE(plays_until([&] { return map() == "third"; }));
    saves = {save};
  }
}

TEST_F(ASavedCampaign, WaitsForAPlayerWhoIsAwayThoughAnotherWatches) {
  open();
  join({.spectator = true});
  step_away(join({}), SeatState::dropped);
  expect_to_wait();
}

TEST_F(ASavedCampaign, IsNotWonByBotsBesideAPlayerWhoHasNotMoved) {
  maps["second"] = sketch("S...E");
  settings.bot_skill = Level::hard;
  open();
  join({});
  ASSERT_TRUE(finishes());
  ASSERT_EQ(world().status.winner, Team::blue);
  run(5s);
  expect_at_the_save();
}

TEST_F(ASavedCampaign, IsSavedAtEachMapAndFinishedWhenPeopleWinIt) {
  open();
  walk_east(join({}));
  play_to_the_next_match();
  ASSERT_EQ(saves.size(), 1);
  EXPECT_EQ(saves[0].first_map, "first");
  EXPECT_EQ(saves[0].map, "third");
  EXPECT_EQ(saves[0].progress.visited.size(), 2);

  people[0].input = {};
  run(200ms);
  walk_east(people[0]);
  play_to_the_next_match();
  EXPECT_EQ(finished.size(), 1);
  EXPECT_THAT(saves, IsEmpty());
  EXPECT_EQ(map(), "first");
}

TEST_F(ASavedCampaign, GoesOnAtTheStartWithOrWithoutItsFirstMapNamed) {
  for (const char* name : {"", "first"}) {
    settings.rotation[0].map = name;
    open();
    expect_at_the_save();
  }
}

TEST_F(ASavedCampaign, GoesOnAfterAnotherModeARestartAndAReload) {
  open();
  for (const ModeKind mode : {ModeKind::dm, ModeKind::campaign, ModeKind::campaign}) {
    EXPECT_EQ(change(room->cycle().choice_for(mode)), std::nullopt);
  }
  room->cycle().restart();
  room->cycle().reload();
  press(join({}).input.presses.hop);
  run(1s);
  expect_at_the_save();
}

TEST_F(ASavedCampaign, GoesOnWhenARotationOrAVoteComesToIt) {
  settings.match.time_limit = 1s;
  for (const bool by_vote : {false, true}) {
    settings.rotation = {{"other", ModeKind::dm}, {"", ModeKind::campaign}};
    if (by_vote) settings.rotation.insert(settings.rotation.begin() + 1, {"other", ModeKind::tdm});
    open();
    const Person& person = join({});
    ASSERT_TRUE(finishes());
    if (by_vote) send(person, Vote{1});
    play_to_the_next_match();
    expect_at_the_save();
  }
}

TEST_F(ASavedCampaign, GoesOnAfterItsTimeLimitRunsOut) {
  settings.match.time_limit = 1s;
  open();
  press(join({}).input.presses.hop);
  play_to_the_next_match();
  expect_at_the_save();
}

TEST_F(ASavedCampaign, GoesOnAfterAWipe) {
  maps["second"] = sketch("SEEE#> EEEE##", "third");
  settings.bots = 0;
  settings.match.damage_scale = tiles(50);
  open();
  press(join({}).input.presses.hop);
  ASSERT_TRUE(finishes());
  ASSERT_EQ(world().status.winner, Team::monsters);
  save.progress.seconds = (world().now - world().began_at) / 1s;
  save.progress.kills = 1;
  play_to_the_next_match();
  expect_at_the_save();
}

TEST_F(ASavedCampaign, OutlivesAnotherThatAnAdminStartsAndPeopleWin) {
  open();
  EXPECT_EQ(change({"other", ModeKind::campaign}), std::nullopt);
  walk_east(join({}));
  ASSERT_TRUE(finishes());
  EXPECT_THAT(finished, ElementsAre(CampaignSave{"other", "other"}));
  EXPECT_THAT(saves, ElementsAre(save));
}

TEST_F(ASavedCampaign, IsLeftAloneWithAnErrorIfItsMapIsGone) {
  maps.erase("second");
  const auto explains = AllOf(HasSubstr("There is no map second"), HasSubstr("left as it is"));
  EXPECT_THAT(refusal_of([&] { open(); }), explains);
  settings.rotation[0].mode = ModeKind::dm;
  open();
  EXPECT_THAT(change({"", ModeKind::campaign}).value_or(""), explains);
  EXPECT_EQ(room->live().mode(), ModeKind::dm);
  EXPECT_THAT(saves, ElementsAre(save));
}

TEST_F(ASavedCampaign, TellsPlayersButOnlyLogsTheCauseWhenASaveFailsLater) {
  Stored later;
  services.save_campaign = [&](const CampaignSave&, Stored stored) { later = std::move(stored); };
  open();
  Person& person = join({});
  press(person.input.presses.hop);
  run(1s);
  later("/data is full");
  run(200ms);
  EXPECT_THAT(person.chat, Contains("The campaign was not saved."));
  EXPECT_THAT(person.chat, testing::Not(Contains(HasSubstr("/data"))));
  EXPECT_THAT(log, Contains("campaign: /data is full"));
}

TEST_F(ASavedCampaign, IsNeitherReadNorWrittenByBotsInAnExhibition) {
  settings.exhibition = true;
  open();
  join({.spectator = true});
  EXPECT_EQ(map(), "first");
  EXPECT_TRUE(run_until([&] { return room->cycle().totals().finished == 3; }, 2min));
  EXPECT_GE(simulate(settings, services, 1min).objectives_completed, 3);
  EXPECT_THAT(saves, ElementsAre(save));
  EXPECT_THAT(finished, IsEmpty());
}

TEST_F(ASavedCampaign, GivesAnIdentityItsBuildUnderAnyNameAndSavesTheChosenName) {
  settings.chat = false;
  save_build("bob", 2, 20);
  save_build("ann", 1, 10);
  open();
  join_as("Bob", 1);
  EXPECT_THAT(builds_after_the_exit(), ElementsAre("bob 1 10", "bob 2 20"));
}

TEST_F(ASavedCampaign, LendsABuildByItsNameAndKeepsItForItsOwner) {
  save_build("ann", 1, 10);
  open();
  join_as("Ann", 2);
  EXPECT_THAT(builds_after_the_exit(), ElementsAre("ann 2 10", "ann 1 10"));
}

TEST_F(ASavedCampaign, TellsThePlayersOfASplitScreenApart) {
  settings.bots = 0;
  save_build("ann 2", 1, 20);
  save_build("ann", 1, 10);
  open();
  for (const char* name : {"Ann", "Ann 2", "Ann 3"}) join_as(name, 1);
  EXPECT_THAT(builds_after_the_exit(), ElementsAre("ann 1 10", "ann 2 1 20", "ann 3 1 0"));
}

TEST_F(ASavedCampaign, KeepsItsBuildsThroughAWipeAndOutOfReplays) {
  struct Setups : MatchWatcher {
    void started(const MatchSetup& setup, ByteView /*bundle*/) override { builds += setup.campaign.builds.size(); }
    std::size_t builds = 0;
  } setups;
  maps["second"] = sketch("SEEE#> EEEE##", "third");
  settings.bots = 0;
  settings.match.damage_scale = tiles(50);
  save_build("ann", 1, 10);
  const std::vector<SavedBuild> builds = saves[0].progress.builds;
  const Room recorded(settings, services, {}, setups, now);
  EXPECT_EQ(setups.builds, 0U);
  open();
  press(join_as("Bob", 2).input.presses.hop);
  play_to_the_next_match();
  EXPECT_EQ(saves[0].progress.builds, builds);
}

TEST_F(ASavedCampaign, StaysPastAnExitWhenItsMapIsRestarted) {
  open();
  Person& person = join({});
  walk_east(person);
  ASSERT_TRUE(run_until([&] { return saves.back().map == "third"; }));
  person.input = {};
  room->cycle().restart();
  run(1s);
  press(person.input.presses.hop);
  run(1s);
  EXPECT_EQ(map(), "second");
  EXPECT_EQ(saves.back().map, "third");
}

TEST_F(ASavedCampaign, MovesOnThoughAnotherMapIsLoadingAtTheExit) {
  std::vector<std::function<void()>> waiting;
  services.run_aside = [&](std::function<void()> work) { waiting.push_back(std::move(work)); };
  open();
  walk_east(join({}));
  room->cycle().change({"other", ModeKind::dm}, [](const auto&) {});
  ASSERT_TRUE(run_until([&] { return room->live().match().next_level().has_value(); }));
  while (!waiting.empty()) {
    for (const auto& work : std::exchange(waiting, {})) {
      work();
      run(200ms);
    }
  }
  EXPECT_EQ(map(), "other");
  ASSERT_EQ(saves.size(), 1);
  EXPECT_EQ(saves[0].first_map, "first");
  EXPECT_EQ(saves[0].map, "third");
}

}  // namespace
}  // namespace gridfire
