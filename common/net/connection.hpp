#pragma once

#include "common/net/acks.hpp"
#include "common/net/congestion.hpp"
#include "common/net/handshake/keys.hpp"
#include "common/net/packet.hpp"
#include "common/net/reliable.hpp"
#include "common/net/sent_packets.hpp"

namespace gridfire {

/// The most reliable bytes that may be unacknowledged. Maps go down; only short messages come up.
constexpr std::size_t server_backlog_limit = std::size_t{512} * 1024;
constexpr std::size_t client_backlog_limit = std::size_t{32} * 1024;

/// What a handshake settles.
struct ConnectionSetup {
  bool is_server = false;
  std::uint32_t id = 0;
  Key send_key{};
  Key receive_key{};
  HandshakeHash hash{};
  PacketNumber first_sent = 0;
  PacketNumber first_received = 0;
  Duration rtt = 100ms;  ///< Stands until the first is measured.
};

struct OpenedPacket {
  PacketNumber number = 0;
  ByteView payload;     ///< May be empty. For a close, the reason.
  bool newest = false;  ///< No later packet has come before it.
  bool close = false;
  std::optional<std::uint64_t> echo;  ///< The answer to `seal_challenge`.
};

struct SealedPacket {
  PacketNumber number = 0;
  ByteView datagram;
};

struct Traffic {
  std::uint64_t packets_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t packets_received = 0;
  std::uint64_t bytes_received = 0;
};

/// One end of an established link: sealed packets, each with acks, an unreliable payload and a piece of the reliable
/// channel. `Listener` and `Dialer` make it, and call `open` and `seal` for their users.
class Connection {
 public:
  Connection(const ConnectionSetup& setup, Instant now);
  /// A copy would use the same nonces again.
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Nothing, and no change, for a datagram that is forged, damaged or a repeat. The payload lies in `buffer`.
  std::optional<OpenedPacket> open(ByteView datagram, Instant now, DatagramBuffer& buffer);
  /// Seals `payload`, of at most `max_payload_size`, and as much waiting reliable data as fits beside it.
  SealedPacket seal(ByteView payload, Instant now, DatagramBuffer& buffer);
  /// `reason` has at most `max_close_reason_size` bytes. Both functions abort on more.
  ByteView seal_close(ByteView reason, Instant now, DatagramBuffer& buffer);
  /// Asks the peer to echo `token`, which shows that it receives at the address that this is sent to.
  ByteView seal_challenge(std::uint64_t token, Instant now, DatagramBuffer& buffer);
  /// Whether to seal a packet even without a payload: for reliable data, an ack or a keepalive.
  bool packet_due(Instant now);

  /// How large a payload should be now, for a sender of 30 a second: `max_payload_size` on a healthy path, down to
  /// 256 on a congested one, and beyond that zero for some calls, which means "skip this one".
  [[nodiscard]] std::size_t payload_budget(Instant now) const;
  /// The bytes a second that the path may be sent.
  [[nodiscard]] double allowance() const { return congestion_.allowance(); }
  /// Each packet that had a payload gets one receipt. Of those that are not taken, the first thousand are kept.
  std::optional<Receipt> next_receipt();
  [[nodiscard]] std::span<const Receipt> waiting_receipts() const {
    return std::span(receipts_).subspan(receipts_taken_);
  }

  /// Sends a message reliably and in order. False if it is over `max_message_size` or the backlog has no room.
  [[nodiscard]] bool queue(ByteView message) { return sender_.queue(message); }
  /// Reliable bytes that are queued or not yet acked.
  [[nodiscard]] std::size_t backlog() const { return sender_.backlog(); }
  /// Valid until the next call of this or of `open`. Call it until it gives nothing.
  std::optional<ByteView> next_message() { return receiver_.next_message(); }

  /// Smoothed, and without the time for which the peer held its ack.
  [[nodiscard]] Duration rtt() const { return congestion_.rtt(); }
  /// By how much one round trip differs from the next, on average.
  [[nodiscard]] Duration jitter() const { return congestion_.jitter(); }
  /// The share of recently sent packets that were lost, from 0 to 1. One that is acked late does not count.
  [[nodiscard]] double loss() const { return congestion_.loss(); }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  /// The highest number of any packet that has been opened.
  [[nodiscard]] PacketNumber newest_received() const { return received_.newest(); }
  [[nodiscard]] Instant last_heard() const { return last_heard_; }
  [[nodiscard]] const HandshakeHash& handshake_hash() const { return setup_.hash; }

 private:
  SealedPacket seal_contents(const PacketContents& contents, Instant now, DatagramBuffer& buffer);
  void prefetch_sent_packets() const;
  void take_ack(const Ack& ack, Instant now);
  void settle(PacketNumber number, bool acked);
  void give_up_on_overdue(Instant now);
  [[nodiscard]] PacketHeader header() const;
  [[nodiscard]] bool piece_due(Instant now) const;

  Instant last_heard_;
  Instant last_sent_;
  Instant last_acked_;
  Instant ack_due_ = Instant::max();
  PacketNumber next_overdue_;
  std::optional<std::uint64_t> echo_;
  SentPackets sent_;
  ReceivedPackets received_;
  Congestion congestion_;
  Traffic traffic_;
  std::vector<Receipt> receipts_;
  std::size_t receipts_taken_ = 0;
  ConnectionSetup setup_;
  ReliableSender sender_;
  ReliableReceiver receiver_;
};

}  // namespace gridfire
