#include "tests/support/channel/channel_rig.hpp"

#include "server/webrtc/network_order.hpp"
#include "tests/support/channel/seeded_openssl.hpp"

namespace gridfire {

ChannelRig::ChannelRig(const ChannelLimits& limits, std::uint64_t seed)
    : random{seed},
      entropy([this](ByteSpan out) {
        std::ranges::generate(out, [this] { return static_cast<std::uint8_t>(random.next()); });
      }),
      up(random.next()),
      down(random.next()) {
  seed_openssl(seed);
  const auto send = [this](const Route& route, ByteView datagram) {
    check_range(std::ssize(datagram), 1, max_record_size);
    tap_down(route, datagram);
    down.send(route, datagram, now);
  };
  const auto echo = [this](const Route& route, const Origin& origin, ByteView message, Instant) {
    ++messages;
    last_origin = origin;
    server->send(route, message);
  };
  server.emplace(limits, ChannelServices{entropy, send, echo});
}

ChannelRig::Browser& ChannelRig::dial(const Route& route) {
  Browser& browser = browsers.emplace_back();
  browser.route = route;
  const auto send = [this, &browser](ByteView datagram) {
    tap_up(browser.route, datagram);
    up.send(browser.route, datagram, now);
  };
  browser.end.emplace(server->access(), entropy, send, now);
  return browser;
}

ChannelRig::Browser& ChannelRig::open(const Route& route) {
  Browser& browser = dial(route);
  run_until([&] { return browser.end->is_open(); }, 5s);
  return browser;
}

bool ChannelRig::inject(const Route& route, ByteView datagram) {
  return server->receive(route, Origin(route.remote), datagram, now);
}

void ChannelRig::step() {
  now += 10ms;
  up.deliver(now, [this](const Route& route, ByteView datagram) { inject(route, datagram); });
  if (now.time_since_epoch() % DataChannels::update_interval == 0ms) server->update(now);
  down.deliver(now, [this](const Route& route, ByteView datagram) {
    for (Browser& browser : browsers) {
      if (route != browser.route && route != browser.other) continue;
      browser.end->receive(datagram, now,
                           [&](ByteView echo) { browser.echoes.emplace_back(echo.begin(), echo.end()); });
    }
  });
  for (Browser& browser : browsers) browser.end->update(now);
}

bool ChannelRig::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = now + limit; !done() && now < end;) step();
  return done();
}

void ChannelRig::run(Duration length) {
  run_until([] { return false; }, length);
}

bool ChannelRig::echoes(Browser& browser) {
  auto bytes = random_bytes<24>(entropy);
  bytes[0] = 0;
  const Bytes message(bytes.begin(), bytes.end());
  browser.end->send(message);
  run(100ms);
  return std::ranges::count(browser.echoes, message) == 1;
}

AssociationRig::AssociationRig() : association([](ByteSpan out) { std::ranges::fill(out, 0xff); }, *this) {}

Bytes AssociationRig::initiate() {
  put(ChunkType::init, 0, {browser_init(peer_tag, peer_first_tsn)});
  FieldReader in(sent.back().value);
  tag = read_be32(in);
  in.bytes(8);
  first_tsn = read_be32(in);
  ByteView parameters = in.rest();
  const ByteView cookie = next_item(parameters).value().value;
  return {cookie.begin(), cookie.end()};
}

void AssociationRig::open() {
  put(ChunkType::cookie_echo, 0, {initiate()});
  sent.clear();
}

void AssociationRig::put(ChunkType type, std::uint8_t flags, std::initializer_list<ByteView> parts) {
  SctpWriter out;
  out.add(type, flags, parts);
  association.receive(out.finish(tag), now);
}

void AssociationRig::put_data(std::uint32_t tsn, ByteView data, std::uint8_t flags) {
  put(ChunkType::data, unordered_data | flags, {be_bytes<4>(peer_first_tsn + tsn), be_bytes<8>(binary_message), data});
}

void AssociationRig::transmit(ByteView packet) {
  check_range(std::ssize(packet), sctp_header_size, max_sctp_packet_size);
  SctpPacket read = read_sctp(packet).value();
  while (const auto chunk = next_item(read.chunks)) {
    sent.push_back({chunk->type(), chunk->flags(), Bytes(chunk->value.begin(), chunk->value.end()), read.tag});
  }
}

}  // namespace gridfire
