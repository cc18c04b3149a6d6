#include "server/app/remote.hpp"

#include "common/core/error.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"
#include "common/net/status_query.hpp"
#include "server/host/admin_client.hpp"

namespace gridfire {
namespace {

constexpr Duration status_patience = 2s;
constexpr Duration status_retry = 400ms;

/// A question to this machine needs no port that is open to others.
UdpSocket socket_for(const std::vector<Address>& addresses) {
  const bool inside = addresses.size() == 1 && addresses.front().is_loopback() && addresses.front().is_v4();
  return UdpSocket({.bind = inside ? Address::loopback() : Address{}});
}

}  // namespace

ServerStatus ask_status(const Invite& server) {
  const std::vector<Address> addresses = resolve(server.host, server.port);
  UdpSocket socket = socket_for(addresses);
  const std::uint64_t nonce = random_number();

  std::optional<ServerStatus> status;
  const auto take_answer = [&](const Route&, ByteView datagram) {
    const std::optional<StatusAnswer> answer = read_status_answer(datagram);
    if (!answer || answer->nonce != nonce) return;
    status = from_bytes<ServerStatus>(answer->status);
    if (!status && answer->version != protocol_version) {
      throw Error("{} speaks protocol {} and this program {}; use the same release on both", server.address(),
                  answer->version, protocol_version);
    }
  };
  const Instant deadline = now() + status_patience;
  for (Instant retry = now(); !status && now() < deadline; socket.drain(take_answer)) {
    if (now() >= retry) {
      for (const Address& address : addresses) socket.send({address}, status_query(nonce));
      retry += status_retry;
    }
    socket.wait(retry - now());
  }
  if (!status) {
    throw Error("no server answers at {}; check the address, that it runs, and that UDP port {} is open",
                server.address(), server.port);
  }
  return *status;
}

CommandResult ask_admin(const Invite& server, const ServerIdentity& identity, const std::string& command) {
  const std::vector<Address> addresses = resolve(server.host, server.port);
  UdpSocket socket = socket_for(addresses);
  AdminClient client(
      {.addresses = addresses, .expected_key = identity.key.public_key, .connect_timeout = status_patience},
      identity.admin_token, command, system_entropy,
      [&](const Route& route, ByteView datagram) { socket.send(route, datagram); }, now());
  for (client.update(now()); !client.result(); client.update(now())) {
    socket.wait(20ms);
    socket.drain([&](const Route& route, ByteView datagram) { client.receive(route, datagram, now()); });
  }
  return *client.result();
}

}  // namespace gridfire
