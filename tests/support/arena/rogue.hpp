#pragma once

#include "common/net/dialer.hpp"
#include "common/net/handshake/identity.hpp"
#include "common/protocol/input_packet.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {

/// A changed client: it joins an arena's host over a perfect link, and then sends whatever a test likes.
class Rogue {
 public:
  explicit Rogue(Arena& arena, std::uint16_t version = protocol_version)
      : arena_(arena),
        dialer(
            {.version = version}, arena.entropy(),
            [this](ByteView datagram) { arena_.host().receive({address_}, datagram, arena_.now()); }, arena.now()) {
    arena.to_others = [this](const Route&, ByteView datagram) {
      inbox_.emplace_back(datagram.begin(), datagram.end());
    };
    for (int i = 0; i < 20 && dialer.state() == DialState::connecting; ++i) tick();
  }

  void join() {
    say(Join{.name = "Rogue"});
    while (!offer) tick();
    say(MapReply{offer->epoch, true});
    for (int i = 0; i < 5; ++i) tick();
  }

  [[nodiscard]] IdentityProof proof_of(const Key& secret) const {
    const SignedHandshake made = sign_handshake(dialer.connection().handshake_hash(), dialer.server_key(), secret);
    return {made.identity, made.signature};
  }

  /// A `Join` that names no identity gets the rogue's own.
  void say(ClientMessage message) const {
    auto* request = std::get_if<Join>(&message);
    if (request != nullptr && request->identity.key == Identity{}) request->identity = proof_of({66});
    std::ignore = dialer.connection().queue(to_bytes(message));
  }

  void send(const Input& input, Ticks ahead = Ticks{1}) {
    InputPacket packet{.newest = arena_.world().now + ahead, .count = InputPacket::most};
    packet.inputs.fill(input);
    std::array<std::uint8_t, 128> room{};
    dialer.send(write_inputs(packet, room), arena_.now());
  }

  /// Reads, and lets the arena run for a tick.
  void tick() {
    for (const Bytes& datagram : std::exchange(inbox_, {})) {
      const auto packet = deaf ? std::nullopt : dialer.receive(datagram, arena_.now());
      if (!packet) continue;
      if (!packet->payload.empty()) heard.push_back({false, Bytes(packet->payload.begin(), packet->payload.end())});
      while (const auto bytes = dialer.connection().next_message()) {
        heard.push_back({true, Bytes(bytes->begin(), bytes->end())});
        const ServerMessage message = from_bytes<ServerMessage>(*bytes).value();
        if (const auto* welcome = std::get_if<Welcome>(&message))
          std::tie(id, token) = std::tie(welcome->you, welcome->token);
        if (const auto* offered = std::get_if<MapOffer>(&message)) offer = *offered;
      }
    }
    dialer.update(arena_.now());
    arena_.run(std::chrono::ceil<Duration>(Ticks{1}));
  }

 private:
  Arena& arena_;
  Address address_ = Address::v4({192, 0, 2, 66}, 666);
  std::vector<Bytes> inbox_;

 public:
  struct Heard {
    bool reliable = false;
    Bytes bytes;
  };

  Dialer dialer;
  std::vector<Heard> heard;
  std::optional<ReturnToken> token;
  EntityId id = nobody;
  std::optional<MapOffer> offer;
  bool deaf = false;
};

}  // namespace gridfire
