// A client, against a server that says what a real one said, but for the changes that the fuzzer makes.

#include <cmath>

#include "common/net/listener.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/arena/rogue.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

/// A download, and then a second and a half of a fight.
std::vector<Rogue::Heard> overhear_a_match() {
  HostSettings settings = quiet_settings();
  settings.bots = 3;
  settings.match = {.enemies = 4};
  settings.rules.starting_perks = 2;
  Arena arena(open_map({16, 12}, 5), settings);
  Rogue client(arena);
  client.say(Join{.name = "A"});
  while (!client.offer) client.tick();
  for (const bool have : {false, true}) {
    for (int i = 0; i < 5; ++i) client.tick();
    client.say(MapReply{client.offer->epoch, have});
  }
  for (int i = 0; i < 90; ++i) {
    client.send({.heading = Angle{}, .firing = true});
    client.tick();
  }
  return client.heard;
}

void play_session(FuzzedDataProvider& input) {
  static const std::vector<Rogue::Heard> overheard = overhear_a_match();
  std::vector<Rogue::Heard> script = overheard;
  const bool undisturbed = input.remaining_bytes() == 0;
  for (int change = 0; change < 32 && input.remaining_bytes() > 0; ++change) {
    const auto pick = [&] { return script.begin() + input.ConsumeIntegral<std::uint8_t>() % std::ssize(script); };
    const int action = input.ConsumeIntegralInRange(0, 7);
    const auto item = pick();
    if (action < 6) disturb(item->bytes, input);
    if (action == 6) script.insert(pick(), Rogue::Heard(*item));
    if (action == 7) script.erase(item);
  }

  Instant now{1h};
  FaultyLink up;
  FaultyLink down;
  Peer peer;
  Listener server(
      {.key = TransportRig::server_key(), .version = protocol_version, .max_connections = 1}, repeatable_entropy(1),
      [&](const Route& route, ByteView bytes) { down.send(route, bytes, now); },
      [&](const PeerEvent& event) { peer = event.peer; });
  Session session({.name = "A"},
                  {.send = [&](ByteView bytes) { up.send({}, bytes, now); }, .entropy = repeatable_entropy(2)}, now);
  Input keys{.heading = Angle{}, .firing = true};
  const auto exchange = [&](Duration time) {
    now += time;
    down.deliver(now, [&](const Route&, ByteView bytes) { session.receive(bytes, now); });
    press(keys.presses.hop);
    session.update(keys, now);
    const Frame& frame = session.frame();
    for (const SeenBullet& bullet : frame.bullets) require(frame.rules->find(bullet.weapon) != nullptr);
    require(std::isfinite(frame.camera.x + frame.camera.y) && std::isfinite(session.progress()));
    up.deliver(now, [&](const Route& route, ByteView bytes) { server.receive(route, bytes, now); });
  };

  while (!server.contains(peer)) exchange(1ms);
  for (const auto& [reliable, bytes] : script) {
    if (!server.contains(peer)) return;
    if (reliable) std::ignore = server.connection(peer).queue(bytes);
    server.send(peer, ByteView(bytes).first(reliable ? 0 : std::min(bytes.size(), max_payload_size)), now);
    exchange(reliable ? 10ms : 17ms);
    // A long message takes many packets, and what follows it must not overtake it.
    for (int packets = 0; packets < 100 && server.contains(peer) && server.connection(peer).backlog() > 1000;
         ++packets) {
      server.send(peer, {}, now);
      exchange(10ms);
    }
  }
  require(!undisturbed || (session.report().snapshots > 40 && session.report().decode_errors == 0));
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::play_session(input);
  return 0;
}
