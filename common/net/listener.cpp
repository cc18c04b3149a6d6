#include "common/net/listener.hpp"

#include "common/core/error.hpp"
#include "common/core/prefetch.hpp"
#include "common/net/handshake/gate.hpp"
#include "common/net/handshake/noise.hpp"
#include "common/net/link_table.hpp"
#include "common/net/status_query.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_connections = 8192;
constexpr Duration sweep_interval = 50ms;
constexpr Duration challenge_interval = 100ms;
/// A challenge has 30 bytes and an ack mask of up to 15. A client must send as many to draw one.
constexpr std::size_t longest_challenge = 45;
constexpr Duration disconnect_interval = 100ms;
constexpr int disconnect_repeats = 3;

/// A sealed close, which needs no link to be sent again.
struct RepeatedClose {
  Route route;
  Bytes datagram;
  Instant due;
  int repeats = 0;
};

}  // namespace

class Listener::State {
 public:
  State(ListenerSettings settings, Entropy entropy, SendDatagram send, Handler handler)
      : links(settings.max_connections),
        settings_(std::move(settings)),
        entropy_(std::move(entropy)),
        send_(std::move(send)),
        handler_(std::move(handler)),
        gate_(entropy_, settings_.crowd_per_origin) {}

  void receive(const Route& route, const Origin& origin, ByteView datagram, Instant now) {
    ++counters.traffic.packets_received;
    counters.traffic.bytes_received += datagram.size();
    if (const auto header = read_packet_header(datagram, true)) {
      Link* link = links.find(*header->connection_id);
      if (link != nullptr && receive_sealed(*link, route, origin, datagram, now)) return;
    } else if (const auto packet = read_plain_packet(datagram)) {
      if (packet->kind == PlainKind::hello) return receive_hello(route, origin, *packet, now);
      if (packet->kind == PlainKind::status_query) return answer_status(route, *packet);
    }
    ++counters.junk;
  }

  void update(Instant now) {
    abandon_half_open(now);
    repeat_disconnects(now);

    // Each call visits its share of the links, so that no tick pays for them all.
    const auto count = std::ssize(links.by_index());
    const Duration elapsed = std::clamp(now - swept_at_, Duration::zero(), sweep_interval);
    swept_at_ = now;
    for (auto visits = (count * elapsed + sweep_interval - 1ns) / sweep_interval; visits > 0; --visits) {
      swept_index_ = (swept_index_ + 1) % count;
      Link* link = links.by_index()[swept_index_];
      if (link == nullptr) continue;
      if (now - link->connection.last_heard() < settings_.timeout) {
        flush(*link, now);
      } else {
        end(*link, {.kind = PeerEvent::Kind::timed_out, .peer = link->peer});
      }
    }
    // This comes last, because a server whose last link has timed out sleeps, and would keep it meanwhile.
    links.release_removed();
  }

  PacketNumber send(Link& link, ByteView payload, Instant now) {
    const SealedPacket packet = link.connection.seal(payload, now, outgoing_);
    transmit(link.route, packet.datagram);
    return packet.number;
  }

  void flush(Link& link, Instant now) {
    while (link.connection.packet_due(now)) send(link, {}, now);
  }

  void close(Link& link, ByteView reason, Instant now) {
    const ByteView datagram = link.connection.seal_close(reason, now, outgoing_);
    // Twice, as a server that is shutting down does not stay for the repeats.
    transmit(link.route, datagram);
    transmit(link.route, datagram);
    if (disconnects.size() < most_connections) {
      disconnects.push_back({link.route, Bytes(datagram.begin(), datagram.end()), now + disconnect_interval});
    }
    links.remove(link);
  }

  LinkTable links;
  std::deque<RepeatedClose> disconnects;
  ListenerCounters counters;

 private:
  void transmit(const Route& route, ByteView datagram) {
    ++counters.traffic.packets_sent;
    counters.traffic.bytes_sent += datagram.size();
    send_(route, datagram);
  }

