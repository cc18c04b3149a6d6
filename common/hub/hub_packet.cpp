#include "common/hub/hub_packet.hpp"

#include "common/net/fields.hpp"
#include "common/net/handshake/noise.hpp"
#include "common/net/siphash.hpp"

namespace gridfire {
namespace {

constexpr std::size_t plain_head_size = 10;
constexpr std::size_t sealed_head_size = 9;
constexpr std::size_t relay_tag_size = 5;
/// The tag covers all that follows it.
constexpr std::size_t vouched_offset = 1 + relay_tag_size;

bool is_request(const HubMessage& message) {
  return std::holds_alternative<HubHello>(message) || std::holds_alternative<HubRegistration>(message) ||
         std::holds_alternative<HubKnock>(message) || std::holds_alternative<HubListQuery>(message);
}

ByteSpan padded(ByteSpan buffer, std::size_t size, std::size_t least) {
  if (size < least) std::ranges::fill(buffer.subspan(size, least - size), 0);
  return buffer.first(std::max(size, least));
}

std::uint64_t relay_tag(const Key& key, ByteView datagram) {
  return siphash(key, datagram.subspan(vouched_offset)) >> (64 - 8 * relay_tag_size);
}

Key relay_key(const Key& key) { return prove(key, token_key("gridfire hub relay")); }

}  // namespace

ByteView write_hub_packet(const HubPacket& packet, HubBuffer& buffer) {
  FieldWriter out(buffer);
  out.number(static_cast<std::uint8_t>(HubMarker::plain), 1);
  out.number(hub_version, 1);
  out.number(packet.nonce, 8);
  const std::size_t size = write_fields(packet.message, ByteSpan(buffer).subspan(plain_head_size)).size();
  return padded(buffer, plain_head_size + size, is_request(packet.message) ? hub_request_size : 0);
}

std::optional<HubPacket> read_hub_packet(ByteView datagram) {
  if (!has_marker(datagram, HubMarker::plain) || datagram.size() < plain_head_size) return std::nullopt;
  FieldReader in(datagram.subspan(1));
  const bool readable = in.number(1) == hub_version;
  const std::uint64_t nonce = in.number(8);
  if (!readable) return HubPacket{nonce, OtherHubVersion{}};
  std::optional<HubMessage> message = read_fields<HubMessage>(in.rest());
  if (!message) return std::nullopt;
  return HubPacket{nonce, *message};
}

std::uint64_t keyed_hash(const Key& key, std::initializer_list<ByteView> parts) {
  std::array<std::uint8_t, 64> subject{};
  FieldWriter out(subject);
  for (const ByteView part : parts) out.bytes(part);
  return siphash(key, out.written());
}

ByteView hub_prologue() { return bytes_of("gridfire hub 1"); }

HubSession::HubSession(const Key& send_key, const Key& receive_key)
    : send_key_(send_key),
      receive_key_(receive_key),
      wrap_key_(relay_key(send_key)),
      unwrap_key_(relay_key(receive_key)) {}

ByteView HubSession::seal(const HubNote& note, std::uint64_t number, HubBuffer& buffer) const {
  FieldWriter out(buffer);
  out.number(static_cast<std::uint8_t>(HubMarker::sealed), 1);
  out.number(number, 8);
  const ByteSpan room = ByteSpan(buffer).subspan(sealed_head_size);
  // A hub that does not know the server answers a report with a challenge.
  const std::size_t least = std::holds_alternative<ServerReport>(note) ? hub_request_size : 0;
  const ByteSpan plain = padded(room, write_fields(note, room).size(), least);
  encrypt(send_key_, number, out.written(), plain, plain.data());
  return ByteView(buffer).first(sealed_head_size + plain.size() + tag_size);
}

std::uint64_t HubSession::number_of(ByteView datagram) {
  FieldReader in(datagram);
  in.bytes(1);
  return in.number(8);
}

std::optional<HubNote> HubSession::open(ByteView datagram) {
  HubBuffer plain;
  const std::uint64_t number = number_of(datagram);
  if (number <= newest_opened_ || datagram.size() > plain.size()) return std::nullopt;
  const ByteView sealed = datagram.subspan(sealed_head_size);
  if (!decrypt(receive_key_, number, datagram.first(sealed_head_size), sealed, plain.data())) return std::nullopt;
  newest_opened_ = number;
  return read_fields<HubNote>(ByteView(plain).first(sealed.size() - tag_size));
}

ByteView HubSession::wrap(const RelayedDatagram& relayed, HubBuffer& buffer) const {
  FieldWriter out(buffer);
  out.number(static_cast<std::uint8_t>(HubMarker::relayed), 1);
  out.number(0, relay_tag_size);
  out.bytes(relayed.guest.ip);
  out.number(relayed.guest.port, 2);
  out.bytes(relayed.datagram);
  FieldWriter(ByteSpan(buffer).subspan(1)).number(relay_tag(wrap_key_, out.written()), relay_tag_size);
  return out.written();
}

std::optional<RelayedDatagram> HubSession::unwrap(ByteView datagram) const {
  if (datagram.size() <= relay_header_size) return std::nullopt;
  FieldReader in(datagram.subspan(1));
  if (in.number(relay_tag_size) != relay_tag(unwrap_key_, datagram)) return std::nullopt;
  RelayedDatagram relayed;
  std::ranges::copy(in.bytes(relayed.guest.ip.size()), relayed.guest.ip.begin());
  relayed.guest.port = static_cast<std::uint16_t>(in.number(2));
  relayed.datagram = in.rest();
  return relayed;
}

}  // namespace gridfire
