#include <gmock/gmock.h>

#include "common/net/dial_failure.hpp"
#include "common/protocol/bundle.hpp"
#include "tests/support/arena/rogue.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

HostSettings with_slots(int slots) {
  HostSettings settings = quiet_settings();
  settings.match.player_slots = slots;
  return settings;
}

TEST(Joining, BringsTheMapTheRulesAndABody) {
  const auto map = open_map({40, 30}, 5);
  Arena arena(map);
  const Guest& guest = arena.join();
  ASSERT_TRUE(guest.playing());
  EXPECT_EQ(guest.session->playfield()->map().grid, map->grid);
  EXPECT_EQ(guest.session->playfield()->offer().rules.weapons.size(), quiet_settings().rules.weapons.size());
  EXPECT_NE(guest.view().find(guest.id()), nullptr);
  EXPECT_EQ(arena.host().status().players, 1);
}

TEST(Joining, TakesTheRightPasswordAndNamesAWrongOne) {
  HostSettings settings = quiet_settings();
  settings.password = "sesame";
  Arena arena(open_map({20, 20}), settings);
  EXPECT_THAT(arena.join().session->ending().text, HasSubstr("password"));
  EXPECT_EQ(arena.join({.session = {.password = "Sesame"}}).session->ending().reason, DisconnectReason::wrong_password);
  EXPECT_TRUE(arena.join({.session = {.password = "sesame"}}).playing());
}

TEST(Joining, AFullServerSaysSo) {
  Arena arena(open_map({20, 20}), with_slots(1));
  arena.join();
  EXPECT_THAT(arena.join().session->ending().text, HasSubstr("full"));
}

TEST(Joining, IsNotHeldUpByConnectionsThatNeverJoin) {
  Arena arena(open_map({20, 20}), with_slots(2));
  const Guest& player = arena.join();
  std::map<Address, Dialer> loiterers;
  FaultyLink down;
  arena.to_others = [&](const Route& route, ByteView datagram) { down.send(route, datagram, arena.now()); };
  for (int i = 0; i < 1100; ++i) {
    const Address from = Address::v4({192, 0, 2, static_cast<std::uint8_t>(i % 20)}, static_cast<std::uint16_t>(i + 1));
    const auto send = [&arena, from](ByteView bytes) { arena.host().receive({from}, bytes, arena.now()); };
    loiterers.emplace(from, Dialer({.version = protocol_version}, arena.entropy(), send, arena.now()));
  }
  const auto count = [&](DialState state) {
    return std::ranges::count(loiterers, state, [](const auto& entry) { return entry.second.state(); });
  };
  ASSERT_TRUE(arena.run_until([&] {
    down.deliver(arena.now(),
                 [&](const Route& to, ByteView bytes) { loiterers.at(to.remote).receive(bytes, arena.now()); });
    for (auto& [address, dialer] : loiterers) dialer.update(arena.now());
    return count(DialState::connecting) == 0;
  }));
  EXPECT_THAT(count(DialState::connected), testing::AllOf(testing::Gt(1000), testing::Le(1024)));
  EXPECT_TRUE(arena.join({.link = {.delay = 150ms}}).playing());
  EXPECT_TRUE(player.playing());
}

TEST(Joining, AnAbsentServerIsNamedAsSuch) {
  Arena arena(open_map({20, 20}));
  const Guest& guest = arena.join({.link = {.cut = true}});
  EXPECT_EQ(guest.session->ending().cause, Ending::Cause::no_answer);
  EXPECT_THAT(guest.session->ending().text, HasSubstr("No server answered"));
}

TEST(Joining, AnotherVersionIsToldWhichSideToUpdate) {
  Arena arena(open_map({20, 20}));
  const Rogue future(arena, protocol_version + 1);
  EXPECT_THAT(explain_failure(future.dialer, protocol_version + 1), HasSubstr("Update the server"));
}

