// Real DTLS handshakes and open channels, whose datagrams are lost, changed, repeated and sent on from elsewhere.

#include "server/webrtc/network_order.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/channel/channel_rig.hpp"

namespace gridfire {
namespace {

constexpr ChannelLimits small_limits{.vacant = 2, .channels = 3};
/// No browser ever hears on this route, so it is never proved.
constexpr Route bystander{.remote = Address::v4({192, 0, 2, 0}, 9)};

Route any_route(FuzzedDataProvider& input) {
  const auto choice = input.ConsumeIntegralInRange<std::uint8_t>(0, 7);
  return {.remote = Address::v4({192, 0, 2, static_cast<std::uint8_t>(choice & 1)}, choice & 2),
          .carrier = choice < 4 ? Carrier::udp : Carrier::relay};
}

Bytes any_datagram(FuzzedDataProvider& input, const std::vector<Bytes>& seen) {
  Bytes datagram;
  if (!seen.empty()) datagram = seen[seen.size() - 1 - input.ConsumeIntegral<std::uint8_t>() % seen.size()];
  if (input.ConsumeBool()) disturb(datagram, input);
  if (datagram.size() >= 13 && input.ConsumeBool()) {
    // The record gets its true length and a new number, so that OpenSSL reads on.
    FieldWriter out(ByteSpan(datagram).subspan(10));
    out.number(input.ConsumeIntegral<std::uint8_t>(), 1);
    write_be(out, datagram.size() - 13, 2);
  }
  return datagram;
}

void disturb_channels(FuzzedDataProvider& input) {
  ChannelRig rig(small_limits);
  std::vector<Bytes> seen;
  std::size_t allowed = 0;
  rig.tap_up = [&](const Route&, ByteView datagram) { seen.emplace_back(datagram.begin(), datagram.end()); };
  rig.tap_down = [&](const Route& route, ByteView datagram) {
    if (route != bystander) return;
    require(datagram.size() <= allowed);
    allowed -= datagram.size();
  };
  rig.dial(any_route(input));

  for (int step = 0; step < 64 && input.remaining_bytes() > 0; ++step) {
    auto& browser = rig.browsers[input.ConsumeIntegral<std::uint8_t>() % rig.browsers.size()];
    const int action = input.ConsumeIntegralInRange(0, 9);
    if (action <= 1) {
      rig.run(10ms * input.ConsumeIntegralInRange(1, 8));
    } else if (action == 2) {
      rig.now += input.PickValueInArray({300ms, 3000ms, 16'000ms});
      rig.step();
    } else if (action == 3) {
      rig.up.faults.cut = input.ConsumeBool();
      rig.down.faults.cut = input.ConsumeBool();
    } else if (action == 4 && rig.browsers.size() < 6) {
      rig.dial(any_route(input));
    } else if (action == 5) {
      browser.other = std::exchange(browser.route, any_route(input));
    } else if (action == 6) {
      browser.end->send(Bytes(input.ConsumeIntegralInRange<std::size_t>(1, max_datagram_size)));
    } else if (action == 7) {
      const auto type = static_cast<ChunkType>(input.ConsumeIntegral<std::uint8_t>());
      input.ConsumeBool() ? browser.end->close() : browser.end->send_chunk(type, 0, {take_bytes(input, 64)});
    } else {
      const Bytes datagram = any_datagram(input, seen);
      allowed = datagram.size();
      rig.inject(action == 8 ? browser.route : bystander, datagram);
      allowed = 0;
    }
    require(rig.server->size() <= small_limits.channels && rig.last_origin.address() != bystander.remote);
  }
  rig.server->update(rig.now + 30s);
  require(rig.server->size() == 0);
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::disturb_channels(input);
  return 0;
}
