#pragma once

// What Asio has no call for: many datagrams at once, and the local address of each.

#include <sys/socket.h>

#include "common/io/udp_socket.hpp"

namespace gridfire {

struct NativeSocket {
  int descriptor = -1;
  bool is_v6 = false;
};

struct Outgoing {
  Route route;
  ByteView bytes;
};

Address address_from(const sockaddr* native);
/// In the family of a socket. Returns its size.
socklen_t write_native_address(const Address& address, bool as_v6, sockaddr* out);

void report_local_addresses(NativeSocket socket);
int granted_receive_buffer(NativeSocket socket);
std::size_t receive_datagrams(NativeSocket socket, const UdpSocket::Receiver& receiver, std::size_t limit);
/// Returns how many the system accepted.
std::size_t send_datagrams(NativeSocket socket, std::span<const Outgoing> datagrams);

}  // namespace gridfire
