#pragma once

#include <algorithm>
#include <map>

#include "common/core/address.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Until when something is held against each address, so that to connect again is no way out of it. It goes by
/// `Address::host`. When it is full, what would end soonest is forgotten.
class AddressMemory {
 public:
  /// In the past, if nothing is held against it.
  [[nodiscard]] Instant until(const Address& address) const {
    const auto found = untils_.find(address.host());
    return found == untils_.end() ? Instant::min() : found->second;
  }

  /// Never shortens what is held already.
  void hold(const Address& address, Instant end, Instant now) {
    if (!untils_.contains(address.host())) make_room(now);
    const Instant latest = std::max(end, until(address));
    untils_[address.host()] = latest;
  }

  void forget(const Address& address) { untils_.erase(address.host()); }

 private:
  static constexpr std::size_t most_remembered = 1024;

  void make_room(Instant now) {
    std::erase_if(untils_, [&](const auto& entry) { return entry.second <= now; });
    if (untils_.size() < most_remembered) return;
    untils_.erase(std::ranges::min_element(untils_, {}, [](const auto& entry) { return entry.second; }));
  }

  std::map<Address, Instant> untils_;
};

}  // namespace gridfire
