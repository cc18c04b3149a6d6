#pragma once

#include "common/core/origin.hpp"

namespace gridfire {

/// One or more whole origins, whose addresses start with the same bits.
class AddressRange {
 public:
  AddressRange() = default;
  /// Holds only the address's own origin.
  AddressRange(const Address& address);
  /// `bits` counts in the IPv6 form of the address. A range is never narrower than an origin.
  AddressRange(const Address& address, int bits);

  /// Reads "192.0.2.7", "192.0.2.0/24" or "2001:db8::/32".
  static std::optional<AddressRange> parse(std::string_view text);

  [[nodiscard]] const Address& first() const { return first_; }
  [[nodiscard]] int bits() const { return bits_; }
  [[nodiscard]] bool contains(const Origin& origin) const { return AddressRange(origin.prefix(), bits_) == *this; }
  /// Leaves the length out for a single origin.
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const AddressRange&, const AddressRange&) = default;
  friend auto operator<=>(const AddressRange&, const AddressRange&) = default;

 private:
  Address first_;
  int bits_ = 0;
};

}  // namespace gridfire
