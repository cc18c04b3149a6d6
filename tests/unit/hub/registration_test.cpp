#include <gmock/gmock.h>

#include "common/hub/hub_list_reader.hpp"
#include "tests/support/internet/hub_world.hpp"

namespace gridfire {
namespace {

using State = HubStanding::State;

WorldServer& settled(HubWorld& world, WorldServer& server) {
  world.run_until([&] { return server.link->standing().state != State::calling; });
  return server;
}

WorldServer& server_behind(HubWorld& world, NatRouter* router = nullptr, bool listed = false, int players = 0) {
  WorldServer& server = world.add_server(world.internet.add_machine(router));
  server.report.listed = listed;
  server.report.summary.players = players;
  return settled(world, server);
}

WorldServer& twin_of(HubWorld& world, const WorldServer& first, std::uint16_t port) {
  WorldServer& twin = world.add_server(world.internet.add_machine());
  twin.settings.key = first.settings.key;
  twin.settings.port = port;
  world.start_link(twin);
  return settled(world, twin);
}

TEST(AServersCode, SurvivesItsOwnCrashAndTheHubs) {
  HubWorld world;
  WorldServer& server = server_behind(world, world.internet.add_home(Gateway::symmetric));
  const HubCode code = server.code();
  world.internet.renumber(*server.machine);
  world.start_link(server);
  EXPECT_TRUE(settled(world, server).registered());
  EXPECT_EQ(server.code(), code);
  world.start_hub();
  world.start_link(server);
  EXPECT_EQ(settled(world, server).code(), code);
  EXPECT_EQ(world.hub->gauges().servers, 1);
}

TEST(AServersCode, DiffersForEachKeyEachPortAndEachHub) {
  HubWorld world;
  WorldServer& first = server_behind(world);
  const HubCode code = first.code();
  EXPECT_NE(server_behind(world).code(), code);
  EXPECT_NE(twin_of(world, first, 7441).code(), code);
  ++world.config.secret[0];
  world.start_hub();
  world.run(6s);
  EXPECT_TRUE(first.registered());
  EXPECT_NE(first.code(), code);
}

TEST(AServersCode, StaysWithItWhileASecondServerHasTheSameKeyAndPort) {
  HubWorld world;
  const WorldServer& first = server_behind(world);
  const HubCode code = first.code();
  const WorldServer& twin = twin_of(world, first, default_port);
  world.run(20s);
  EXPECT_TRUE(first.registered() && twin.registered());
  EXPECT_EQ(first.code(), code);
  EXPECT_NE(twin.code(), code);
}

TEST(AServersCode, CannotBeTakenByOneWhoKnowsOnlyItsPublicKey) {
  HubWorld world;
  const WorldServer& owner = server_behind(world);
  WorldServer& thief = world.add_server(world.internet.add_machine());
  thief.settings.key.public_key = owner.settings.key.public_key;
  world.start_link(thief);
  EXPECT_FALSE(settled(world, thief).registered());
  EXPECT_EQ(world.hub->counters().registrations, 1);
}

TEST(AClosedHub, TakesOnlyServersWithItsTokenAndAnyGuest) {
  HubWorld world({.token = "sixteen letters!"});
  WorldServer& server = server_behind(world);
  EXPECT_EQ(server.link->standing().state, State::needs_token);
  for (const auto& [token, state] :
       {std::pair{"sixteen others!!", State::wrong_token}, {"sixteen letters!", State::registered}}) {
    server.settings.token = token;
    world.start_link(server);
    EXPECT_EQ(settled(world, server).link->standing().state, state);
  }
  const WorldPlayer& guest = world.knock(world.internet.add_machine(), server.code());
  EXPECT_TRUE(world.run_until([&] { return guest.way->ready(); }));
}

TEST(AnAbsentHub, IsReportedOnceAndFoundWhenItComes) {
  HubWorld world;
  world.hub.reset();
  const WorldServer& server = server_behind(world);
  EXPECT_FALSE(world.run_until([&] { return server.link->standing().state != State::no_answer; }, 2min));
  world.start_hub();
  EXPECT_TRUE(world.run_until([&] { return server.registered(); }, 6s));
}

TEST(AHub, ForgetsAServerThatLeavesOrFallsSilent) {
  HubWorld world;
  WorldServer& polite = server_behind(world, nullptr, true);
  WorldServer& crashed = server_behind(world, nullptr, true);
  polite.link->leave();
  crashed.link.reset();
  world.run(100ms);
  EXPECT_EQ(world.hub->gauges().servers, 1);
  world.run(35s);
  EXPECT_EQ(world.hub->gauges().servers, 0);
  EXPECT_TRUE(world.hub->list(world.now())->empty());
}

TEST(AHub, LimitsTheServersOfOneNetworkAndOfAll) {
  HubWorld world({.max_servers = 3, .servers_per_network = 2});
  NatRouter* router = world.internet.add_home(Gateway::cone);
  for (const State state : {State::registered, State::registered, State::full})
    EXPECT_EQ(server_behind(world, router).link->standing().state, state);
  for (const State state : {State::registered, State::full})
    EXPECT_EQ(server_behind(world).link->standing().state, state);
}

TEST(TheList, HasOnlyThoseWhoAskAndNoNetworkCrowdsIt) {
  HubWorld world({.listed_per_network = 3});
  NatRouter* farm = world.internet.add_home(Gateway::cone);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(server_behind(world, farm, true, 999).link->standing().listed, i < 3);
  const WorldServer& modest = server_behind(world, nullptr, true, 2);
  const WorldServer& hidden = server_behind(world, nullptr, false, 5);

  const Hub::List list = world.hub->list(world.now());
  ASSERT_EQ(list->size(), 4U);
  EXPECT_EQ((*list)[1].code, modest.code());
  EXPECT_EQ(std::ranges::count(*list, hidden.code(), &HubListEntry::code), 0);
}

TEST(TheList, IsReadWholeOverALossyLinkWithThePingByTheRelay) {
  HubWorld world;
  for (int i = 0; i < 15; ++i) {
    WorldServer& server = world.add_server(world.internet.add_machine());
    server.report = {.summary = {std::string(64, 'n'), std::string(64, 'm'), std::string(16, 'o'), i}, .listed = true};
  }
  world.run(1s);
  world.internet.backbone.faults.loss = 0.2;
  Machine& machine = world.machine_behind(Gateway::symmetric);
  HubListReader reader(world.hub_addresses, world.entropy,
                       [&](const Address& to, ByteView datagram) { world.internet.send(machine, to, datagram); });
  machine.receive = [&](const Route& route, ByteView datagram) { reader.receive(route.remote, datagram, world.now()); };
  ASSERT_TRUE(world.run_until([&] {
    reader.update(world.now());
    return reader.entries().size() == 15;
  }));
  EXPECT_EQ(reader.entries().front().summary.players, 14);
  EXPECT_THAT(reader.ping_of(reader.entries().front()) / 1ms, testing::AllOf(testing::Ge(100), testing::Le(140)));
  EXPECT_LE(world.internet.largest_datagram, max_udp_payload);
}

TEST(AHub, LearnsOnlyTheNameOfAServerThatIsNotListedAndTellsItsLanAddressOnlyToNeighbours) {
  HubWorld world;
  NatRouter* router = world.internet.add_home(Gateway::cone);
  const WorldServer& server = server_behind(world, router, false, 5);
  const auto seen_from = [&](const Address& asker) {
    return std::get<BrowserIntroduction>(world.hub->look_up(server.code(), {}, asker, world.now()));
  };
  const BrowserIntroduction afar = seen_from(Address::v4({198, 51, 100, 1}));
  EXPECT_EQ(afar.report.summary.name.str(), "Den");
  EXPECT_TRUE(afar.report.summary.map.empty() && afar.report.summary.players == 0);
  EXPECT_TRUE(std::ranges::none_of(afar.ways, &Address::is_private));
  EXPECT_THAT(seen_from(router->outer).ways, testing::Contains(server.machine->address));
}

TEST(TheList, IsTakenOnlyFromAnAnswerThatRepeatsTheReadersNonce) {
  const HubWorld world;
  std::uint64_t nonce = 0;
  HubListReader reader(world.hub_addresses, world.entropy,
                       [&](const Address&, ByteView datagram) { nonce = read_hub_packet(datagram).value().nonce; });
  reader.update(world.now());
  HubBuffer buffer;
  reader.receive(world.hub_machine.address, write_hub_packet({nonce + 1, HubListPage{}}, buffer), world.now());
  EXPECT_FALSE(reader.answers());
  reader.receive(world.hub_machine.address, write_hub_packet({nonce, HubListPage{}}, buffer), world.now());
  EXPECT_TRUE(reader.answers());
}

TEST(TheList, TakesNoMoreServersOnceItIsFull) {
  HubWorld world({.max_listed = 2});
  for (int i = 0; i < 3; ++i) EXPECT_EQ(server_behind(world, nullptr, true).link->standing().listed, i < 2);
  EXPECT_EQ(world.hub->list(world.now())->size(), 2U);
}

}  // namespace
}  // namespace gridfire
