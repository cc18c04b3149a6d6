#include <gmock/gmock.h>

#include "server/webrtc/network_order.hpp"
#include "tests/support/channel/channel_rig.hpp"

namespace gridfire {
namespace {

Bytes from_words(std::initializer_list<std::uint32_t> words) {
  Bytes bytes(4 * words.size());
  FieldWriter out(bytes);
  for (const std::uint32_t word : words) write_be(out, word, 4);
  return bytes;
}

/// This is the sample request of RFC 5769, section 2.1.
Bytes sample_request() {
  return from_words({0x00010058, 0x2112a442, 0xb7e7a701, 0xbc34d686, 0xfa87dfae, 0x80220010, 0x5354554e,
                     0x20746573, 0x7420636c, 0x69656e74, 0x00240004, 0x6e0001ff, 0x80290008, 0x932ff9b1,
                     0x51263b36, 0x00060009, 0x6576746a, 0x3a683676, 0x59202020, 0x00080014, 0x9aeaa70c,
                     0xbfd8cb56, 0x781ef2b5, 0xb2d3f249, 0xc1b571a2, 0x80280004, 0xe57a3bcf});
}
constexpr std::string_view sample_password = "VOkJxbRl1RmTxUk/WvJxBt";

/// Gives the answer's first attribute, which is the mapped address or the error code.
Bytes first_attribute_of_answer(ByteView request, const Address& source = Address::loopback()) {
  StunBuffer buffer;
  const ByteView answer = answer_check(read_stun(request).value(), source, StunKey(sample_password), buffer).datagram;
  if (answer.empty()) return {};
  const ByteView value = answer.subspan(24, answer[23]);
  return {value.begin(), value.end()};
}

TEST(ACheckFromLoopback, IsToldOfAnotherAddress) {
  EXPECT_EQ(first_attribute_of_answer(sample_request(), Address::loopback(32853)),
            first_attribute_of_answer(sample_request(), Address::v4({192, 0, 2, 1}, 32853)));
}

TEST(TheSampleOfRfc5769, IsReadAndVerifiedUnlessABitIsFlipped) {
  Bytes request = sample_request();
  const StunMessage message = read_stun(request).value();
  EXPECT_EQ(message.username, "evtj:h6vY");
  EXPECT_TRUE(StunKey(sample_password).has_signed(message));
  EXPECT_FALSE(StunKey("another").has_signed(message));
  for (std::uint8_t& byte : request) {
    byte ^= 4;
    EXPECT_FALSE(read_stun(request));
    byte ^= 4;
  }
}

TEST(ACheck, IsToldItsAddressAsInTheSamplesOfRfc5769) {
  const Bytes request =
      browser_check("server:page", StunKey(sample_password), ByteView(sample_request()).subspan(8, 12));
  EXPECT_EQ(first_attribute_of_answer(request, Address::v4({192, 0, 2, 1}, 32853)),
            from_words({0x0001a147, 0xe112a643}));
  EXPECT_EQ(first_attribute_of_answer(request, *Address::parse("2001:db8:1234:5678:11:2233:4455:6677", 32853)),
            from_words({0x0002a147, 0x0113a9fa, 0xa5d3f179, 0xbc25f4b5, 0xbed2b9d9}));
}

TEST(AFaultyCheck, GetsTheErrorThatNamesItsFaultUnlessThatWouldBeLonger) {
  const StunKey key(sample_password);
  const auto check = [](std::string_view username, std::uint16_t attribute, const StunKey* signer) {
    StunBuffer buffer;
    StunWriter out(buffer, StunType::request, Bytes(12));
    if (!username.empty()) out.add(StunAttribute::username, bytes_of(username));
    if (attribute != 0) out.add(static_cast<StunAttribute>(attribute), Bytes(8));
    return big_endian(first_attribute_of_answer(out.finish(signer)));
  };
  const StunKey other("another");
  EXPECT_EQ(check("server:page", 0, nullptr), 4 << 8 | 0);
  EXPECT_EQ(check("", 0, &key), 4 << 8 | 0);
  EXPECT_EQ(check("server:page", 0, &other), 4 << 8 | 1);
  EXPECT_EQ(check("server:page", 0x7777, &key), 4 << 8 | 20);
  EXPECT_EQ(check("server:page", 0x8029, &key), 4 << 8 | 87);
  EXPECT_EQ(check("", 0, nullptr), 0);
  EXPECT_EQ(check("a", 0, &key), 0);
}

TEST(AStrangerOnTheInternet, IsNotToldPrivateCandidates) {
  const ChannelAccess access{
      .candidates = {{Address::v4({192, 168, 1, 5}, 7440)}, {Address::v4({192, 0, 2, 1}, 7440)}}};
  EXPECT_THAT(to_json(access, Address::v4({192, 168, 1, 6})), testing::HasSubstr("192.168.1.5"));
  EXPECT_THAT(to_json(access, Address::v4({198, 51, 100, 1})),
              testing::HasSubstr(R"("candidates":[{"address":"192.0.2.1","port":7440,"relay":false}])"));
}

}  // namespace
}  // namespace gridfire
