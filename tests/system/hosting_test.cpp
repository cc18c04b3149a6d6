#include <gmock/gmock.h>

#include "server/host/admin_client.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

using testing::Contains;
using testing::HasSubstr;

const Address school = Address::v4({192, 0, 2, 7});

CommandResult remotely(Arena& arena, const std::string& token, const std::vector<std::string>& words) {
  Address from = school;
  from.port = static_cast<std::uint16_t>(arena.host().counters().packets_in % 1000 + 1);
  AdminClient client(
      {}, token, words, arena.entropy(),
      [&](ByteView datagram) { arena.host().receive({from}, datagram, arena.now()); }, arena.now());
  std::vector<Bytes> inbox;
  arena.to_others = [&](const Route&, ByteView datagram) { inbox.emplace_back(datagram.begin(), datagram.end()); };
  arena.run_until([&] {
    for (const Bytes& datagram : std::exchange(inbox, {})) client.receive(datagram, arena.now());
    client.update(arena.now());
    return client.result().has_value();
  });
  arena.to_others = [](const Route&, ByteView) {};
  return client.result().value();
}

TEST(TheAdminProgram, WorksOnAFullServerThatHasBannedItsAddress) {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 1;
  settings.access.rules = {{.subject = school}};
  Arena arena(open_map({20, 20}), settings);
  arena.join({.session = {.name = "Sam"}});
  EXPECT_THAT(remotely(arena, "the token", {"players"}).lines, Contains(HasSubstr("Sam: 127.0.0.1")));
  EXPECT_FALSE(remotely(arena, "the token", {"kick", "Kit"}).ok);
}

TEST(TheAdminProgram, PassesEachWordOnUntouched) {
  Arena arena(open_map({20, 20}));
  arena.maps["[two  spaces]"] = open_map({24, 24});
  arena.join({.session = {.name = "Sam"}});
  arena.join({.session = {.name = "Sam 2"}});
  EXPECT_TRUE(remotely(arena, "the token", {"map", "[two  spaces]"}).ok);
  EXPECT_FALSE(remotely(arena, "the token", {"ban", "Sam", "2"}).ok);
  EXPECT_THAT(remotely(arena, "the token", {"ban", "Sam 2"}).lines, Contains(HasSubstr("Banned Sam 2 (#2)")));
}

TEST(TheAdminToken, ReachesNeitherOtherPlayersNorTheLogHoweverItIsTyped) {
  HostSettings settings = quiet_settings();
  const std::string token = settings.admin_token = "Zq3vX-8kLmA0_pR7tYw2bNc5dHf9gJs4uVe1iKo6xQz";
  Arena arena(open_map({20, 20}), settings);
  const Guest& listener = arena.join();
  Guest& admin = arena.join({.session = {.name = token}});
  for (const char* before : {"", "my token is ", "logn ", "login ", "/logn ", "/say ", "/kick ", "/"}) {
    admin.session->say(before + token, false);
    arena.run(2s);
  }
  EXPECT_TRUE(admin.was_told("You are an admin"));
  EXPECT_FALSE(listener.was_told("8kLmA0"));
  EXPECT_THAT(arena.log, testing::Not(Contains(HasSubstr("8kLmA0"))));
}

TEST(ABanFromAnotherServer, RemovesOnlyThePlayerThatItIsMeantFor) {
  Arena arena(open_map({20, 20}));
  const Guest& pest = arena.join({.session = {.name = "Pest"}, .address = school});
  const Guest& classmate = arena.join({.address = school});
  const Identity key = identity_on(*pest.session->server_key(), *pest.settings.session.identity);
  arena.host().set_access({.rules = {{.subject = key, .name = "Pest"}}});
  arena.run(200ms);
  EXPECT_EQ(pest.session->ending().reason, DisconnectReason::banned);
  EXPECT_TRUE(classmate.playing());
  arena.host().set_access({});
  EXPECT_TRUE(arena.join({.address = school}).playing());
}

TEST(GuessingTheToken, LocksEvenTheRightOneOutForAWhile) {
  Arena arena(open_map({20, 20}));
  for (int i = 0; i < 5; ++i) EXPECT_THAT(remotely(arena, "guess", {"players"}).lines, Contains(HasSubstr("token")));
  EXPECT_FALSE(remotely(arena, "the token", {"players"}).ok);
  arena.run(11s);
  EXPECT_TRUE(remotely(arena, "the token", {"players"}).ok);
}

