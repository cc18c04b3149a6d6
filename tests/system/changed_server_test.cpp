// What a client makes of a server that does not keep to the protocol.

#include <gmock/gmock.h>

#include "common/net/listener.hpp"
#include "common/protocol/bundle.hpp"
#include "server/host/admin_client.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

class AChangedServer : public testing::Test {
 protected:
  /// Runs for 10 ms, in which the server says `words` to its client, and returns what it sent.
  std::vector<Bytes> step(std::span<const Bytes> words) {
    now += 10ms;
    for (const Bytes& message : words) {
      if (peer && listener.contains(*peer)) std::ignore = listener.connection(*peer).queue(message);
    }
    listener.update(now);
    return std::exchange(sent, {});
  }

  void hear(ByteView datagram) { listener.receive({Address::loopback(2000)}, datagram, now); }

  /// Why a player who is told `words` gives up.
  std::string ending_after(std::vector<Bytes> words) {
    Session session({},
                    {.send = [this](ByteView datagram) { hear(datagram); },
                     .entropy = entropy,
                     .store_bundle = [](const Digest&, ByteView) { ADD_FAILURE() << "a bad map was cached"; }},
                    now);
    for (int i = 0; i < 100; ++i) {
      const std::vector<Bytes> datagrams = step(peer ? std::exchange(words, {}) : std::vector<Bytes>());
      for (const Bytes& datagram : datagrams) session.receive(datagram, now);
      session.update({}, now);
    }
    EXPECT_EQ(session.ending().cause, Ending::Cause::bad_data);
    return session.ending().text;
  }

  static std::vector<Bytes> offering(ByteView bundle, const Digest& hash) {
    MapChunk chunk;
    chunk.bytes.assign(bundle);
    const MapOffer offer{.hash = hash, .size = std::ssize(bundle), .rules = quiet_settings().rules};
    return {to_bytes(Welcome{}), to_bytes(offer), to_bytes(chunk)};
  }

  Instant now{1h};
  Entropy entropy = repeatable_entropy(1);
  std::vector<Bytes> sent;
  std::optional<Peer> peer;
  Listener listener{{.key = KeyPair::from_secret({1}), .version = protocol_version},
                    entropy,
                    [this](const Route&, ByteView datagram) { sent.emplace_back(datagram.begin(), datagram.end()); },
                    [this](const PeerEvent& event) { peer = event.peer; }};
};

TEST_F(AChangedServer, IsLeftWhenItTalksNonsense) {
  EXPECT_THAT(ending_after({Bytes{0xff, 0xff}}), testing::HasSubstr("makes no sense"));
}

TEST_F(AChangedServer, IsLeftWhenItOffersAnEmptyMap) {
  EXPECT_THAT(ending_after(offering({}, {})), testing::HasSubstr("empty or too large"));
}

TEST_F(AChangedServer, CannotPassOneMapOffAsAnother) {
  EXPECT_THAT(ending_after(offering(pack_bundle(*drawn_map("S.")), {7})),
              testing::HasSubstr("not the map that was offered"));
}

TEST_F(AChangedServer, CannotHaveABrokenMapCached) {
  const Bytes junk(100, 7);
  EXPECT_THAT(ending_after(offering(junk, hash_bundle(junk))), testing::HasSubstr("damaged"));
}

TEST_F(AChangedServer, CannotAnswerTheAdminProgramWithoutEnd) {
  AdminClient client({}, "the token", {"players"}, entropy, [this](ByteView datagram) { hear(datagram); }, now);
  const std::vector<Bytes> lines(100, to_bytes(AdminReply{.text = "more"}));
  for (int i = 0; i < 1000 && !client.result(); ++i) {
    for (const Bytes& datagram : step(lines)) client.receive(datagram, now);
    client.update(now);
  }
  EXPECT_THAT(client.result().value().lines, testing::Contains(testing::HasSubstr("longer than")));
}

}  // namespace
}  // namespace gridfire
