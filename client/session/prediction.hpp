#pragma once

#include <array>

#include "client/session/bullets_in_flight.hpp"
#include "common/protocol/input_packet.hpp"
#include "common/rules/avatar.hpp"

namespace gridfire {

/// Runs the player's own body ahead of the server. It takes the last state that the server confirmed, and runs the
/// inputs that the server has not answered yet through the same rules.
class Prediction {
 public:
  /// It runs no further than this ahead of the last snapshot.
  static constexpr Ticks horizon{100};

  Prediction(const Rules& rules, const Grid& grid, const ViewBuffer& views, EntityId self)
      : rules_(rules), grid_(grid), bullets_(rules, grid, views, self) {}

  /// Takes `input` for the tick after `tick()`.
  void step(const Input& input);
  /// Forgets the ticks after `tick`, as the clock has jumped back.
  void rewind(Tick tick);
  /// Takes the server's result for `tick`: `avatar` in its life `life`, or null for a player without a body. Returns
  /// how far that moved the predicted place, in tiles, unless the body is new or gone.
  std::optional<double> confirm(Tick tick, const Avatar* avatar, std::uint8_t life);
  /// The terrain has changed, so the next `confirm` runs the inputs again even if the server agrees so far.
  void distrust() { distrusted_ = true; }

  /// The newest tick with an input.
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] const Input& last_input() const { return at(tick_).input; }
  /// Returns the avatar as of `tick()`, or null if the player has no body.
  [[nodiscard]] const Avatar* avatar() const { return alive_ ? &at(tick_).avatar : nullptr; }
  /// Returns the avatar that the server last sent, or null.
  [[nodiscard]] const Avatar* confirmed_avatar() const { return alive_ ? &at(confirmed_).avatar : nullptr; }
  /// The runner at the end of `tick`. One tick past the newest, it is what `input` would make of it.
  [[nodiscard]] Runner runner_at(Tick tick, const Input& input) const;
  /// What corrections have moved the body by, and is still to be shown. The caller fades it.
  Point& error() { return error_; }
  /// Shots that are yet to be shown. Each is listed once, however often its tick is replayed. The caller clears it.
  std::vector<OwnShot>& new_shots() { return new_shots_; }
  /// The same for other moments. Those that only a correction brings about are not listed.
  std::vector<OwnMoment>& new_moments() { return new_moments_; }

  void fill(InputPacket& packet) const;

 private:
  struct Step {
    Input input;
    Avatar avatar;  ///< After the input.
  };

  Step& at(Tick tick) { return steps_[static_cast<std::size_t>(number_of(tick)) % steps_.size()]; }
  [[nodiscard]] const Step& at(Tick tick) const {
    return steps_[static_cast<std::size_t>(number_of(tick)) % steps_.size()];
  }
  Actions simulate(Tick tick);

  const Rules& rules_;
  const Grid& grid_;
  std::array<Step, 128> steps_;
  Tick tick_;
  Tick confirmed_;
  bool alive_ = false;
  bool distrusted_ = false;
  std::uint8_t life_ = 0;
  Point error_;

  std::uint8_t shots_shown_ = 0;
  Tick last_shown_;
  std::vector<OwnShot> new_shots_;
  std::vector<OwnMoment> new_moments_;
  BulletsInFlight bullets_;
};

}  // namespace gridfire
