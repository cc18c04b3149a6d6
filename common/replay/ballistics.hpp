#pragma once

#include "common/rules/flight.hpp"

namespace gridfire {

/// A replay holds shots and not paths, so it says which version of `launch` and `fly` its bullets follow. Raise this
/// when those would fly any recorded shot differently, and keep the old ones for `ballistics_of`.
constexpr int ballistics_version = 2;

/// The code that flies bullets. By default it is the game's own.
struct Ballistics {
  decltype(&gridfire::launch) launch = gridfire::launch;
  decltype(&gridfire::fly) fly = gridfire::fly;
};

/// A version that is newer than this program gets the newest that it has.
Ballistics ballistics_of(int version);

}  // namespace gridfire
