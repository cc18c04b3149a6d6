#include "common/net/connection.hpp"

#include "common/core/check.hpp"
#include "common/core/prefetch.hpp"
#include "common/net/handshake/noise.hpp"

namespace gridfire {
namespace {

constexpr Duration keepalive_interval = 500ms;
/// Long enough for an ack to ride on the next snapshot or input.
constexpr Duration most_ack_delay = 80ms;
/// What a peer may add to the round trip: the delay above, and the wait for its next update.
constexpr Duration answer_allowance = 160ms;
/// A piece this large is part of a download, whose sender waits for acks.
constexpr std::size_t bulk_piece_size = 512;
/// What rides along with a payload even when the allowance is spent, so that chat never starves.
constexpr std::size_t trickle_size = 96;
constexpr std::size_t least_payload_budget = 256;
constexpr std::size_t max_tracked_packets = 1024;
constexpr std::size_t max_kept_receipts = 1000;

}  // namespace

Connection::Connection(const ConnectionSetup& setup, Instant now)
    : last_heard_(now),
      last_sent_(now),
      last_acked_(now),
      next_overdue_(setup.first_sent),
      sent_(setup.first_sent),
      received_(setup.first_received, now),
      congestion_(setup.rtt, now),
      setup_(setup),
      sender_(setup.is_server ? server_backlog_limit : client_backlog_limit),
      receiver_(setup.is_server ? client_backlog_limit : server_backlog_limit) {}

std::optional<OpenedPacket> Connection::open(ByteView datagram, Instant now, DatagramBuffer& buffer) {
  const auto header = read_packet_header(datagram, setup_.is_server);
  if (!header) return std::nullopt;
  prefetch_sent_packets();
  // Nothing behind the replay window is of use, so nearly all of the range lies ahead.
  const PacketNumber middle = received_.newest() + (1 << (packet_number_bits - 1)) - ack_window;
  const PacketNumber number = unwrap(header->number, packet_number_bits, middle);
  const ByteView sealed = datagram.subspan(header->size());
  if (!received_.is_fresh(number) ||
      !decrypt(setup_.receive_key, number, datagram.first(header->size()), sealed, buffer.data())) {
    return std::nullopt;
  }
  auto contents = read_packet_contents(ByteView(buffer).first(sealed.size() - tag_size));
  if (!contents) return std::nullopt;
  if (!contents->piece.empty() &&
      !receiver_.accept(unwrap(contents->piece_position, stream_position_bits, receiver_.complete()),
                        contents->piece)) {
    return std::nullopt;
  }

  OpenedPacket packet{.number = number,
                      .payload = contents->payload,
                      .newest = number > received_.newest(),
                      .close = contents->signal == PacketSignal::close};
  received_.add(number, now);
  last_heard_ = now;
  ++traffic_.packets_received;
  traffic_.bytes_received += datagram.size();

  if (contents->signal == PacketSignal::echo) packet.echo = contents->token;
  if (contents->signal == PacketSignal::challenge) echo_ = contents->token;
  if (echo_ || contents->piece.size() >= bulk_piece_size) {
    ack_due_ = now;
  } else if (!contents->piece.empty() || !contents->payload.empty()) {
    ack_due_ = std::min(ack_due_, now + most_ack_delay);
  }

  // All of the range lies behind the next number, so an ack of what was never sent reads as a very old one.
  contents->ack.newest = unwrap(contents->ack.newest, ack_number_bits, sent_.next() - (1 << (ack_number_bits - 1)));
  take_ack(contents->ack, now);
  return packet;
}

/// These load while a packet is decrypted, or a payload is written. It gains 1%.
void Connection::prefetch_sent_packets() const {
  prefetch_object(sent_[sent_.oldest()]);
  prefetch_object(sent_[sent_.next()]);
}

void Connection::take_ack(const Ack& ack, Instant now) {
  if (ack.newest < sent_.oldest()) return;
  const SentPacket newest = sent_[ack.newest];
  // A packet is lost once another that left well after it has arrived.
  const Duration reordering = std::max(rtt() / 8, 2 * jitter());
  for (PacketNumber number = sent_.oldest(); number <= ack.newest; ++number) {
    if (ack.covers(number)) {
      settle(number, true);
    } else if (newest.at - sent_[number].at > reordering || ack.newest - number > ack_window) {
      settle(number, false);
    }
  }
  // A lost packet is kept for as long as acks reach back to it, because it may only have been overtaken.
  for (; sent_.oldest() <= ack.newest; sent_.pop()) {
    const PacketFate fate = sent_[sent_.oldest()].fate;
    if (fate == PacketFate::in_flight || (fate == PacketFate::lost && ack.newest - sent_.oldest() <= ack.span)) break;
  }

  if (newest.fate == PacketFate::acked) return;
  last_acked_ = now;
  received_.peer_knows(newest.newest_acked);
  if (ack.delay) congestion_.measured(std::max(now - newest.at - *ack.delay, Duration::zero()), now);
}

void Connection::settle(PacketNumber number, bool acked) {
  SentPacket& packet = sent_[number];
  const StreamRange piece{packet.piece_begin, packet.piece_begin + packet.piece_size};
  if (packet.fate == PacketFate::lost && acked) {
    // The packet was only late. It has had its receipt, but it is no loss, and its piece need not be sent again.
    packet.fate = PacketFate::acked;
    congestion_.acked_late(packet.size, packet.loss_sample);
    if (!piece.empty()) sender_.acked(piece);
  }
  if (packet.fate != PacketFate::in_flight) return;
  packet.fate = acked ? PacketFate::acked : PacketFate::lost;
  if (acked) {
    congestion_.acked(packet.size);
    if (!piece.empty()) sender_.acked(piece);
  } else {
    packet.loss_sample = congestion_.lost(packet.size);
    if (!piece.empty()) sender_.lost(piece);
  }
  if (packet.has_payload && receipts_.size() < max_kept_receipts) receipts_.push_back({number, acked});
}

void Connection::give_up_on_overdue(Instant now) {
  const Instant sent_before = now - (rtt() + 4 * jitter() + answer_allowance);
  next_overdue_ = std::max(next_overdue_, sent_.oldest());
  for (; next_overdue_ < sent_.next() && sent_[next_overdue_].at < sent_before; ++next_overdue_) {
    // The peer is in no hurry to ack an empty packet.
    const SentPacket& packet = sent_[next_overdue_];
    if (packet.has_payload || packet.piece_size > 0) settle(next_overdue_, false);
  }
}

std::optional<Receipt> Connection::next_receipt() {
  if (receipts_taken_ < receipts_.size()) return receipts_[receipts_taken_++];
  receipts_.clear();
  receipts_taken_ = 0;
  return std::nullopt;
}

bool Connection::piece_due(Instant now) const {
  // Pieces leave a little of the allowance, so that payloads go first.
  if (!sender_.has_piece() || !congestion_.may_send(now - 10ms)) return false;
  // A peer that has stopped acking is only probed.
  const bool acking = now - last_acked_ < 2 * (keepalive_interval + rtt());
  return acking || now - last_sent_ >= 100ms;
}

bool Connection::packet_due(Instant now) {
  give_up_on_overdue(now);
  return now >= ack_due_ || now - last_sent_ >= keepalive_interval || piece_due(now);
}

std::size_t Connection::payload_budget(Instant now) const {
  constexpr double packets_a_second = 30;
  constexpr double overhead = 24;
  prefetch_sent_packets();
  const auto share = static_cast<std::size_t>(congestion_.allowance() / packets_a_second - overhead);
  if (share >= least_payload_budget) return std::min(share, max_payload_size);
  return congestion_.may_send(now) ? least_payload_budget : 0;
}

SealedPacket Connection::seal(ByteView payload, Instant now, DatagramBuffer& buffer) {
  check_range(std::ssize(payload), 0, max_payload_size);
  give_up_on_overdue(now);
  PacketContents contents{.ack = received_.ack(now), .payload = payload};
  if (echo_) {
    contents.signal = PacketSignal::echo;
    contents.token = *echo_;
    echo_.reset();
  }
  const std::size_t used = header().size() + contents.size() + piece_header_size + tag_size;
  if (sender_.has_piece() && used < max_datagram_size) {
    const std::size_t room = std::min(max_datagram_size - used, piece_due(now) ? max_datagram_size : trickle_size);
    const StreamRange piece = sender_.take_piece(room);
    contents.piece_position = piece.begin;
    contents.piece = sender_.bytes(piece);
  }
  ack_due_ = Instant::max();
  last_sent_ = now;
  return seal_contents(contents, now, buffer);
}

ByteView Connection::seal_close(ByteView reason, Instant now, DatagramBuffer& buffer) {
  check_range(std::ssize(reason), 0, max_close_reason_size);
  const PacketContents contents{.ack = received_.ack(now), .signal = PacketSignal::close, .payload = reason};
  return seal_contents(contents, now, buffer).datagram;
}

ByteView Connection::seal_challenge(std::uint64_t token, Instant now, DatagramBuffer& buffer) {
  return seal_contents({.ack = received_.ack(now), .signal = PacketSignal::challenge, .token = token}, now, buffer)
      .datagram;
}

PacketHeader Connection::header() const {
  return {.number = sent_.next(), .connection_id = setup_.is_server ? std::nullopt : std::optional(setup_.id)};
}

SealedPacket Connection::seal_contents(const PacketContents& contents, Instant now, DatagramBuffer& buffer) {
  const PacketNumber number = sent_.next();
  FieldWriter out(buffer);
  write_packet_header(header(), out);
  const ByteView associated = out.written();
  write_packet_contents(contents, out);
  const ByteSpan plain = out.written().subspan(associated.size());
  encrypt(setup_.send_key, number, associated, plain, plain.data());
  const std::size_t size = out.written().size() + tag_size;

  if (sent_.size() == max_tracked_packets) {
    settle(sent_.oldest(), false);
    sent_.pop();
  }
  sent_.push({.at = now,
              .piece_begin = contents.piece_position,
              .newest_acked = contents.ack.newest,
              .piece_size = static_cast<std::uint16_t>(contents.piece.size()),
              .size = static_cast<std::uint16_t>(size),
              .has_payload = !contents.payload.empty()});
  congestion_.sent(size, now);
  ++traffic_.packets_sent;
  traffic_.bytes_sent += size;
  return {number, ByteView(buffer).first(size)};
}

}  // namespace gridfire
