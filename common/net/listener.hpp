#pragma once

#include <memory>

#include "common/core/origin.hpp"
#include "common/net/connection.hpp"

namespace gridfire {

/// Names one connection of a `Listener`, and never a later one.
struct Peer {
  std::uint32_t index = 0;   ///< Below `max_connections`, and the lowest that was free: use it to index a vector.
  std::uint32_t serial = 0;  ///< Zero names no connection.

  friend bool operator==(Peer, Peer) = default;
};

struct PeerEvent {
  enum class Kind : std::uint8_t {
    connected,
    packet,  ///< Now take the connection's messages and receipts. The payload may be empty.
    closed,  ///< By the peer, with its reason as the payload.
    timed_out,
  };

  Kind kind = Kind::packet;
  Peer peer;  ///< After `closed` and `timed_out`, valid until the handler returns.
  PacketNumber number = 0;
  ByteView payload;  ///< Valid until the handler returns.
};

struct ListenerSettings {
  KeyPair key;
  std::uint16_t version = 0;
  /// At most 8192. Leave room above the players, for administrators and for telling people that the game is full.
  std::size_t max_connections = 4352;
  std::size_t max_connections_per_origin = 128;  ///< This machine is spared.
  int crowd_per_origin = 0;                      ///< This many from one origin may connect at once, as at a venue.
  Duration timeout = 15s;
  PacketNumber first_packet_number = 0;
  /// Gives the answer to a status query. More than `max_status_size` bytes are not sent.
  std::function<Bytes()> status;
};

/// Totals since the start.
struct ListenerCounters {
  Traffic traffic;         ///< Every datagram, junk included.
  std::uint64_t junk = 0;  ///< Malformed, forged or repeated.
  std::uint64_t wrong_version = 0;
  std::uint64_t handshakes = 0;
  std::uint64_t handshakes_limited = 0;
  std::uint64_t refused_busy = 0;
  std::uint64_t migrations = 0;
};

/// The server's end of the transport. Each tick: `receive` every datagram, `send` to those whose turn it is, `flush`
/// the others if they have a backlog, and `update`.
class Listener {
 public:
  /// Called from `receive` and `update`. It may call anything but those two.
  using Handler = std::function<void(const PeerEvent&)>;

  Listener(ListenerSettings settings, Entropy entropy, SendDatagram send, Handler handler);
  ~Listener();

  /// Takes a datagram that came by `route`, from an origin that its carrier vouches for.
  void receive(const Route& route, const Origin& origin, ByteView datagram, Instant now);
  /// Takes one that came straight over UDP.
  void receive(const Route& route, ByteView datagram, Instant now) {
    receive(route, Origin(route.remote), datagram, now);
  }
  /// Times peers out, repeats closes, and flushes each connection about every 50 ms.
  void update(Instant now);

  /// Sends one packet with `payload`, and then flushes.
  PacketNumber send(Peer peer, ByteView payload, Instant now);
  /// Sends the packets that are due without a payload, if any.
  void flush(Peer peer, Instant now);
  /// Ends `peer` at once, with no event, and drops its backlog. The reason goes out now and a few times more.
  void close(Peer peer, ByteView reason, Instant now);

  [[nodiscard]] bool contains(Peer peer) const;
  /// These three, like `send` and `flush`, need a peer that it contains.
  [[nodiscard]] Connection& connection(Peer peer) const;
  [[nodiscard]] const Route& route(Peer peer) const;
  [[nodiscard]] const Origin& origin(Peer peer) const;

  [[nodiscard]] std::size_t connections() const;
  /// Handshakes that are not finished, and closes that are still being repeated.
  [[nodiscard]] std::size_t pending() const;
  [[nodiscard]] const ListenerCounters& counters() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
