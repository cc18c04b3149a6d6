#include <gmock/gmock.h>

#include "common/net/packet.hpp"
#include "server/webrtc/network_order.hpp"
#include "tests/support/channel/channel_rig.hpp"

namespace gridfire {
namespace {

using BrowserStage = BrowserEnd::Stage;

Route route_from(int host, int port = 5000) {
  return {.remote = Address::v4({192, 0, 2, static_cast<std::uint8_t>(host)}, static_cast<std::uint16_t>(port))};
}

/// Gives all that a browser sends until its channel is open.
std::vector<Bytes> record_handshake(ChannelRig& rig, const Route& route) {
  std::vector<Bytes> sent;
  rig.tap_up = [&](const Route&, ByteView datagram) { sent.emplace_back(datagram.begin(), datagram.end()); };
  rig.open(route);
  rig.tap_up = [](const Route&, ByteView) {};
  return sent;
}

TEST(ADataChannel, CarriesTheLargestDatagramFromItsTrueOrigin) {
  ChannelRig rig;
  auto& browser = rig.open(route_from(1));
  browser.end->send(Bytes(max_datagram_size, 7));
  rig.run(50ms);
  EXPECT_THAT(browser.echoes, testing::ElementsAre(Bytes(max_datagram_size, 7)));
  EXPECT_EQ(rig.last_origin.address(), browser.route.remote);
}

TEST(ADataChannel, OpensThroughLossAndLeavesTheBrowserWaitingForNothing) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    ChannelRig rig({}, seed);
    rig.up.faults = rig.down.faults = {.delay = 40ms, .loss = 0.2, .reorder = 0.2, .duplicate = 0.2};
    auto& browser = rig.dial(route_from(1));
    ASSERT_TRUE(rig.run_until([&] { return browser.end->is_open(); }, 10s)) << seed;
    for (int i = 0; i < 250; ++i) {
      browser.end->send(be_bytes<4>(i));
      rig.step();
      ASSERT_LT(browser.end->beyond_gaps(), 60) << seed;
    }
    rig.up.faults = rig.down.faults = {};
    rig.run(2s);
    EXPECT_EQ(browser.end->beyond_gaps(), 0);
    EXPECT_GT(browser.echoes.size(), 120);
    EXPECT_EQ(std::set(browser.echoes.begin(), browser.echoes.end()).size(), browser.echoes.size());
    EXPECT_EQ(rig.server->counters().handshakes, 1);
  }
}

TEST(AnAddressThatIsNotProved, GetsNoChannelAndNoMoreBytesThanItSent) {
  ChannelRig rig;
  const std::vector<Bytes> handshake = record_handshake(rig, route_from(1));
  std::size_t answered = 0;
  rig.tap_down = [&](const Route& route, ByteView datagram) {
    answered += route != route_from(1) ? datagram.size() : 0;
  };
  rig.run(25s);
  for (int port = 1; port <= 1000; ++port) {
    for (const Bytes& datagram : handshake) {
      answered = 0;
      rig.inject(route_from(port % 3, port), datagram);
      ASSERT_LE(answered, datagram.size());
    }
  }
  EXPECT_EQ(rig.server->counters().handshakes, 1);
}

TEST(AHandshakeThatIsPlayedAgain, NeitherOpensAChannelNorHarmsTheFirst) {
  ChannelRig rig;
  const std::vector<Bytes> handshake = record_handshake(rig, route_from(1));
  for (const Route& route : {route_from(1), route_from(2)}) {
    for (const Bytes& datagram : handshake) rig.inject(route, datagram);
  }
  EXPECT_EQ(rig.server->counters().handshakes, 1);
  EXPECT_TRUE(rig.echoes(rig.browsers[0]));
}

