#pragma once

#include <memory>

#include "common/net/connection.hpp"

namespace gridfire {

struct DialerSettings {
  std::uint16_t version = 0;
  std::optional<PublicKey> expected_key;
  Duration connect_timeout = 5s;  ///< Without any answer. A server that answers but is busy gets three times this.
  Duration timeout = 15s;
  PacketNumber first_packet_number = 0;
};

enum class DialState : std::uint8_t {
  connecting,
  connected,
  // The rest are final.
  no_answer,
  wrong_version,  ///< See `server_version`.
  key_differs,    ///< See `server_key`. Nothing was sent under that key.
  busy,           ///< The server takes no more connections, in all or from this address.
  timed_out,
  closed_by_server,  ///< See `close_reason`.
  closed,
};

using SendToServer = std::function<void(ByteView)>;

/// The client's end of the transport. Its carrier knows where the server is. Each frame: `receive` every datagram,
/// `send` if there is a payload, and `update`.
class Dialer {
 public:
  /// Sends nothing before the first `update`.
  Dialer(DialerSettings settings, Entropy entropy, SendToServer send, Instant now);
  Dialer(Dialer&&) noexcept;
  Dialer& operator=(Dialer&&) noexcept;
  ~Dialer();

  /// The packet, if the datagram was one and not a close: now take the connection's messages and receipts. Its payload
  /// may be empty, and is valid until the next call.
  std::optional<OpenedPacket> receive(ByteView datagram, Instant now);
  /// Retries the handshake, times out, and sends the packets that are due without a payload.
  void update(Instant now);
  /// Sends one packet with `payload`. Only while `connected`.
  PacketNumber send(ByteView payload, Instant now);
  /// Tells the server at once, a few times over, so that the program may exit. Harmless in any state.
  void close(ByteView reason, Instant now);

  [[nodiscard]] DialState state() const { return state_; }
  /// Only once the state has been `connected`.
  [[nodiscard]] Connection& connection() const { return *connection_; }
  [[nodiscard]] const PublicKey& server_key() const { return server_key_; }
  [[nodiscard]] std::uint16_t server_version() const { return server_version_; }
  [[nodiscard]] const Bytes& close_reason() const { return close_reason_; }

 private:
  struct Attempt;

  void start_attempt();
  void send_handshake(Instant now);
  void receive_handshake(ByteView datagram, Instant now);
  void accept_response(ByteView response, Instant now);

  DialerSettings settings_;
  Entropy entropy_;
  SendToServer send_;
  DialState state_ = DialState::connecting;
  Instant started_;
  bool answered_ = false;
  std::unique_ptr<Attempt> attempt_;
  std::unique_ptr<Connection> connection_;
  PublicKey server_key_{};
  std::uint16_t server_version_ = 0;
  Bytes close_reason_;
  DatagramBuffer opened_{};
};

}  // namespace gridfire
