#pragma once

#include <gmock/gmock.h>

#include <map>

#include "common/core/error.hpp"
#include "server/content/rules_file.hpp"
#include "server/mapfile/load.hpp"
#include "tests/support/refusal.hpp"

namespace gridfire {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Files in memory, by path.
struct MapFiles : std::map<std::string, std::string> {
  using map::map;

  [[nodiscard]] LoadedMap load(const std::string& name) const {
    return load_map(
        name,
        [&](const std::filesystem::path& path, std::size_t) {
          if (!contains(path.generic_string())) throw Error("no file {}", path.generic_string());
          return Bytes(at(path.generic_string()).begin(), at(path.generic_string()).end());
        },
        {}, default_rules().things);
  }
};

inline LoadedMap from_csv(const std::string& text) { return MapFiles{{"map.csv", text}}.load("map.csv"); }

/// Rows of `.`, `#` and `~`, with a space between them.
inline std::string ground_of(const LoadedMap& loaded) {
  const Grid& grid = loaded.map.grid;
  std::string text;
  for (int y = 0; y < grid.height(); ++y) {
    if (y > 0) text += ' ';
    for (int x = 0; x < grid.width(); ++x) text += ".#~"[static_cast<int>(grid.at({x, y}))];
  }
  return text;
}

inline std::vector<Marker> markers_of(const LoadedMap& loaded, MarkerKind kind) {
  std::vector<Marker> markers = loaded.map.markers;
  std::erase_if(markers, [&](const Marker& marker) { return marker.kind != kind; });
  return markers;
}

inline void PrintTo(const Marker& marker, std::ostream* out) {
  *out << fmt::format("kind {} at {},{} team {} '{}'", static_cast<int>(marker.kind), marker.cell.x, marker.cell.y,
                      marker.team.number, marker.name);
}

}  // namespace gridfire
