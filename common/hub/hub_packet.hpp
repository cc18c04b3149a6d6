#pragma once

// The three kinds of datagram of the hub's protocol. docs/reference/hub.md gives their layout.

#include "common/hub/hub_messages.hpp"

namespace gridfire {

/// The first byte. No datagram of the game, of STUN or of DTLS starts with one of these.
enum class HubMarker : std::uint8_t { sealed = 0xf9, plain = 0xfb, relayed = 0xfd };

inline bool is_hub_datagram(ByteView datagram) { return !datagram.empty() && (datagram[0] & 0xf9) == 0xf9; }
inline bool has_marker(ByteView datagram, HubMarker marker) {
  return !datagram.empty() && datagram[0] == static_cast<std::uint8_t>(marker);
}

/// What goes to a hub is padded to this, which is more than any answer to an unproved address.
constexpr std::size_t hub_request_size = 128;
constexpr std::size_t relay_header_size = 24;
/// A browser chooses its own sizes, and may pass the 1,200 bytes that our programs keep to.
constexpr std::size_t max_relayed_size = 1400;

using HubBuffer = std::array<std::uint8_t, relay_header_size + max_relayed_size>;

struct HubPacket {
  std::uint64_t nonce = 0;  ///< The asker's, which an answer repeats so that it cannot be forged blindly.
  HubMessage message;
};

ByteView write_hub_packet(const HubPacket& packet, HubBuffer& buffer);
std::optional<HubPacket> read_hub_packet(ByteView datagram);

/// SipHash of up to 64 bytes in `parts`, under the first half of `key`.
std::uint64_t keyed_hash(const Key& key, std::initializer_list<ByteView> parts);

/// Binds a registration's handshake to the hub's protocol, so that it is of no use as a game's.
ByteView hub_prologue();

struct RelayedDatagram {
  Address guest;
  ByteView datagram;
};

/// One end of a registration: the keys that seal notes, and that vouch for relayed datagrams.
class HubSession {
 public:
  HubSession(const Key& send_key, const Key& receive_key);

  /// `number` must be higher than any that was sealed before.
  ByteView seal(const HubNote& note, std::uint64_t number, HubBuffer& buffer) const;
  /// Gives nothing for a note that is forged, repeated or overtaken.
  std::optional<HubNote> open(ByteView datagram);
  /// Gives the number of a sealed note without opening it.
  static std::uint64_t number_of(ByteView datagram);

  /// What is relayed is sealed already, so the header only vouches for it and for its guest.
  ByteView wrap(const RelayedDatagram& relayed, HubBuffer& buffer) const;
  [[nodiscard]] std::optional<RelayedDatagram> unwrap(ByteView datagram) const;

 private:
  Key send_key_;
  Key receive_key_;
  Key wrap_key_;
  Key unwrap_key_;
  std::uint64_t newest_opened_ = 0;
};

}  // namespace gridfire
