#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gridfire {

/// One seeded run of a host and a few desktop and browser players, in a random mode, through links that delay, drop in
/// bursts, reorder, duplicate, corrupt, throttle, are cut and rebind, on clocks that drift. Then the faults stop, and
/// all must converge. Returns what went wrong.
std::vector<std::string> run_ordeal(std::uint64_t seed);

}  // namespace gridfire
