#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

/// All downloads together queue no more than this on a tick, and hold no more than that, so that a crowd of them does
/// not disturb those who are playing.
constexpr std::size_t bytes_a_tick = std::size_t{256} << 10;
constexpr std::size_t bytes_held = std::size_t{16} << 20;
constexpr std::size_t widest_window = std::size_t{400} << 10;
constexpr std::size_t chunk_size = decltype(MapChunk::bytes)::limit;

}  // namespace

void offer_map(HostState& host, Seat& seat) {
  const Round& round = host.round;
  Client& client = *seat.client;
  client.has_map = client.asked_for_map = false;
  client.bundle_sent.reset();
  client.viewer = {.player = seat.id};
  client.inputs = {};
  // The counters start again with each match, which must not pass for a press.
  client.last_input.presses = {};
  client.scoreboard_due = {};
  host.inputs[index_of(seat.id)] = {};
  tell(client, MapOffer{round.epoch, round.map->name, round.map->hash, std::ssize(round.map->bundle), host.world().now,
                        host.settings.rules});
}

void take_map_reply(HostState& host, Seat& seat, const MapReply& reply) {
  Client& client = *seat.client;
  if (reply.epoch != host.round.epoch) return;
  if (reply.have) {
    if (!std::exchange(client.has_map, true)) host.newcomers_wait = true;
    client.bundle_sent.reset();
  } else if (!std::exchange(client.asked_for_map, true)) {
    // Even if it has said that it has the map: epochs come round, so that may have been of an earlier one.
    client.bundle_sent = 0;
  }
}

void send_map_chunks(HostState& host) {
  const ByteView bundle = host.round.map->bundle;
  const auto downloads =
      std::ranges::count_if(host.seats, [](const Seat& s) { return s.client && s.client->bundle_sent; });
  if (downloads == 0) return;
  const std::size_t window = std::clamp(bytes_held / downloads, chunk_size * 2, widest_window);
  std::size_t queued = 0;
  // Each tick starts with another seat.
  for (std::size_t i = 0; i < host.seats.size(); ++i) {
    Client* client = host.seats[(i + host.counters.ticks * 61) % host.seats.size()].client.get();
    if (client == nullptr || !client->bundle_sent) continue;
    std::size_t& sent = *client->bundle_sent;
    while (sent < bundle.size() && client->connection->backlog() < window && queued < bytes_a_tick) {
      MapChunk chunk{.epoch = host.round.epoch};
      chunk.bytes.assign(bundle.subspan(sent, std::min(chunk_size, bundle.size() - sent)));
      tell(*client, chunk);
      sent += chunk.bytes.size();
      queued += chunk.bytes.size();
    }
    host.listener.flush(client->peer, host.now);
  }
}

}  // namespace gridfire
