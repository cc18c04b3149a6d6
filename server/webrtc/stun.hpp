#pragma once

// The STUN messages of ICE (RFC 8489, and RFC 8445 section 7).

#include <memory>
#include <optional>

#include "common/core/address.hpp"
#include "common/core/bounded.hpp"
#include "common/net/fields.hpp"

struct evp_mac_ctx_st;

namespace gridfire {

enum class StunType : std::uint16_t { request = 0x0001, indication = 0x0011, success = 0x0101, failure = 0x0111 };

enum class StunAttribute : std::uint16_t {
  username = 0x0006,
  integrity = 0x0008,
  error_code = 0x0009,
  unknown_attributes = 0x000a,
  xor_mapped_address = 0x0020,
  priority = 0x0024,
  use_candidate = 0x0025,
  fingerprint = 0x8028,
  ice_controlled = 0x8029,
  ice_controlling = 0x802a,
};

/// Its views point into the datagram.
struct StunMessage {
  StunType type = StunType::request;
  ByteView transaction;
  std::string_view username;
  ByteView signed_part;  ///< All that comes before the integrity attribute.
  ByteView integrity;
  bool sender_is_controlled = false;
  BoundedVector<std::uint16_t, 8> not_understood;  ///< The first attributes that must be understood, and are not.
  std::size_t size = 0;
};

/// Gives nothing unless the magic cookie, every length and the fingerprint are right.
std::optional<StunMessage> read_stun(ByteView datagram);

/// A short-term credential. It is not for use by two threads at once.
class StunKey {
 public:
  explicit StunKey(std::string_view password);

  /// Gives the integrity attribute's value for a message that has `signed_part` before it.
  [[nodiscard]] std::array<std::uint8_t, 20> sign(ByteView signed_part) const;
  [[nodiscard]] bool has_signed(const StunMessage& message) const;

 private:
  std::unique_ptr<evp_mac_ctx_st, void (*)(evp_mac_ctx_st*)> mac_;
};

/// The caller makes sure that there is room.
class StunWriter {
 public:
  StunWriter(ByteSpan buffer, StunType type, ByteView transaction);

  void add(StunAttribute attribute, ByteView value);
  void add_mapped_address(const Address& address);
  /// Adds the integrity attribute if there is a key, and then the fingerprint.
  ByteView finish(const StunKey* key);

 private:
  FieldWriter out_;
};

using StunBuffer = std::array<std::uint8_t, 256>;

struct CheckAnswer {
  ByteView datagram;  ///< It is never longer than the request, and is empty if it would have to be.
  bool success = false;
};

/// Answers a connectivity check that came from `source`, as an ICE-lite agent does. Any username will do.
CheckAnswer answer_check(const StunMessage& request, const Address& source, const StunKey& key, StunBuffer& buffer);

}  // namespace gridfire
