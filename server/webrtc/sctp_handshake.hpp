#pragma once

// The passive side of SCTP's four-way handshake (RFC 9260 section 5).

#include "server/webrtc/sctp_packet.hpp"

namespace gridfire {

/// Nothing is ever held back for order, so the window that we offer never shrinks.
constexpr std::uint32_t sctp_receive_window = 1 << 20;

/// What one end says of itself in an INIT or an INIT ACK.
struct SctpEnd {
  std::uint32_t tag = 0;
  std::uint32_t window = 0;
  std::uint32_t first_tsn = 0;
};

class SctpHandshake {
 public:
  explicit SctpHandshake(const Entropy& entropy);

  [[nodiscard]] const SctpEnd& own() const { return own_; }
  /// Writes an INIT ACK, or an ABORT if the peer cannot carry a data channel, and gives the tag for that packet. It
  /// keeps nothing, and writes nothing for an INIT that is malformed.
  std::uint32_t answer(ByteView init, SctpWriter& reply) const;
  /// Gives the peer, if `cookie` is from one of our INIT ACKs.
  [[nodiscard]] std::optional<SctpEnd> accept(ByteView cookie) const;

 private:
  using StateCookie = std::array<std::uint8_t, 20>;
  [[nodiscard]] StateCookie cookie_for(const SctpEnd& peer) const;

  SctpEnd own_;
  std::array<std::uint8_t, 16> secret_;
};

}  // namespace gridfire
