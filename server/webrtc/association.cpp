#include "server/webrtc/association.hpp"

#include <utility>

#include "common/core/check.hpp"
#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

constexpr std::size_t data_header_size = chunk_header_size + 12;
constexpr std::size_t sack_size = chunk_header_size + 12;
constexpr std::size_t forward_tsn_size = chunk_header_size + 4;
static_assert(sctp_header_size + data_header_size + max_datagram_size <= max_sctp_packet_size);

/// With `update` every 100 ms, an ack waits for less than the 200 ms that RFC 9260 allows.
constexpr Duration sack_delay = 90ms;
/// An ack normally rides on the next snapshot. A burst gets one of its own, so that the peer's window stays open.
constexpr int most_unacked_chunks = 8;
constexpr Duration repeat_interval = 1s;

/// The highest bits of a chunk's type say what a receiver that does not know it must do.
constexpr std::uint16_t skip_chunk = 0x8000;
constexpr std::uint16_t report_chunk = 0x4000;

constexpr std::uint16_t heartbeat_info = 1;
constexpr std::uint16_t invalid_stream = 1;
constexpr std::uint16_t unrecognized_chunk = 6;
constexpr std::uint16_t no_user_data = 9;
constexpr std::uint16_t user_abort = 12;
constexpr std::uint16_t protocol_violation = 13;

/// TSNs wrap, so this is negative if `tsn` is the earlier one.
std::int64_t tsn_distance(std::uint32_t tsn, std::uint32_t from) { return static_cast<std::int32_t>(tsn - from); }

/// Adds a chunk that holds one parameter or one error cause.
void add_with_item(SctpWriter& out, ChunkType type, std::uint16_t kind, ByteView value) {
  out.add(type, 0, {be_bytes<2>(kind), be_bytes<2>(4 + value.size()), value});
}

}  // namespace

void Association::receive(ByteView bytes, Instant now) {
  const auto packet = read_sctp(bytes);
  if (!packet || ended()) return;
  ByteView chunks = packet->chunks;
  std::optional<SctpItem> chunk = next_item(chunks);
  SctpWriter reply;

  if (chunk->type() == ChunkType::init) {
    // A browser never restarts an association, so a later INIT is a late copy.
    if (packet->tag != 0 || !chunks.empty() || stage_ != Stage::listening) return;
    const std::uint32_t tag = handshake_.answer(chunk->value, reply);
    if (!reply.empty()) user_.transmit(reply.finish(tag));
    return;
  }
  if (stage_ == Stage::listening && chunk->type() != ChunkType::cookie_echo) return answer_out_of_the_blue(*packet);

  while (chunk && bears_right_tag(*chunk, packet->tag) && take_chunk(*chunk, reply, now) && !ended()) {
    chunk = next_item(chunks);
  }
  if (ended()) return;
  if (unacked_chunks_ >= most_unacked_chunks) add_what_is_owed(reply, max_sctp_packet_size);
  transmit(reply);
}

bool Association::bears_right_tag(const SctpItem& chunk, std::uint32_t tag) const {
  const bool may_reflect = chunk.type() == ChunkType::abort || chunk.type() == ChunkType::shutdown_complete;
  return tag == (may_reflect && (chunk.flags() & reflected_tag) != 0 ? peer_tag_ : handshake_.own().tag);
}

/// This follows section 8.4.
void Association::answer_out_of_the_blue(const SctpPacket& packet) {
  ChunkType answer = ChunkType::abort;
  ByteView chunks = packet.chunks;
  while (const auto chunk = next_item(chunks)) {
    const ChunkType type = chunk->type();
    if (type == ChunkType::shutdown_ack) answer = ChunkType::shutdown_complete;
    if (type == ChunkType::abort || type == ChunkType::shutdown_complete || type == ChunkType::cookie_ack ||
        type == ChunkType::error || packet.tag == 0) {
      return;
    }
  }
  SctpWriter reply;
  reply.add(answer, reflected_tag);
  user_.transmit(reply.finish(packet.tag));
}

