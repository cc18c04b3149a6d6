#pragma once

#include <map>

#include "common/core/address.hpp"
#include "server/host/allowance.hpp"

namespace gridfire {

/// Slows down whoever keeps getting a secret wrong, by address.
class GuessLimit {
 public:
  explicit GuessLimit(Allowance for_each_address) : fresh_(for_each_address) {}

  /// While this is false, even the right secret must be refused, or the answer would still tell.
  [[nodiscard]] bool may_try(const Address& address, Instant now) const {
    const auto found = guessers_.find(address.host());
    return found == guessers_.end() || found->second.has_one(now);
  }

  void failed(const Address& address, Instant now) {
    if (guessers_.size() >= most_remembered) {
      guessers_.erase(std::ranges::min_element(guessers_, {}, [](const auto& entry) { return entry.second.restored; }));
    }
    guessers_.try_emplace(address.host(), fresh_).first->second.take(now);
  }

 private:
  static constexpr std::size_t most_remembered = 1024;

  Allowance fresh_;
  std::map<Address, Allowance> guessers_;
};

}  // namespace gridfire
