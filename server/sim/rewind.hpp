#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// The furthest that a body moves along an axis in a tick. Only a return to the shore moves it further.
constexpr Fixed longest_stride = tiles(1, 2);

/// The bodies as they moved during one tick, seen `lag` late: from `now - 1 - lag` to `now - lag`, each end
/// interpolated between two history frames as a client draws it.
class Rewind {
 public:
  Rewind(const World& world, Lag lag) {
    lag = std::min<Lag>(lag, std::min(world.now - world.first_tick - Ticks{1}, History::length));
    const Ticks whole = std::chrono::ceil<Ticks>(lag);
    quarters_ = static_cast<int>((whole - lag).count());
    middle_ = world.history.at(world.now - whole);
    before_ = world.history.at(world.now - whole - Ticks{1});
    after_ = quarters_ == 0 ? middle_ : world.history.at(world.now - whole + Ticks{1});
  }

  /// Returns the history frame that falls within the tick. No body strays further from it than `longest_stride`.
  [[nodiscard]] const HistoryFrame& frame() const { return *middle_; }

  /// `body` must be from `frame()`.
  [[nodiscard]] Sweep sweep_of(const Body& body) const {
    const Vec place = place_of(body.spot);
    return {.from = place + stride_to(*before_, body) * (4 - quarters_) / 4,
            .to = quarters_ == 0 ? place : place + stride_to(*after_, body) * quarters_ / 4};
  }

 private:
  static Vec stride_to(const HistoryFrame& frame, const Body& body) {
    const Body* other = frame.find(body.id);
    if (other == nullptr || other->state.life != body.state.life) return {};
    const Vec stride = place_of(other->spot) - place_of(body.spot);
    return abs(stride.x) > longest_stride || abs(stride.y) > longest_stride ? Vec{} : stride;
  }

  const HistoryFrame* before_;
  const HistoryFrame* middle_;
  const HistoryFrame* after_;
  int quarters_;  ///< How far the tick's end lies past `middle_`.
};

}  // namespace gridfire
