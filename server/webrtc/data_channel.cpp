#include "server/webrtc/data_channel.hpp"

#include "common/net/packet.hpp"

namespace gridfire {
namespace {

constexpr Duration opening_limit = 15s;
/// This is RFC 7675's limit for consent. It also ends a channel that carries no connection.
constexpr Duration silence_limit = 30s;
constexpr int quiet_updates_of_a_connection = 20;
constexpr Duration path_challenge_interval = 100ms;

}  // namespace

DataChannel::DataChannel(std::uint32_t id, const ChannelPath& proved, const DtlsContext& context,
                         const ChannelServices& services, Instant now)
    : id_(id),
      path_(proved),
      services_(services),
      dtls_(context),
      association_(services.entropy, *this),
      now_(now),
      last_used_(now) {}

bool DataChannel::receive(const ChannelPath& from, const DtlsRecord& record, Instant now) {
  if (ended()) return false;
  if (!dtls_.established() || record.type == RecordType::handshake || record.type == RecordType::change_cipher_spec) {
    return shake(record);
  }
  DtlsSession::Buffer buffer;
  const ByteView packet = dtls_.open(record, buffer);
  if (packet.empty()) return dtls_.ended();

  // Data shows that the browser has our last flight.
  handshake_records_left_ = 0;
  now_ = now;
  from_ = &from;
  association_.receive(packet, now);
  from_ = nullptr;
  if (record.sequence > newest_record_) {
    newest_record_ = record.sequence;
    if (from.route != path_.route && is_open()) challenge(from.route, record.whole.size());
  }
  return true;
}

bool DataChannel::shake(const DtlsRecord& record) {
  if (handshake_records_left_ == 0 || record.type == RecordType::application_data) return false;
  --handshake_records_left_;
  // A browser that misses our answer repeats its own flight, so the server needs no timer. The first flight begins
  // with a ClientHello, and the second ends with the first sealed record.
  const bool is_repeat = dtls_.established() ? record.epoch > 0 : read_client_hello(record).has_value();
  if (dtls_.shake(record) || is_repeat) {
    for (const Bytes& datagram : dtls_.flight()) services_.send(path_.route, datagram);
  }
  return true;
}

/// Whoever sees a record can send it on from anywhere, so a new route is used only once the browser has answered on it.
void DataChannel::challenge(const Route& route, std::size_t most_bytes) {
  if (move_ && now_ - move_->challenged_at < path_challenge_interval) return;
  const std::uint64_t token = move_ && move_->route == route ? move_->token : random_number(services_.entropy);
  SctpWriter out;
  const ByteView heartbeat = association_.write_heartbeat(token, out);
  if (record_overhead + heartbeat.size() > most_bytes) return;
  move_ = {route, token, now_};
  DtlsSession::Buffer buffer;
  services_.send(route, dtls_.seal(heartbeat, buffer));
}

void DataChannel::take_echo(std::uint64_t token) {
  if (!move_ || move_->token != token || move_->route != from_->route) return;
  path_ = *from_;
  move_.reset();
}

void DataChannel::take_message(ByteView message) {
  // The route changes with the origin, so that the listener takes note of the new one.
  const Route route{.remote = path_.origin.address(), .carrier = Carrier::data_channel, .channel = id_};
  services_.deliver(route, path_.origin, message, now_);
}

void DataChannel::transmit(ByteView packet) {
  DtlsSession::Buffer buffer;
  if (const ByteView record = dtls_.seal(packet, buffer); !record.empty()) services_.send(path_.route, record);
}

void DataChannel::send(ByteView message, Instant now) {
  if (read_packet_header(message, false)) {
    last_used_ = now;
    updates_until_vacant_ = quiet_updates_of_a_connection;
  }
  association_.send(message, now);
}

void DataChannel::update(Instant now) {
  if (now - std::min(now_, last_used_) >= (is_open() ? silence_limit : opening_limit)) return close();
  updates_until_vacant_ = std::max(updates_until_vacant_ - 1, 0);
  association_.update(now);
}

void DataChannel::close() {
  association_.abort();
  DtlsSession::Buffer buffer;
  if (const ByteView record = dtls_.seal_close(buffer); !record.empty()) services_.send(path_.route, record);
}

}  // namespace gridfire
