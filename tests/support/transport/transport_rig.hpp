#pragma once

#include <deque>

#include "common/net/dialer.hpp"
#include "common/net/faulty_link.hpp"
#include "common/net/listener.hpp"

namespace gridfire {

Entropy repeatable_entropy(std::uint64_t seed);

/// The two ends of a connection under fixed keys, with no handshake and no network between them.
struct ConnectionPair {
  explicit ConnectionPair(PacketNumber first = 0);

  Instant now{1h};
  Connection server;
  Connection client;
};

/// What one end has been handed.
struct Inbox {
  std::vector<PacketNumber> payloads;
  std::vector<Bytes> messages;
  std::vector<Receipt> receipts;
};

/// A listener and its dialers on virtual time. Each end looks at the network only on its tick, as in the game.
class TransportRig {
 public:
  struct Client {
    Address address;  ///< Change it to rebind. What goes to the old one is lost.
    std::optional<Dialer> dialer;
    Inbox inbox;
  };

  struct Guest {
    Peer peer;
    Inbox inbox;
    std::optional<PeerEvent::Kind> end;
    Bytes reason;
  };

  static constexpr std::uint16_t version = 7;
  static KeyPair server_key();

  /// Fills in the key and the version.
  explicit TransportRig(ListenerSettings settings = {}, std::uint64_t seed = 1);

  /// Fills in the version if it is zero. Each client has an origin of its own unless `from` says.
  Client& dial(DialerSettings settings = {}, std::optional<Address> from = {});
  /// Dials, and runs until that is settled.
  Client& connect(DialerSettings settings = {}, std::optional<Address> from = {});
  void set_faults(const LinkFaults& faults) { up.faults = down.faults = faults; }

  void tick();
  void run(Duration time);
  /// False if `done` is still false after `limit`.
  bool run_until(const std::function<bool()>& done, Duration limit = 60s);
  /// The server's end of the first connection.
  [[nodiscard]] Connection& downstream() const { return listener.connection(guests.front().peer); }

  Instant now{1h};
  FaultyLink up;
  FaultyLink down;
  std::deque<Client> clients;
  std::deque<Guest> guests;  ///< In order of arrival.
  Listener listener;

  /// The payloads of a game: clients send on every tick, and the server on every other, within its budget.
  std::size_t input_size = 0;
  std::size_t snapshot_size = 0;
  int snapshots_sent = 0;
  /// These see every datagram as it is sent.
  SendDatagram tap_up = [](auto&&...) {};
  SendDatagram tap_down = [](auto&&...) {};

 private:
  void handle(const PeerEvent& event);

  Entropy entropy_;
  std::vector<Guest*> guest_at_;
  std::int64_t ticks_ = 0;
};

}  // namespace gridfire
