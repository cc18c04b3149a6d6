#pragma once

#include <algorithm>

#include "common/core/address.hpp"

namespace gridfire {

/// Whom limits and bans apply to: the address that a datagram's carrier vouches for. Two origins are equal when one
/// subscriber holds both, so the port does not count, and of IPv6 only the /64 does.
class Origin {
 public:
  Origin() = default;
  explicit Origin(const Address& vouched) : vouched_(vouched) {}

  /// Gives the part that counts, as a ban stores it.
  [[nodiscard]] Address prefix() const {
    Address prefix{.ip = vouched_.ip};
    if (!prefix.is_v4() && !is_this_machine()) std::fill(prefix.ip.begin() + 8, prefix.ip.end(), 0);
    return prefix;
  }
  [[nodiscard]] bool is_this_machine() const { return vouched_.is_loopback(); }
  /// These two give the whole address and its port.
  [[nodiscard]] const Address& address() const { return vouched_; }
  [[nodiscard]] std::string to_string() const { return vouched_.to_string(); }

  friend bool operator==(const Origin& a, const Origin& b) { return a.prefix() == b.prefix(); }
  friend std::weak_ordering operator<=>(const Origin& a, const Origin& b) { return a.prefix() <=> b.prefix(); }

 private:
  Address vouched_;
};

}  // namespace gridfire
