#include <gmock/gmock.h>

#include <set>

#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

constexpr LinkFaults lossy_150ms{.delay = 75ms, .jitter = 15ms, .loss = 0.05};
constexpr LinkFaults wretched{
    .delay = 100ms, .jitter = 30ms, .loss = 0.1, .burst = 3, .reorder = 0.1, .duplicate = 0.05, .corrupt = 0.02};

Bytes sealed_by(Connection& connection, std::string_view payload, Instant now) {
  DatagramBuffer buffer;
  const ByteView datagram = connection.seal(bytes_of(payload), now, buffer).datagram;
  return {datagram.begin(), datagram.end()};
}

bool opens(Connection& connection, ByteView datagram, Instant now) {
  DatagramBuffer buffer;
  return connection.open(datagram, now, buffer).has_value();
}

/// How long `size` bytes take to reach the first client.
Duration download_time(TransportRig& rig, std::size_t size) {
  const Bytes chunk(8000, 0x5a);
  const Instant start = rig.now;
  std::size_t queued = 0;
  EXPECT_TRUE(rig.run_until([&] {
    while (queued < size / chunk.size() && rig.downstream().queue(chunk)) ++queued;
    return rig.clients.front().inbox.messages.size() == size / chunk.size();
  }));
  return rig.now - start;
}

int snapshots_in(TransportRig& rig, Duration time) {
  const std::size_t before = rig.clients.front().inbox.payloads.size();
  rig.run(time);
  return static_cast<int>(rig.clients.front().inbox.payloads.size() - before);
}

void start_playing(TransportRig& rig, const LinkFaults& faults, std::size_t snapshot_size = 1000) {
  rig.set_faults(faults);
  rig.input_size = 20;
  rig.snapshot_size = snapshot_size;
  ASSERT_EQ(rig.connect().dialer->state(), DialState::connected);
  rig.run(2s);
}

TEST(AConnection, AbortsRatherThanCutWhatIsTooLargeToSeal) {
  TransportRig rig;
  start_playing(rig, {});
  DatagramBuffer buffer;
  EXPECT_DEATH(rig.downstream().seal(Bytes(max_payload_size + 1), rig.now, buffer), "out of the range");
  EXPECT_DEATH(rig.downstream().seal_close(Bytes(max_close_reason_size + 1), rig.now, buffer), "out of the range");
}

TEST(SealedPackets, AreRefusedWhenCutChangedOrReflectedAndLeaveNoTrace) {
  ConnectionPair pair;
  ASSERT_TRUE(pair.client.queue(bytes_of("message")));
  const Bytes datagram = sealed_by(pair.client, "payload", pair.now);
  for (std::size_t size = 0; size < datagram.size(); ++size) {
    EXPECT_FALSE(opens(pair.server, ByteView(datagram).first(size), pair.now + 1s));
  }
  for (std::size_t bit = 0; bit < 8 * datagram.size(); ++bit) {
    Bytes changed = datagram;
    changed[bit / 8] ^= static_cast<std::uint8_t>(1 << (bit % 8));
    EXPECT_FALSE(opens(pair.server, changed, pair.now + 1s));
  }
  EXPECT_FALSE(opens(pair.client, datagram, pair.now));
  EXPECT_EQ(pair.server.last_heard(), pair.now);
  EXPECT_TRUE(opens(pair.server, datagram, pair.now));
}

TEST(SealedPackets, AreRefusedWhenTheirFramingIsCutShortUnderTheSeal) {
  const PacketContents contents{
      .ack = {.span = 16, .missing = 0x101}, .signal = PacketSignal::echo, .piece = bytes_of("piece")};
  DatagramBuffer buffer;
  FieldWriter out(buffer);
  write_packet_contents(contents, out);
  ASSERT_EQ(out.written().size(), contents.size());
  EXPECT_EQ(read_packet_contents(out.written())->ack.missing, contents.ack.missing);
  for (std::size_t size = 0; size < contents.size(); ++size)
    EXPECT_FALSE(read_packet_contents(out.written().first(size)));
}