TEST(Joining, AChangedKeyStopsItAndIsOfferedForAcceptance) {
  Arena arena(open_map({20, 20}));
  const Guest& wary = arena.join({.session = {.server_key = Digest{9}}});
  EXPECT_EQ(wary.session->ending().cause, Ending::Cause::key_changed);
  EXPECT_EQ(arena.host().counters().joins, 0);
  EXPECT_TRUE(arena.join({.session = {.server_key = wary.session->server_key()}}).playing());
}

TEST(Joining, GivesTwoClientsOnOneMachineTwoPlayersWithTwoNames) {
  Arena arena(open_map({20, 20}));
  const Guest& first = arena.join({.session = {.name = "Sam"}});
  const Guest& second = arena.join({.session = {.name = "SAM\n"}});
  arena.run(1s);
  EXPECT_EQ(first.session->hud_state().name_of(first.id()), "Sam");
  EXPECT_EQ(first.session->hud_state().name_of(second.id()), "SAM 2");
}

TEST(Joining, MakesBotsGiveWayAndLeavingBringsThemBack) {
  HostSettings settings = with_slots(3);
  settings.bots = 3;
  Arena arena(open_map({30, 30}), settings);
  Guest& guest = arena.join();
  ASSERT_TRUE(guest.playing());
  EXPECT_EQ(arena.host().status().bots, 2);
  arena.join();
  guest.session->leave(arena.now());
  arena.run(2s);
  EXPECT_EQ(arena.host().status().players, 1);
  EXPECT_EQ(arena.host().status().bots, 2);
}

TEST(Joining, DownloadsTwoMegabytesInTenSecondsOverABadLinkWithoutDisturbingAnyone) {
  Map noisy{.grid = Grid(3000, 3000), .markers = {{.cell = {5, 5}}}};
  Random random{1};
  for (int y = 10; y < 3000; ++y) {
    for (int x = 0; x < 3000; ++x) noisy.grid.set({x, y}, static_cast<Ground>(random.below(3)));
  }
  Arena arena(std::make_shared<Map>(std::move(noisy)));
  const Guest& player = arena.join({.style = Style::roam});
  ASSERT_GT(player.session->playfield()->offer().size, 2'000'000);
  arena.run(1s);

  const Instant start = arena.now();
  const std::int64_t snapshots = player.session->report().snapshots;
  LinkFaults link = LinkTrouble{150, 15, 5}.each_way();
  link.mtu = 1200;
  const Guest& late = arena.add({.link = link, .shares_work = false});
  ASSERT_TRUE(arena.run_until([&] { return late.session->progress() > 0.5; }));
  ASSERT_TRUE(arena.run_until([&] { return late.playing(); }));
  EXPECT_LT(arena.now() - start, 10s);
  EXPECT_GE(player.session->report().snapshots - snapshots, (arena.now() - start) / Ticks{2} - 1);
}

TEST(Joining, SkipsTheDownloadForACachedMapButNotForADamagedCopy) {
  const auto map = open_map({200, 200}, 20);
  Arena arena(map);
  Bytes cached = pack_bundle(*map);
  const auto rules_bytes = std::ssize(to_bytes(MapOffer{.rules = arena.world().rules}));
  const auto bytes_to_join = [&] {
    return arena.join({.shares_work = false, .cached = cached}).session->report().bytes_in - rules_bytes;
  };
  EXPECT_LT(bytes_to_join(), std::ssize(cached) / 2);
  cached.back() ^= 1;
  EXPECT_GT(bytes_to_join(), std::ssize(cached));
}

TEST(AnEmptyServer, SleepsUntilSomeoneCalls) {
  HostSettings settings = quiet_settings();
  settings.bots = 4;
  Arena arena(open_map({20, 20}), settings);
  EXPECT_TRUE(arena.host().asleep());
  arena.join().session->leave(arena.now());
  arena.run(5s);
  EXPECT_TRUE(arena.host().asleep());
}

