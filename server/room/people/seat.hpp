#pragma once

#include <memory>

#include "common/core/origin.hpp"
#include "common/net/allowance.hpp"
#include "common/net/handshake/identity.hpp"
#include "server/room/people/client.hpp"

namespace gridfire {

enum class SeatState : std::uint8_t {
  free,
  bot,
  // A person is connected.
  playing,
  spectating,
  benched,  ///< The person was idle and was made a spectator, and plays again on moving.
  // A person is away, and its body and score are kept until `Seat::kept_until`.
  dropped,  ///< The connection was lost, so newcomers cannot take the seat.
  left,
};

enum class Mute : std::uint8_t {
  none,
  by_identity,
  by_origin,  ///< The person came new from where a muted one did, and may be the same.
};

/// Where the name that others see comes from.
enum class NameSource : std::uint8_t {
  own,
  given,     ///< The server made it up, because the person may not chat.
  assigned,  ///< A moderator chose it.
};

/// A player's slot. Its index is the player's id.
struct Seat {
  EntityId id = nobody;
  SeatState state = SeatState::free;
  std::unique_ptr<Client> client;  ///< It is set while a person is connected.

  /// Admins write it as `#N`. Unlike the id, it is never given to anyone else.
  std::int64_t number = 0;
  PlayerName name;
  std::string name_key;   ///< The name, `folded`.
  std::string name_look;  ///< Its `look_of`.
  /// What the person calls itself. While the name is a given one, only moderators may see this.
  PlayerName own_name;
  NameSource name_source = NameSource::own;
  Identity identity{};
  bool exposed = false;  ///< See `IdentityProof`.
  Role role = Role::player;
  ReturnToken token{};
  Origin origin;

  Outfit outfit;
  Team team = Team::none;  ///< The person wants to play on this team, or was put on it.
  bool placed = false;     ///< The host chose `team`.
  int points = 0;          ///< They add up over the evening.
  GameTotals earlier;
  Allowance signals{.burst = 4, .interval = 1500ms};

  Instant kept_until;
  SeatState returns_to = SeatState::playing;

  /// These three are not the connection's, because a reconnection would reset them.
  Mute mute = Mute::none;
  Allowance chat{.burst = 5, .interval = 1500ms};
  Allowance side_changes{.burst = 3, .interval = 5s};

  /// Gives the name for moderators, the log and stored results.
  [[nodiscard]] std::string_view known_as() const {
    return (name_source == NameSource::given && !own_name.empty() ? own_name : name).str();
  }
  [[nodiscard]] bool is_person() const { return state >= SeatState::playing; }
  [[nodiscard]] bool is_away() const { return state >= SeatState::dropped; }
  [[nodiscard]] bool watches() const { return state == SeatState::spectating || state == SeatState::benched; }
  [[nodiscard]] bool has_map() const { return client && client->map.loaded; }
  [[nodiscard]] Introduction introduction() const { return {id, name, state == SeatState::bot, outfit}; }
  /// Whether a match need not wait for this connected person.
  [[nodiscard]] bool ready() const { return client->ready || watches(); }
};

}  // namespace gridfire