TEST(SealedPackets, OpenOnceEachInAnyOrderWithinTheWindow) {
  ConnectionPair pair;
  std::vector<Bytes> datagrams(200);
  for (Bytes& datagram : datagrams) datagram = sealed_by(pair.server, "x", pair.now);
  for (int i = 199; i >= 0; --i) EXPECT_EQ(opens(pair.client, datagrams[i], pair.now), i >= 199 - ack_window) << i;
  for (const Bytes& datagram : datagrams) EXPECT_FALSE(opens(pair.client, datagram, pair.now));
}

TEST(SealedPackets, NeverShareANonceAndCannotBeReplayedOnceTheirShortNumberComesRound) {
  ConnectionPair pair;
  const Bytes first = sealed_by(pair.server, "same", pair.now);
  std::set<Bytes> seen{first};
  for (int i = 1; i < (1 << packet_number_bits); ++i) {
    const Bytes datagram = sealed_by(pair.server, "same", pair.now);
    ASSERT_TRUE(opens(pair.client, datagram, pair.now));
    ASSERT_TRUE(seen.emplace(datagram.begin() + 2, datagram.end()).second);
  }
  const Bytes next = sealed_by(pair.server, "same", pair.now);
  ASSERT_TRUE(std::equal(first.begin(), first.begin() + 2, next.begin()));
  EXPECT_NE(first, next);
  EXPECT_FALSE(opens(pair.client, first, pair.now));
  EXPECT_TRUE(opens(pair.client, next, pair.now));
}

TEST(SealedPackets, CostASnapshotAbout22Bytes) {
  for (const auto& [faults, most] : {std::pair{LinkFaults{.delay = 20ms}, 22.0}, {lossy_150ms, 24.0}}) {
    TransportRig rig;
    start_playing(rig, faults, 100);
    const Traffic before = rig.downstream().traffic();
    const int snapshots_before = rig.snapshots_sent;
    rig.run(20s);
    const auto bytes = static_cast<double>(rig.downstream().traffic().bytes_sent - before.bytes_sent);
    const double overhead = bytes / (rig.snapshots_sent - snapshots_before) - 100;
    RecordProperty(faults.loss > 0 ? "lossy" : "clean", std::to_string(overhead));
    EXPECT_LE(overhead, most);
  }
}

TEST(Receipts, ComeOnceForEachPayloadAndNeverAckWhatDidNotArrive) {
  TransportRig rig;
  start_playing(rig, wretched);
  rig.run(30s);
  rig.snapshot_size = 0;
  rig.run(3s);
  const std::vector<PacketNumber>& payloads = rig.clients[0].inbox.payloads;
  const std::set<PacketNumber> arrived(payloads.begin(), payloads.end());
  EXPECT_EQ(arrived.size(), payloads.size());

  std::set<PacketNumber> reported;
  int given_up_too_soon = 0;
  for (const Receipt& receipt : rig.guests[0].inbox.receipts) {
    EXPECT_TRUE(reported.insert(receipt.number).second);
    EXPECT_TRUE(!receipt.acked || arrived.contains(receipt.number));
    given_up_too_soon += !receipt.acked && arrived.contains(receipt.number) ? 1 : 0;
  }
  EXPECT_EQ(reported.size(), rig.snapshots_sent);
  EXPECT_LT(given_up_too_soon, rig.snapshots_sent / 50);
}

TEST(Receipts, TellOfALossSoonAfterOneRoundTrip) {
  TransportRig rig;
  start_playing(rig, {.delay = 75ms});
  rig.down.faults.cut = true;
  const int sent = rig.snapshots_sent;
  rig.run_until([&] { return rig.snapshots_sent > sent; });
  rig.down.faults.cut = false;
  const auto lost = [&] { return std::ranges::count(rig.guests[0].inbox.receipts, false, &Receipt::acked) == 1; };
  EXPECT_TRUE(rig.run_until(lost, 210ms));
}