TEST(APlayer, PlaysOnAfterTenSecondsOfSilenceAndAChangeOfAddress) {
  Arena arena(open_map({60, 20}));
  Guest& guest = arena.join({.link = {.delay = 40ms}});
  guest.set_link({.cut = true});
  arena.run(10s);
  arena.rebind(guest);
  guest.set_link({.delay = 40ms});
  arena.run(2s);
  const Vec before = arena.player(guest).place();
  guest.input.heading = angle_of(centre_of({30, 10}) - before);
  arena.run(500ms);
  ASSERT_TRUE(guest.playing());
  EXPECT_GT(length(arena.player(guest).place() - before), tiles(2));
  EXPECT_THAT(arena.violations, testing::IsEmpty());
}

class ARestartedClient : public testing::TestWithParam<std::pair<bool, Duration>> {};

TEST_P(ARestartedClient, GetsItsBodyAndScoreBackOnAFullServer) {
  const auto [killed, absence] = GetParam();
  HostSettings settings = with_slots(2);
  settings.match.damage_scale = tiles(1);
  Arena arena(open_map({14, 12}), settings);
  arena.join();
  Guest& before = arena.join({.style = Style::fight});
  ASSERT_TRUE(arena.run_until([&] { return arena.player(before).score > 0; }));
  before.autoplayer.reset();
  arena.run(1s);
  const EntityId id = before.id();
  const Player was = arena.player(before);

  before.frozen = killed;
  if (!killed) before.session->leave(arena.now());
  arena.run(absence);
  if (killed) {
    EXPECT_EQ(arena.join().session->ending().reason, DisconnectReason::full);
  }
  const Guest& after = arena.join({.session = {.token = before.session->token()}});
  ASSERT_TRUE(after.playing());
  EXPECT_EQ(after.id(), id);
  EXPECT_EQ(arena.player(after).score, was.score);
  EXPECT_EQ(arena.player(after).place(), was.place());
  arena.run(1s);
  EXPECT_EQ(arena.player(after).avatar.gunner.shots_fired, was.avatar.gunner.shots_fired) << "no press is made up";
}

INSTANTIATE_TEST_SUITE_P(, ARestartedClient,
                         testing::Values(std::pair(true, 1s), std::pair(true, 59s), std::pair(false, 59s)));

TEST(ASeat, IsFreedWhenItsPlayerStaysAway) {
  Arena arena(open_map({20, 20}), with_slots(1));
  arena.join().frozen = true;
  arena.run(80s);
  EXPECT_TRUE(arena.join().playing());
}

TEST(AnIdlePlayer, WatchesUntilItMovesAndGivesWayWhenTheServerIsFull) {
  HostSettings settings = with_slots(1);
  settings.idle_limit = 5s;
  Arena arena(open_map({20, 20}), settings);
  Guest& idler = arena.join();
  arena.run(7s);
  EXPECT_EQ(arena.player(idler).presence, Presence::spectating);
  idler.input.heading = degrees(0);
  EXPECT_TRUE(arena.run_until([&] { return arena.player(idler).alive(); }, 4s));
  arena.run(7s);
  EXPECT_TRUE(arena.join().playing());
  arena.run(100ms);
  EXPECT_EQ(idler.session->ending().reason, DisconnectReason::idle);
}

TEST(AServerThatStops, TellsEveryone) {
  Arena arena(open_map({20, 20}));
  const Guest& guest = arena.join();
  arena.host().shut_down(arena.now());
  arena.run(100ms);
  EXPECT_THAT(guest.session->ending().text, HasSubstr("shut down"));
}

TEST(AServerThatVanishes, IsGivenUpWithAReason) {
  Arena arena(open_map({20, 20}));
  const Guest& guest = arena.join();
  arena.stall_server(1min);
  arena.run(20s);
  EXPECT_EQ(guest.session->ending().cause, Ending::Cause::timed_out);
}

}  // namespace
}  // namespace gridfire
