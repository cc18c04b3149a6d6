#pragma once

// The frame of version 2 holds all that version 1 does, and then:
//   the length of a second outline, in 4 bytes, and that outline: the theme, the things' names, the links, the briefing
//   and the aims; if the outline's last bit says so, the things, a byte a cell.
//
// As in version 1, every width and limit of the reader is a literal that never changes. Only the themes may grow.

#include "common/map/map.hpp"
#include "common/protocol/bundle_reader.hpp"

namespace gridfire {

/// Adds all that to a map that has been read so far. Throws `Error` if any is out of range.
void read_bundled_things(BundleReader& reader, Map& map);

}  // namespace gridfire
