#include <gmock/gmock.h>

#include <map>

#include "common/net/handshake/plain_packet.hpp"
#include "common/net/status_query.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

constexpr Address elsewhere = Address::v4({203, 0, 113, 9}, 4000);

std::size_t count_in_state(const TransportRig& rig, DialState state) {
  return std::ranges::count(rig.clients, state, [](const auto& client) { return client.dialer->state(); });
}

/// What the listener says to one datagram.
Bytes answer_to(TransportRig& rig, const Address& from, ByteView datagram) {
  Bytes answer;
  const SendDatagram tap = std::exchange(
      rig.tap_down, [&](const Route&, ByteView sent) { answer.insert(answer.end(), sent.begin(), sent.end()); });
  rig.listener.receive({from}, datagram, rig.now);
  rig.tap_down = tap;
  return answer;
}

/// A hello with the cookie from `cookie_packet`, if that is not empty.
Bytes hello_with(const Bytes& cookie_packet) {
  Bytes body(sizeof(Cookie));
  if (!cookie_packet.empty()) std::ranges::copy(read_plain_packet(cookie_packet)->body, body.begin());
  body.push_back(9);  // The ephemeral key is the base point, and the padding does the rest.
  DatagramBuffer buffer;
  const ByteView hello = write_plain_packet({PlainKind::hello, TransportRig::version, 1, body}, buffer);
  return {hello.begin(), hello.end()};
}

PlainKind kind_of(const Bytes& datagram) { return read_plain_packet(datagram).value().kind; }

TEST(Handshakes, GiveBothEndsTheSameHashAndTheClientTheServersKey) {
  TransportRig rig;
  const Dialer& dialer = *rig.connect({.expected_key = TransportRig::server_key().public_key}).dialer;
  ASSERT_EQ(dialer.state(), DialState::connected);
  EXPECT_EQ(dialer.server_key(), TransportRig::server_key().public_key);
  EXPECT_EQ(dialer.connection().handshake_hash(), rig.downstream().handshake_hash());
  EXPECT_NE(rig.connect().dialer->connection().handshake_hash(), rig.downstream().handshake_hash());
  EXPECT_EQ(rig.listener.pending(), 0);
}

TEST(Handshakes, FinishOnceThroughHeavyLossAndDuplicates) {
  TransportRig rig;
  rig.set_faults({.delay = 125ms, .jitter = 50ms, .loss = 0.3, .reorder = 0.2, .duplicate = 0.3, .corrupt = 0.05});
  for (int i = 0; i < 100; ++i) rig.dial();
  EXPECT_TRUE(rig.run_until([&] { return count_in_state(rig, DialState::connected) == 100; }, 14s));
  EXPECT_EQ(rig.guests.size(), 100);
}

TEST(Handshakes, StartOverWhenTheServerHasForgottenThem) {
  TransportRig rig;
  const Dialer& dialer = *rig.dial().dialer;
  rig.run_until([&] { return rig.listener.pending() == 1; });
  rig.up.faults.cut = true;
  ASSERT_TRUE(rig.run_until([&] { return rig.listener.pending() == 0; }, 5s));
  rig.up.faults.cut = false;
  EXPECT_TRUE(rig.run_until([&] { return dialer.state() == DialState::connected; }, 2s));
}

TEST(GuestsOfOneRelay, AreToldApartByChannelAndLimitedByTheOriginsThatItVouchesFor) {
  const Entropy entropy = repeatable_entropy(1);
  Instant now{1h};
  FaultyLink down;
  std::vector<Peer> peers;
  Listener listener(
      {.key = TransportRig::server_key(), .max_connections_per_origin = 1}, entropy,
      [&](const Route& route, ByteView datagram) { down.send(route, datagram, now); },
      [&](const PeerEvent& event) {
        if (event.kind == PeerEvent::Kind::connected) peers.push_back(event.peer);
      });
  const Origin school(Address::v4({192, 0, 2, 7}));
  const Origin home(Address::v4({192, 0, 2, 8}));
  std::deque<Dialer> dialers;
  for (const Origin& origin : {school, home, school}) {
    const Route route{.remote = elsewhere, .channel = static_cast<std::uint32_t>(dialers.size())};
    const auto send = [&, route, origin](ByteView datagram) { listener.receive(route, origin, datagram, now); };
    dialers.emplace_back(DialerSettings{}, entropy, send, now).update(now);
    for (int round = 0; round < 4; ++round) {
      down.deliver(now += 1ms, [&](const Route& to, ByteView datagram) { dialers[to.channel].receive(datagram, now); });
    }
  }
  ASSERT_EQ(peers.size(), 2);
  EXPECT_EQ(listener.origin(peers[0]), school);
  EXPECT_EQ(listener.origin(peers[1]), home);
  EXPECT_EQ(dialers[2].state(), DialState::busy);
}

