#pragma once

namespace gridfire {

/// Raise this whenever the same setup, orders and inputs could give other state hashes, or a replay stores them in
/// another way. A replay can be verified only by the simulation that recorded it. Release 0.1.0 had version 1.
constexpr int simulation_version = 7;

}  // namespace gridfire
