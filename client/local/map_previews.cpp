#include "client/local/map_previews.hpp"

#include "common/core/error.hpp"

namespace gridfire {
namespace {

/// Each takes a load of its map, which the game's next server must wait for.
constexpr std::size_t most_previews = 24;

}  // namespace

std::map<std::string, MapPreview> previews_of(const MapLibrary& library, const MapsByMode& maps) {
  std::map<std::string, MapPreview> previews;
  for (const std::vector<std::string>& names : maps) {
    for (const std::string& name : names) {
      if (previews.contains(name) || previews.size() == most_previews) continue;
      try {
        previews[name] = preview_of(name, library.load(name).map.grid);
      } catch (const Error&) {
        previews[name] = {.name = name};
      }
    }
  }
  return previews;
}

}  // namespace gridfire
