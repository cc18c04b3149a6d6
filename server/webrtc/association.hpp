#pragma once

#include "common/core/time.hpp"
#include "server/webrtc/sctp_handshake.hpp"

namespace gridfire {

/// What an `Association` calls. Each function may call its `send`.
class AssociationUser {
 public:
  virtual void transmit(ByteView packet) = 0;
  virtual void take_message(ByteView message) = 0;
  /// The peer has echoed a heartbeat.
  virtual void take_echo(std::uint64_t token) = 0;

 protected:
  ~AssociationUser() = default;
};

/// The passive end of an SCTP association (RFCs 9260 and 3758) with one stream, whose messages are unordered and never
/// sent again. docs/reference/data-channels.md says where it departs from them, and why.
class Association {
 public:
  Association(const Entropy& entropy, AssociationUser& user) : user_(user), handshake_(entropy) {}

  void receive(ByteView bytes, Instant now);
  /// Sends a message of 1 to `max_datagram_size` bytes. It is dropped unless the association is open and the peer has
  /// room.
  void send(ByteView message, Instant now);
  /// Sends what has waited too long for a message to ride on. Call it about every 100 ms.
  void update(Instant now);
  /// Gives a packet that asks the peer to echo `token`.
  ByteView write_heartbeat(std::uint64_t token, SctpWriter& out) const;
  void abort();

  [[nodiscard]] bool is_open() const { return stage_ == Stage::open; }
  [[nodiscard]] bool ended() const { return stage_ == Stage::ended; }

 private:
  enum class Stage : std::uint8_t { listening, open, shutting_down, ended };

  [[nodiscard]] bool bears_right_tag(const SctpItem& chunk, std::uint32_t tag) const;
  void answer_out_of_the_blue(const SctpPacket& packet);
  /// These return whether the packet's later chunks are still to be read.
  bool take_chunk(const SctpItem& chunk, SctpWriter& reply, Instant now);
  bool take_cookie(ByteView cookie, SctpWriter& reply);
  void take_data(const SctpItem& chunk, SctpWriter& reply, Instant now);
  void take_fragment(std::uint32_t tsn, std::uint8_t flags, ByteView data);
  void take_sack(ByteView sack);
  /// Returns whether `tsn` is new.
  bool mark_received(std::uint32_t tsn);
  void owe_sack(Instant now);
  void add_what_is_owed(SctpWriter& out, std::size_t room);
  void abort_because(std::uint16_t cause, ByteView detail = {});
  void transmit(SctpWriter& out);

  AssociationUser& user_;
  SctpHandshake handshake_;
  Stage stage_ = Stage::listening;
  std::uint32_t peer_tag_ = 0;

  std::uint32_t last_sent_ = handshake_.own().first_tsn - 1;
  std::uint32_t last_acked_ = last_sent_;
  std::optional<std::uint32_t> forward_to_;  ///< The peer is to be told to wait for nothing up to this.
  std::size_t peer_window_ = 0;
  Instant repeat_at_;  ///< Of the FORWARD TSN for a lost tail, or of the SHUTDOWN ACK.

  std::uint32_t newest_received_ = 0;
  std::uint64_t received_ = ~std::uint64_t{0};  ///< Bit n is set if `newest_received_ - n` has come.
  int unacked_chunks_ = 0;
  Instant sack_due_;
  Bytes fragments_;
  std::uint32_t next_fragment_ = 0;
};

}  // namespace gridfire