TEST(ForgedRecords, OfAnyTypeAndLengthLeaveAChannelOpenAndGoToTheHost) {
  ChannelRig rig;
  auto& browser = rig.open(route_from(1));
  for (int type = 20; type <= 23; ++type) {
    for (std::size_t length = 0; length < 80; ++length) {
      Bytes record(13 + length / 2, 2);
      FieldWriter out(record);
      write_be(out, type << 16 | 0xfefd, 3);
      write_be(out, length % 2, 2);
      write_be(out, 1000 + length, 6);
      write_be(out, length / 2, 2);
      EXPECT_FALSE(rig.inject(browser.route, record));
    }
  }
  EXPECT_TRUE(rig.echoes(browser));
}

TEST(ASealedPacket, IsNeverTakenWhateverItsHeaderLooksLike) {
  ChannelRig rig;
  const auto& browser = rig.open(route_from(1));
  // The header is the first six bytes. The rest is ciphertext, which here also goes on as STUN or DTLS would.
  for (const std::uint64_t start : {0x0001'002c'2112'a442U, 0x16fe'fd00'0000'0000U, 0x14fe'fd00'0100'0000U}) {
    for (int i = 0; i < 1000; ++i) {
      auto packet = random_bytes<64>(rig.entropy);
      std::ranges::copy(be_bytes<8>(start), packet.begin());
      std::ranges::copy(be_bytes<2>(packet.size() - 13), &packet[11]);
      ASSERT_TRUE(read_packet_header(packet, true));
      ASSERT_FALSE(rig.inject(i % 2 == 0 ? browser.route : route_from(2), packet));
    }
  }
}

TEST(ABrowserWhoseRouterChangesItsPort, IsFollowedAtOnceAmongItsNeighbours) {
  ChannelRig rig;
  for (int i = 0; i < 4; ++i) {
    auto& browser = rig.open(route_from(1, 5000 + i));
    for (int message = 0; message < i; ++message) rig.echoes(browser);
  }
  auto& browser = rig.browsers[2];
  browser.route = route_from(1, 6000);
  const std::size_t before = rig.messages;
  rig.echoes(browser);
  EXPECT_EQ(rig.messages, before + 1);
  EXPECT_TRUE(rig.echoes(browser));
}

TEST(ABrowserThatLeavesTheRelay, IsFollowedAfterItsNextCheck) {
  ChannelRig rig;
  auto& browser = rig.open({.remote = route_from(1).remote, .carrier = Carrier::relay});
  browser.route = {.remote = *Address::parse("2001:db8::1", 5000)};
  rig.run(browser.end->consent_interval);
  rig.echoes(browser);
  EXPECT_TRUE(rig.echoes(browser));
  EXPECT_EQ(rig.last_origin.address(), browser.route.remote);
}

TEST(ABrowserThatChangesItsPath, OpensItsChannelWhicheverStepItIsAt) {
  for (int steps = 1; steps <= 6; ++steps) {
    ChannelRig rig;
    std::vector<Bytes> sent;
    rig.tap_up = [&](const Route&, ByteView datagram) { sent.emplace_back(datagram.begin(), datagram.end()); };
    auto& browser = rig.dial(route_from(1));
    rig.run(10ms * steps);
    browser.other = std::exchange(browser.route, route_from(2));
    rig.inject(browser.route, Bytes(sent.front()));
    ASSERT_TRUE(rig.run_until([&] { return browser.end->is_open(); }, 200ms)) << steps;
    EXPECT_TRUE(rig.echoes(browser));
    browser.other.reset();
    EXPECT_TRUE(rig.echoes(browser)) << steps;
  }
}

TEST(SomeoneWhoCopiesABrowsersPackets, CannotTurnItsTrafficToAnotherAddress) {
  ChannelRig rig;
  auto& browser = rig.open(route_from(1));
  const Route victim = route_from(1, 6000);
  std::ptrdiff_t balance = 0;
  // The copy comes first, so the server takes it for the real one.
  rig.tap_up = [&](const Route&, ByteView datagram) {
    balance += std::ssize(datagram);
    rig.inject(victim, datagram);
  };
  rig.tap_down = [&](const Route& route, ByteView datagram) { balance -= route == victim ? std::ssize(datagram) : 0; };
  for (int i = 0; i < 50; ++i) {
    ASSERT_TRUE(rig.echoes(browser));
    ASSERT_GE(balance, 0);
  }
  EXPECT_EQ(rig.last_origin.address(), browser.route.remote);
}

TEST(ANewVisitFromTheSamePort, ReplacesTheOldChannel) {
  ChannelRig rig;
  rig.open(route_from(1)).route = {};
  EXPECT_TRUE(rig.echoes(rig.open(route_from(1))));
  EXPECT_EQ(rig.server->size(), 1);
}

TEST(AChannel, EndsWhenEitherSideClosesIt) {
  ChannelRig rig;
  rig.open(route_from(1)).end->close();
  rig.open(route_from(2)).end->send_chunk(ChunkType::abort, 0);
  const auto& last = rig.open(route_from(3));
  EXPECT_EQ(rig.server->size(), 1);
  rig.server->close_all();
  rig.step();
  EXPECT_EQ(last.end->stage(), BrowserStage::closed);
  EXPECT_EQ(rig.server->size(), 0);
}

TEST(AChannel, ExpiresAfter30SecondsWithoutAConnectionWhateverElseItCarries) {
  ChannelRig rig;
  auto& idle = rig.open(route_from(1));
  auto& busy = rig.open(route_from(2));
  for (int i = 0; i < 290; ++i) {
    idle.end->send(bytes_of("GFR status"));
    rig.echoes(busy);
  }
  EXPECT_TRUE(idle.end->is_open());
  for (int i = 0; i < 20; ++i) rig.echoes(busy);
  EXPECT_EQ(idle.end->stage(), BrowserStage::closed);
  EXPECT_EQ(rig.server->size(), 1);
}

TEST(ANewChannel, PushesOutAVacantOneOrElseOneOfTheOriginWithTheMost) {
  ChannelRig rig({.channels = 4});
  for (const int host : {1, 2, 3, 2, 4, 5}) {
    auto& browser = rig.open(route_from(host, 5000 + static_cast<int>(rig.browsers.size())));
    if (host != 3) rig.echoes(browser);
  }
  std::vector<bool> open;
  open.reserve(rig.browsers.size());
  for (const auto& browser : rig.browsers) open.push_back(browser.end->is_open());
  EXPECT_THAT(open, testing::ElementsAre(true, true, false, false, true, true));
}

TEST(AVenueBehindOneAddress, GetsAChannelForEveryone) {
  ChannelRig rig({.crowd_per_origin = 200});
  for (int i = 0; i < 200; ++i) {
    rig.dial(route_from(1, 5000 + i));
    if (i % 2 == 1) rig.step();
  }
  rig.run(1s);
  for (const auto& browser : rig.browsers) ASSERT_TRUE(browser.end->is_open());
}

TEST(UnfinishedHandshakes, MakeWayForNewOnesAndExpire) {
  ChannelRig rig({.vacant = 4});
  for (int host = 1; host <= 20; ++host) {
    auto& browser = rig.dial(route_from(host));
    rig.run_until([&] { return std::cmp_equal(rig.server->counters().handshakes, host); }, 1s);
    browser.end->close();
  }
  EXPECT_EQ(rig.server->size(), 4);
  auto& newcomer = rig.open(route_from(100));
  EXPECT_TRUE(rig.echoes(newcomer));
  rig.run(15s);
  EXPECT_EQ(rig.server->size(), 1);
}

TEST(AClassroomThatDialsAtOnce, IsLetInAFewAtATime) {
  ChannelRig rig;
  for (int i = 0; i < 30; ++i) rig.dial(route_from(1, 5000 + i));
  rig.run(100ms);
  EXPECT_EQ(rig.server->size(), 8);
  rig.run(1s);
  for (const auto& browser : rig.browsers) EXPECT_TRUE(browser.end->is_open());
}

}  // namespace
}  // namespace gridfire
