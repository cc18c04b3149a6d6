#include "tests/support/transport/transport_rig.hpp"

#include <algorithm>

namespace gridfire {
namespace {

ConnectionSetup fixed_setup(bool is_server, PacketNumber first) {
  const Key down{1};
  const Key up{2};
  return {.is_server = is_server,
          .id = 0x0a0b0c0d,
          .send_key = is_server ? down : up,
          .receive_key = is_server ? up : down,
          .first_sent = first,
          .first_received = first};
}

ListenerSettings with_identity(ListenerSettings settings) {
  settings.key = TransportRig::server_key();
  settings.version = TransportRig::version;
  return settings;
}

void collect(Connection& connection, Inbox& inbox) {
  while (const auto message = connection.next_message()) inbox.messages.emplace_back(message->begin(), message->end());
  while (const auto receipt = connection.next_receipt()) inbox.receipts.push_back(*receipt);
}

ByteView zeros(std::size_t count) {
  static constexpr DatagramBuffer bytes{};
  return ByteView(bytes).first(count);
}

}  // namespace

Entropy repeatable_entropy(std::uint64_t seed) {
  return [random = std::make_shared<Random>(Random{scramble(seed)})](ByteSpan out) {
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(random->next());
  };
}

ConnectionPair::ConnectionPair(PacketNumber first)
    : server(fixed_setup(true, first), now), client(fixed_setup(false, first), now) {}

KeyPair TransportRig::server_key() { return KeyPair::from_secret({42}); }

TransportRig::TransportRig(ListenerSettings settings, std::uint64_t seed)
    : up(2 * seed),
      down(2 * seed + 1),
      listener(
          with_identity(std::move(settings)), repeatable_entropy(2 * seed),
          [this](const Route& route, ByteView datagram) {
            tap_down(route, datagram);
            down.send(route, datagram, now);
          },
          [this](const PeerEvent& event) { handle(event); }),
      entropy_(repeatable_entropy(2 * seed + 1)) {}

TransportRig::Client& TransportRig::dial(DialerSettings settings, std::optional<Address> from) {
  const std::size_t number = clients.size();
  Client& client = clients.emplace_back();
  client.address = from.value_or(
      Address::v4({10, 0, static_cast<std::uint8_t>(number >> 8), static_cast<std::uint8_t>(number)}, 50000));
  if (settings.version == 0) settings.version = version;
  const auto send = [this, &client](ByteView datagram) {
    tap_up({client.address}, datagram);
    up.send({client.address}, datagram, now);
  };
  client.dialer.emplace(settings, entropy_, send, now);
  return client;
}

TransportRig::Client& TransportRig::connect(DialerSettings settings, std::optional<Address> from) {
  Client& client = dial(settings, from);
  run_until([&] { return client.dialer->state() != DialState::connecting; });
  return client;
}

void TransportRig::handle(const PeerEvent& event) {
  if (event.kind == PeerEvent::Kind::connected) {
    guest_at_.resize(std::max<std::size_t>(guest_at_.size(), event.peer.index + 1));
    guest_at_[event.peer.index] = &guests.emplace_back(Guest{.peer = event.peer});
    return;
  }
  Guest& guest = *guest_at_[event.peer.index];
  if (event.kind == PeerEvent::Kind::packet) {
    if (!event.payload.empty()) guest.inbox.payloads.push_back(event.number);
    collect(listener.connection(event.peer), guest.inbox);
  } else {
    guest.end = event.kind;
    guest.reason.assign(event.payload.begin(), event.payload.end());
  }
}

void TransportRig::tick() {
  constexpr Duration half_tick = Duration(1s) / ticks_per_second / 2;
  now += half_tick;
  down.deliver(now, [&](const Route& route, ByteView datagram) {
    const auto client = std::ranges::find(clients, route.remote, &Client::address);
    if (client == clients.end()) return;
    if (const auto packet = client->dialer->receive(datagram, now)) {
      if (!packet->payload.empty()) client->inbox.payloads.push_back(packet->number);
      collect(client->dialer->connection(), client->inbox);
    }
  });
  for (Client& client : clients) {
    if (input_size > 0 && client.dialer->state() == DialState::connected) client.dialer->send(zeros(input_size), now);
    client.dialer->update(now);
  }

  now += half_tick;
  up.deliver(now, [&](const Route& route, ByteView datagram) { listener.receive(route, datagram, now); });
  const bool snapshot_due = ++ticks_ % 2 == 0;
  for (const Guest& guest : guests) {
    if (!listener.contains(guest.peer)) continue;
    const Connection& connection = listener.connection(guest.peer);
    if (const std::size_t size = std::min(snapshot_size, connection.payload_budget(now)); snapshot_due && size > 0) {
      listener.send(guest.peer, zeros(size), now);
      ++snapshots_sent;
    } else if (connection.backlog() > 0) {
      listener.flush(guest.peer, now);
    }
  }
  listener.update(now);
}

void TransportRig::run(Duration time) {
  run_until([] { return false; }, time);
}

bool TransportRig::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = now + limit; !done(); tick()) {
    if (now >= end) return false;
  }
  return true;
}

}  // namespace gridfire
