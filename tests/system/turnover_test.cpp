// What lasts, and what must not, when players and maps come and go.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "server/recording/recorder.hpp"
#include "tests/support/arena/rogue.hpp"
#include "tests/support/staging/allocations.hpp"

namespace gridfire {
namespace {

HostSettings impatient_settings() {
  HostSettings settings = quiet_settings();
  settings.idle_limit = 5s;
  return settings;
}

HostSettings lobby_settings() {
  HostSettings settings = impatient_settings();
  settings.match.wait_for_ready = true;
  return settings;
}

Phase phase_in(Arena& arena) { return arena.host().match().status().phase; }

Guest& come_back(Arena& arena, Guest& guest) {
  guest.session->leave(arena.now());
  arena.run(100ms);
  return arena.join({.session = {.token = guest.session->token()}});
}

TEST(TheBytesNeededToJoin, StayFlatAfterMinutesOfComingsAndGoings) {
  HostSettings settings = quiet_settings();
  settings.match.damage_scale = tiles(1);
  settings.idle_limit = {};
  Arena arena(open_map({16, 16}), settings);
  arena.join({.frames_per_second = 10});
  const auto bytes_to_join = [&] {
    Guest& guest = arena.join({.shares_work = false});
    arena.run(1s);
    const std::int64_t bytes = guest.session->report().bytes_in;
    guest.session->leave(arena.now());
    return bytes;
  };
  const std::int64_t at_first = bytes_to_join();

  // Three times as many as there are seats. Every sixth vanishes without a word.
  for (int i = 0; i < 3 * settings.match.player_slots; ++i) {
    Guest& visitor = arena.join({.session = {.name = "Visitor " + std::to_string(i)}, .style = Style::fight});
    ASSERT_TRUE(visitor.playing()) << i;
    visitor.session->say("hello", false);
    arena.run(500ms);
    if (i % 6 != 0) visitor.session->leave(arena.now());
    visitor.frozen = true;
  }
  arena.run(16s);
  EXPECT_EQ(arena.host().status().players, 1);
  EXPECT_GT(arena.host().counters().kills, 0);
  EXPECT_LT(bytes_to_join(), at_first * 11 / 10);
}

/// Twenty people come from new addresses under new names, try a wrong token, chat and fight through two maps. Half of
/// them leave and half vanish. They keep their identities, because a server remembers those, up to a limit of its own.
void host_a_crowd(Arena& arena, std::uint8_t number) {
  for (std::uint8_t i = 0; i < 20; ++i) {
    arena.add({.session = {.name = fmt::format("Visitor {} of crowd {}", i, number),
                           .identity = Digest{i, 1},
                           .admin_token = "a guess"},
               .style = Style::roam,
               .address = Address::v4({10, 0, number, i})});
  }
  for (const char* command : {"map second", "map first"}) {
    arena.run(1s);
    for (Guest& guest : arena.guests) guest.session->say("hello", false);
    ASSERT_TRUE(arena.command(command).ok);
  }
  arena.run(1s);
  ASSERT_EQ(arena.host().status().players, 20);
  for (Guest& guest : arena.guests) {
    if (guest.address.port % 2 == 0) guest.session->leave(arena.now());
  }
  arena.run(100ms);
  arena.forget_guests();
  arena.run(80s);
  arena.command("restart");
}

TEST(TheServersMemory, StaysFlatThroughHundredsOfNamesAddressesAndLostConnections) {
  Recorder recorder([](ByteView) {}, max_replay_bytes);
  HostSettings settings = quiet_settings();
  settings.match.damage_scale = tiles(1);
  settings.bots = 4;
  Arena arena(open_map({24, 24}), settings, 1, &recorder);
  arena.maps["second"] = open_map({30, 20});
  std::vector<std::int64_t> held(25);
  for (std::size_t crowd = 0; crowd < held.size(); ++crowd) {
    ASSERT_NO_FATAL_FAILURE(host_a_crowd(arena, static_cast<std::uint8_t>(crowd)));
    held[crowd] = allocations_on_thread().bytes_held;
  }
  // The first crowds bring the buffers to their size. Since then, 400 have joined.
  EXPECT_LT(held.back() - held[4], 400 * 16) << testing::PrintToString(held);
  RecordProperty("held", testing::PrintToString(held));
}

TEST(ALobby, KeepsWaitingWhenTheOnlyReadyPlayerLeaves) {
  Arena arena(open_map({20, 20}), lobby_settings());
  arena.join();
  // The ready are not counted on every tick, so it takes a few tries to leave between two counts.
  for (int i = 0; i < 3; ++i) {
    Guest& eager = arena.join();
    eager.session->send(SetReady{true});
    arena.run(300ms + 35ms * i);
    eager.session->leave(arena.now());
    arena.run(200ms);
  }
  EXPECT_EQ(phase_in(arena), Phase::waiting);
}

TEST(ALobby, WaitsForAnIdleHostUntilAFriendIsReady) {
  Arena arena(open_map({20, 20}), lobby_settings());
  const Guest& host = arena.join();
  arena.run(8s);
  ASSERT_EQ(arena.player(host).presence, Presence::spectating);
  EXPECT_EQ(phase_in(arena), Phase::waiting);
  arena.join().session->send(SetReady{true});
  arena.run(1s);
  EXPECT_EQ(phase_in(arena), Phase::playing);
}

TEST(StartingAPausedLobby, EndsThePause) {
  Arena arena(open_map({20, 20}), lobby_settings());
  const Guest& guest = arena.join();
  arena.command("pause");
  EXPECT_TRUE(arena.command("start").ok);
  arena.run(500ms);
  EXPECT_FALSE(guest.session->hud_state().match_state.paused);
}

TEST(AMatchThatIsPausedAsItLoads, IsStillAnnounced) {
  Arena arena(open_map({20, 20}));
  const Guest& guest = arena.join();
  arena.run(500ms);
  const std::uint64_t before = guest.session->hud_state().news_count;
  arena.command("restart");
  arena.command("pause");
  arena.run(500ms);
  arena.command("resume");
  arena.run(500ms);
  ASSERT_EQ(guest.session->hud_state().news_count, before + 1);
  EXPECT_TRUE(std::holds_alternative<MilestoneNotice>(guest.session->hud_state().news.back().item));
}

TEST(AnIdlePlayer, IsNoticedThoughEachMatchIsShorterThanTheLimit) {
  Arena arena(open_map({20, 20}), impatient_settings());
  const Guest& idler = arena.join();
  for (int i = 0; i < 3; ++i) {
    arena.command("restart");
    arena.run(3s);
  }
  EXPECT_EQ(arena.player(idler).presence, Presence::spectating);
}

TEST(AnIdlePlayer, IsNotWokenByTheNextMatch) {
  Arena arena(open_map({20, 20}), impatient_settings());
  Guest& idler = arena.join();
  arena.run(200ms);
  press(idler.input.presses.hop);
  arena.run(7s);
  arena.command("restart");
  arena.run(3s);
  EXPECT_EQ(arena.player(idler).presence, Presence::spectating);
}

TEST(AnIdlePlayer, PlaysAgainAfterRestartingItsClient) {
  Arena arena(open_map({20, 20}), impatient_settings());
  Guest& idler = arena.join();
  arena.run(7s);
  const Guest& again = come_back(arena, idler);
  EXPECT_TRUE(arena.run_until([&] { return arena.player(again).alive(); }, 4s));
}

TEST(AnIdlePlayer, WhoAsksToPlayAndIdlesAgainWatchesAgain) {
  Arena arena(open_map({20, 20}), impatient_settings());
  Guest& idler = arena.join();
  arena.run(7s);
  idler.session->send(SetSpectating{false});
  ASSERT_TRUE(arena.run_until([&] { return arena.player(idler).alive(); }, 4s));
  arena.run(7s);
  EXPECT_EQ(arena.player(idler).presence, Presence::spectating);
}

TEST(ASpectator, WhoChatsKeepsItsSeatOnAFullServer) {
  HostSettings settings = impatient_settings();
  settings.match.player_slots = 1;
  Arena arena(open_map({20, 20}), settings);
  Guest& spectator = arena.join({.session = {.spectator = true}});
  arena.run(7s);
  spectator.session->say("still here", false);
  arena.run(200ms);
  EXPECT_EQ(arena.join().session->ending().reason, DisconnectReason::full);
}

TEST(ASpectator, WhoReturnsAndAsksToPlayBeforeItHasTheMapGetsABody) {
  Arena arena(open_map({20, 20}));
  const Guest& before = arena.join({.session = {.spectator = true}});
  Rogue again(arena);
  again.say(Join{.token = before.session->token()});
  again.say(SetSpectating{false});
  while (!again.offer) again.tick();
  again.say(MapReply{again.offer->epoch, true});
  for (int i = 0; i < 3 * ticks_per_second; ++i) again.tick();
  EXPECT_TRUE(arena.world().player(again.id).alive());
}

TEST(APlayerWhoIsAway, BringsNoPlaceFromAReloadedMapIntoAnother) {
  Arena arena(drawn_map("S......... .........."));
  arena.maps["second"] = drawn_map(".........S ..........");
  Guest& guest = arena.join();
  guest.set_link({.cut = true});
  arena.host().reload_map(arena.now());
  arena.command("map second");
  guest.set_link({});
  arena.run(2s);
  EXPECT_EQ(cell_of(arena.player(guest).place()), (Cell{9, 0}));
}

TEST(APlayerWhoMissesManyMatches, StillGetsTheLastMap) {
  Arena arena(open_map({20, 20}));
  arena.maps["second"] = open_map({30, 30});
  Guest& guest = arena.join();
  guest.set_link({.cut = true});
  for (int i = 0; i < 16; ++i) arena.command("restart");
  arena.command("map second");
  guest.set_link({});
  arena.run(3s);
  ASSERT_TRUE(guest.playing());
  EXPECT_EQ(guest.session->playfield()->map().grid.width(), 30);
}

TEST(ManyChangesOfMatchInQuickSuccession, CauseNoDecodeErrorOnALinkThatLosesAndReorders) {
  HostSettings settings = quiet_settings();
  settings.bots = 4;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Arena arena(open_map({20, 20}), settings, seed);
    arena.maps["second"] = open_map({30, 30});
    const Guest& guest = arena.join(
        {.style = Style::roam, .link = {.delay = 40ms, .loss = 0.1, .reorder = 0.2, .reorder_delay = 600ms}});
    for (const int changes : {8, 8, 16, 1, 8, 64, 8}) {
      for (int i = 0; i < changes; ++i) {
        arena.command(i % 3 == 0 ? "map second" : "map first");
        arena.run(10ms * (seed - 1));
      }
      arena.run(700ms);
    }
    EXPECT_TRUE(arena.run_until([&] { return guest.playing() && arena.player(guest).alive(); }));
    EXPECT_THAT(arena.violations, testing::IsEmpty()) << seed;
  }
}

TEST(ACampaign, ThatWaitsForAnIdlePlayerGoesOnWhenItMoves) {
  HostSettings settings = impatient_settings();
  settings.rotation[0].mode = ModeKind::campaign;
  Arena arena(open_map({30, 30}), settings);
  Guest& idler = arena.join();
  arena.run(8s);
  ASSERT_TRUE(idler.session->hud_state().match_state.paused);
  idler.input.heading = degrees(0);
  EXPECT_TRUE(arena.run_until([&] { return arena.player(idler).alive(); }, 4s));
  EXPECT_THAT(arena.violations, testing::IsEmpty());
}

TEST(AModeThatTheMapCannotHold, IsRefusedAndTheMatchGoesOn) {
  HostSettings settings = quiet_settings();
  settings.rotation[0].mode = ModeKind::ctf;
  Arena arena(open_map({20, 20}), settings);
  arena.maps["flagless"] = drawn_map("S....S");
  arena.join();
  EXPECT_THAT(arena.command("map flagless").lines, testing::Contains(testing::HasSubstr("needs a flag")));
  const Guest& newcomer = arena.join({.shares_work = false});
  ASSERT_TRUE(newcomer.playing());
  EXPECT_EQ(newcomer.session->hud_state().map_name, "first");
  EXPECT_EQ(newcomer.session->playfield()->map().grid.width(), 20);
}

TEST(ABan, FreesTheSeatThatWasKeptForItsPlayer) {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 1;
  Arena arena(open_map({20, 20}), settings);
  arena.join({.session = {.name = "Pest"}, .address = Address::v4({192, 0, 2, 7})}).frozen = true;
  arena.run(17s);
  EXPECT_TRUE(arena.command("ban Pest").ok);
  EXPECT_TRUE(arena.join().playing());
}

TEST(AKick, FreesTheSeatThatWasKeptForItsPlayer) {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 1;
  Arena arena(open_map({20, 20}), settings);
  arena.join({.session = {.name = "Sam"}}).frozen = true;
  arena.run(17s);
  EXPECT_TRUE(arena.command("kick Sam").ok);
  EXPECT_TRUE(arena.join({.address = Address::v4({192, 0, 2, 7})}).playing());
}

TEST(AnAdmin, WhoKicksItselfLeavesTheOthersPlaying) {
  Arena arena(open_map({20, 20}));
  const Guest& other = arena.join();
  Guest& admin = arena.join({.session = {.name = "Sam", .admin_token = "the token"}});
  admin.session->say("/kick Sam", false);
  admin.session->say("/kick Guest", false);
  arena.run(200ms);
  EXPECT_EQ(admin.session->ending().reason, DisconnectReason::kicked);
  EXPECT_TRUE(other.playing());
}

TEST(ANewcomerInAPause, SeesTheWorldThoughItsLinkLosesMuch) {
  Arena arena(open_map({20, 20}));
  arena.join();
  arena.command("pause");
  for (int i = 0; i < 15; ++i) EXPECT_TRUE(arena.join({.link = {.delay = 20ms, .loss = 0.25}}).playing()) << i;
  EXPECT_THAT(arena.violations, testing::IsEmpty());
}

TEST(APlayerWhoKeepsComingBack, DoesNotFloodTheChat) {
  Arena arena(open_map({20, 20}));
  const Guest& listener = arena.join();
  Guest* pest = &arena.join();
  for (int i = 0; i < 50; ++i) pest = &come_back(arena, *pest);
  EXPECT_TRUE(listener.was_told("joined"));
  EXPECT_LT(listener.chat.size(), 40);
}

}  // namespace
}  // namespace gridfire
