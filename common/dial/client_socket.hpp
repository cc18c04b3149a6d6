#pragma once

#include "common/hub/hub_guest.hpp"
#include "common/io/udp_socket.hpp"
#include "common/net/faulty_link.hpp"

namespace gridfire {

/// Carries datagrams between a client and one server over UDP. A name may have several addresses: all are sent to until
/// one answers, and then only that one is used.
class ClientSocket {
 public:
  using Receiver = std::function<void(ByteView datagram, Instant arrival)>;

  /// `addresses` are those of the invite's host, which is a hub if it has a code. `faults` are added in each direction,
  /// to try a bad link. Throws `Error` if no socket can be opened, or the code is malformed.
  explicit ClientSocket(std::vector<Address> addresses, const Invite& invite = {}, const LinkFaults& faults = {},
                        std::uint64_t seed = 0);
  ClientSocket(const ClientSocket&) = delete;
  ClientSocket& operator=(const ClientSocket&) = delete;

  /// Returns whether there is a way to the server, which through a hub takes two round trips. Call it until there is,
  /// and only then `send`. Throws `Error` if there will be none.
  bool ready(Instant now);
  /// The datagram leaves at the first `flush` after its delay.
  void send(ByteView datagram, Instant now);
  /// Sends what is due. With `Instant::max()` that is everything, as before an exit.
  void flush(Instant now);
  /// Hands over what has come from the server by `now`.
  void receive(Instant now, const Receiver& receiver);
  /// Sleeps until a datagram comes, or for `timeout`.
  void wait(Duration timeout) const { socket_.wait(timeout); }

  [[nodiscard]] bool relayed() const { return guest_ && guest_->relayed(); }

 private:
  std::vector<Address> addresses_;
  UdpSocket socket_;
  FaultyLink outward_;
  FaultyLink inward_;
  std::optional<HubGuest> guest_;
  Instant now_;  ///< Of the call in which `guest_` sends.
};

}  // namespace gridfire
