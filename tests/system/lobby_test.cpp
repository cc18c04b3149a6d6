// Gathering in the lobby, starting, and an evening of several matches.

#include <gmock/gmock.h>

#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

HostSettings hosted_settings(ModeKind mode = ModeKind::dm) {
  HostSettings settings = quiet_settings();
  settings.rotation = {{"first", mode}};
  settings.admin_token = "the-token-of-this-room";
  settings.match.wait_for_ready = true;
  return settings;
}

class TheLobby : public testing::Test {
 protected:
  void open(const HostSettings& settings, Cell size = {30, 20}) { arena.emplace(open_map(size), settings); }
  Guest& join(const std::string& name, std::optional<Style> style = {}) {
    return arena->join({.session = {.name = name}, .style = style});
  }
  Guest& join_as_host() {
    return arena->join({.session = {.name = "Host", .admin_token = hosted_settings().admin_token}});
  }
  void sends(Guest& guest, const ClientMessage& message) {
    guest.session->send(message);
    arena->run(400ms);
  }
  /// Does what a button of the lobby does.
  testing::AssertionResult orders(Guest& guest, const std::vector<std::string>& words) {
    const Instant asked = arena->now();
    guest.session->command(words);
    const std::optional<CommandAnswer>& answer = guest.session->hud_state().answer;
    if (!arena->run_until([&] { return answer && answer->arrived > asked; })) return testing::AssertionFailure();
    return testing::AssertionResult(answer->ok) << testing::PrintToString(answer->lines);
  }
  [[nodiscard]] Phase phase() const { return arena->world().status.phase; }
  bool reaches(Phase wanted) {
    return arena->run_until([&] { return phase() == wanted; });
  }
  static const HudState& seen(const Guest& guest) { return guest.session->hud_state(); }

  std::optional<Arena> arena;
};

TEST_F(TheLobby, IsNotStartedByASpectatorOrByFewerThanTheHostWants) {
  HostSettings settings = hosted_settings();
  settings.min_players = 2;
  open(settings);
  sends(arena->join({.session = {.name = "Watcher", .spectator = true}}), SetReady{true});
  Guest& early = join("Early");
  sends(early, SetReady{true});
  EXPECT_EQ(seen(early).match_state.wait, (StartWait{Awaited::players, 1}));

  Guest& late = join("Late");
  arena->run(1s);
  EXPECT_EQ(phase(), Phase::waiting);
  EXPECT_EQ(seen(early).match_state.wait, (StartWait{Awaited::ready, 0, 1, {"Late"}}));
  sends(late, SetReady{true});
  EXPECT_EQ(phase(), Phase::playing);

  ASSERT_TRUE(arena->command("mode tdm").ok);
  arena->run(2s);
  EXPECT_EQ(phase(), Phase::waiting) << "a later match waits too";
}

TEST_F(TheLobby, StaysPausedThoughAVisitorComesAndGoes) {
  open(quiet_settings());
  ASSERT_TRUE(arena->command("pause").ok);
  join("Visitor").session->leave(arena->now());
  arena->run(1s);
  const Guest& next = join("Next");
  arena->run(1s);
  EXPECT_TRUE(seen(next).match_state.paused);
}

TEST_F(TheLobby, KeepsChosenTeamsInTheWarmUpAndEvenOnesInPlay) {
  open(hosted_settings(ModeKind::tdm));
  Guest& host = join_as_host();
  Guest& ann = join("Ann");
  sends(host, ChooseTeam{Team::red});
  sends(ann, ChooseTeam{Team::red});
  ASSERT_TRUE(orders(host, {"start"}));
  arena->run(4s);
  EXPECT_EQ(arena->player(host).team, Team::red);
  EXPECT_EQ(arena->player(ann).team, Team::red);

  Guest& kit = join("Kit");
  sends(kit, ChooseTeam{Team::red});
  EXPECT_EQ(arena->player(kit).team, Team::blue);
  EXPECT_TRUE(kit.was_told("That team is full"));

  ASSERT_TRUE(orders(host, {"team", "Ann", "blue"}));
  sends(ann, ChooseTeam{Team::red});
  EXPECT_EQ(arena->player(ann).team, Team::blue) << "the host's choice holds";

  const Guest& sam = join("Sam");
  ASSERT_TRUE(orders(host, {"shuffle"}));
  const std::array teams{arena->player(host).team, arena->player(ann).team, arena->player(kit).team,
                         arena->player(sam).team};
  EXPECT_EQ(std::ranges::count(teams, Team::blue), 2);
}

