#include "common/core/address.hpp"

#include <fmt/core.h>

#include <algorithm>

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#endif

namespace gridfire {

std::optional<Address> Address::parse(std::string_view ip, std::uint16_t port) {
  const std::string text(ip);
  if (text.find('\0') != std::string::npos) return std::nullopt;
  Address address = v4({}, port);
  if (inet_pton(AF_INET, text.c_str(), &address.ip[12]) == 1) return address;
  if (inet_pton(AF_INET6, text.c_str(), address.ip.data()) == 1) return address;
  return std::nullopt;
}

bool Address::is_v4() const { return std::equal(ip.begin(), ip.begin() + 12, v4({}).ip.begin()); }

bool Address::is_unspecified() const { return ip == Address{}.ip || ip == v4({}).ip; }

bool Address::is_loopback() const {
  return is_v4() ? ip[12] == 127 : ip == decltype(ip){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
}

bool Address::is_private() const {
  if (is_loopback()) return true;
  if (!is_v4()) return (ip[0] & 0xe0) != 0x20;  // Every global address is in 2000::/3.
  const int first = ip[12];
  const int second = ip[13];
  const bool for_lans = first == 10 || (first == 172 && (second & 0xf0) == 16) || (first == 192 && second == 168) ||
                        (first == 169 && second == 254);
  // 192.0.0.0/24 is what a router has when its provider carries IPv4 over IPv6.
  const bool for_carriers = (first == 100 && (second & 0xc0) == 64) || (first == 192 && second == 0 && ip[14] == 0);
  const bool reserved = first == 0 || (first == 198 && (second & 0xfe) == 18) || first >= 224;
  return for_lans || for_carriers || reserved;
}

std::string Address::ip_string() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(is_v4() ? AF_INET : AF_INET6, is_v4() ? &ip[12] : ip.data(), text.data(), text.size());
  return scope == 0 ? text.data() : fmt::format("{}%{}", text.data(), scope);
}

std::string Address::to_string() const {
  return is_v4() ? fmt::format("{}:{}", ip_string(), port) : fmt::format("[{}]:{}", ip_string(), port);
}

}  // namespace gridfire
