#pragma once

#include "common/protocol/snapshot.hpp"
#include "common/wire/archive.hpp"

namespace gridfire {

/// Writes the first events of `snapshot` that fit in `room` bytes from the start of `out`, and returns how many.
std::size_t write_events(WireWriter& out, Snapshot& snapshot, const Rules& rules, std::size_t room);
/// The rest of `snapshot` must have been read.
void read_events(WireReader& in, Snapshot& snapshot, const Rules& rules);

}  // namespace gridfire
