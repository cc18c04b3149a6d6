#pragma once

// As much of DTLS 1.2's framing (RFC 6347) as is read before OpenSSL sees a record.

#include <optional>

#include "common/core/bounded.hpp"
#include "common/net/datagram.hpp"
#include "common/net/handshake/plain_packet.hpp"

namespace gridfire {

/// The most that a data channel sends in one datagram. A relay's header takes the rest.
constexpr std::size_t max_record_size = max_udp_payload - 24;
/// A browser that bundles chunks sends a little more than we do.
constexpr std::size_t max_incoming_record_size = 1500;
/// A record's header, and the nonce and the tag of AES-GCM.
constexpr std::size_t record_overhead = 13 + 8 + 16;

enum class RecordType : std::uint8_t { change_cipher_spec = 20, alert, handshake, application_data };

struct DtlsRecord {
  RecordType type = RecordType::handshake;
  std::uint16_t epoch = 0;
  std::uint64_t sequence = 0;
  ByteView body;
  ByteView whole;
};

using DtlsRecords = BoundedVector<DtlsRecord, 8>;

/// Gives none unless the datagram consists of whole records, and of no more than fit.
DtlsRecords read_records(ByteView datagram);

struct ClientHello {
  std::uint64_t nonce = 0;  ///< The last bytes of its random, which stays the same throughout a handshake.
  ByteView cookie;
};

/// Reads a ClientHello, or the first fragment of one.
std::optional<ClientHello> read_client_hello(const DtlsRecord& record);

using DtlsCookie = std::array<std::uint8_t, sizeof(Cookie) + 2>;
using HelloVerifyRequest = std::array<std::uint8_t, 13 + 12 + 3 + sizeof(DtlsCookie)>;

/// The answer is shorter than any ClientHello.
HelloVerifyRequest write_hello_verify_request(const DtlsRecord& hello, const DtlsCookie& cookie);

}  // namespace gridfire
