#include "common/core/address_range.hpp"

#include <fmt/core.h>

#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

constexpr int address_bits = 128;
constexpr int bits_before_v4 = 96;

int bits_of_origin(const Address& address) { return address.is_v4() || address.is_loopback() ? address_bits : 64; }

}  // namespace

AddressRange::AddressRange(const Address& address) : AddressRange(address, address_bits) {}

AddressRange::AddressRange(const Address& address, int bits) : bits_(std::min(bits, bits_of_origin(address))) {
  // An IPv4 address lies in no range of IPv6 ones.
  if (address.is_v4()) bits_ = std::max(bits_, bits_before_v4);
  for (std::size_t byte = 0; byte < first_.ip.size(); ++byte) {
    const int kept = std::clamp(bits_ - 8 * static_cast<int>(byte), 0, 8);
    first_.ip[byte] = static_cast<std::uint8_t>(address.ip[byte] & (0xff00 >> kept));
  }
}

std::optional<AddressRange> AddressRange::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<Address> address = Address::parse(text.substr(0, slash));
  if (!address) return std::nullopt;
  if (slash == std::string_view::npos) return AddressRange(*address);
  const std::optional<int> length = number_in<int>(text.substr(slash + 1));
  const int skipped = text.find(':') == std::string_view::npos ? bits_before_v4 : 0;
  if (!length || *length < 0 || *length > address_bits - skipped) return std::nullopt;
  return AddressRange(*address, skipped + *length);
}

std::string AddressRange::to_string() const {
  if (bits_ == bits_of_origin(first_)) return first_.ip_string();
  return fmt::format("{}/{}", first_.ip_string(), bits_ - (first_.is_v4() ? bits_before_v4 : 0));
}

}  // namespace gridfire
