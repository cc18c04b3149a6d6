#pragma once

#include "server/hub/core/network_limits.hpp"

namespace gridfire {

/// Keeps anyone from trying codes quickly. A code that a network has tried before is free, so a class goes on using
/// its own while one pupil guesses, and players who wait for their server to register again are not held out.
class CodeGuesses {
 public:
  explicit CodeGuesses(const Key& secret) : secret_(secret), wrong_(secret, {.burst = 20, .interval = 3s}) {}

  /// While this is false even a right code must be refused, or the answer would still tell.
  bool admit(const Address& asker, const HubCode& code, bool right, Instant now) {
    const std::uint64_t mark = keyed_hash(secret_, {network_of(asker).ip, code.bytes});
    std::uint64_t& remembered = tried_[mark % tried_.size()];
    if (remembered == mark) return true;
    Allowance& left = wrong_.of(asker);
    if (!(right ? left.has_one(now) : left.take(now))) return false;
    remembered = mark;
    return true;
  }

 private:
  Key secret_;
  NetworkRates wrong_;
  std::vector<std::uint64_t> tried_ = std::vector<std::uint64_t>(1 << 16);
};

}  // namespace gridfire
