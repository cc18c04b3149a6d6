#pragma once

#include <array>

#include "client/session/frame.hpp"
#include "client/session/game_time.hpp"
#include "common/protocol/snapshot.hpp"

namespace gridfire {

/// The decoded views of the last two seconds: baselines for the next snapshots, and what is interpolated.
class ViewBuffer {
 public:
  /// Views may come in any order. One that is too old for the buffer is dropped.
  void store(const View& view);
  [[nodiscard]] const View* at(Tick tick) const;
  /// Null before the first.
  [[nodiscard]] const View* newest() const { return at(newest_); }

  /// The bodies as they were at `time`, by id. Past the newest view they run on for a little, and then stand.
  /// Fills in the id, the looks, the place, the velocity and the aim.
  void sample(GameTime time, std::vector<SeenBody>& bodies) const;
  /// The same for one body's place.
  [[nodiscard]] std::optional<Point> place_at(EntityId id, GameTime time) const;

 private:
  /// `shown` says who is there; motion is the line through it and `other`, at `part` of the way to `other`.
  struct Bracket {
    const View* shown = nullptr;
    const View* other = nullptr;
    double part = 0;

    [[nodiscard]] SeenBody blend(const Body& body, const Body* partner) const;
  };

  [[nodiscard]] Bracket bracket(GameTime time) const;
  /// The first view from `tick` on, in steps of `step`.
  [[nodiscard]] const View* search(Tick tick, Ticks step) const;

  static constexpr Ticks length{128};

  std::array<View, length.count()> views_;
  Tick newest_{Ticks{-1}};
};

}  // namespace gridfire
