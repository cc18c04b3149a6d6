#include <gmock/gmock.h>

#include "tests/support/internet/hub_world.hpp"

namespace gridfire {
namespace {

using enum Gateway;
using testing::HasSubstr;

bool gets_in(HubWorld& world, const WorldPlayer& player) {
  return world.run_until([&] { return player.playing(); });
}

std::string failure_of(HubWorld& world, const WorldPlayer& player) {
  world.run_until([&] { return player.way->failure() || player.way->ready(); });
  return player.way->failure().value_or("");
}

TEST(ThroughAHub, EveryPairOfRoutersPlaysAndIsDirectWhereItCanBe) {
  for (const Gateway home : {open, cone, symmetric, double_cone, carrier}) {
    HubWorld world;
    const WorldServer& server = world.host_at(world.machine_behind(home));
    for (const Gateway away : {open, cone, symmetric, double_cone, carrier}) {
      SCOPED_TRACE(testing::Message() << gateway_names[static_cast<int>(home)] << " hosts "
                                      << gateway_names[static_cast<int>(away)]);
      const Instant began = world.now();
      const WorldPlayer& player = world.join(world.machine_behind(away), server);
      ASSERT_TRUE(gets_in(world, player));
      EXPECT_LT(world.now() - began, can_be_direct(home, away) ? 1500ms : 3s);
      world.run(1s);
      EXPECT_EQ(player.way->relayed(), !can_be_direct(home, away));
      // The server has followed too, if the round trip is that of one way and not of two.
      EXPECT_EQ(player.session->report().round_trip > 90ms, player.way->relayed());
    }
    EXPECT_LE(world.internet.largest_datagram, max_udp_payload);
  }
}

TEST(ThroughAHub, TwoPlayersBehindOneRouterBothPlay) {
  for (const Gateway away : {cone, symmetric}) {
    HubWorld world;
    const WorldServer& server = world.host_at(world.machine_behind(cone));
    NatRouter* router = world.internet.add_home(away);
    const WorldPlayer& first = world.join(world.internet.add_machine(router), server);
    const WorldPlayer& second = world.join(world.internet.add_machine(router), server);
    EXPECT_TRUE(gets_in(world, first) && gets_in(world, second));
    EXPECT_EQ(server.host->status().players, 2);
  }
}

TEST(ThroughAHub, AGuestBehindTheHostsOwnRouterPlaysOverTheLan) {
  HubWorld world;
  NatRouter* router = world.internet.add_home(carrier);
  const WorldServer& server = world.host_at(world.internet.add_machine(router));
  const WorldPlayer& player = world.join(world.internet.add_machine(router), server);
  ASSERT_TRUE(gets_in(world, player));
  EXPECT_FALSE(player.way->relayed());
}

TEST(ThroughAHub, Ipv6IsDirectThroughBothFirewallsWhereIpv4CannotBe) {
  HubWorld world;
  Machine& home = world.machine_behind(carrier);
  Machine& away = world.machine_behind(carrier);
  world.internet.give_ipv6(home);
  world.internet.give_ipv6(away);
  const WorldPlayer& player = world.join(away, world.host_at(home));
  ASSERT_TRUE(gets_in(world, player));
  EXPECT_TRUE(world.run_until([&] { return !player.way->relayed(); }, 1s));
}

TEST(ThroughAHub, BothSidesFindTheOneAddressOfANameThatWorks) {
  HubWorld world;
  world.internet.give_ipv6(world.hub_machine);
  world.hub_addresses = {*world.hub_machine.ipv6, Address::v4({203, 0, 99, 1}, default_hub_port)};
  Machine& home = world.machine_behind(cone);
  Machine& away = world.machine_behind(cone);
  world.internet.give_ipv6(home);
  world.internet.give_ipv6(away);
  const WorldServer& server = world.host_at(home);
  ASSERT_TRUE(server.registered());
  EXPECT_TRUE(gets_in(world, world.join(away, server)));
}

TEST(ThroughAHub, AnIdleServerStaysReachableBehindARouterThatForgetsAfterTwentySeconds) {
  HubWorld world;
  const WorldServer& server = world.host_at(world.machine_behind(symmetric));
  world.run(3min);
  EXPECT_TRUE(gets_in(world, world.join(world.machine_behind(cone), server)));
  EXPECT_EQ(world.hub->counters().registrations, 1);
}

TEST(ThroughAHub, PlayGoesOnWhenTheHostsAddressChanges) {
  HubWorld world;
  const WorldServer& server = world.host_at(world.machine_behind(cone));
  const HubCode code = server.code();
  const WorldPlayer& direct = world.join(world.machine_behind(cone), server);
  const WorldPlayer& relayed = world.join(world.machine_behind(symmetric), server);
  ASSERT_TRUE(gets_in(world, direct) && gets_in(world, relayed));
  world.internet.renumber(*server.machine);
  world.run(6s);
  EXPECT_TRUE(direct.playing() && relayed.playing());
  EXPECT_FALSE(direct.way->relayed());
  EXPECT_EQ(server.code(), code);
}

TEST(ThroughAHub, PlayMovesToTheDirectWayWheneverThatOpens) {
  HubWorld world;
  const WorldServer& server = world.host_at(world.machine_behind(cone));
  const WorldPlayer& player = world.join(world.machine_behind(symmetric), server);
  ASSERT_TRUE(gets_in(world, player));
  world.run(5s);
  ASSERT_TRUE(player.way->relayed());
  player.machine->router->symmetric = false;
  std::erase_if(player.machine->router->flows,
                [&](const auto& flow) { return flow.remote != world.hub_machine.address; });
  EXPECT_TRUE(world.run_until([&] { return !player.way->relayed(); }, 9s));
  world.run(1s);
  world.hub.reset();
  world.run(2s);
  EXPECT_LT(player.longest_silence, 300ms);
}

TEST(AKilledHub, IsNotNoticedByDirectPlayersAndRelayedOnesPlayOnWhenItReturnsInTenSeconds) {
  HubWorld world;
  const WorldServer& server = world.host_at(world.machine_behind(cone));
  const HubCode code = server.code();
  WorldPlayer& direct = world.join(world.machine_behind(cone), server);
  const WorldPlayer& relayed = world.join(world.machine_behind(carrier), server);
  ASSERT_TRUE(gets_in(world, direct) && gets_in(world, relayed));
  world.run(1s);
  direct.longest_silence = {};

  world.hub.reset();
  world.run(10s);
  EXPECT_FALSE(relayed.playing());
  world.start_hub();
  world.run(2s);
  EXPECT_TRUE(relayed.playing());
  EXPECT_LT(direct.longest_silence, 100ms);
  EXPECT_EQ(server.code(), code);
  EXPECT_TRUE(gets_in(world, world.join(world.machine_behind(cone), server)));
}

TEST(AHubThatHasJustStarted, KeepsAGuestWaitingUntilAnIdleServerIsBack) {
  HubWorld world;
  const WorldServer& server = world.host_at(world.machine_behind(cone));
  world.start_hub();
  EXPECT_TRUE(gets_in(world, world.join(world.machine_behind(cone), server)));
}

TEST(ABan, HoldsThroughTheRelayAndHitsOnlyItsTarget) {
  HubWorld world;
  WorldServer& server = world.host_at(world.machine_behind(symmetric));
  const WorldPlayer& pest = world.join(world.machine_behind(cone), server);
  const WorldPlayer& other = world.join(world.machine_behind(cone), server);
  ASSERT_TRUE(gets_in(world, pest) && gets_in(world, other));
  ASSERT_TRUE(pest.way->relayed() && other.way->relayed());

  server.host->command("ban " + pest.machine->router->outer.ip_string(), world.now(),
                       [](const CommandResult& result) { EXPECT_TRUE(result.ok); });
  const WorldPlayer& again = world.join(world.internet.add_machine(pest.machine->router), server);
  const WorldPlayer& newcomer = world.join(world.machine_behind(cone), server);
  world.run(3s);
  for (const WorldPlayer* banned : {&pest, &again}) {
    ASSERT_EQ(banned->session->stage(), Stage::ended);
    EXPECT_EQ(banned->session->ending().reason, DisconnectReason::banned);
  }
  EXPECT_TRUE(other.playing() && newcomer.playing());
}

TEST(AGuest, IsToldWhyThereIsNoWay) {
  HubWorld world({.max_guests = 0});
  const WorldServer& server = world.host_at(world.machine_behind(symmetric));
  EXPECT_THAT(failure_of(world, world.knock(world.machine_behind(cone), HubCode::issue(0))),
              HasSubstr("has the code 20000000"));
  EXPECT_THAT(failure_of(world, world.join(world.machine_behind(cone), server)), HasSubstr("too busy to relay"));
  EXPECT_TRUE(gets_in(world, world.join(world.machine_behind(open), server)));
  world.hub.reset();
  EXPECT_THAT(failure_of(world, world.join(world.machine_behind(cone), server)), HasSubstr("does not answer"));
}

TEST(ACode, ReadsAsPeopleTypeIt) {
  const std::optional<HubCode> code = HubCode::parse("7K0M1XPD");
  ASSERT_TRUE(code);
  EXPECT_EQ(code->spelled(), "7K0M-1XPD");
  for (const char* typed : {"7k0m-1xpd", " 7KOM IXPD ", "7kom-lxpd"}) EXPECT_EQ(HubCode::parse(typed), code) << typed;
  for (const char* wrong : {"", "7K0M1XP", "7K0M1XPDD", "7K0M1XPU", "7K0M.1XPD"})
    EXPECT_FALSE(HubCode::parse(wrong)) << wrong;
  EXPECT_FALSE(HubCode::parse("mylaptop")->is_issued());
  for (const std::uint64_t bits : {std::uint64_t{0}, UINT64_MAX}) EXPECT_TRUE(HubCode::issue(bits).is_issued());
}

TEST(AHubsName, HasTheHubsOwnDefaultPortAndReadsBackFromAnyLink) {
  for (const auto& [typed, name] :
       std::map<std::string, std::string>{{"hub.example", "hub.example"},
                                          {" hub.example:7440 ", "hub.example:7440"},
                                          {"hub.example?a-token", "hub.example"},
                                          {"[2001:db8::1]:7450", "2001:db8::1"},
                                          {"http://hub.example:7450/", "hub.example"},
                                          {"http://hub.example:9/7K0M1XPD", "hub.example:9"},
                                          {"https://hub.example", "https://hub.example/"},
                                          {"https://hub.example/a/#:9", "https://hub.example/a/#:9"}}) {
    EXPECT_EQ(name_of_hub(hub_named(typed)), name);
    EXPECT_EQ(hub_named(name), hub_named(typed));
  }
  EXPECT_EQ(hub_named("hub.example").port, default_hub_port);
}

TEST(HubNames, LeaveOutAPageThatIsNoLink) {
  EXPECT_EQ(name_of_hub({.host = "hub.example", .port = 7000, .page = "ftp://what/"}), "hub.example:7000");
}

TEST(AGuest, TakesADirectWayOnlyFromAnAnswerThatRepeatsItsNonce) {
  HubWorld world;
  std::uint64_t nonce = 0;
  HubGuest guest(
      {.hub = world.hub_addresses, .code = HubCode::issue(1)}, world.entropy,
      [&](const Address&, ByteView datagram) { nonce = read_hub_packet(datagram).value().nonce; }, world.now());
  guest.update(world.now());
  const Address server = world.internet.add_machine().address;
  HubBuffer buffer;
  guest.receive(server, write_hub_packet({nonce + 1, ProbeAnswer{}}, buffer), world.now());
  EXPECT_FALSE(guest.ready());
  guest.receive(server, write_hub_packet({nonce, ProbeAnswer{}}, buffer), world.now());
  EXPECT_TRUE(guest.ready());
}

}  // namespace
}  // namespace gridfire
