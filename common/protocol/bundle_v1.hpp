#pragma once

// A bundle is "GFMAP", a version byte, and one zstd frame. In version 1 the frame holds, each from a byte boundary:
//   the length of the outline, in 4 bytes, and the outline, which is all but the arrays below, in packed bits;
//   the ground, a byte a cell;
//   the atlas, 4 bytes a pixel;
//   for each depth that is drawn, the cells' stack numbers: all their lowest bytes, and then each higher byte that the
//   number of stacks calls for.
//
// Replays and caches hold such bundles, so every width and limit of the reader is a literal that never changes.

#include "common/map/map.hpp"
#include "common/protocol/bundle_reader.hpp"

namespace gridfire {

/// What the numbers in the file stand for.
inline constexpr std::array bundle_v1_grounds{Ground::grass, Ground::wall, Ground::water};
inline constexpr std::array bundle_v1_teams{Team::none, Team::blue, Team::red, Team::monsters};
inline constexpr std::array bundle_v1_markers{MarkerKind::spawn, MarkerKind::enemy, MarkerKind::pickup,
                                              MarkerKind::flag,  MarkerKind::exit,  MarkerKind::hint};

/// Throws `Error` unless it reads a map whose indices and rectangles are all in range.
Map read_bundle_v1(BundleReader& reader);

}  // namespace gridfire
