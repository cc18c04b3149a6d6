#pragma once

#include "common/io/udp_socket.hpp"
#include "common/net/faulty_link.hpp"

namespace gridfire {

/// Carries datagrams between a client and one server over UDP. A name may have several addresses: all are sent to until
/// one answers, and then only that one is used.
class ClientSocket {
 public:
  using Receiver = std::function<void(ByteView datagram, Instant arrival)>;

  /// `faults` are added in each direction, to try a bad link. Throws `Error` if no socket can be opened.
  explicit ClientSocket(std::vector<Address> addresses, const LinkFaults& faults = {}, std::uint64_t seed = 0);

  /// The datagram leaves at the first `flush` after its delay.
  void send(ByteView datagram, Instant now) { outward_.send({}, datagram, now); }
  /// Sends what is due. With `Instant::max()` that is everything, as before an exit.
  void flush(Instant now);
  /// Hands over what has come from the server by `now`.
  void receive(Instant now, const Receiver& receiver);
  /// Sleeps until a datagram comes, or for `timeout`.
  void wait(Duration timeout) const { socket_.wait(timeout); }

 private:
  std::vector<Address> addresses_;
  UdpSocket socket_;
  FaultyLink outward_;
  FaultyLink inward_;
};

}  // namespace gridfire
