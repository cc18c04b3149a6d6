#pragma once

#include <array>
#include <cstdint>

#include "common/map/map.hpp"

namespace gridfire {

/// The most that a client downloads for a map.
constexpr std::size_t max_bundle_bytes = std::size_t{32} << 20;

using BundleHash = std::array<std::uint8_t, 32>;

/// Packs a whole map, markers and art included, as it is downloaded, cached and recorded. Throws `Error` if it takes
/// more than `max_bundle_bytes`, or holds a value that the format has no room for.
Bytes pack_bundle(const Map& map);

/// Throws `Error` unless `bundle` is a map within every limit, whose indices and rectangles are all in range.
Map unpack_bundle(ByteView bundle);

/// The hash is BLAKE2b-256.
BundleHash hash_bundle(ByteView bundle);

}  // namespace gridfire
