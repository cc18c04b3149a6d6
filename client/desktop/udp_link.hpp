#pragma once

#include "client/game/game_services.hpp"
#include "common/dial/client_socket.hpp"

namespace gridfire {

/// Finds a server's addresses. Each name has a thread of its own, so a slow name server holds up no frame and no other
/// name. The result throws `Error` if there are none.
Pending<std::vector<Address>> look_up(const Invite& invite);

/// Reaches somebody's server over the network.
class UdpLink final : public ServerLink {
 public:
  explicit UdpLink(const Invite& invite) : invite_(invite), lookup_(look_up(invite)) {}

  bool ready() override;
  void send(ByteView datagram, Instant now) override;
  void receive(Instant now, const Receiver& receiver) override { socket_->receive(now, receiver); }
  [[nodiscard]] bool relayed() const override { return socket_->relayed(); }

 private:
  Invite invite_;
  Pending<std::vector<Address>> lookup_;
  std::optional<ClientSocket> socket_;
};

}  // namespace gridfire
