#include "common/dial/client_socket.hpp"

#include "common/core/error.hpp"

namespace gridfire {
namespace {

SocketSettings settings_for(const Invite& invite, const std::vector<Address>& addresses) {
  // A connection to this machine needs no port that is open to others.
  const bool inside =
      invite.code.empty() && addresses.size() == 1 && addresses.front().is_loopback() && addresses.front().is_v4();
  // The buffer holds the widest window of a map's download.
  return {.bind = inside ? Address::loopback() : Address{}, .receive_buffer = 1 << 20};
}

std::optional<Address> global_ipv6(std::uint16_t port) {
  for (const Address& own : default_route_addresses()) {
    if (!own.is_v4() && !own.is_private()) return Address{.ip = own.ip, .port = port};
  }
  return std::nullopt;
}

}  // namespace

ClientSocket::ClientSocket(std::vector<Address> addresses, const Invite& invite, const LinkFaults& faults,
                           std::uint64_t seed)
    : addresses_(std::move(addresses)),
      socket_(settings_for(invite, addresses_)),
      outward_(2 * seed, faults),
      inward_(2 * seed + 1, faults) {
  if (invite.code.empty()) return;
  const std::optional<HubCode> code = HubCode::parse(invite.code);
  if (!code) throw Error("{}", malformed_code);
  guest_.emplace(
      HubGuestSettings{addresses_, *code, invite.key, global_ipv6(socket_.local_address().port)}, system_entropy,
      [this](const Address& to, ByteView datagram) { outward_.send({to}, datagram, now_); }, gridfire::now());
}

bool ClientSocket::ready(Instant now) {
  if (!guest_ || guest_->ready()) return true;
  receive(now, [](ByteView, Instant) {});
  if (guest_->failure()) throw Error("{}", *guest_->failure());
  return guest_->ready();
}

void ClientSocket::send(ByteView datagram, Instant now) {
  if (!guest_) return outward_.send({}, datagram, now);
  now_ = now;
  guest_->send(datagram);
}

void ClientSocket::flush(Instant now) {
  outward_.deliver(now, [this](const Route& route, ByteView datagram) {
    if (guest_) return void(socket_.send(route, datagram));
    // The local address is left open, so that the system can follow a change of network.
    for (const Address& address : addresses_) socket_.send({.remote = address}, datagram);
  });
}

void ClientSocket::receive(Instant now, const Receiver& receiver) {
  now_ = now;
  socket_.drain([&](const Route& route, ByteView datagram, Instant arrival) {
    if (!guest_) {
      if (std::ranges::count(addresses_, route.remote) == 0) return;
      addresses_.assign(1, route.remote);
    }
    inward_.send(route, datagram, std::min(arrival, now));
  });
  inward_.deliver(now, [&](const Route& route, ByteView datagram, Instant arrival) {
    if (!guest_ || guest_->receive(route.remote, datagram, arrival)) receiver(datagram, arrival);
  });
  if (!guest_) return;
  guest_->update(now);
  flush(now);
}

}  // namespace gridfire
