#include "common/io/networks.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "common/io/native_socket.hpp"

namespace gridfire {

std::optional<Address> broadcast_address(const Address& own, int prefix_bits) {
  if (!own.is_v4() || prefix_bits > 30) return std::nullopt;
  Address broadcast = own;
  for (int bit = prefix_bits; bit < 32; ++bit) broadcast.ip[12 + bit / 8] |= static_cast<std::uint8_t>(0x80 >> bit % 8);
  return broadcast;
}

std::vector<Address> default_route_addresses() {
  asio::io_context context;
  std::vector<Address> found;
  // These are set aside for documentation, so only a default route leads to them. To connect a UDP socket picks its
  // route and its own address, and sends nothing.
  for (const char* text : {"203.0.113.1", "2001:db8:ffff::1"}) {
    const asio::ip::udp::endpoint beyond(asio::ip::make_address(text), 9);
    asio::ip::udp::socket probe(context);
    asio::error_code error;
    if (probe.open(beyond.protocol(), error)) continue;
#ifdef IPV6_ADDR_PREFERENCES
    constexpr int prefer_lasting_address = 2;  // IPV6_PREFER_SRC_PUBLIC. A temporary one would be gone in a day.
    setsockopt(probe.native_handle(), IPPROTO_IPV6, IPV6_ADDR_PREFERENCES, &prefer_lasting_address,
               sizeof prefer_lasting_address);
#endif
    if (!probe.connect(beyond, error)) found.push_back({.ip = address_from(probe.local_endpoint().data()).ip});
  }
  return found;
}

}  // namespace gridfire
