#include "server/app/remote.hpp"

#include "common/core/error.hpp"
#include "common/dial/client_socket.hpp"
#include "common/net/status_query.hpp"
#include "server/host/admin_client.hpp"

namespace gridfire {
namespace {

constexpr Duration status_patience = 2s;
constexpr Duration status_retry = 400ms;

void wait_for_way(ClientSocket& socket) {
  while (!socket.ready(now())) socket.wait(20ms);
}

}  // namespace

ServerStatus ask_status(const Invite& server) {
  ClientSocket socket(resolve(server.host, server.port), server);
  wait_for_way(socket);
  const std::uint64_t nonce = random_number();

  std::optional<ServerStatus> status;
  const auto take_answer = [&](ByteView datagram, Instant) {
    const std::optional<StatusAnswer> answer = read_status_answer(datagram);
    if (!answer || answer->nonce != nonce) return;
    status = from_bytes<ServerStatus>(answer->status);
    if (!status && answer->version != protocol_version) {
      throw Error("{} speaks protocol {} and this program {}; use the same release on both", server.address(),
                  answer->version, protocol_version);
    }
  };
  const Instant deadline = now() + status_patience;
  for (Instant retry = now(); !status && now() < deadline; socket.receive(now(), take_answer)) {
    if (now() >= retry) {
      socket.send(status_query(nonce), now());
      socket.flush(now());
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

AdminAnswer ask_admin(const Invite& server, const ServerIdentity& identity, const std::vector<std::string>& words,
                      bool as_json) {
  ClientSocket socket(resolve(server.host, server.port), server);
  wait_for_way(socket);
  const auto send = [&](ByteView datagram) {
    socket.send(datagram, now());
    socket.flush(now());
  };
  AdminClient client({.expected_key = identity.key.public_key, .connect_timeout = status_patience},
                     identity.admin_token, words, system_entropy, send, now(), as_json);
  for (client.update(now()); !client.result(); client.update(now())) {
    socket.wait(20ms);
    socket.receive(now(), [&](ByteView datagram, Instant) { client.receive(datagram, now()); });
  }
  return {*client.result(), client.json()};
}

}  // namespace gridfire
