#include <gmock/gmock.h>

#include "server/webrtc/network_order.hpp"
#include "tests/support/channel/channel_rig.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<ChunkType> take_types(AssociationRig& rig) {
  std::vector<ChunkType> types;
  for (const auto& chunk : std::exchange(rig.sent, {})) types.push_back(chunk.type);
  return types;
}

std::uint64_t first_word(const AssociationRig::Chunk& chunk) { return big_endian(ByteView(chunk.value).first(4)); }

/// Acks up to the association's message `last`, counted from zero, and then the given gap blocks.
void put_sack(AssociationRig& rig, std::uint32_t last, ByteView gaps = {}, std::uint32_t window = 1 << 20) {
  rig.put(ChunkType::sack, 0,
          {be_bytes<4>(rig.first_tsn + last), be_bytes<4>(window), be_bytes<2>(gaps.size() / 4), be_bytes<2>(0), gaps});
}

TEST(TheSctpChecksum, IsCastagnolisCrc) { EXPECT_EQ(crc32c(bytes_of("123456789")), 0xe3069283); }

TEST(AnAssociation, OpensOnlyWithItsOwnCookieAndAcksARepeatedOne) {
  AssociationRig rig;
  const Bytes cookie = rig.initiate();
  EXPECT_EQ(rig.sent.back().tag, AssociationRig::peer_tag);
  for (std::size_t i = 0; i < cookie.size(); ++i) {
    Bytes forged = cookie;
    forged[i] ^= 1;
    rig.put(ChunkType::cookie_echo, 0, {forged});
  }
  EXPECT_FALSE(rig.association.is_open());
  rig.put(ChunkType::cookie_echo, 0, {cookie});
  rig.put_data(0, bytes_of("once"));
  rig.put(ChunkType::cookie_echo, 0, {cookie});
  rig.put_data(0, bytes_of("once"));
  EXPECT_THAT(take_types(rig), ElementsAre(ChunkType::init_ack, ChunkType::cookie_ack, ChunkType::cookie_ack));
  EXPECT_THAT(rig.messages, ElementsAre("once"));
}

TEST(AnAssociation, RefusesAPeerThatCannotAbandonMessages) {
  AssociationRig rig;
  rig.put(ChunkType::init, 0, {ByteView(browser_init(1, 1)).first(16)});
  EXPECT_THAT(take_types(rig), ElementsAre(ChunkType::abort));
}