  void answer(const Route& route, const PlainPacket& request, PlainKind kind, ByteView body = {}) {
    transmit(route, write_plain_packet({kind, settings_.version, request.nonce, body}, outgoing_));
  }

  void answer_status(const Route& route, const PlainPacket& query) {
    const Bytes status = settings_.status ? settings_.status() : Bytes();
    if (status.size() <= max_status_size) answer(route, query, PlainKind::status_answer, status);
  }

  [[nodiscard]] bool has_room_for(const Origin& origin) const {
    return links.established() < settings_.max_connections &&
           (origin.is_this_machine() || links.established_from(origin) < settings_.max_connections_per_origin);
  }

  void receive_hello(const Route& route, const Origin& origin, const PlainPacket& hello, Instant now) {
    if (hello.version != settings_.version) {
      ++counters.wrong_version;
      return answer(route, hello, PlainKind::wrong_version);
    }
    FieldReader body(hello.body);
    if (!gate_.accepts(body.bytes(sizeof(Cookie)), route, hello.nonce, now)) {
      return answer(route, hello, PlainKind::cookie, gate_.cookie(route, hello.nonce, now));
    }
    const ByteView initiation = body.bytes(initiation_size);
    Link* earlier = links.find_half_open(route);
    if (earlier != nullptr && std::ranges::equal(earlier->initiation, initiation)) {
      return answer(route, hello, PlainKind::response, earlier->response);
    }
    if (!has_room_for(origin)) {
      ++counters.refused_busy;
      return answer(route, hello, PlainKind::busy);
    }
    if (!gate_.admit(origin, now)) {
      ++counters.handshakes_limited;
      return;
    }
    if (earlier != nullptr) links.remove(*earlier);
    abandon_half_open(now);
    if (const Link* link = respond(route, origin, initiation, now)) {
      ++counters.handshakes;
      answer(route, hello, PlainKind::response, link->response);
    } else {
      ++counters.junk;
    }
  }

  Link* respond(const Route& route, const Origin& origin, ByteView initiation, Instant now) {
    const std::uint64_t first_received = FieldReader(initiation.subspan(sizeof(PublicKey))).number(8);
    if (first_received > max_first_packet_number) return nullptr;
    const std::uint32_t id = links.next_id(static_cast<std::uint16_t>(random_number(entropy_)));
    std::array<std::uint8_t, 12> payload{};
    FieldWriter out(payload);
    out.number(id, 4);
    out.number(settings_.first_packet_number, 8);
    auto outcome = noise_respond(handshake_prologue(settings_.version), initiation, settings_.key,
                                 KeyPair::generate(entropy_), payload);
    if (!outcome) return nullptr;

    Link& link = links.add_half_open({.is_server = true,
                                      .id = id,
                                      .send_key = outcome->responder_key,
                                      .receive_key = outcome->initiator_key,
                                      .hash = outcome->hash,
                                      .first_sent = settings_.first_packet_number,
                                      .first_received = static_cast<PacketNumber>(first_received)},
                                     route, origin, now);
    link.initiation.assign(initiation.begin(), initiation.end());
    link.response = std::move(outcome->response);
    return &link;
  }

  bool receive_sealed(Link& link, const Route& route, const Origin& origin, ByteView datagram, Instant now) {
    const auto packet = link.connection.open(datagram, now, incoming_);
    if (!packet) return false;
    if (link.half_open()) {
      if (packet->close || !has_room_for(link.first_origin)) {
        links.remove(link);
        return true;
      }
      links.establish(link);
      // The client waits to hear that its keys work.
      send(link, {}, now);
      handler_({.kind = PeerEvent::Kind::connected, .peer = link.peer});
      if (links.find(link.peer) == nullptr) return true;
    }
    PeerEvent event{.peer = link.peer, .number = packet->number, .payload = packet->payload};
    if (packet->close) {
      event.kind = PeerEvent::Kind::closed;
      end(link, event);
    } else {
      if (route != link.route) {
        link.bytes_from_elsewhere += datagram.size();
        follow(link, route, origin, *packet, now);
      }
      handler_(event);
    }
    return true;
  }