TEST_F(TheLobby, ShowsAProfileAndPicturesOnlyTheMapsOnOffer) {
  open(hosted_settings());
  arena->maps["secret"] = open_map({12, 12});
  Guest& ann = join("Ann");
  Guest& kit = join("Kit");
  sends(kit, WatchLobby{.rows = 8});
  sends(ann, SetProfile{"Annie", {5, 2}});
  arena->run(1s);
  EXPECT_EQ(seen(kit).players.at(ann.id()).outfit, (Outfit{5, 2}));
  EXPECT_EQ(seen(kit).lobby.rows[0].name.str(), "Annie");
  EXPECT_EQ(seen(ann).lobby.total, 0) << "nobody is sent a list that they do not look at";

  sends(kit, WantPreview{"secret"});
  sends(kit, WantPreview{"first"});
  ASSERT_EQ(seen(kit).previews.size(), 1U);
  const MapPreview& preview = seen(kit).previews.at("first");
  EXPECT_EQ(preview.size, (Cell{30, 20}));
  EXPECT_EQ(preview.at(0, 0), Ground::wall);
  EXPECT_EQ(preview.at(5, 5), Ground::grass);
}

TEST_F(TheLobby, SendsPingsToFriendsAndEmotesToThoseWhoSeeAndLimitsBoth) {
  HostSettings settings = hosted_settings(ModeKind::tdm);
  arena.emplace(drawn_map("S.....###########.....S"), settings);
  std::array guests{&join("A"), &join("B"), &join("C"), &join("D")};
  arena->run(1s);
  Guest& sender = *guests[0];
  sends(sender, SendPing{spot_of(arena->player(sender).place())});
  sends(sender, SendEmote{3});
  int hidden_from = 0;
  for (const Guest* guest : guests) {
    const bool is_friend = arena->player(*guest).team == arena->player(sender).team;
    const bool sees = std::ranges::count(guest->view().bodies, sender.id(), &Body::id) > 0;
    EXPECT_EQ(seen(*guest).pings.size(), is_friend ? 1U : 0U);
    EXPECT_EQ(seen(*guest).emotes.size(), sees ? 1U : 0U);
    hidden_from += sees ? 0 : 1;
  }
  EXPECT_GT(hidden_from, 0);

  arena->run(10s);
  for (int emote = 0; emote < 8; ++emote) sender.session->send(SendEmote{emote});
  arena->run(1s);
  EXPECT_EQ(seen(sender).emotes.at(0).emote, 3) << "only the first four went out";
}

TEST_F(TheLobby, TellsAPartyItsHealthAndRivalsNothing) {
  open(hosted_settings(ModeKind::horde));
  const Guest& ann = join("Ann");
  const Guest& kit = join("Kit");
  arena->run(1s);
  EXPECT_THAT(seen(ann).party.members, testing::ElementsAre(PartyMember{ann.id(), 100}, PartyMember{kit.id(), 100}));
  ASSERT_TRUE(arena->command("mode dm").ok);
  arena->run(1s);
  EXPECT_TRUE(seen(ann).party.members.empty());
}

TEST_F(TheLobby, GivesNoAwardForATie) {
  HostSettings settings = quiet_settings();
  settings.match.time_limit = 2s;
  open(settings);
  const Guest& ann = join("Ann");
  join("Kit");
  ASSERT_TRUE(arena->run_until([&] { return seen(ann).summary.has_value(); }));
  EXPECT_EQ(seen(ann).summary->points.size(), 2U);
  EXPECT_TRUE(seen(ann).summary->awards.empty()) << "both have the fewest deaths";
}