TEST(Handshakes, FailInADifferentWayForEachCause) {
  TransportRig rig({.max_connections = 1});
  const Dialer& newer = *rig.connect({.version = 8}).dialer;
  EXPECT_EQ(newer.state(), DialState::wrong_version);
  EXPECT_EQ(newer.server_version(), TransportRig::version);

  const Dialer& wary = *rig.connect({.expected_key = PublicKey{1}}).dialer;
  EXPECT_EQ(wary.state(), DialState::key_differs);
  EXPECT_EQ(wary.server_key(), TransportRig::server_key().public_key);
  EXPECT_TRUE(rig.guests.empty());

  EXPECT_EQ(rig.connect().dialer->state(), DialState::connected);
  EXPECT_EQ(rig.connect().dialer->state(), DialState::busy);
  rig.up.faults.cut = true;
  EXPECT_EQ(rig.connect().dialer->state(), DialState::no_answer);
}

TEST(Handshakes, AreNotEndedByARefusalThatLacksTheClientsNonce) {
  TransportRig rig;
  Dialer& dialer = *rig.dial().dialer;
  DatagramBuffer buffer;
  dialer.receive(write_plain_packet({.kind = PlainKind::busy}, buffer), rig.now);
  EXPECT_TRUE(rig.run_until([&] { return dialer.state() == DialState::connected; }, 1s));
}

TEST(Strangers, GetFewerBytesThanTheySendAndHoldNoStateUntilTheirCookieReturns) {
  TransportRig rig({.status = [] { return Bytes(max_status_size); }});
  for (const Bytes& request : {hello_with({}), status_query(1)}) {
    const Bytes answer = answer_to(rig, elsewhere, request);
    EXPECT_THAT(answer.size(), testing::AllOf(testing::Gt(0), testing::Lt(request.size())));
    EXPECT_TRUE(answer_to(rig, elsewhere, answer).empty()) << "two servers would answer each other for ever";
    for (std::size_t size = 0; size < request.size(); ++size) {
      EXPECT_TRUE(answer_to(rig, elsewhere, ByteView(request).first(size)).empty());
    }
  }
  EXPECT_EQ(rig.listener.pending(), 0);
  EXPECT_EQ(rig.listener.counters().handshakes, 0);
}

TEST(Cookies, WorkOnlyFromTheirAddressAndNotForLong) {
  TransportRig rig;
  const Bytes hello = hello_with(answer_to(rig, elsewhere, hello_with({})));
  EXPECT_EQ(kind_of(answer_to(rig, Address::v4({203, 0, 113, 10}, 4000), hello)), PlainKind::cookie);
  rig.run(9s);
  const Bytes response = answer_to(rig, elsewhere, hello);
  EXPECT_EQ(kind_of(response), PlainKind::response);
  EXPECT_LT(response.size(), hello.size());
  EXPECT_EQ(answer_to(rig, elsewhere, hello), response);
  rig.run(12s);
  EXPECT_EQ(kind_of(answer_to(rig, elsewhere, hello)), PlainKind::cookie);
}

TEST(StatusQueries, AreAnsweredWithTheNonceAndTheVersion) {
  TransportRig rig({.status = [] { return Bytes{1, 2, 3}; }});
  const Bytes datagram = answer_to(rig, elsewhere, status_query(77));
  const auto answer = read_status_answer(datagram);
  ASSERT_TRUE(answer);
  EXPECT_EQ(answer->nonce, 77);
  EXPECT_EQ(answer->version, TransportRig::version);
  EXPECT_THAT(answer->status, testing::ElementsAre(1, 2, 3));
}

TEST(Crowds, OfAThousandConnectWithinFiveSecondsAndNoTickTakesThemAll) {
  TransportRig rig;
  for (int i = 0; i < 1000; ++i) rig.dial({}, Address::loopback(static_cast<std::uint16_t>(2000 + i)));
  std::uint64_t before = 0;
  const auto all_in = [&] {
    EXPECT_LE(rig.listener.counters().handshakes - std::exchange(before, rig.listener.counters().handshakes), 30);
    return rig.listener.connections() == 1000;
  };
  EXPECT_TRUE(rig.run_until(all_in, 2s));
  EXPECT_EQ(rig.guests.back().peer.index, 999);
}

TEST(Crowds, BehindOneAddressGetInUpToALimitThatLeavesRoomForOthers) {
  TransportRig rig;
  for (std::uint8_t i = 0; i < 140; ++i) {
    Address address = *Address::parse("2001:db8::", 5000);
    address.ip[15] = i;
    rig.dial({}, address);
  }
  rig.run(500ms);
  EXPECT_THAT(rig.listener.connections(), testing::AllOf(testing::Ge(60), testing::Le(80)));
  rig.run(10s);
  EXPECT_EQ(rig.listener.connections(), 128);
  EXPECT_EQ(count_in_state(rig, DialState::busy), 12);
  EXPECT_EQ(rig.connect().dialer->state(), DialState::connected);
}

