#include "tests/support/channel/browser_end.hpp"

#include <fmt/core.h>

#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

constexpr Duration step_interval = 250ms;
constexpr std::uint32_t browser_window = 5 << 20;

}  // namespace

Bytes browser_init(std::uint32_t tag, std::uint32_t first_tsn) {
  Bytes init(26);
  FieldWriter out(init);
  for (const std::uint32_t word : {tag, browser_window, 0xffff'ffffU, first_tsn, 0xc000'0004U, 0x8008'0006U}) {
    write_be(out, word, 4);
  }
  write_be(out, 0x82c0, 2);
  return init;
}

Bytes browser_check(std::string_view username, const StunKey& key, ByteView transaction) {
  Bytes buffer(username.size() + 100);
  StunWriter out(buffer, StunType::request, transaction);
  out.add(StunAttribute::username, bytes_of(username));
  out.add(StunAttribute::ice_controlling, be_bytes<8>(1));
  out.add(StunAttribute::use_candidate, {});
  out.add(StunAttribute::priority, be_bytes<4>(1));
  buffer.resize(out.finish(&key).size());
  return buffer;
}

BrowserEnd::BrowserEnd(const ChannelAccess& access, Entropy entropy, Sink send, Instant now)
    : entropy_(std::move(entropy)),
      send_(std::move(send)),
      key_(access.password),
      username_(fmt::format("{}{:016x}:page", access.ufrag, random_number(entropy_))),
      own_tag_(static_cast<std::uint32_t>(random_number(entropy_)) | 1),
      // The numbers soon wrap.
      next_tsn_(~static_cast<std::uint32_t>(random_number(entropy_) % 200)) {
  repeat_step(now);
}

const DtlsContext& BrowserEnd::dtls_context() {
  static const DtlsContext context(DtlsRole::client);
  return context;
}

void BrowserEnd::begin(Stage stage, Instant now) {
  stage_ = stage;
  repeat_step(now);
}

void BrowserEnd::repeat_step(Instant now) {
  repeat_at_ = now + (is_open() ? consent_interval : step_interval);
  if (stage_ == Stage::checking || is_open()) send_(browser_check(username_, key_, random_bytes<12>(entropy_)));
  if (stage_ == Stage::shaking) std::ranges::for_each(dtls_->flight(), send_);
  if (stage_ == Stage::initiating) send_chunk(ChunkType::init, 0, {browser_init(own_tag_, next_tsn_)});
  if (stage_ == Stage::echoing) send_chunk(ChunkType::cookie_echo, 0, {state_cookie_});
}

void BrowserEnd::update(Instant now) {
  if (now >= repeat_at_) repeat_step(now);
  if (unacked_ > 0 && now >= sack_due_) send_sack();
}

void BrowserEnd::receive(ByteView datagram, Instant now, const Sink& deliver) {
  if (stage_ == Stage::closed) return;
  if (stage_ == Stage::checking) {
    const auto answer = read_stun(datagram);
    if (!answer || answer->type != StunType::success || !key_.has_signed(*answer)) return;
    dtls_.emplace(dtls_context());
    return begin(Stage::shaking, now);
  }
  for (const DtlsRecord& record : read_records(datagram)) {
    DtlsSession::Buffer buffer;
    if (stage_ == Stage::shaking) {
      if (dtls_->shake(record)) repeat_step(now);
      if (dtls_->established()) begin(Stage::initiating, now);
    } else if (const auto packet = read_sctp(dtls_->open(record, buffer)); packet && packet->tag == own_tag_) {
      ByteView chunks = packet->chunks;
      while (const auto chunk = next_item(chunks)) take_chunk(*chunk, now, deliver);
      if (unacked_ >= 2 || (unacked_ > 0 && !beyond_.empty())) send_sack();
    }
    if (dtls_->ended()) stage_ = Stage::closed;
  }
}

void BrowserEnd::take_chunk(const SctpItem& chunk, Instant now, const Sink& deliver) {
  const ChunkType type = chunk.type();
  if (type == ChunkType::init_ack && stage_ == Stage::initiating) take_init_ack(chunk.value, now);
  if (type == ChunkType::cookie_ack && stage_ == Stage::echoing) begin(Stage::open, now);
  if (type == ChunkType::heartbeat) send_chunk(ChunkType::heartbeat_ack, 0, {chunk.value});
  if (type == ChunkType::abort) stage_ = Stage::closed;
  if (!is_open() || (type != ChunkType::data && type != ChunkType::forward_tsn)) return;

  FieldReader in(chunk.value);
  const std::int64_t tsn = unwrap(read_be32(in), 32, cumulative_);
  if (unacked_++ == 0) sack_due_ = now + 200ms;
  if (type == ChunkType::forward_tsn) return advance_to(tsn);
  if (tsn <= cumulative_ || !beyond_.insert(tsn).second) return;
  advance_to(cumulative_);
  deliver(chunk.value.subspan(12));
}

void BrowserEnd::take_init_ack(ByteView value, Instant now) {
  FieldReader in(value);
  server_tag_ = read_be32(in);
  in.bytes(8);
  cumulative_ = std::int64_t{read_be32(in)} - 1;
  ByteView parameters = in.rest();
  while (const auto parameter = next_item(parameters)) {
    if (parameter->kind == 7) state_cookie_.assign(parameter->value.begin(), parameter->value.end());
  }
  begin(Stage::echoing, now);
}

void BrowserEnd::advance_to(std::int64_t tsn) {
  cumulative_ = std::max(cumulative_, tsn);
  for (; !beyond_.empty() && *beyond_.begin() <= cumulative_ + 1; beyond_.erase(beyond_.begin())) {
    cumulative_ = std::max(cumulative_, *beyond_.begin());
  }
}

void BrowserEnd::add_sack(SctpWriter& out) {
  std::array<std::uint8_t, 80> buffer{};
  FieldWriter gaps(buffer);
  for (const std::int64_t tsn : beyond_) {
    if (gaps.written().size() == buffer.size()) break;
    if (!beyond_.contains(tsn - 1)) write_be(gaps, tsn - cumulative_, 2);
    if (!beyond_.contains(tsn + 1)) write_be(gaps, tsn - cumulative_, 2);
  }
  out.add(ChunkType::sack, 0,
          {be_bytes<4>(cumulative_), be_bytes<4>(browser_window), be_bytes<2>(gaps.written().size() / 4),
           be_bytes<2>(0), gaps.written()});
  unacked_ = 0;
}

void BrowserEnd::send_sack() {
  SctpWriter out;
  add_sack(out);
  send_packet(out.finish(server_tag_));
}

void BrowserEnd::send(ByteView message) {
  if (!is_open()) return;
  SctpWriter out;
  if (unacked_ > 0 && message.size() < 1000) add_sack(out);
  out.add(ChunkType::data, unordered_data | first_fragment | last_fragment,
          {be_bytes<4>(next_tsn_++), be_bytes<8>(binary_message), message});
  send_packet(out.finish(server_tag_));
}

void BrowserEnd::send_chunk(ChunkType type, std::uint8_t flags, std::initializer_list<ByteView> parts) {
  SctpWriter out;
  out.add(type, flags, parts);
  send_packet(out.finish(server_tag_));
}

void BrowserEnd::send_packet(ByteView packet) {
  DtlsSession::Buffer buffer;
  if (const ByteView record = dtls_ ? dtls_->seal(packet, buffer) : ByteView(); !record.empty()) send_(record);
}

void BrowserEnd::close() {
  DtlsSession::Buffer buffer;
  if (const ByteView record = dtls_ ? dtls_->seal_close(buffer) : ByteView(); !record.empty()) send_(record);
  stage_ = Stage::closed;
}

}  // namespace gridfire
