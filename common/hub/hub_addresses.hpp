#pragma once

#include <algorithm>
#include <vector>

#include "common/core/address.hpp"

namespace gridfire {

/// The addresses of a hub's name, of which one is in use. IPv4 is tried first: only a hub can tell what a NAT has made
/// of such an address, whereas each side knows its own IPv6 address.
class HubAddresses {
 public:
  HubAddresses() = default;
  explicit HubAddresses(const std::vector<Address>& all) {
    std::ranges::copy_if(all, std::back_inserter(all_), &Address::is_v4);
    std::ranges::remove_copy_if(all, std::back_inserter(all_), &Address::is_v4);
  }

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] bool contains(const Address& address) const { return std::ranges::count(all_, address) > 0; }
  [[nodiscard]] const Address& in_use() const { return all_.front(); }

  /// Gives where to send a request. After a few in a row without an answer, that is the next address.
  const Address& next_to_ask() {
    constexpr int tries = 3;
    if (++unanswered_ > tries) {
      std::ranges::rotate(all_, all_.begin() + 1);
      unanswered_ = 1;
    }
    return in_use();
  }

  /// `address` must be one of them.
  void answered_from(const Address& address) {
    std::ranges::rotate(all_, std::ranges::find(all_, address));
    unanswered_ = 0;
  }

 private:
  std::vector<Address> all_;
  int unanswered_ = 0;
};

}  // namespace gridfire
