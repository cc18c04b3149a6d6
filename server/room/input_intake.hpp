#pragma once

#include "server/room/live_match.hpp"
#include "server/room/people/roster.hpp"

namespace gridfire {

/// What a packet of inputs shows of the person who sent it.
enum class Activity : std::uint8_t { none, aimed, acted };

/// Takes in clients' packets of inputs, and gives the simulation one input for each player and tick.
class InputIntake {
 public:
  InputIntake(std::size_t seats, bool lag_compensation) : inputs_(seats), lag_compensation_(lag_compensation) {}

  /// Gives nothing if the payload is malformed.
  static std::optional<Activity> receive(Client& client, ByteView payload, const LiveMatch& live, Instant arrived);
  /// Gives the inputs for the tick after `world.now`, by player id. Those of bots are left blank.
  std::span<Input> gather(const Roster& roster, const World& world);

  /// Counts the inputs that came too late for their ticks.
  [[nodiscard]] std::int64_t missed() const { return missed_; }

 private:
  std::vector<Input> inputs_;
  bool lag_compensation_;
  std::int64_t missed_ = 0;
};

}  // namespace gridfire