bool Association::take_chunk(const SctpItem& chunk, SctpWriter& reply, Instant now) {
  switch (chunk.type()) {
    case ChunkType::cookie_echo:
      return take_cookie(chunk.value, reply);
    case ChunkType::data:
      if (is_open()) take_data(chunk, reply, now);
      return true;
    case ChunkType::sack:
      take_sack(chunk.value);
      return true;
    case ChunkType::forward_tsn:
      if (chunk.value.size() < 4) return false;
      if (const auto tsn = static_cast<std::uint32_t>(big_endian(chunk.value.first(4)));
          tsn_distance(tsn, newest_received_) > 0) {
        mark_received(tsn);
      }
      owe_sack(now);
      return true;
    case ChunkType::heartbeat:
      reply.add(ChunkType::heartbeat_ack, 0, {chunk.value});
      return true;
    case ChunkType::heartbeat_ack:
      if (chunk.value.size() == 4 + 8) user_.take_echo(big_endian(chunk.value.last(8)));
      return true;
    case ChunkType::shutdown:
      // Whatever is not acked yet has been abandoned, so there is nothing to wait for.
      stage_ = Stage::shutting_down;
      repeat_at_ = now + repeat_interval;
      reply.add(ChunkType::shutdown_ack, 0);
      return true;
    case ChunkType::shutdown_complete:
      if (stage_ == Stage::shutting_down) stage_ = Stage::ended;
      return false;
    case ChunkType::abort:
      stage_ = Stage::ended;
      return false;
    case ChunkType::init:
      return false;
    case ChunkType::init_ack:
    case ChunkType::cookie_ack:
    case ChunkType::shutdown_ack:
    case ChunkType::error:
      return true;
  }
  if ((chunk.kind & report_chunk) != 0) add_with_item(reply, ChunkType::error, unrecognized_chunk, chunk.whole);
  return (chunk.kind & skip_chunk) != 0;
}

bool Association::take_cookie(ByteView cookie, SctpWriter& reply) {
  const std::optional<SctpEnd> peer = handshake_.accept(cookie);
  if (!peer) return false;
  if (stage_ == Stage::listening) {
    stage_ = Stage::open;
    peer_tag_ = peer->tag;
    peer_window_ = peer->window;
    newest_received_ = peer->first_tsn - 1;
  }
  if (peer->tag != peer_tag_) return false;
  // It leaves at once, since it must come before the answer to any data in the same packet.
  reply.add(ChunkType::cookie_ack, 0);
  transmit(reply);
  return true;
}

void Association::take_data(const SctpItem& chunk, SctpWriter& reply, Instant now) {
  FieldReader in(chunk.value);
  const std::uint32_t tsn = read_be32(in);
  const std::uint16_t stream = read_be16(in);
  in.bytes(2);  // The number within the stream matters only for order.
  const std::uint32_t protocol = read_be32(in);
  const ByteView data = in.rest();
  if (!in.ok()) return abort_because(protocol_violation);
  if (data.empty()) return abort_because(no_user_data, be_bytes<4>(tsn));

  owe_sack(now);
  if (!mark_received(tsn)) return;
  if (stream != 0) {
    add_with_item(reply, ChunkType::error, invalid_stream, be_bytes<4>(std::uint32_t{stream} << 16));
  } else if (protocol == binary_message) {
    take_fragment(tsn, chunk.flags(), data);
  }
}

/// A browser splits a message only to fill a packet. One whose fragments come out of order counts as lost.
void Association::take_fragment(std::uint32_t tsn, std::uint8_t flags, ByteView data) {
  const bool is_first = (flags & first_fragment) != 0;
  const bool is_last = (flags & last_fragment) != 0;
  if (data.size() > max_datagram_size) return;
  if (is_first && is_last) return user_.take_message(data);

  if (is_first) {
    fragments_.clear();
  } else if (fragments_.empty() || tsn != next_fragment_ || fragments_.size() + data.size() > max_datagram_size) {
    return;
  }
  fragments_.insert(fragments_.end(), data.begin(), data.end());
  next_fragment_ = tsn + 1;
  if (is_last) user_.take_message(std::exchange(fragments_, {}));
}

