#include "common/net/handshake/gate.hpp"

#include <sodium.h>

#include "common/net/fields.hpp"
#include "common/net/siphash.hpp"

namespace gridfire {
namespace {

constexpr Duration cookie_period = 10s;

/// A burst is about a quarter of a tick's time.
constexpr Allowance server_limit{.burst = 28, .interval = Duration(1s) / 1500};
/// A classroom behind one address is in within a few seconds.
constexpr Allowance origin_limit{.burst = 64, .interval = 50ms};

}  // namespace

Gate::Gate(const Entropy& entropy, int crowd)
    : cookie_secret_(random_bytes<16>(entropy)),
      table_secret_(random_bytes<16>(entropy)),
      all_(server_limit),
      by_origin_(4096, {std::max(crowd, origin_limit.burst), origin_limit.interval}) {}

Cookie Gate::cookie(const Route& route, std::uint64_t nonce, Instant now) const {
  std::array<std::uint8_t, 39> subject{};
  FieldWriter out(subject);
  out.bytes(route.remote.ip);
  out.number(route.remote.port, 2);
  out.number(static_cast<std::uint8_t>(route.carrier), 1);
  out.number(route.channel, 4);
  out.number(nonce, 8);
  out.number(now.time_since_epoch() / cookie_period, 8);
  Cookie mac{};
  crypto_shorthash_siphashx24(mac.data(), subject.data(), subject.size(), cookie_secret_.data());
  return mac;
}

bool Gate::accepts(ByteView offered, const Route& route, std::uint64_t nonce, Instant now) const {
  const auto given_at = [&](Instant then) {
    return sodium_memcmp(offered.data(), cookie(route, nonce, then).data(), offered.size()) == 0;
  };
  return offered.size() == sizeof(Cookie) && (given_at(now) || given_at(now - cookie_period));
}

bool Gate::admit(const Origin& origin, Instant now) {
  if (!all_.has_one(now)) return false;
  if (!origin.is_this_machine()) {
    if (!by_origin_[siphash(table_secret_, origin.prefix().ip) % by_origin_.size()].take(now)) return false;
  }
  return all_.take(now);
}

}  // namespace gridfire