TEST(Loss, ForgetsAPacketThatWasGivenUpAndThenAcked) {
  ConnectionPair pair;
  const Bytes overtaken = sealed_by(pair.server, "first", pair.now);
  const Instant later = pair.now + 50ms;
  ASSERT_TRUE(opens(pair.client, sealed_by(pair.server, "second", later), later));
  ASSERT_TRUE(opens(pair.server, sealed_by(pair.client, "", later), later));
  EXPECT_GT(pair.server.loss(), 0.01);
  ASSERT_TRUE(opens(pair.client, overtaken, later));
  ASSERT_TRUE(opens(pair.server, sealed_by(pair.client, "", later), later));
  EXPECT_NEAR(pair.server.loss(), 0, 1e-9);
}

TEST(Loss, LeavesOutPacketsThatWereOnlyReordered) {
  for (const double loss : {0.0, 0.1}) {
    TransportRig rig;
    start_playing(rig, {.delay = 75ms, .loss = loss, .reorder = 0.5, .reorder_delay = 150ms});
    constexpr int seconds = 60;
    double sum = 0;
    for (int second = 0; second < seconds; ++second) {
      rig.run(1s);
      sum += rig.clients[0].dialer->connection().loss();
    }
    EXPECT_NEAR(sum / seconds, loss, 0.03);
  }
}

TEST(RoundTrip, LeavesOutTheTimeThatAnAckWasHeld) {
  TransportRig rig;
  start_playing(rig, {.delay = 70ms});
  rig.input_size = 0;
  rig.run(5s);
  // Each end may leave a datagram unseen for up to a tick.
  EXPECT_THAT(rig.downstream().rtt() / 1ms, testing::AllOf(testing::Ge(140), testing::Le(174)));
}

void exchange_messages(std::uint64_t seed, PacketNumber first) {
  SCOPED_TRACE(seed);
  TransportRig rig({.first_packet_number = first}, seed);
  rig.tap_up = rig.tap_down = [](const Route&, ByteView datagram) { ASSERT_LE(datagram.size(), max_datagram_size); };
  rig.set_faults(wretched);
  rig.input_size = 20;
  rig.snapshot_size = seed % 2 == 0 ? max_payload_size : 0;
  TransportRig::Client& client = rig.connect({.first_packet_number = first});
  ASSERT_EQ(client.dialer->state(), DialState::connected);

  Random random{seed};
  const Entropy fill = repeatable_entropy(seed);
  const auto queue_one = [&](Connection& connection, std::vector<Bytes>& sent) {
    Bytes message(random.percent(5) ? max_message_size : random.below(200));
    fill(message);
    if (connection.queue(message)) sent.push_back(message);
  };
  std::vector<Bytes> sent_up;
  std::vector<Bytes> sent_down;
  for (int i = 0; i < 100; ++i) {
    queue_one(client.dialer->connection(), sent_up);
    queue_one(rig.downstream(), sent_down);
    rig.run(random.below(100) * 1ms);
  }
  EXPECT_TRUE(rig.run_until([&] { return rig.downstream().backlog() + client.dialer->connection().backlog() == 0; }));
  EXPECT_TRUE(client.inbox.messages == sent_down);
  EXPECT_TRUE(rig.guests[0].inbox.messages == sent_up);
}

TEST(ReliableMessages, ArriveOnceAndInOrderOverAWretchedLink) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) exchange_messages(seed, 0);
}

TEST(ReliableMessages, ArriveWhilePacketNumbersCrossEachOfTheirLimits) {
  for (const int bits : {15, 16, 31, 32, 62}) exchange_messages(bits, (PacketNumber{1} << bits) - 100);
}