bool Association::mark_received(std::uint32_t tsn) {
  const std::int64_t ahead = tsn_distance(tsn, newest_received_);
  if (ahead > 0) {
    received_ = (ahead < 64 ? received_ << ahead : 0) | 1;
    newest_received_ = tsn;
    return true;
  }
  if (ahead <= -64) return false;
  const std::uint64_t bit = std::uint64_t{1} << -ahead;
  return (std::exchange(received_, received_ | bit) & bit) == 0;
}

void Association::take_sack(ByteView sack) {
  FieldReader in(sack);
  const std::uint32_t cumulative = read_be32(in);
  const std::uint32_t window = read_be32(in);
  const std::size_t gap_count = read_be16(in);
  in.bytes(2);  // The count of duplicates.
  const ByteView gaps = in.bytes(4 * gap_count);
  if (!in.ok() || tsn_distance(cumulative, last_acked_) < 0) return;
  const auto newest = static_cast<std::uint32_t>(cumulative + (gaps.empty() ? 0 : big_endian(gaps.last(2))));
  if (tsn_distance(cumulative, last_sent_) > 0 || tsn_distance(newest, last_sent_) > 0) {
    return abort_because(protocol_violation);
  }
  last_acked_ = cumulative;
  peer_window_ = window;
  // Only what a later message has overtaken is given up, because the peer drops whatever comes after that.
  forward_to_ = newest != cumulative ? std::optional(newest) : std::nullopt;
}

void Association::owe_sack(Instant now) {
  if (unacked_chunks_++ == 0) sack_due_ = now + sack_delay;
}

void Association::add_what_is_owed(SctpWriter& out, std::size_t room) {
  if (room < sack_size + (forward_to_ ? forward_tsn_size : 0)) return;
  // The ack covers what was lost too. The peer would not send that again, but it would shrink its congestion window,
  // and hold back new messages for seconds.
  if (unacked_chunks_ > 0 &&
      out.add(ChunkType::sack, 0, {be_bytes<4>(newest_received_), be_bytes<4>(sctp_receive_window), be_bytes<4>(0)})) {
    unacked_chunks_ = 0;
  }
  if (forward_to_ && out.add(ChunkType::forward_tsn, 0, {be_bytes<4>(*forward_to_)})) forward_to_.reset();
}

void Association::send(ByteView message, Instant now) {
  check_range(std::ssize(message), 1, max_datagram_size);
  // A peer without room is probed with one message a second.
  if (!is_open() || (message.size() > peer_window_ && now < repeat_at_)) return;
  peer_window_ -= std::min(peer_window_, message.size());
  repeat_at_ = now + repeat_interval;

  SctpWriter out;
  add_what_is_owed(out, max_sctp_packet_size - sctp_header_size - data_header_size - message.size());
  out.add(ChunkType::data, unordered_data | first_fragment | last_fragment,
          {be_bytes<4>(++last_sent_), be_bytes<8>(binary_message), message});
  transmit(out);
}

void Association::update(Instant now) {
  SctpWriter out;
  if (stage_ == Stage::shutting_down && now >= repeat_at_) {
    repeat_at_ = now + repeat_interval;
    out.add(ChunkType::shutdown_ack, 0);
  }
  if (is_open()) {
    const bool tail_is_lost = last_acked_ != last_sent_ && now >= repeat_at_;
    if (tail_is_lost) {
      repeat_at_ = now + repeat_interval;
      forward_to_ = last_sent_;
    }
    if (forward_to_ || (unacked_chunks_ > 0 && now >= sack_due_)) add_what_is_owed(out, max_sctp_packet_size);
  }
  transmit(out);
}

ByteView Association::write_heartbeat(std::uint64_t token, SctpWriter& out) const {
  add_with_item(out, ChunkType::heartbeat, heartbeat_info, be_bytes<8>(token));
  return out.finish(peer_tag_);
}

void Association::abort() {
  if (stage_ == Stage::open || stage_ == Stage::shutting_down) abort_because(user_abort);
  stage_ = Stage::ended;
}

void Association::abort_because(std::uint16_t cause, ByteView detail) {
  stage_ = Stage::ended;
  SctpWriter out;
  add_with_item(out, ChunkType::abort, cause, detail);
  transmit(out);
}

void Association::transmit(SctpWriter& out) {
  if (out.empty()) return;
  user_.transmit(out.finish(peer_tag_));
  out.clear();
}

}  // namespace gridfire
