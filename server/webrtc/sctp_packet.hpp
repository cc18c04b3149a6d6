#pragma once

// The framing of SCTP (RFC 9260 section 3), inside DTLS (RFC 8261).

#include <initializer_list>

#include "server/webrtc/dtls_record.hpp"

namespace gridfire {

constexpr std::size_t sctp_header_size = 12;
constexpr std::size_t chunk_header_size = 4;
constexpr std::size_t max_sctp_packet_size = (max_record_size - record_overhead) / 4 * 4;

enum class ChunkType : std::uint8_t {
  data = 0,
  init = 1,
  init_ack = 2,
  sack = 3,
  heartbeat = 4,
  heartbeat_ack = 5,
  abort = 6,
  shutdown = 7,
  shutdown_ack = 8,
  error = 9,
  cookie_echo = 10,
  cookie_ack = 11,
  shutdown_complete = 14,
  forward_tsn = 192,
};

/// These are the flags of a DATA chunk.
constexpr std::uint8_t last_fragment = 1;
constexpr std::uint8_t first_fragment = 2;
constexpr std::uint8_t unordered_data = 4;
/// An ABORT or a SHUTDOWN COMPLETE with this flag bears its sender's tag, and not its receiver's.
constexpr std::uint8_t reflected_tag = 1;
/// RFC 8831 gives binary messages this payload protocol identifier.
constexpr std::uint32_t binary_message = 53;

/// A chunk, a parameter and an error cause all have two bytes that say what they are, a length and a value.
struct SctpItem {
  std::uint16_t kind = 0;
  ByteView value;
  ByteView whole;  ///< It lacks the padding.

  [[nodiscard]] ChunkType type() const { return static_cast<ChunkType>(kind >> 8); }
  [[nodiscard]] std::uint8_t flags() const { return static_cast<std::uint8_t>(kind); }
};

/// Takes the first item off `items`. Gives nothing at their end, or where a length is wrong.
std::optional<SctpItem> next_item(ByteView& items);

struct SctpPacket {
  std::uint32_t tag = 0;
  ByteView chunks;  ///< There is at least one.
};

/// Gives nothing unless the ports, the checksum and the length of every chunk are right.
std::optional<SctpPacket> read_sctp(ByteView packet);

std::uint32_t crc32c(ByteView bytes, std::uint32_t so_far = 0);

class SctpWriter {
 public:
  /// Adds a chunk whose value is `parts` in a row. Returns false, and adds nothing, if it does not fit.
  bool add(ChunkType type, std::uint8_t flags, std::initializer_list<ByteView> parts = {});
  [[nodiscard]] bool empty() const { return size_ == sctp_header_size; }
  ByteView finish(std::uint32_t tag);
  void clear() { size_ = sctp_header_size; }

 private:
  std::array<std::uint8_t, max_sctp_packet_size> buffer_;
  std::size_t size_ = sctp_header_size;
};

}  // namespace gridfire
