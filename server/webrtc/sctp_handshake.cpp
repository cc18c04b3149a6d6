#include "server/webrtc/sctp_handshake.hpp"

#include <sodium.h>

#include "common/net/siphash.hpp"
#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

enum InitParameter : std::uint16_t {
  ipv4_address = 5,
  ipv6_address = 6,
  state_cookie = 7,
  unrecognized_parameter = 8,
  cookie_preservative = 9,
  host_name = 11,
  address_types = 12,
  supported_extensions = 0x8008,
  forward_tsn_supported = 0xc000,
};

/// The highest bits of a parameter's type say what a receiver that does not know it must do.
constexpr std::uint16_t skip_parameter = 0x8000;
constexpr std::uint16_t report_parameter = 0x4000;

void write_parameter(FieldWriter& out, InitParameter type, ByteView value) {
  out.number(0, padding_after(out.written().size()));
  write_be(out, type, 2);
  write_be(out, 4 + value.size(), 2);
  out.bytes(value);
}

/// Returns whether the peer can abandon messages, and writes the reports that it asks for while there is room.
bool read_parameters(ByteView parameters, FieldWriter& out, std::size_t room) {
  bool can_abandon = false;
  while (const auto parameter = next_item(parameters)) {
    switch (parameter->kind) {
      case forward_tsn_supported:
        can_abandon = true;
        break;
      case supported_extensions:
        can_abandon |= std::ranges::count(parameter->value, static_cast<std::uint8_t>(ChunkType::forward_tsn)) > 0;
        break;
      case host_name:
        return false;
      case ipv4_address:
      case ipv6_address:
      case cookie_preservative:
      case address_types:
        break;
      default:
        if ((parameter->kind & report_parameter) != 0 && out.written().size() + 8 + parameter->whole.size() <= room) {
          write_parameter(out, unrecognized_parameter, parameter->whole);
        }
        if ((parameter->kind & skip_parameter) == 0) return can_abandon;
    }
  }
  return can_abandon;
}

}  // namespace

SctpHandshake::SctpHandshake(const Entropy& entropy)
    : own_{.tag = std::max(static_cast<std::uint32_t>(random_number(entropy)), 1U),
           .window = sctp_receive_window,
           .first_tsn = static_cast<std::uint32_t>(random_number(entropy))},
      secret_(random_bytes<16>(entropy)) {}

std::uint32_t SctpHandshake::answer(ByteView init, SctpWriter& reply) const {
  FieldReader in(init);
  SctpEnd peer{.tag = read_be32(in), .window = read_be32(in)};
  const std::uint16_t streams_out = read_be16(in);
  const std::uint16_t streams_in = read_be16(in);
  peer.first_tsn = read_be32(in);
  if (!in.ok() || peer.tag == 0) return 0;

  std::array<std::uint8_t, 256> buffer{};
  FieldWriter out(buffer);
  write_be(out, own_.tag, 4);
  write_be(out, own_.window, 4);
  write_be(out, 0x0001'0001, 4);  // There is one stream each way.
  write_be(out, own_.first_tsn, 4);
  write_parameter(out, state_cookie, cookie_for(peer));
  write_parameter(out, forward_tsn_supported, {});
  write_parameter(out, supported_extensions, std::array{static_cast<std::uint8_t>(ChunkType::forward_tsn)});

  constexpr std::uint32_t least_window = 1500;
  if (read_parameters(in.rest(), out, buffer.size()) && streams_out > 0 && streams_in > 0 &&
      peer.window >= least_window) {
    reply.add(ChunkType::init_ack, 0, {out.written()});
  } else {
    constexpr std::uint32_t invalid_mandatory_parameter = 0x0007'0004;
    reply.add(ChunkType::abort, 0, {be_bytes<4>(invalid_mandatory_parameter)});
  }
  return peer.tag;
}

std::optional<SctpEnd> SctpHandshake::accept(ByteView cookie) const {
  FieldReader in(cookie);
  const SctpEnd peer{.tag = read_be32(in), .window = read_be32(in), .first_tsn = read_be32(in)};
  if (cookie.size() != sizeof(StateCookie) || sodium_memcmp(cookie.data(), cookie_for(peer).data(), cookie.size()) != 0)
    return std::nullopt;
  return peer;
}

/// The cookie needs no date, because its secret lasts only as long as one channel.
SctpHandshake::StateCookie SctpHandshake::cookie_for(const SctpEnd& peer) const {
  StateCookie cookie{};
  FieldWriter out(cookie);
  for (const std::uint32_t field : {peer.tag, peer.window, peer.first_tsn}) write_be(out, field, 4);
  out.number(siphash(secret_, out.written()), 8);
  return cookie;
}

}  // namespace gridfire
