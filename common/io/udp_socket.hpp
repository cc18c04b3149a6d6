#pragma once

#include <memory>
#include <vector>

#include "common/core/address.hpp"
#include "common/core/bounded.hpp"
#include "common/core/bytes.hpp"
#include "common/io/networks.hpp"
#include "common/io/system.hpp"

namespace gridfire {

struct SocketSettings {
  /// The default is every address of both families, or of the one that the machine has, and any free port.
  Address bind;
  int receive_buffer = 4 << 20;  ///< Bytes to ask for.
  bool send_broadcasts = false;
  /// Also receive what is broadcast on the network of `bind`, which a socket bound to one address otherwise misses.
  bool hear_broadcasts = false;
};

/// A UDP socket that never blocks, except in `wait`. It takes one file descriptor and no buffer of its own, so a
/// program may hold thousands.
class UdpSocket {
 public:
  /// `arrival` is when the datagram reached this machine, however long it then waited to be drained.
  using Receiver = std::function<void(const Route&, ByteView, Instant arrival)>;
  using Descriptors = BoundedVector<int, 2>;

#ifdef _WIN32
  /// Windows notes no time, so a datagram counts as arriving when it is drained.
  static constexpr bool notes_arrival = false;
#else
  static constexpr bool notes_arrival = true;
#endif

  /// Throws `Error` if the port is in use or the address is not this machine's.
  explicit UdpSocket(const SocketSettings& settings = {});
  UdpSocket(UdpSocket&&) noexcept;
  UdpSocket& operator=(UdpSocket&&) noexcept;
  ~UdpSocket();

  /// Hands over the datagrams that are waiting, but stops near `limit`, so that a flood cannot hold up the caller.
  /// Returns how many there were. `receiver` may send.
  std::size_t drain(const Receiver& receiver, std::size_t limit = 8192);
  /// Does the same for a receiver that has no use for the time.
  std::size_t drain(const std::function<void(const Route&, ByteView)>& receiver, std::size_t limit = 8192) {
    return drain([&](const Route& route, ByteView datagram, Instant) { receiver(route, datagram); }, limit);
  }
  /// Returns false if the system refused it, which callers may treat as loss.
  bool send(const Route& route, ByteView datagram);
  /// Sends it at the next `flush`, or when 32 KiB wait. Each send pushes the caller's data out of the cache, so a
  /// server that makes many datagrams first and then sends them together is quicker at both.
  void queue(const Route& route, ByteView datagram);
  void flush();
  /// Sleeps until a datagram waits (true), or `timeout` has passed or a signal came (false).
  bool wait(Duration timeout) const;

  /// What a `SocketWatch` waits for.
  [[nodiscard]] Descriptors descriptors() const;
  [[nodiscard]] Address local_address() const;
  /// The bytes that the system granted. A small datagram takes about 800 of them.
  [[nodiscard]] int receive_buffer() const;

 private:
  struct Sockets;
  std::unique_ptr<Sockets> sockets_;
};

/// The addresses of a name or a numeric address, best first. It may block, and throws `Error` if there are none.
std::vector<Address> resolve(const std::string& host, std::uint16_t port);

}  // namespace gridfire
