#include "common/dial/client_socket.hpp"

namespace gridfire {
namespace {

SocketSettings settings_for(const std::vector<Address>& addresses) {
  // A connection to this machine needs no port that is open to others.
  const bool inside = addresses.size() == 1 && addresses.front().is_loopback() && addresses.front().is_v4();
  // The buffer holds the widest window of a map's download.
  return {.bind = inside ? Address::loopback() : Address{}, .receive_buffer = 1 << 20};
}

}  // namespace

ClientSocket::ClientSocket(std::vector<Address> addresses, const LinkFaults& faults, std::uint64_t seed)
    : addresses_(std::move(addresses)),
      socket_(settings_for(addresses_)),
      outward_(2 * seed, faults),
      inward_(2 * seed + 1, faults) {}

void ClientSocket::flush(Instant now) {
  outward_.deliver(now, [this](const Route&, ByteView datagram) {
    // The local address is left open, so that the system can follow a change of network.
    for (const Address& address : addresses_) socket_.send({.remote = address}, datagram);
  });
}

void ClientSocket::receive(Instant now, const Receiver& receiver) {
  socket_.drain([&](const Route& route, ByteView datagram, Instant arrival) {
    if (std::ranges::count(addresses_, route.remote) == 0) return;
    addresses_.assign(1, route.remote);
    inward_.send(route, datagram, std::min(arrival, now));
  });
  inward_.deliver(now, [&](const Route&, ByteView datagram, Instant arrival) { receiver(datagram, arrival); });
}

}  // namespace gridfire