  /// Whoever sees a packet can send it on from anywhere, so a new route is used only once the client has answered on
  /// it.
  void follow(Link& link, const Route& route, const Origin& origin, const OpenedPacket& packet, Instant now) {
    const bool challenged = link.move && link.move->route == route;
    if (challenged && packet.echo == link.move->token) {
      link.route = route;
      link.origin = origin;
      link.move.reset();
      ++counters.migrations;
    } else if (packet.newest && link.bytes_from_elsewhere >= longest_challenge &&
               (!link.move || now - link.move->challenged_at >= challenge_interval)) {
      link.bytes_from_elsewhere = 0;
      link.move = {route, challenged ? link.move->token : random_number(entropy_), now};
      transmit(route, link.connection.seal_challenge(link.move->token, now, outgoing_));
    }
  }

  void end(Link& link, const PeerEvent& event) {
    handler_(event);
    if (links.find(event.peer) != nullptr) links.remove(link);
  }

  void abandon_half_open(Instant now) {
    while (Link* link = links.half_open_to_abandon(now)) links.remove(*link);
  }

  void repeat_disconnects(Instant now) {
    while (!disconnects.empty() && disconnects.front().due <= now) {
      RepeatedClose disconnect = std::move(disconnects.front());
      disconnects.pop_front();
      transmit(disconnect.route, disconnect.datagram);
      disconnect.due = now + disconnect_interval;
      if (++disconnect.repeats < disconnect_repeats) disconnects.push_back(std::move(disconnect));
    }
  }

  ListenerSettings settings_;
  Entropy entropy_;
  SendDatagram send_;
  Handler handler_;
  Gate gate_;
  Instant swept_at_;
  std::ptrdiff_t swept_index_ = 0;
  DatagramBuffer incoming_{};
  DatagramBuffer outgoing_{};
};

Listener::Listener(ListenerSettings settings, Entropy entropy, SendDatagram send, Handler handler) {
  if (settings.max_connections > most_connections)
    throw Error("A server takes at most {} connections.", most_connections);
  state_ = std::make_unique<State>(std::move(settings), std::move(entropy), std::move(send), std::move(handler));
}

Listener::~Listener() = default;

void Listener::receive(const Route& route, const Origin& origin, ByteView datagram, Instant now) {
  state_->receive(route, origin, datagram, now);
}

void Listener::update(Instant now) { state_->update(now); }

PacketNumber Listener::send(Peer peer, ByteView payload, Instant now) {
  // The route loads while the packet is sealed, which gains 2%. `find` would wait for it.
  Link& link = *state_->links.by_index()[peer.index];
  prefetch_object(link.route);
  const PacketNumber number = state_->send(link, payload, now);
  state_->flush(link, now);
  return number;
}

void Listener::flush(Peer peer, Instant now) { state_->flush(*state_->links.find(peer), now); }

void Listener::close(Peer peer, ByteView reason, Instant now) {
  if (Link* link = state_->links.find(peer)) state_->close(*link, reason, now);
}

bool Listener::contains(Peer peer) const { return state_->links.find(peer) != nullptr; }
Connection& Listener::connection(Peer peer) const { return state_->links.find(peer)->connection; }
const Route& Listener::route(Peer peer) const { return state_->links.find(peer)->route; }
const Origin& Listener::origin(Peer peer) const { return state_->links.find(peer)->origin; }
std::size_t Listener::connections() const { return state_->links.established(); }
std::size_t Listener::pending() const { return state_->links.half_open() + state_->disconnects.size(); }
const ListenerCounters& Listener::counters() const { return state_->counters; }

}  // namespace gridfire
