#pragma once

#include "common/rules/flight.hpp"
#include "common/rules/gunner.hpp"
#include "common/rules/movement.hpp"

namespace gridfire {

/// The part of a player that its own inputs decide, and that its client therefore predicts.
struct Avatar {
  Runner runner;
  Gunner gunner;
  Presses answered;  ///< The presses that have been acted on or passed over.

  friend bool operator==(const Avatar&, const Avatar&) = default;
};

/// Simulates one tick of one player. Client and server both call this, so it reads nothing but its arguments. The
/// shot's number is `gunner.shots_fired` afterwards.
std::optional<Shot> act(Avatar& avatar, const Input& input, const InFlight& in_flight, const Rules& rules,
                        const Grid& grid);

}  // namespace gridfire
