#pragma once

#include <bitset>
#include <memory>
#include <utility>

#include "common/net/allowance.hpp"
#include "common/net/listener.hpp"
#include "server/host/input_buffer.hpp"
#include "server/replicate/viewer.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// A person's connection, and what it has been told.
struct Client {
  Peer peer;
  Connection* connection = nullptr;  ///< The listener's, for as long as it holds `peer`.

  /// Whether it has the present map, and so gets snapshots.
  bool has_map = false;
  bool asked_for_map = false;  ///< It is sent once for each offer.
  /// How much of the bundle has been queued, while it is being sent.
  std::optional<std::size_t> bundle_sent;
  int snapshot_credit = 0;
  Lag most_lag{};  ///< That its round trip can account for.
  Input last_input;
  Instant last_active;

  InputBuffer inputs;
  Viewer viewer;

  std::uint64_t match_state_sent = 0;
  std::int64_t scoreboard_due = 0;  ///< In `HostCounters::ticks`, which go on in a pause.
  Scoreboard scoreboard_told;
  std::bitset<max_players> introduced;  ///< By player id.

  bool overflowed = false;  ///< It missed something that it cannot do without.
  bool admin = false;
  bool ready = false;
  bool idled = false;    ///< Has done nothing for long, and gives way when the server is full.
  bool benched = false;  ///< Was made a spectator for that, and plays again as soon as it moves.
  std::optional<int> vote;
  Allowance messages{.burst = 60, .interval = 100ms};
};

enum class Occupant : std::uint8_t {
  none,
  bot,
  person,
  away,  ///< A person without a connection, whose body and score are kept for a while.
};

enum class Mute : std::uint8_t {
  none,
  by_name,
  by_address,  ///< It came new from where a muted player did, and may be the same person.
};

/// A player's slot. Its index is the player's id.
struct Seat {
  EntityId id = nobody;
  Occupant occupant = Occupant::none;
  bool in_match = false;
  bool spectator = false;
  Mute mute = Mute::none;
  PlayerName name;
  std::string name_key;  ///< `folded`.
  ReturnToken token{};
  Address address;
  int ping_ms = 0;
  /// While away: until when, and whether the slot is kept from newcomers, as the player did not mean to leave.
  Instant kept_until;
  bool reserved = false;
  /// These two are not the connection's, or coming back would restore them.
  Allowance chat{.burst = 5, .interval = 1500ms};
  Allowance side_changes{.burst = 3, .interval = 5s};
  /// What the player takes along into the next match.
  Enter carried;
  std::unique_ptr<Client> client;  ///< Of a person.

  /// For a person: whether the match need not wait for it.
  [[nodiscard]] bool ready() const { return client->ready || spectator; }
};

}  // namespace gridfire
