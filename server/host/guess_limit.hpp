#pragma once

#include "common/net/allowance.hpp"
#include "server/room/address_memory.hpp"

namespace gridfire {

/// Slows down whoever keeps getting a secret wrong, by address.
class GuessLimit {
 public:
  explicit GuessLimit(Allowance for_each_address) : each_(for_each_address) {}

  /// While this is false, even the right secret must be refused, or the answer would still tell.
  [[nodiscard]] bool may_try(const Address& address, Instant now) const { return left_to(address).has_one(now); }

  void failed(const Address& address, Instant now) {
    Allowance left = left_to(address);
    left.take(now);
    spent_.hold(address, left.restored, now);
  }

 private:
  [[nodiscard]] Allowance left_to(const Address& address) const {
    return {each_.burst, each_.interval, spent_.until(address)};
  }

  Allowance each_;
  AddressMemory spent_;
};

}  // namespace gridfire
