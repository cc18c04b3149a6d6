#pragma once

#include <memory>

#include "common/core/origin.hpp"
#include "common/net/allowance.hpp"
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
  by_name,
  by_origin,  ///< The person came new from where a muted one did, and may be the same.
};

/// A player's slot. Its index is the player's id.
struct Seat {
  EntityId id = nobody;
  SeatState state = SeatState::free;
  std::unique_ptr<Client> client;  ///< It is set while a person is connected.

  /// Admins write it as `#N`. Unlike the id, it is never given to anyone else.
  std::int64_t number = 0;
  PlayerName name;
  std::string name_key;  ///< The name, `folded`.
  ReturnToken token{};
  Origin origin;

  Instant kept_until;
  SeatState returns_to = SeatState::playing;

  /// These three are not the connection's, because a reconnection would reset them.
  Mute mute = Mute::none;
  Allowance chat{.burst = 5, .interval = 1500ms};
  Allowance side_changes{.burst = 3, .interval = 5s};

  [[nodiscard]] bool is_person() const { return state >= SeatState::playing; }
  [[nodiscard]] bool is_away() const { return state >= SeatState::dropped; }
  [[nodiscard]] bool watches() const { return state == SeatState::spectating || state == SeatState::benched; }
  [[nodiscard]] bool has_map() const { return client && client->map.loaded; }
  /// Whether a match need not wait for this connected person.
  [[nodiscard]] bool ready() const { return client->ready || watches(); }
};

}  // namespace gridfire
