#pragma once

#include <set>

#include "common/core/time.hpp"
#include "server/webrtc/channel_access.hpp"
#include "server/webrtc/dtls.hpp"
#include "server/webrtc/sctp_packet.hpp"
#include "server/webrtc/stun.hpp"

namespace gridfire {

/// Gives the value of an INIT chunk as browsers send it.
Bytes browser_init(std::uint32_t tag, std::uint32_t first_tsn);
/// Gives a connectivity check as browsers send it.
Bytes browser_check(std::string_view username, const StunKey& key, ByteView transaction);

/// Stands in for a browser's end of a data channel, with no socket and no clock. Like the real ones, it acks every
/// second packet, acks at once while it misses one, and waits for what is lost until a FORWARD TSN tells it not to.
class BrowserEnd {
 public:
  using Sink = std::function<void(ByteView)>;
  enum class Stage : std::uint8_t { checking, shaking, initiating, echoing, open, closed };

  BrowserEnd(const ChannelAccess& access, Entropy entropy, Sink send, Instant now);
  static const DtlsContext& dtls_context();

  void receive(ByteView datagram, Instant now, const Sink& deliver);
  /// The message is dropped unless the channel is open.
  void send(ByteView message);
  /// Repeats its step of the handshake, renews consent, and sends a delayed ack.
  void update(Instant now);
  /// Ends the DTLS session, as closing the peer connection does.
  void close();

  /// These two send what a browser never would, too.
  void send_chunk(ChunkType type, std::uint8_t flags, std::initializer_list<ByteView> parts = {});
  void send_packet(ByteView packet);

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] bool is_open() const { return stage_ == Stage::open; }
  /// Counts the messages that have come after one that it still waits for.
  [[nodiscard]] std::size_t beyond_gaps() const { return beyond_.size(); }

  Duration consent_interval = 2500ms;

 private:
  void begin(Stage stage, Instant now);
  void repeat_step(Instant now);
  void take_chunk(const SctpItem& chunk, Instant now, const Sink& deliver);
  void take_init_ack(ByteView value, Instant now);
  void advance_to(std::int64_t tsn);
  void add_sack(SctpWriter& out);
  void send_sack();

  Entropy entropy_;
  Sink send_;
  StunKey key_;
  std::string username_;
  std::optional<DtlsSession> dtls_;
  Stage stage_ = Stage::checking;
  Instant repeat_at_;

  std::uint32_t own_tag_;
  std::uint32_t next_tsn_;
  std::uint32_t server_tag_ = 0;
  Bytes state_cookie_;
  std::int64_t cumulative_ = 0;
  std::set<std::int64_t> beyond_;
  int unacked_ = 0;
  Instant sack_due_;
};

}  // namespace gridfire