TEST(ReliableMessages, ArriveWhileTheStreamPositionCrossesItsLimit) {
  TransportRig rig;
  start_playing(rig, {.delay = 10ms, .loss = 0.03, .reorder = 0.05}, 0);
  download_time(rig, (1 << stream_position_bits) + 500'000);
  EXPECT_THAT(rig.clients[0].inbox.messages, testing::Each(Bytes(8000, 0x5a)));
}

TEST(ReliableMessages, AreRefusedWhenTooLargeOrWhenTheBacklogIsFull) {
  ConnectionPair pair;
  EXPECT_FALSE(pair.client.queue(Bytes(max_message_size + 1)));
  EXPECT_TRUE(pair.client.queue(Bytes(max_message_size)));
  EXPECT_FALSE(pair.client.queue(Bytes(max_message_size)));
  EXPECT_EQ(pair.client.backlog(), max_message_size + 2);
}

TEST(ReliableMessages, CannotMakeTheReceiverReserveMoreThanItsWindow) {
  ReliableReceiver receiver(client_backlog_limit);
  EXPECT_FALSE(receiver.accept(1 << 22, bytes_of("far ahead")));
  EXPECT_TRUE(receiver.accept(0, Bytes{0xff, 0xff, 1, 2, 3}));
  EXPECT_FALSE(receiver.next_message());
}

TEST(Downloads, CarryTwoMegabytesInFiveSecondsAt150MsAndFivePercentLoss) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    TransportRig rig({}, seed);
    rig.set_faults(lossy_150ms);
    rig.up.faults.mtu = rig.down.faults.mtu = 1200;
    rig.connect();
    const Duration time = download_time(rig, 2'000'000);
    RecordProperty("ms" + std::to_string(seed), static_cast<int>(time / 1ms));
    EXPECT_LT(time, 5s);
  }
}

