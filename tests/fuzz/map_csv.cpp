// Any text is either refused with a message, or is a map that a client gets exactly as the server has it.

#include <cstdlib>

#include "common/core/error.hpp"
#include "common/protocol/bundle.hpp"
#include "server/mapfile/load.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridfire;
  Map map;
  try {
    map = load_map("map.csv", [&](const auto&, std::size_t) { return Bytes(data, data + size); }).map;
  } catch (const Error&) {
    return 0;
  }
  if (map.markers.empty() || unpack_bundle(pack_bundle(map)) != map) std::abort();
  return 0;
}
