#include "server/room/map_transfer.hpp"

namespace gridfire {
namespace {

/// All downloads together queue no more than this on a tick, and hold no more than that, so that a crowd of them does
/// not disturb those who are playing.
constexpr std::size_t bytes_a_tick = std::size_t{256} << 10;
constexpr std::size_t bytes_held = std::size_t{16} << 20;
constexpr std::size_t widest_window = std::size_t{400} << 10;
constexpr std::size_t chunk_size = decltype(MapChunk::bytes)::limit;

bool is_downloading(const Seat& seat) { return seat.client && seat.client->map.bytes_sent; }

}  // namespace

void offer_map(Client& client, const LiveMatch& live) {
  // An offer holds all the rules, so a run of them would put a slow client behind.
  client.map = {.offered = !std::exchange(client.owes_map_reply, true)};
  if (client.map.offered) client.send_reliably(live.offer());
}

void take_map_reply(Client& client, const MapReply& reply, Epoch present) {
  client.owes_map_reply = false;
  if (reply.epoch != present || client.map.loaded) return;
  if (reply.have) {
    client.map = {.offered = true, .loaded = true, .loaded_in = client.connection->newest_received()};
  } else if (!client.map.bytes_sent) {
    client.map.bytes_sent = 0;
  }
}

void send_map_chunks(const Roster& roster, const LiveMatch& live, const RoomTransport& transport, std::int64_t tick) {
  const auto downloads = std::ranges::count_if(roster, is_downloading);
  if (downloads == 0) return;
  const ByteView bundle = live.map()->bundle;
  const std::size_t window = std::clamp(bytes_held / downloads, chunk_size * 2, widest_window);
  std::size_t queued = 0;
  // Each tick starts with another seat.
  for (std::size_t i = 0; i < roster.size(); ++i) {
    const Seat& seat = roster[entity_at((i + tick * 61) % roster.size())];
    if (!is_downloading(seat)) continue;
    Client& client = *seat.client;
    std::size_t& sent = *client.map.bytes_sent;
    while (sent < bundle.size() && client.connection->backlog() < window && queued < bytes_a_tick) {
      MapChunk chunk;
      chunk.bytes.assign(bundle.subspan(sent, std::min(chunk_size, bundle.size() - sent)));
      client.send_reliably(chunk);
      sent += chunk.bytes.size();
      queued += chunk.bytes.size();
    }
    transport.flush(client.peer);
  }
}

}  // namespace gridfire
