// A peer that has the DTLS keys and keeps to no rule: any chunks under a good checksum, at every stage.

#include "server/webrtc/network_order.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/channel/channel_rig.hpp"

namespace gridfire {
namespace {

/// Most chunks get the fields and the numbers that would be nearly right.
void add_any_chunk(SctpWriter& out, FuzzedDataProvider& input, const AssociationRig& rig, ByteView cookie) {
  const int kind = input.ConsumeIntegralInRange(0, 5);
  const auto flags = input.ConsumeIntegral<std::uint8_t>();
  const auto near = input.ConsumeIntegral<std::int8_t>();
  const auto tsn = be_bytes<4>(AssociationRig::peer_first_tsn + near);
  Bytes rest = take_bytes(input, 200);
  if (input.ConsumeIntegralInRange(0, 7) == 7) rest.resize(input.ConsumeIntegralInRange(0, 1120));
  if (kind == 0) out.add(ChunkType::data, flags, {tsn, be_bytes<8>(binary_message), rest});
  if (kind == 1) out.add(ChunkType::forward_tsn, flags, {tsn, rest});
  if (kind == 2) out.add(ChunkType::cookie_echo, flags, {cookie});
  if (kind == 3) out.add(ChunkType::init, flags, {browser_init(flags, near), be_bytes<2>(0), rest});
  if (kind == 4) {
    out.add(ChunkType::sack, 0,
            {be_bytes<4>(rig.first_tsn + near), be_bytes<4>(flags << 4), be_bytes<2>(rest.size() / 4), be_bytes<2>(0),
             rest});
  }
  if (kind == 5) out.add(static_cast<ChunkType>(near), flags, {rest});
}

void send_any_chunks(FuzzedDataProvider& input) {
  AssociationRig rig;
  const Bytes cookie = rig.initiate();
  if (input.ConsumeIntegralInRange(0, 3) < 3) rig.put(ChunkType::cookie_echo, 0, {cookie});

  for (int step = 0; step < 256 && input.remaining_bytes() > 0; ++step) {
    const bool had_ended = rig.association.ended();
    rig.sent.clear();
    rig.messages.clear();
    const int action = input.ConsumeIntegralInRange(0, 5);
    if (action == 0) {
      rig.now += input.ConsumeIntegral<std::uint8_t>() * 10ms;
      rig.association.update(rig.now);
    } else if (action == 1) {
      rig.association.send(Bytes(input.ConsumeIntegralInRange<std::size_t>(1, max_datagram_size)), rig.now);
    } else {
      SctpWriter out;
      for (int count = input.ConsumeIntegralInRange(1, 9); count > 0; --count) add_any_chunk(out, input, rig, cookie);
      const ByteView sound = out.finish(input.PickValueInArray({rig.tag, rig.tag, AssociationRig::peer_tag, 0U}));
      Bytes packet(sound.begin(), sound.end());
      if (action == 5) disturb(packet, input);
      if (packet.size() >= sctp_header_size) {
        std::fill_n(&packet[8], 4, 0);
        FieldWriter(ByteSpan(packet).subspan(8)).number(crc32c(packet), 4);
      }
      rig.association.receive(packet, rig.now);
    }
    // The rig has already checked that every packet is well formed and not too long.
    for (const std::string& message : rig.messages) require(!message.empty() && message.size() <= max_datagram_size);
    if (had_ended) require(rig.association.ended() && rig.sent.empty() && rig.messages.empty());
  }
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::send_any_chunks(input);
  return 0;
}