TEST(Downloads, FillASlowLinkWithoutFloodingIt) {
  for (const std::size_t queue : {4'000, 200'000}) {
    TransportRig rig;
    rig.set_faults({.delay = 30ms, .bytes_per_second = 100'000, .queue_bytes = queue});
    rig.connect();
    const Duration time = download_time(rig, 2'000'000);
    RecordProperty("ms" + std::to_string(queue), static_cast<int>(time / 1ms));
    EXPECT_LT(time, 27s) << queue;
    EXPECT_LT(rig.downstream().rtt(), 250ms) << queue;
    EXPECT_LT(rig.downstream().traffic().bytes_sent, 2'900'000) << queue;
  }
}

TEST(Congestion, LeavesTheBudgetAloneUnderSteadyLossAndJitter) {
  for (const LinkFaults& faults : {lossy_150ms, wretched, LinkFaults{.delay = 125ms, .jitter = 30ms, .loss = 0.25}}) {
    TransportRig rig;
    start_playing(rig, faults);
    EXPECT_FALSE(rig.run_until([&] { return rig.downstream().payload_budget(rig.now) < max_payload_size; }, 120s))
        << faults.loss;
    EXPECT_NEAR(rig.downstream().loss(), faults.loss, 0.12);
  }
}

TEST(Congestion, LeavesTheBudgetAloneWhenThePathGetsLonger) {
  TransportRig rig;
  start_playing(rig, {.delay = 20ms});
  rig.set_faults({.delay = 120ms});
  EXPECT_FALSE(rig.run_until([&] { return rig.downstream().payload_budget(rig.now) < max_payload_size; }, 10s));
}

TEST(Congestion, LeavesTheAllowanceAloneAfterAShortOutage) {
  TransportRig rig;
  start_playing(rig, {.delay = 20ms});
  const auto before = rig.downstream().allowance();
  rig.set_faults({.cut = true});
  rig.run(200ms);
  rig.set_faults({.delay = 20ms});
  EXPECT_FALSE(rig.run_until([&] { return rig.downstream().allowance() < before; }, 2s));
}

TEST(Congestion, CutsTheBytesThenTheRateAndRecovers) {
  TransportRig rig;
  start_playing(rig, {.delay = 30ms});
  const auto worst_rtt_on = [&](std::size_t bytes_per_second) {
    rig.down.faults.bytes_per_second = bytes_per_second;
    rig.run(10s);
    Duration worst{};
    rig.run_until([&] { return (worst = std::max(worst, rig.downstream().rtt())) > 10s; }, 20s);
    return worst / 1ms;
  };
  EXPECT_LT(worst_rtt_on(16'000), 250);
  EXPECT_NEAR(snapshots_in(rig, 10s), 300, 5);
  EXPECT_THAT(rig.downstream().payload_budget(rig.now), testing::AllOf(testing::Gt(256), testing::Lt(700)));

  EXPECT_LT(worst_rtt_on(4'000), 450);
  EXPECT_THAT(snapshots_in(rig, 10s), testing::AllOf(testing::Gt(100), testing::Lt(150)));

  rig.down.faults.bytes_per_second = 0;
  EXPECT_TRUE(rig.run_until([&] { return rig.downstream().payload_budget(rig.now) == max_payload_size; }, 6s));
}

TEST(Silence, OfTenSecondsIsSurvivedAndPlayResumesAtOnce) {
  TransportRig rig;
  start_playing(rig, {.delay = 40ms});
  rig.set_faults({.cut = true});
  ASSERT_TRUE(rig.downstream().queue(Bytes(5000)));
  rig.run(10s);
  rig.set_faults({.delay = 40ms});
  EXPECT_GE(snapshots_in(rig, 100ms), 1);
  EXPECT_TRUE(rig.run_until([&] { return !rig.clients[0].inbox.messages.empty(); }, 500ms));
  EXPECT_FALSE(rig.run_until([&] { return rig.downstream().payload_budget(rig.now) < max_payload_size; }, 3s));
}

TEST(Silence, FromAPeerWithABacklogIsOnlyProbed) {
  TransportRig rig;
  rig.connect();
  rig.up.faults.cut = true;
  while (rig.downstream().queue(Bytes(8000))) continue;
  rig.run(2s);
  const std::uint64_t before = rig.downstream().traffic().packets_sent;
  rig.run(10s);
  EXPECT_LE(rig.downstream().traffic().packets_sent - before, 100);
}

TEST(RangeSets, AgreeWithAPlainSet) {
  Random random{1};
  RangeSet ranges;
  std::set<std::int64_t> expected;
  for (int step = 0; step < 2000; ++step) {
    const int begin = random.below(60);
    const StreamRange range{begin, begin + random.below(8)};
    const bool adding = random.percent(50);
    adding ? ranges.add(range) : ranges.remove(range);
    for (auto i = range.begin; i < range.end; ++i) adding ? void(expected.insert(i)) : void(expected.erase(i));

    std::set<std::int64_t> actual;
    for (const StreamRange& run : ranges.ranges()) {
      ASSERT_FALSE(run.empty() || actual.contains(run.begin - 1));
      for (auto i = run.begin; i < run.end; ++i) actual.insert(i);
    }
    ASSERT_EQ(actual, expected);
  }
}

/// The numbers that come through when one is sent each millisecond.
std::vector<int> numbers_through(const LinkFaults& faults, int count) {
  FaultyLink link(1, faults);
  for (int i = 0; i < count; ++i) link.send({}, bytes_of(std::to_string(i)), Instant(i * 1ms));
  std::vector<int> numbers;
  link.deliver(Instant(1h),
               [&](const Route&, ByteView bytes) { numbers.push_back(std::stoi(std::string(text_of(bytes)))); });
  return numbers;
}

TEST(FaultyLinks, LoseTheShareAndTheBurstsThatTheyAreTold) {
  const std::vector<int> numbers = numbers_through({.jitter = 20ms, .loss = 0.1, .burst = 4}, 50'000);
  EXPECT_TRUE(std::ranges::is_sorted(numbers));
  double gaps = 0;
  for (std::size_t i = 1; i < numbers.size(); ++i) gaps += numbers[i] != numbers[i - 1] + 1 ? 1 : 0;
  const auto lost = static_cast<double>(50'000 - numbers.size());
  EXPECT_NEAR(lost, 5000, 500);
  EXPECT_NEAR(lost / gaps, 4, 0.4);
}

TEST(FaultyLinks, ReorderDuplicateAndDropWhatIsTooLarge) {
  EXPECT_FALSE(std::ranges::is_sorted(numbers_through({.reorder = 0.1}, 100)));
  EXPECT_EQ(numbers_through({.duplicate = 1}, 100).size(), 200);
  EXPECT_EQ(numbers_through({.mtu = 1}, 100).size(), 10);
}

}  // namespace
}  // namespace gridfire
