#include "server/webrtc/stun.hpp"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <zlib.h>

#include "common/core/error.hpp"
#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

constexpr std::uint32_t magic_cookie = 0x2112a442;
constexpr std::size_t stun_header_size = 20;
constexpr std::size_t integrity_attribute_size = 24;
constexpr std::size_t fingerprint_attribute_size = 8;
constexpr std::uint16_t first_optional_attribute = 0x8000;

std::uint32_t stun_fingerprint(ByteView before) {
  return static_cast<std::uint32_t>(crc32_z(0, before.data(), before.size())) ^ 0x5354554e;
}

void take_attribute(StunMessage& message, std::uint16_t type, ByteView value, ByteView before) {
  switch (static_cast<StunAttribute>(type)) {
    case StunAttribute::username:
      if (message.username.empty()) message.username = text_of(value);
      break;
    case StunAttribute::integrity:
      message.integrity = value;
      message.signed_part = before;
      break;
    case StunAttribute::ice_controlled:
      message.sender_is_controlled = true;
      break;
    case StunAttribute::error_code:
    case StunAttribute::unknown_attributes:
    case StunAttribute::xor_mapped_address:
    case StunAttribute::priority:
    case StunAttribute::use_candidate:
      break;
    default:
      if (type < first_optional_attribute) message.not_understood.try_push_back(type);
  }
}

/// Gives the error code that a request earns, or zero.
int fault_of(const StunMessage& request, const StunKey& key) {
  if (request.username.empty() || request.signed_part.empty()) return 400;
  if (!key.has_signed(request)) return 401;
  if (!request.not_understood.empty()) return 420;
  // A lite agent is always the controlled one.
  return request.sender_is_controlled ? 487 : 0;
}

}  // namespace

std::optional<StunMessage> read_stun(ByteView datagram) {
  FieldReader in(datagram);
  StunMessage message{.type = static_cast<StunType>(read_be16(in)), .size = datagram.size()};
  if (read_be16(in) + stun_header_size != datagram.size() || read_be32(in) != magic_cookie) return std::nullopt;
  message.transaction = in.bytes(12);

  for (std::size_t at = stun_header_size; at < datagram.size();) {
    const ByteView before = datagram.first(at);
    const std::uint16_t type = read_be16(in);
    const ByteView value = in.bytes(read_be16(in));
    at += 4 + value.size() + in.bytes(padding_after(value.size())).size();
    if (!in.ok()) break;
    if (static_cast<StunAttribute>(type) == StunAttribute::fingerprint) {
      if (at != datagram.size() || value.size() != 4 || big_endian(value) != stun_fingerprint(before)) break;
      return message;
    }
    // What follows the integrity attribute is not signed, and so does not count.
    if (message.signed_part.empty()) take_attribute(message, type, value, before);
  }
  return std::nullopt;
}

StunKey::StunKey(std::string_view password) : mac_(nullptr, EVP_MAC_CTX_free) {
  const std::unique_ptr<EVP_MAC, void (*)(EVP_MAC*)> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  if (hmac) mac_.reset(EVP_MAC_CTX_new(hmac.get()));
  std::string digest = "SHA1";
  const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                              OSSL_PARAM_construct_end()};
  if (!mac_ || EVP_MAC_init(mac_.get(), bytes_of(password).data(), password.size(), parameters.data()) != 1) {
    throw Error("OpenSSL offers no HMAC-SHA1, which browsers need. Allow it in OpenSSL's configuration.");
  }
}

std::array<std::uint8_t, 20> StunKey::sign(ByteView signed_part) const {
  // The header's length is taken to end with the integrity attribute.
  const auto length = be_bytes<2>(signed_part.size() - stun_header_size + integrity_attribute_size);
  std::array<std::uint8_t, 20> mac{};
  std::size_t size = 0;
  EVP_MAC_init(mac_.get(), nullptr, 0, nullptr);
  for (const ByteView part : {signed_part.first(2), ByteView(length), signed_part.subspan(4)}) {
    EVP_MAC_update(mac_.get(), part.data(), part.size());
  }
  EVP_MAC_final(mac_.get(), mac.data(), &size, mac.size());
  return mac;
}

bool StunKey::has_signed(const StunMessage& message) const {
  return message.integrity.size() == 20 &&
         CRYPTO_memcmp(sign(message.signed_part).data(), message.integrity.data(), 20) == 0;
}

StunWriter::StunWriter(ByteSpan buffer, StunType type, ByteView transaction) : out_(buffer) {
  write_be(out_, static_cast<std::uint16_t>(type), 2);
  write_be(out_, 0, 2);
  write_be(out_, magic_cookie, 4);
  out_.bytes(transaction);
}

void StunWriter::add(StunAttribute attribute, ByteView value) {
  write_be(out_, static_cast<std::uint16_t>(attribute), 2);
  write_be(out_, value.size(), 2);
  out_.bytes(value);
  out_.number(0, padding_after(value.size()));
}

void StunWriter::add_mapped_address(const Address& address) {
  std::array<std::uint8_t, 20> buffer{};
  FieldWriter value(buffer);
  write_be(value, address.is_v4() ? 1 : 2, 2);
  write_be(value, address.port ^ (magic_cookie >> 16), 2);
  // The mask is the magic cookie and then the transaction id, as they stand in the header.
  const ByteView ip = ByteView(address.ip).last(address.is_v4() ? 4 : 16);
  for (std::size_t i = 0; i < ip.size(); ++i) value.number(ip[i] ^ out_.written()[4 + i], 1);
  add(StunAttribute::xor_mapped_address, value.written());
}

ByteView StunWriter::finish(const StunKey* key) {
  if (key != nullptr) add(StunAttribute::integrity, key->sign(out_.written()));
  FieldWriter length(out_.written().subspan(2));
  write_be(length, out_.written().size() - stun_header_size + fingerprint_attribute_size, 2);
  add(StunAttribute::fingerprint, be_bytes<4>(stun_fingerprint(out_.written())));
  return out_.written();
}

CheckAnswer answer_check(const StunMessage& request, const Address& source, const StunKey& key, StunBuffer& buffer) {
  const int fault = fault_of(request, key);
  StunWriter out(buffer, fault == 0 ? StunType::success : StunType::failure, request.transaction);
  if (fault == 0) {
    // Firefox drops an answer that names a loopback address, which is the source behind a tunnel or a local proxy.
    out.add_mapped_address(source.is_loopback() ? Address::v4({192, 0, 2, 1}, source.port) : source);
  } else {
    out.add(StunAttribute::error_code, be_bytes<4>(fault / 100 << 8 | fault % 100));
  }
  if (fault == 420) {
    std::array<std::uint8_t, 16> list{};
    FieldWriter types(list);
    for (const std::uint16_t type : request.not_understood) write_be(types, type, 2);
    out.add(StunAttribute::unknown_attributes, types.written());
  }
  const ByteView answer = out.finish(fault == 400 || fault == 401 ? nullptr : &key);
  if (answer.size() > request.size) return {};
  return {answer, fault == 0};
}

}  // namespace gridfire