TEST(UnfinishedHandshakes, AtAThousandASecondStayBoundedAndKeepNobodyOut) {
  TransportRig rig;
  rig.set_faults({.delay = 125ms});
  std::uint16_t port = 1;
  const auto flood = [&] {
    for (int i = 0; i < 17; ++i) {
      const Address from = Address::loopback(port++);
      answer_to(rig, from, hello_with(answer_to(rig, from, hello_with({}))));
    }
    EXPECT_LE(rig.listener.pending(), 2048);
    return rig.listener.connections() > 0;
  };
  rig.run_until(flood, 2100ms);
  EXPECT_EQ(rig.listener.pending(), 2048);
  rig.dial();
  EXPECT_TRUE(rig.run_until(flood, 1s));
  rig.run(5s);
  EXPECT_EQ(rig.listener.pending(), 0);
}

TEST(Migration, FollowsAClientWhoseAddressChanges) {
  TransportRig rig;
  rig.set_faults({.delay = 50ms, .loss = 0.1});
  rig.input_size = rig.snapshot_size = 20;
  TransportRig::Client& client = rig.connect();
  client.address = elsewhere;
  ASSERT_TRUE(rig.run_until([&] { return rig.listener.route(rig.guests[0].peer).remote == elsewhere; }, 1s));
  client.inbox = {};
  rig.run(1s);
  EXPECT_GT(client.inbox.payloads.size(), 20);
  EXPECT_EQ(rig.listener.counters().migrations, 1);
}

TEST(Migration, NeverFollowsAReplayedPacket) {
  TransportRig rig;
  const Address home = rig.connect().address;
  std::vector<Bytes> overheard;
  rig.tap_up = [&](const Route&, ByteView datagram) { overheard.emplace_back(datagram.begin(), datagram.end()); };
  rig.input_size = 20;
  rig.run(1s);
  ASSERT_FALSE(overheard.empty());
  for (const Bytes& datagram : overheard) EXPECT_TRUE(answer_to(rig, elsewhere, datagram).empty());
  EXPECT_EQ(rig.listener.route(rig.guests[0].peer).remote, home);
}

TEST(Migration, NeverFollowsACopyThatOvertakesThePacket) {
  TransportRig rig;
  const TransportRig::Client& client = rig.connect();
  std::map<Address, std::size_t> bytes_to;
  std::size_t copied = 0;
  rig.tap_down = [&](const Route& route, ByteView datagram) { bytes_to[route.remote] += datagram.size(); };
  rig.tap_up = [&](const Route&, ByteView datagram) {
    copied += datagram.size();
    rig.listener.receive({elsewhere}, datagram, rig.now);
  };
  rig.input_size = 20;
  rig.snapshot_size = 1000;
  rig.run(2s);
  EXPECT_EQ(rig.listener.route(rig.guests[0].peer).remote, client.address);
  EXPECT_LT(bytes_to[elsewhere], copied);
  EXPECT_GE(client.inbox.payloads.size(), 59);
}

TEST(Closing, ByTheServerGivesItsReasonThoughTheFirstCopiesAreLost) {
  TransportRig rig;
  const Dialer& dialer = *rig.connect().dialer;
  const Peer first = rig.guests[0].peer;
  rig.down.faults.cut = true;
  rig.listener.close(first, bytes_of("kicked"), rig.now);
  rig.down.faults.cut = false;
  rig.run(1s);
  EXPECT_EQ(dialer.state(), DialState::closed_by_server);
  EXPECT_EQ(text_of(dialer.close_reason()), "kicked");
  EXPECT_EQ(rig.listener.pending(), 0);

  rig.connect();
  EXPECT_EQ(rig.guests[1].peer.index, first.index);
  EXPECT_FALSE(rig.listener.contains(first));
}

TEST(Closing, ByTheClientGivesItsReasonAndFreesItsPlace) {
  TransportRig rig;
  rig.connect().dialer->close(bytes_of("bye"), rig.now);
  rig.tick();
  EXPECT_EQ(rig.guests[0].end, PeerEvent::Kind::closed);
  EXPECT_EQ(text_of(rig.guests[0].reason), "bye");
  EXPECT_EQ(rig.listener.connections(), 0);
}

TEST(IdleConnections, LastOnTwoPacketsASecondAndEndAfterFifteenSecondsOfSilence) {
  TransportRig rig;
  const Dialer& dialer = *rig.connect().dialer;
  rig.run(60s);
  ASSERT_EQ(dialer.state(), DialState::connected);
  EXPECT_LE(rig.downstream().traffic().packets_sent, 122);
  EXPECT_EQ(rig.downstream().loss(), 0);

  rig.set_faults({.cut = true});
  rig.run(14s);
  EXPECT_FALSE(rig.guests[0].end);
  rig.run(1100ms);
  EXPECT_EQ(rig.guests[0].end, PeerEvent::Kind::timed_out);
  EXPECT_EQ(dialer.state(), DialState::timed_out);
}

}  // namespace
}  // namespace gridfire
