#include "server/webrtc/dtls_record.hpp"

#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

constexpr std::uint16_t dtls_1_0 = 0xfeff;
constexpr std::uint16_t dtls_1_2 = 0xfefd;
constexpr std::size_t record_header_size = 13;
constexpr std::uint8_t client_hello_type = 1;
constexpr std::uint8_t hello_verify_request_type = 3;

}  // namespace

DtlsRecords read_records(ByteView datagram) {
  if (datagram.size() > max_incoming_record_size) return {};
  DtlsRecords records;
  while (!datagram.empty()) {
    FieldReader in(datagram);
    DtlsRecord record{.type = static_cast<RecordType>(in.number(1))};
    const std::uint16_t version = read_be16(in);
    record.epoch = read_be16(in);
    record.sequence = big_endian(in.bytes(6));
    record.body = in.bytes(read_be16(in));
    if (!in.ok() || record.type < RecordType::change_cipher_spec || record.type > RecordType::application_data ||
        (version != dtls_1_0 && version != dtls_1_2) || record.epoch > 1) {
      return {};
    }
    record.whole = datagram.first(record_header_size + record.body.size());
    if (!records.try_push_back(record)) return {};
    datagram = datagram.subspan(record.whole.size());
  }
  return records;
}

std::optional<ClientHello> read_client_hello(const DtlsRecord& record) {
  FieldReader in(record.body);
  if (record.type != RecordType::handshake || record.epoch != 0 || in.number(1) != client_hello_type) {
    return std::nullopt;
  }
  const std::uint64_t length = big_endian(in.bytes(3));
  in.bytes(2);  // The message's number.
  const std::uint64_t offset = big_endian(in.bytes(3));
  const ByteView fragment = in.bytes(big_endian(in.bytes(3)));
  if (offset != 0 || fragment.size() > length || !in.rest().empty()) return std::nullopt;

  FieldReader fields(fragment);
  fields.bytes(2 + 24);  // The version, and most of the random.
  ClientHello hello{.nonce = fields.number(8)};
  fields.bytes(fields.number(1));  // The session id.
  hello.cookie = fields.bytes(fields.number(1));
  if (!fields.ok()) return std::nullopt;
  return hello;
}

HelloVerifyRequest write_hello_verify_request(const DtlsRecord& hello, const DtlsCookie& cookie) {
  HelloVerifyRequest request{};
  FieldWriter out(request);
  // Section 4.2.1 asks for version 1.0 and for the hello's own sequence number.
  out.number(static_cast<std::uint8_t>(RecordType::handshake), 1);
  write_be(out, dtls_1_0, 2);
  write_be(out, 0, 2);
  write_be(out, hello.sequence, 6);
  write_be(out, request.size() - record_header_size, 2);

  const std::size_t length = 3 + cookie.size();
  out.number(hello_verify_request_type, 1);
  write_be(out, length, 3);
  write_be(out, 0, 2 + 3);  // The message's number, and the fragment's offset.
  write_be(out, length, 3);
  write_be(out, dtls_1_0, 2);
  out.number(cookie.size(), 1);
  out.bytes(cookie);
  return request;
}

}  // namespace gridfire
