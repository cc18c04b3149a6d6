#include "common/net/siphash.hpp"

#include <sodium.h>

#include "common/core/check.hpp"
#include "common/net/fields.hpp"

namespace gridfire {

std::uint64_t siphash(ByteView secret, ByteView bytes) {
  check_range(std::ssize(secret), crypto_shorthash_siphash24_KEYBYTES, INT64_MAX);
  std::array<std::uint8_t, crypto_shorthash_siphash24_BYTES> hash{};
  crypto_shorthash_siphash24(hash.data(), bytes.data(), bytes.size(), secret.data());
  return FieldReader(hash).number(hash.size());
}

}  // namespace gridfire