TEST(ChatCommands, AreForThoseWhoHaveProvedTheToken) {
  Arena arena(open_map({20, 20}));
  Guest& guest = arena.join();
  const Guest& victim = arena.join({.session = {.name = "Big Kit"}});
  guest.session->say("/kick big kit", false);
  arena.run(200ms);
  EXPECT_TRUE(victim.playing());
  guest.session->say("/LOGIN  the token", false);
  guest.session->say("/kick big kit", false);
  arena.run(200ms);
  EXPECT_EQ(victim.session->ending().reason, DisconnectReason::kicked);
  EXPECT_THAT(arena.log, testing::Not(Contains(HasSubstr("the token"))));
}

TEST(ABan, KeepsAPlayerAndNewOnesFromItsAddressOutForItsTime) {
  Arena arena(open_map({20, 20}));
  const Guest& pest = arena.join({.session = {.name = "Player 2"}, .address = school});
  const Guest& classmate = arena.join({.address = school});
  EXPECT_THAT(arena.command("ban Player 2 soon").lines, Contains(HasSubstr("not a duration")));
  EXPECT_THAT(arena.command("ban Player 2 30s").lines,
              Contains(HasSubstr("New players from the same address are held out for another 30s")));
  arena.run(1s);
  EXPECT_EQ(pest.session->ending().reason, DisconnectReason::banned);
  EXPECT_TRUE(classmate.playing());
  EXPECT_EQ(arena.saved_rules.size(), 1);
  EXPECT_THAT(arena.join({.address = school}).session->ending().text, HasSubstr("banned"));
  arena.run(30s);
  EXPECT_TRUE(arena.join({.address = school}).playing());
}

TEST(ABan, MatchesAMappedAddressAndAWholeIpv6SubscriberUntilItIsLifted) {
  Arena arena(open_map({20, 20}));
  arena.command("ban ::ffff:192.0.2.7");
  arena.command("ban 2001:db8::1");
  EXPECT_FALSE(arena.join({.address = school}).playing());
  EXPECT_FALSE(arena.join({.address = Address::parse("2001:db8::2")}).playing());
  EXPECT_EQ(arena.command("bans").lines.size(), 2);
  EXPECT_TRUE(arena.command("unban 192.0.2.7").ok);
  EXPECT_TRUE(arena.join({.address = school}).playing());
}

TEST(Commands, NameTheNearestRightOneAndTheirUsage) {
  Arena arena(open_map({20, 20}));
  EXPECT_THAT(arena.command("kik Sam").lines, Contains(HasSubstr("Did you mean kick?")));
  EXPECT_THAT(arena.command("kick").lines, Contains(HasSubstr("kick PLAYER")));
  EXPECT_THAT(arena.command("mode tag").lines, Contains(HasSubstr("horde")));
  EXPECT_TRUE(arena.command("bots 3").ok);
  EXPECT_EQ(arena.host().status().bots, 3);
}

TEST(Commands, AreListedByHelpAndLeaveBotsAlone) {
  Arena arena(open_map({20, 20}));
  EXPECT_THAT(arena.command("help").lines, Contains("kick PLAYER: removes a player for a minute"));
  EXPECT_FALSE(arena.command("bots many").ok);
  arena.command("bots 1");
  EXPECT_THAT(arena.command("kick Flint").lines, Contains(HasSubstr("is a bot")));
  EXPECT_THAT(arena.command("ban Flint").lines, Contains(HasSubstr("is a bot")));
}

TEST(APause, StopsTheWorldAndThePlayersOwnBodyUntilItEnds) {
  Arena arena(open_map({80, 80}));
  Guest& guest = arena.join({.style = Style::roam});
  arena.run(1s);
  arena.command("pause");
  arena.run(500ms);
  const auto stopped = std::pair(arena.world().now, guest.session->frame().camera);
  arena.run(30s);
  EXPECT_EQ(std::pair(arena.world().now, guest.session->frame().camera), stopped);
  const Guest& newcomer = arena.join();
  EXPECT_TRUE(newcomer.playing());
  EXPECT_EQ(arena.world().now, stopped.first) << "a newcomer watches";
  arena.command("resume");
  arena.run(1s);
  EXPECT_TRUE(arena.player(newcomer).alive());
  EXPECT_NE(guest.session->frame().camera, stopped.second);
}

TEST(AHostedMatch, WaitsUntilEveryoneIsReady) {
  HostSettings settings = quiet_settings();
  settings.match.wait_for_ready = true;
  Arena arena(open_map({20, 20}), settings);
  const std::array guests{&arena.join(), &arena.join()};
  for (Guest* guest : guests) {
    EXPECT_EQ(arena.host().match().status().phase, Phase::waiting);
    guest->session->send(SetReady{true});
    arena.run(5s);
  }
  EXPECT_EQ(guests[0]->session->hud_state().match_state.match.phase, Phase::playing);
}

