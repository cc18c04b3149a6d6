// The page is built without the reader of Tiled maps, and this takes its place.

#include "common/core/error.hpp"
#include "server/mapfile/tiled/import.hpp"

namespace gridfire {

MapDraft read_tiled(const std::filesystem::path& /*path*/, const MapFileReader& /*read*/,
                    const MapFileFinder& /*find*/) {
  throw Error(
      "A Tiled map needs its tilesets and images, which a page cannot reach. Play it in the desktop game, or host it "
      "with gridfire-server --map FILE and open that server's link.");
}

}  // namespace gridfire
