#include "client/desktop/udp_search.hpp"
#include "common/io/system.hpp"
#include "tests/e2e/window/loopback.hpp"

namespace gridfire {
namespace {

using testing::HasSubstr;

TEST(ServerConnections, AChangedKeyStopsThePlayerUntilItIsTrusted) {
  HeadlessClient guest;
  std::optional<LoopbackServer> server(std::in_place);
  const Invite address = server->address();
  guest.connect(address);
  ASSERT_TRUE(guest.gets_in());
  server->process().close_input();
  EXPECT_FALSE(guest.until([] { return false; }));
  EXPECT_THAT(guest.error().text, HasSubstr("shut down"));

  server.emplace(std::vector{fmt::format("--port={}", address.port)});
  for (int attempt = 0; attempt < 2; ++attempt) {
    guest.connect(address);
    ASSERT_FALSE(guest.gets_in());
    EXPECT_EQ(guest.error().remedy, ConnectionError::Remedy::trust_key);
    EXPECT_EQ(guest.error().shown_key, key_to_text(*server->invite().key));
  }
  guest.connect(guest.current().remedied());
  ASSERT_TRUE(guest.gets_in());
  EXPECT_EQ(guest.storage.load_servers().at(0).invite.key, server->invite().key);
}

TEST(ServerConnections, APasswordIsAskedForOnceAndThenRemembered) {
  HeadlessClient guest;
  const LoopbackServer server({"--password=sesame"});
  guest.connect(server.address());
  ASSERT_FALSE(guest.gets_in());
  EXPECT_EQ(guest.error().remedy, ConnectionError::Remedy::password);
  guest.error().password = "sesame";
  guest.connect(guest.current().remedied());
  ASSERT_TRUE(guest.gets_in());
  guest.connect(server.address());
  EXPECT_TRUE(guest.gets_in());
}

TEST(ServerConnections, AnAddedDelayShowsInTheRoundTrip) {
  HeadlessClient guest;
  const LoopbackServer server;
  guest.connect({.where = server.invite(), .name = "Far", .faults = LinkTrouble{.delay_ms = 80}.each_way()});
  ASSERT_TRUE(guest.gets_in());
  EXPECT_GE(guest.current().session()->report().round_trip, 70ms);
}

TEST(ServerConnections, AHostedGameIsFoundOnTheNetworkAndJoinedByItsInvite) {
  const PrivateNetwork network;
  if (!network.entered()) GTEST_SKIP() << "It takes root's rights to make a network to broadcast in.";
  const std::string wiring =
      "ip link add near type veth peer name far && ip address add 192.168.9.1/24 brd + dev near && "
      "ip link set near up && ip link set far up";
  ASSERT_EQ(run_to_end({"sh", "-c", wiring}).exit_code, 0);
  HeadlessClient host;
  host.connect(Launch{.mode = ModeKind::ctf, .hosted = true, .password = "sesame"});
  ASSERT_TRUE(host.gets_in());
  EXPECT_TRUE(host.until([&] { return host.hud_state().match_state.match.phase == Phase::waiting; }));

  UdpSearch search({});
  ASSERT_TRUE(host.until([&] {
    search.update(now());
    return !search.servers().empty();
  }));
  const ListedServer found = search.servers()[0];
  EXPECT_EQ(found.invite.address(), "192.168.9.1:7440");
  EXPECT_EQ(found.status.value().mode, ModeKind::ctf);
  EXPECT_EQ(found.status.value().players, 1);
  EXPECT_TRUE(found.status.value().password);

  HeadlessClient guest;
  guest.connect(Invite::parse(host.current().own_server()->invite));
  EXPECT_TRUE(guest.gets_in());
}

}  // namespace
}  // namespace gridfire
