#include "common/net/gate.hpp"

#include <sodium.h>

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr Duration cookie_period = 10s;

struct RateLimit {
  int per_second;
  int burst;

  [[nodiscard]] Duration cost() const { return Duration(1s) / per_second; }
  [[nodiscard]] bool allows(Instant paid_until, Instant now) const { return paid_until < now + burst * cost(); }
  void charge(Instant& paid_until, Instant now) const { paid_until = std::max(paid_until, now) + cost(); }
};

/// A burst is about a quarter of a tick's time.
constexpr RateLimit server_limit{.per_second = 1500, .burst = 28};
/// A classroom behind one address is in within a few seconds.
constexpr RateLimit host_limit{.per_second = 20, .burst = 64};

}  // namespace

Gate::Gate(const Entropy& entropy)
    : cookie_secret_(random_bytes<16>(entropy)), table_secret_(random_bytes<16>(entropy)), host_paid_until_(4096) {}

Cookie Gate::cookie(const Address& address, std::uint64_t nonce, Instant now) const {
  std::array<std::uint8_t, 34> subject{};
  FieldWriter out(subject);
  out.bytes(address.ip);
  out.number(address.port, 2);
  out.number(nonce, 8);
  out.number(now.time_since_epoch() / cookie_period, 8);
  Cookie mac{};
  crypto_shorthash_siphashx24(mac.data(), subject.data(), subject.size(), cookie_secret_.data());
  return mac;
}

bool Gate::accepts(ByteView offered, const Address& address, std::uint64_t nonce, Instant now) const {
  const auto given_at = [&](Instant then) {
    return sodium_memcmp(offered.data(), cookie(address, nonce, then).data(), offered.size()) == 0;
  };
  return offered.size() == sizeof(Cookie) && (given_at(now) || given_at(now - cookie_period));
}

bool Gate::admit(const Address& address, Instant now) {
  if (!server_limit.allows(paid_until_, now)) return false;
  if (!address.is_loopback()) {
    const Address host = address.host();
    std::array<std::uint8_t, 8> hash{};
    crypto_shorthash_siphash24(hash.data(), host.ip.data(), host.ip.size(), table_secret_.data());
    Instant& paid_until = host_paid_until_[FieldReader(hash).number(8) % host_paid_until_.size()];
    if (!host_limit.allows(paid_until, now)) return false;
    host_limit.charge(paid_until, now);
  }
  server_limit.charge(paid_until_, now);
  return true;
}

}  // namespace gridfire
