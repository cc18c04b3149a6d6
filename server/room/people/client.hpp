#pragma once

#include <bitset>

#include "common/net/listener.hpp"
#include "server/room/lobby/lobby_state.hpp"
#include "server/room/player_inputs.hpp"
#include "server/room/snapshot_stream.hpp"

namespace gridfire {

/// How far a client has come with the present match's map.
struct MapDownload {
  bool offered = false;
  bool loaded = false;  ///< Only then does the client get snapshots.
  /// The client's packets up to this one may hold inputs to an earlier match.
  PacketNumber loaded_in = 0;
  std::optional<std::size_t> bytes_sent;  ///< It is set while the bundle is being sent.
};

/// What a client has been sent of the match state, the scoreboard and players' names.
struct StandingsSent {
  std::uint64_t match_state = 0;
  std::int64_t scoreboard_due = 0;  ///< Counts the room's ticks, which go on in a pause.
  Scoreboard scoreboard;
  std::bitset<max_players> introduced;  ///< By player id.
};

/// A person's connection, and what each part of the room keeps about it.
struct Client {
  Peer peer;
  Connection* connection = nullptr;  ///< The host owns it, and keeps it for as long as this exists.

  MapDownload map;
  bool owes_map_reply = false;
  Instant last_active;
  PlayerInputs inputs;
  SnapshotStream snapshots;
  StandingsSent standings;
  LobbySent lobby;

  std::size_t chat_behind = 0;  ///< These bytes of chat came while it was behind.
  bool overflowed = false;      ///< It missed a message that it cannot do without, and will be disconnected.
  bool ready = false;
  std::optional<int> vote;

  /// Sends what the client cannot do without.
  void send_reliably(const ServerMessage& message) { send_reliably(to_bytes(message)); }
  void send_reliably(const Bytes& message) {
    if (!connection->queue(message)) overflowed = true;
  }

  /// A map's offer alone does not put a client behind.
  [[nodiscard]] bool is_behind() const { return connection->backlog() > max_message_size + 4096; }

  /// Sends news. A client that is behind misses it, and so costs nobody else anything.
  void send_if_room(ByteView message) const {
    if (!is_behind()) std::ignore = connection->queue(message);
  }

  /// Chat also waits behind a download or a slow link, up to a hundred lines or so.
  void send_chat(ByteView line) {
    constexpr std::size_t most_chat_behind = 16 << 10;
    chat_behind = is_behind() ? chat_behind + line.size() : 0;
    if (chat_behind <= most_chat_behind) std::ignore = connection->queue(line);
  }

  /// Sends a chat line in the server's voice to this client alone.
  void whisper(std::string_view text) { send_chat(to_bytes(ChatLine{.text = text})); }
};

}  // namespace gridfire
