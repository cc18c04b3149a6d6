#pragma once

#include <array>

#include "client/session/frame.hpp"
#include "client/session/game_time.hpp"
#include "common/protocol/snapshot.hpp"
#include "common/rules/flight.hpp"

namespace gridfire {

/// Keeps the decoded views of the last two seconds. They are the baselines of the next snapshots, and what is
/// interpolated.
class ViewBuffer {
 public:
  /// Views may come in any order. One that is too old for the buffer is dropped.
  void store(const View& view);
  [[nodiscard]] const View* at(Tick tick) const;
  /// Returns null until a view has been stored.
  [[nodiscard]] const View* newest() const { return at(newest_); }

  /// Gives the bodies as they were at `time`, by id. Past the newest view they run on for a little, and then stand.
  /// It fills in the id, the state, the place, the velocity and the aim.
  void sample(GameTime time, std::vector<SeenBody>& bodies) const;
  /// The same for one body's place.
  [[nodiscard]] std::optional<Point> place_at(EntityId id, GameTime time) const;
  /// How one body moved in the tick that ends at `time`.
  [[nodiscard]] std::optional<Sweep> sweep_of(EntityId id, GameTime time) const;

 private:
  /// The views round a time. `shown` says who is there.
  struct Bracket {
    GameTime time;
    const View* shown = nullptr;  ///< The last one before `time`.
    const View* next = nullptr;   ///< Null if it has not arrived.
    /// Velocities are measured from here to `next`, or else to `shown`. That is at least two ticks, because the
    /// rounding of places would make the step of one tick waver.
    const View* earlier = nullptr;

    [[nodiscard]] SeenBody blend(const Body& body) const;
  };

  [[nodiscard]] Bracket bracket(GameTime time) const;
  /// The first view from `tick` on, in steps of `step`.
  [[nodiscard]] const View* search(Tick tick, Ticks step) const;

  static constexpr Ticks length{128};

  std::array<View, length.count()> views_;
  Tick newest_{Ticks{-1}};
};

}  // namespace gridfire