TEST(AnAssociation, ReportsTheUnknownParametersThatAskForIt) {
  AssociationRig rig;
  rig.put(ChunkType::init, 0, {browser_init(1, 1), be_bytes<2>(0), be_bytes<8>(0x8123'0004'c123'0004)});
  EXPECT_EQ(big_endian(ByteView(rig.sent.at(0).value).last(8)), 0x0008'0008'c123'0004);
}

TEST(AnAssociation, AbortsDataThatComesOutOfTheBlueWithItsTagReflected) {
  AssociationRig rig;
  rig.tag = 77;
  rig.put_data(0, bytes_of("early"));
  rig.put(ChunkType::abort, 0);
  ASSERT_EQ(rig.sent.size(), 1);
  EXPECT_EQ(std::tie(rig.sent[0].type, rig.sent[0].flags, rig.sent[0].tag),
            std::tuple(ChunkType::abort, reflected_tag, 77U));
  EXPECT_THAT(rig.messages, IsEmpty());
}

TEST(AnAssociation, IgnoresAPacketWithAWrongTagOrAnyFlippedBit) {
  AssociationRig rig;
  rig.open();
  SctpWriter out;
  out.add(ChunkType::abort, 0);
  rig.association.receive(out.finish(rig.tag - 1), rig.now);
  rig.association.receive(out.finish(AssociationRig::peer_tag), rig.now);
  rig.put(ChunkType::abort, reflected_tag);
  const ByteView sound = out.finish(rig.tag);
  for (std::size_t bit = 0; bit < 8 * sound.size(); ++bit) {
    Bytes damaged(sound.begin(), sound.end());
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    rig.association.receive(damaged, rig.now);
  }
  EXPECT_TRUE(rig.association.is_open());
  rig.association.receive(sound, rig.now);
  EXPECT_TRUE(rig.association.ended());
  EXPECT_THAT(rig.sent, IsEmpty());
}

TEST(Messages, AreDeliveredOnceInTheOrderOfArrivalAndAckedWithin200Ms) {
  AssociationRig rig;
  rig.open();
  for (const std::uint32_t tsn : {0, 4, 2, 4, 0}) rig.put_data(tsn, bytes_of(std::to_string(tsn)));
  EXPECT_THAT(rig.messages, ElementsAre("0", "4", "2"));
  rig.association.update(rig.now + 100ms);
  ASSERT_EQ(rig.sent.size(), 1);
  EXPECT_EQ(first_word(rig.sent[0]), AssociationRig::peer_first_tsn + 4);
}

TEST(AnAck, RidesOnAMessageOfAnySizeOrWaitsForTheNext) {
  for (std::size_t size = max_datagram_size - 20; size <= max_datagram_size; ++size) {
    AssociationRig rig;
    rig.open();
    rig.put_data(0, bytes_of("input"));
    rig.association.send(Bytes(size), rig.now);
    rig.association.send(Bytes(1), rig.now);
    EXPECT_THAT(take_types(rig), testing::UnorderedElementsAre(ChunkType::sack, ChunkType::data, ChunkType::data));
  }
}

TEST(Fragments, AreJoinedIfNoneIsMissingAndTheMessageIsNotTooLong) {
  AssociationRig rig;
  rig.open();
  rig.put_data(0, bytes_of("a"), first_fragment);
  rig.put_data(1, bytes_of("b"), 0);
  rig.put_data(2, bytes_of("c"), last_fragment);
  rig.put_data(3, bytes_of("d"), first_fragment);
  rig.put_data(5, bytes_of("f"), last_fragment);
  rig.put_data(6, Bytes(max_datagram_size), first_fragment);
  rig.put_data(7, bytes_of("h"), last_fragment);
  EXPECT_THAT(rig.messages, ElementsAre("abc"));
}

TEST(ALostMessage, IsSkippedWithAForwardTsnAndNeverSentAgain) {
  AssociationRig rig;
  rig.open();
  for (int i = 0; i < 5; ++i) rig.association.send(bytes_of("snapshot"), rig.now);
  rig.sent.clear();
  put_sack(rig, 0, be_bytes<4>(0x0002'0003));
  rig.association.update(rig.now + 100ms);
  EXPECT_EQ(first_word(rig.sent.at(0)), rig.first_tsn + 3);
  put_sack(rig, 3);
  rig.association.update(rig.now + 1s);
  EXPECT_EQ(first_word(rig.sent.at(1)), rig.first_tsn + 4);
  put_sack(rig, 4);
  rig.association.update(rig.now + 5s);
  EXPECT_THAT(take_types(rig), ElementsAre(ChunkType::forward_tsn, ChunkType::forward_tsn));
}

TEST(AForwardTsn, IsAcked) {
  AssociationRig rig;
  rig.open();
  rig.put(ChunkType::forward_tsn, 0, {be_bytes<4>(AssociationRig::peer_first_tsn + 9)});
  rig.association.update(rig.now + 100ms);
  EXPECT_EQ(first_word(rig.sent.at(0)), AssociationRig::peer_first_tsn + 9);
}

TEST(APeerWithoutRoom, GetsOneMessageASecond) {
  AssociationRig rig;
  rig.open();
  rig.association.send(bytes_of("snapshot"), rig.now);
  put_sack(rig, 0, {}, 0);
  for (int i = 0; i < 25; ++i) rig.association.send(bytes_of("snapshot"), rig.now + 100ms * i);
  EXPECT_EQ(rig.sent.size(), 1 + 2);
}

TEST(AnAssociation, AbortsOnEmptyDataAndOnAnAckOfWhatItNeverSent) {
  AssociationRig first;
  AssociationRig second;
  first.open();
  second.open();
  first.put_data(0, {});
  put_sack(second, 0);
  for (AssociationRig* rig : {&first, &second}) {
    EXPECT_TRUE(rig->association.ended());
    EXPECT_THAT(take_types(*rig), ElementsAre(ChunkType::abort));
  }
}

TEST(AHeartbeat, IsEchoed) {
  AssociationRig rig;
  rig.open();
  rig.put(ChunkType::heartbeat, 0, {be_bytes<7>(0x0001'0007'aabbcc)});
  EXPECT_EQ(big_endian(rig.sent.at(0).value), 0x0001'0007'aabbcc);
  EXPECT_THAT(take_types(rig), ElementsAre(ChunkType::heartbeat_ack));
}

TEST(AnUnknownChunk, IsSkippedOrReportedAsItsHighestBitsSay) {
  for (const int bits : {0, 1, 2, 3}) {
    AssociationRig rig;
    rig.open();
    SctpWriter out;
    out.add(static_cast<ChunkType>(bits << 6 | 0x3f), 0);
    out.add(ChunkType::heartbeat, 0, {be_bytes<4>(0x0001'0004)});
    rig.association.receive(out.finish(rig.tag), rig.now);
    const std::vector<ChunkType> types = take_types(rig);
    EXPECT_EQ(std::ranges::count(types, ChunkType::error), bits & 1);
    EXPECT_EQ(std::ranges::count(types, ChunkType::heartbeat_ack), bits >> 1);
  }
}

TEST(AShutdown, StopsMessagesAndIsAckedUntilItIsComplete) {
  AssociationRig rig;
  rig.open();
  rig.put(ChunkType::shutdown_complete, 0);
  rig.put(ChunkType::shutdown, 0, {be_bytes<4>(rig.first_tsn - 1)});
  rig.association.send(bytes_of("late"), rig.now);
  rig.association.update(rig.now + 1s);
  EXPECT_FALSE(rig.association.ended());
  rig.put(ChunkType::shutdown_complete, 0);
  EXPECT_TRUE(rig.association.ended());
  EXPECT_THAT(take_types(rig), ElementsAre(ChunkType::shutdown_ack, ChunkType::shutdown_ack));
}

}  // namespace
}  // namespace gridfire
