#include <asio/ip/udp.hpp>

#include <bit>
#include <cstring>

#include "common/io/native_socket.hpp"

namespace gridfire {

Address address_from(const sockaddr* native) {
  if (native->sa_family == AF_INET) {
    sockaddr_in v4;
    std::memcpy(&v4, native, sizeof v4);
    return Address::v4(std::bit_cast<std::array<std::uint8_t, 4>>(v4.sin_addr), ntohs(v4.sin_port));
  }
  sockaddr_in6 v6;
  std::memcpy(&v6, native, sizeof v6);
  return {
      .ip = std::bit_cast<decltype(Address::ip)>(v6.sin6_addr), .port = ntohs(v6.sin6_port), .scope = v6.sin6_scope_id};
}

std::size_t write_native_address(const Address& address, bool as_v6, sockaddr* out) {
  const asio::ip::address_v4::bytes_type v4{address.ip[12], address.ip[13], address.ip[14], address.ip[15]};
  const asio::ip::udp::endpoint endpoint(
      as_v6 ? asio::ip::address(asio::ip::address_v6(address.ip, address.scope)) : asio::ip::address_v4(v4),
      address.port);
  std::memcpy(out, endpoint.data(), endpoint.size());
  return endpoint.size();
}

}  // namespace gridfire
