#pragma once

#include <array>

#include "common/core/address.hpp"
#include "common/core/bytes.hpp"

namespace gridfire {

constexpr std::uint16_t default_port = 7440;

/// Every path is taken to carry this much.
constexpr std::size_t max_udp_payload = 1200;
/// The rest is room for the headers of a data channel and of a relay beneath it.
constexpr std::size_t max_datagram_size = 1100;
/// The most unreliable bytes in one packet, whatever its header and acks take.
constexpr std::size_t max_payload_size = 1050;
/// The largest reliable message.
constexpr std::size_t max_message_size = std::size_t{16} * 1024;
/// The most bytes that a close can give as its reason.
constexpr std::size_t max_close_reason_size = 512;

using DatagramBuffer = std::array<std::uint8_t, max_datagram_size>;
using SendDatagram = std::function<void(const Route&, ByteView)>;

/// Counts up by one for each packet that a side seals, and never wraps.
using PacketNumber = std::int64_t;

/// What became of a packet. One that is given up as lost may still arrive late; one that is acked has been opened.
struct Receipt {
  PacketNumber number = 0;
  bool acked = false;
};

}  // namespace gridfire
