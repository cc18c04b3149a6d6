// Connectivity checks from strangers: raw bytes, and any attributes under a good fingerprint or a good signature too.

#include "server/webrtc/stun.hpp"

#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/channel/channel_rig.hpp"

namespace gridfire {
namespace {

Bytes make_check(FuzzedDataProvider& input, const StunKey& key) {
  if (input.ConsumeIntegralInRange(0, 7) == 0) return take_bytes(input, 1500);
  Bytes check(2048);
  Bytes transaction = take_bytes(input, 12);
  transaction.resize(12);
  const auto any_type = static_cast<StunType>(input.ConsumeIntegral<std::uint16_t>());
  StunWriter out(check, input.ConsumeBool() ? any_type : StunType::request, transaction);
  for (int count = input.ConsumeIntegralInRange(0, 12); count > 0; --count) {
    using enum StunAttribute;
    const auto any = static_cast<StunAttribute>(input.ConsumeIntegral<std::uint16_t>());
    const StunAttribute attribute = input.PickValueInArray({username, integrity, ice_controlled, fingerprint, any});
    out.add(attribute, take_bytes(input, 128));
  }
  check.resize(out.finish(input.ConsumeBool() ? nullptr : &key).size());
  if (input.ConsumeIntegralInRange(0, 7) == 7) disturb(check, input);
  return check;
}

void check_from_stranger(FuzzedDataProvider& input) {
  // One server takes every input, since checks must leave nothing behind in it.
  static ChannelRig rig;
  static const StunKey key(rig.server->access().password);
  const auto port = input.ConsumeIntegral<std::uint16_t>();
  const Route route{.remote = input.ConsumeBool() ? Address::loopback(port) : Address{.ip = {0x20, 1}, .port = port}};
  const Bytes check = make_check(input, key);

  std::size_t answered = 0;
  rig.down.faults.cut = true;
  rig.tap_down = [&](const Route& to, ByteView datagram) {
    answered += datagram.size();
    require(to == route && answered <= check.size());
    const auto request = read_stun(check);
    if (!request) return;
    const StunMessage answer = read_stun(datagram).value();
    require(request->type == StunType::request && std::ranges::equal(answer.transaction, request->transaction));
    require(answer.type == StunType::failure || (key.has_signed(*request) && key.has_signed(answer)));
  };
  rig.inject(route, check);
  require(rig.server->size() == 0);
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::check_from_stranger(input);
  return 0;
}
