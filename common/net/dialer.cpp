#include "common/net/dialer.hpp"

#include "common/core/random.hpp"
#include "common/net/handshake/noise.hpp"
#include "common/net/handshake/plain_packet.hpp"

namespace gridfire {
namespace {

/// After this, the server has probably forgotten a handshake that it answered.
constexpr Duration confirmation_timeout = 3s;
constexpr int close_copies = 3;

}  // namespace

/// One try at a handshake, under one ephemeral key.
struct Dialer::Attempt {
  KeyPair ephemeral;
  Bytes initiation;
  std::uint64_t nonce = 0;
  Random dice;
  std::optional<Cookie> cookie;
  Instant sent_at;
  Instant retry_at;
};

Dialer::Dialer(DialerSettings settings, Entropy entropy, SendToServer send, Instant now)
    : settings_(settings), entropy_(std::move(entropy)), send_(std::move(send)), started_(now) {
  start_attempt();
}

Dialer::Dialer(Dialer&&) noexcept = default;
Dialer& Dialer::operator=(Dialer&&) noexcept = default;
Dialer::~Dialer() = default;

void Dialer::start_attempt() {
  connection_.reset();
  attempt_ = std::make_unique<Attempt>();
  attempt_->ephemeral = KeyPair::generate(entropy_);
  attempt_->nonce = random_number(entropy_);
  attempt_->dice.state = attempt_->nonce;
  std::array<std::uint8_t, 8> payload{};
  FieldWriter(payload).number(settings_.first_packet_number, payload.size());
  attempt_->initiation = noise_initiation(attempt_->ephemeral.public_key, payload);
}

void Dialer::send_handshake(Instant now) {
  attempt_->sent_at = now;
  // At random, so that a crowd that started together spreads over the server's ticks.
  attempt_->retry_at = now + attempt_->dice.between(100, 300) * 1ms;
  DatagramBuffer buffer;
  if (connection_) return send_(connection_->seal({}, now, buffer).datagram);

  std::array<std::uint8_t, sizeof(Cookie) + initiation_size> body{};
  FieldWriter out(body);
  out.bytes(attempt_->cookie.value_or(Cookie{}));
  out.bytes(attempt_->initiation);
  send_(write_plain_packet({PlainKind::hello, settings_.version, attempt_->nonce, body}, buffer));
}

void Dialer::receive_handshake(ByteView datagram, Instant now) {
  const auto packet = read_plain_packet(datagram);
  if (!packet || packet->nonce != attempt_->nonce) return;
  server_version_ = packet->version;
  if (packet->kind == PlainKind::wrong_version && packet->version != settings_.version) {
    state_ = DialState::wrong_version;
  } else if (packet->kind == PlainKind::busy) {
    state_ = DialState::busy;
  } else if (packet->kind == PlainKind::response) {
    accept_response(packet->body, now);
  } else if (packet->kind == PlainKind::cookie && packet->body.size() == sizeof(Cookie)) {
    const bool first = !attempt_->cookie;
    std::ranges::copy(packet->body, attempt_->cookie.emplace().begin());
    answered_ = true;
    if (first) send_handshake(now);
  }
}

void Dialer::accept_response(ByteView response, Instant now) {
  const auto outcome =
      noise_finish(handshake_prologue(settings_.version), attempt_->initiation, attempt_->ephemeral, response);
  if (!outcome) return;
  FieldReader payload(outcome->response);
  const auto id = static_cast<std::uint32_t>(payload.number(4));
  const std::uint64_t first_received = payload.number(8);
  if (!payload.ok() || first_received > max_first_packet_number) return;

  server_key_ = outcome->responder_identity;
  if (settings_.expected_key && server_key_ != *settings_.expected_key) {
    state_ = DialState::key_differs;
    return;
  }
  connection_ =
      std::make_unique<Connection>(ConnectionSetup{.id = id,
                                                   .send_key = outcome->initiator_key,
                                                   .receive_key = outcome->responder_key,
                                                   .hash = outcome->hash,
                                                   .first_sent = settings_.first_packet_number,
                                                   .first_received = static_cast<PacketNumber>(first_received),
                                                   .rtt = now - attempt_->sent_at},
                                   now);
  send_handshake(now);
}

std::optional<OpenedPacket> Dialer::receive(ByteView datagram, Instant now) {
  if (state_ != DialState::connecting && state_ != DialState::connected) return std::nullopt;
  if (!connection_) {
    receive_handshake(datagram, now);
    return std::nullopt;
  }
  const auto packet = connection_->open(datagram, now, opened_);
  if (!packet) return std::nullopt;
  attempt_.reset();
  state_ = packet->close ? DialState::closed_by_server : DialState::connected;
  if (!packet->close) return packet;
  close_reason_.assign(packet->payload.begin(), packet->payload.end());
  return std::nullopt;
}

void Dialer::update(Instant now) {
  if (state_ == DialState::connecting) {
    if (now - started_ >= settings_.connect_timeout * (answered_ ? 3 : 1)) {
      state_ = answered_ ? DialState::busy : DialState::no_answer;
      return;
    }
    if (connection_ && now - connection_->last_heard() >= confirmation_timeout) start_attempt();
    if (now >= attempt_->retry_at) send_handshake(now);
  } else if (state_ == DialState::connected) {
    if (now - connection_->last_heard() >= settings_.timeout) {
      state_ = DialState::timed_out;
      return;
    }
    while (connection_->packet_due(now)) send({}, now);
  }
}

PacketNumber Dialer::send(ByteView payload, Instant now) {
  DatagramBuffer buffer;
  const SealedPacket packet = connection_->seal(payload, now, buffer);
  send_(packet.datagram);
  return packet.number;
}

void Dialer::close(ByteView reason, Instant now) {
  if (state_ != DialState::connecting && state_ != DialState::connected) return;
  state_ = DialState::closed;
  if (!connection_) return;
  DatagramBuffer buffer;
  const ByteView datagram = connection_->seal_close(reason, now, buffer);
  for (int i = 0; i < close_copies; ++i) send_(datagram);
}

}  // namespace gridfire