class AFinishedMatch : public testing::Test {
 protected:
  Guest& play(std::vector<MatchChoice> rotation, bool votes = true) {
    HostSettings settings = quiet_settings();
    settings.match.time_limit = 2s;
    settings.rotation = std::move(rotation);
    settings.votes = votes;
    arena.emplace(open_map({20, 20}), settings);
    arena->maps["second"] = open_map({24, 24});
    Guest& guest = arena->join();
    arena->run_until([&] { return !guest.session->hud_state().match_state.ballot.empty(); });
    return guest;
  }

  std::string next_map() {
    arena->run_until([&] { return arena->host().match().status().phase == Phase::playing; });
    arena->run(500ms);
    return arena->guests[0].playing() ? arena->guests[0].session->hud_state().map_name : "not playing";
  }

  std::optional<Arena> arena;
};

TEST_F(AFinishedMatch, IsPlayedAgainIfNobodyVotes) {
  play({{"first"}});
  EXPECT_EQ(next_map(), "first");
}

TEST_F(AFinishedMatch, GivesWayToTheMapThatWinsTheVote) {
  play({{"first"}}).session->send(Vote{1});
  EXPECT_EQ(next_map(), "second");
}

TEST_F(AFinishedMatch, FollowsTheRotationWhenVotesAreOff) {
  play({{"first"}, {"second", ModeKind::tdm}}, false).session->send(Vote{1});
  EXPECT_EQ(next_map(), "second");
  EXPECT_EQ(arena->host().status().mode, ModeKind::tdm);
}

TEST_F(AFinishedMatch, IsPlayedAgainWithAnErrorIfTheNextMapIsBroken) {
  const Guest& guest = play({{"first"}, {"missing"}});
  EXPECT_EQ(next_map(), "first");
  EXPECT_TRUE(guest.was_told("could not be loaded"));
  EXPECT_FALSE(guest.was_told("missing")) << "only admins learn of the server's files";
}

TEST(AReloadedMap, KeepsPlayersWhereTheyStoodAndABrokenOneKeepsTheOld) {
  Arena arena(open_map({30, 30}));
  Guest& guest = arena.join({.session = {.admin_token = "the token"}});
  guest.input.heading = degrees(45);
  arena.run(300ms);
  guest.input.heading.reset();
  arena.run(500ms);
  const Vec place = arena.player(guest).place();
  arena.maps["first"] = open_map({40, 40});
  arena.host().reload_map(arena.now());
  arena.run(1s);
  EXPECT_EQ(guest.session->frame().map->grid.width(), 40);
  EXPECT_EQ(arena.player(guest).place(), place);

  arena.maps.clear();
  arena.host().reload_map(arena.now());
  arena.run(1s);
  EXPECT_TRUE(guest.was_told("no map first"));
  EXPECT_EQ(arena.world().map->grid.width(), 40);
}

TEST(TheScoreboardOfACrowd, HoldsTheLeadersAndTheRowsAroundThePlayer) {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 100;
  Arena arena(open_map({200, 200}), settings);
  for (int i = 0; i < 70; ++i) arena.add();
  arena.run(3s);
  const Guest& guest = *std::ranges::find(arena.guests, entity_at(40), &Guest::id);
  const Scoreboard& board = guest.session->hud_state().scoreboard;
  EXPECT_EQ(board.total, 70);
  ASSERT_EQ(board.rows.size(), 21);
  EXPECT_EQ(board.rows[0].rank, 1);
  EXPECT_EQ(board.rows[18].id, guest.id());
  for (const ScoreRow& row : board.rows)
    EXPECT_THAT(std::string(guest.session->hud_state().name_of(row.id)), HasSubstr("Guest"));
}

TEST(ASpectator, FollowsAPlayerAndMovesOnWithTheFireButton) {
  Arena arena(open_map({60, 60}));
  const std::array players{&arena.join(), &arena.join()};
  Guest& spectator = arena.join({.session = {.spectator = true}});
  for (const Guest* player : players) {
    arena.run(500ms);
    const Frame& frame = spectator.session->frame();
    EXPECT_EQ(frame.own.watching, player->id());
    EXPECT_TRUE(within(vec_of(frame.camera), arena.player(*player).place(), tiles(1, 16)));
    press(spectator.input.presses.fire);
  }
  spectator.session->send(SetSpectating{false});
  EXPECT_TRUE(arena.run_until([&] { return spectator.session->frame().own.presence == Presence::alive; }));
}

}  // namespace
}  // namespace gridfire
