#pragma once

// What Asio has no call for: many datagrams at once, and the local address and arrival time of each. Each system's
// folder implements this.

#include "common/io/udp_socket.hpp"

struct sockaddr;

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
/// Writes it in the family of a socket, and returns its size.
std::size_t write_native_address(const Address& address, bool as_v6, sockaddr* out);

/// Keeps the socket from programs that this one starts, and has the system note when each datagram arrives.
void prepare_socket(NativeSocket socket);
void report_local_addresses(NativeSocket socket);
int granted_receive_buffer(NativeSocket socket);
/// Ends a TCP connection that a library owns. The library then finds it closed, and frees it. Windows has no such call.
void shut_down_socket(int descriptor);

/// No datagram is reported to have arrived before `earliest`, which is moved on for the next call.
std::size_t receive_datagrams(NativeSocket socket, const UdpSocket::Receiver& receiver, std::size_t limit,
                              Instant& earliest);
/// Returns how many the system accepted.
std::size_t send_datagrams(NativeSocket socket, std::span<const Outgoing> datagrams);
/// Sleeps until one of them has something to read (true), or `timeout` has passed or a signal came (false).
bool wait_until_readable(const UdpSocket::Descriptors& descriptors, Duration timeout);

}  // namespace gridfire