TEST_F(TheLobby, HasSixFriendsPlayThreeModesAtThreeDifficultiesAndNobodyRejoins) {
  open(hosted_settings());
  Guest& host = join_as_host();
  for (int i = 1; i <= 5; ++i) join(fmt::format("Friend {}", i), Style::fight);
  ASSERT_TRUE(orders(host, {"set", "time-limit", "3"}));
  ASSERT_TRUE(orders(host, {"set", "rotation", "horde,tdm,ctf"}));

  int points = 0;
  for (const auto& [mode, level] :
       {std::pair{ModeKind::horde, Level::normal}, {ModeKind::tdm, Level::hard}, {ModeKind::ctf, Level::easy}}) {
    ASSERT_TRUE(orders(host, {"set", "difficulty", std::string(name_of(level))}));
    host.session->send(SetReady{true});
    ASSERT_TRUE(reaches(Phase::playing));
    EXPECT_EQ(arena->world().settings.mode, mode);
    EXPECT_EQ(arena->world().settings.difficulty, level);
    EXPECT_EQ(arena->world().head_count(), 6);
    ASSERT_TRUE(reaches(Phase::finished));
    arena->run(mode == ModeKind::horde ? 15s : 1s);
    ASSERT_EQ(phase(), Phase::finished) << "the results wait for Ready";
    EXPECT_EQ(seen(host).match_state.wait.names[0].str(), "Host");

    const MatchSummary summary = seen(host).summary.value();
    EXPECT_EQ(summary.ends_playlist, mode == ModeKind::ctf);
    const PointsRow* own = std::ranges::find(summary.points, host.id(), &PointsRow::id);
    ASSERT_NE(own, summary.points.end());
    EXPECT_GT(own->gained, 0);
    EXPECT_EQ(own->points, points += own->gained);
  }

  const auto& ballot = seen(host).match_state.ballot;
  sends(host, Vote{std::ranges::find(ballot, ModeKind::ctf, &BallotChoice::mode) - ballot.begin()});
  host.session->send(SetReady{true});
  ASSERT_TRUE(reaches(Phase::playing));
  EXPECT_EQ(arena->world().settings.mode, ModeKind::ctf) << "the vote was for a rematch";
  EXPECT_EQ(arena->host().counters().joins, 6);
  EXPECT_EQ(arena->results.size(), 3U);
  EXPECT_THAT(arena->violations, testing::IsEmpty());
}

TEST_F(TheLobby, HoldsFiveHundredUntilTheAdminsWordAndStoresThemAll) {
  constexpr int crowd = 500;
  HostSettings settings = hosted_settings();
  settings.match.player_slots = crowd + 1;
  settings.match.time_limit = Ticks{30};
  settings.hold_start = true;
  open(settings, {400, 400});
  Guest& host = join_as_host();
  for (int i = 0; i < crowd; ++i) {
    arena->add({.session = {.name = fmt::format("Player {}", i)},
                .frames_per_second = 10,
                .address = Address::parse(fmt::format("10.0.{}.{}", i / 200, i % 200 + 1))});
  }
  ASSERT_TRUE(arena->run_until([&] { return arena->world().head_count() == crowd + 1; }));
  for (Guest& guest : arena->guests) guest.session->send(SetReady{true});

  host.session->send(WatchLobby{496, 8});
  ASSERT_TRUE(arena->run_until([&] { return seen(host).lobby.total == crowd + 1; }));
  EXPECT_EQ(seen(host).lobby.rows.size(), 5U);
  host.session->send(WatchLobby{496, 8, "PLAYER 49"});
  ASSERT_TRUE(arena->run_until([&] { return seen(host).lobby.total == 11; }));
  EXPECT_EQ(seen(host).lobby.first, 8);
  EXPECT_EQ(phase(), Phase::waiting);

  ASSERT_TRUE(orders(host, {"start"}));
  ASSERT_TRUE(arena->run_until([&] { return !arena->results.empty(); }));
  EXPECT_EQ(arena->results[0].players.size(), crowd + 1U);
}

TEST_F(TheLobby, PassesOnNoPingMoreThanAScreenFromItsSender) {
  arena.emplace(drawn_map("S" + std::string(99, '.')), hosted_settings());
  Guest& ann = join("Ann");
  arena->run(1s);
  sends(ann, SendPing{spot_of(centre_of({99, 0}))});
  EXPECT_TRUE(seen(ann).pings.empty());
  sends(ann, SendPing{spot_of(centre_of({20, 0}))});
  EXPECT_EQ(seen(ann).pings.size(), 1U);
}

}  // namespace
}  // namespace gridfire
