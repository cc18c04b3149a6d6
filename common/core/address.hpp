#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace gridfire {

/// An IP address and a UDP port. IPv4 is kept in its IPv6-mapped form, so an address compares equal to itself
/// whichever kind of socket it came through.
struct Address {
  std::array<std::uint8_t, 16> ip{};
  std::uint16_t port = 0;
  std::uint32_t scope = 0;  ///< The interface of a link-local IPv6 address.

  static constexpr Address v4(std::array<std::uint8_t, 4> ip, std::uint16_t port = 0) {
    return {.ip = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, ip[0], ip[1], ip[2], ip[3]}, .port = port};
  }
  static constexpr Address loopback(std::uint16_t port = 0) { return v4({127, 0, 0, 1}, port); }
  /// From a numeric IPv4 or IPv6 address, without brackets or a port.
  static std::optional<Address> parse(std::string_view ip, std::uint16_t port = 0);

  [[nodiscard]] bool is_v4() const;
  /// `::` or `0.0.0.0`.
  [[nodiscard]] bool is_unspecified() const;
  [[nodiscard]] bool is_loopback() const;
  /// Not reachable from the internet: loopback, link-local, private, or behind a carrier's NAT.
  [[nodiscard]] bool is_private() const;

  /// "192.0.2.1" or "2001:db8::1".
  [[nodiscard]] std::string ip_string() const;
  /// "192.0.2.1:7440" or "[2001:db8::1]:7440".
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const Address&, const Address&) = default;
  friend auto operator<=>(const Address&, const Address&) = default;
};

/// What brings a datagram. A data channel runs over UDP, or over a hub's relay.
enum class Carrier : std::uint8_t { udp, memory, relay, data_channel };

/// Where to send. Only its carrier reads the fields; all others copy and compare it. It says nothing of who is at the
/// other end: that is an `Origin`.
struct Route {
  Address remote;
  /// A reply leaves from the address that was dialled. This is unspecified where the system may choose.
  Address local;
  Carrier carrier = Carrier::udp;
  std::uint32_t channel = 0;  ///< Tells apart the peers that a carrier reaches through one address, or through none.

  friend auto operator<=>(const Route&, const Route&) = default;
};

}  // namespace gridfire
