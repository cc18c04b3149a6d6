#include "server/content/map_choice.hpp"

#include <algorithm>

namespace gridfire {

std::vector<std::string> maps_for(ModeKind mode, int players) {
  if (mode == ModeKind::campaign) return {"landing", "slagworks", "barrows", "icefall"};
  if (mode == ModeKind::royale) return {std::string(island_name)};
  if (mode == ModeKind::horde) {
    if (players <= 6) return {"holdout", "smelter", "ossuary", "millpond"};
    if (players <= 16) return {"millpond", "smelter", "ossuary", "holdout"};
    if (players <= 32) return {"millpond", "ossuary", "holdout"};
  } else if (mode == ModeKind::ctf) {
    if (players <= 12) return {"crossing", "railyard", "catacombs", "crevasse", "bastions"};
    if (players <= 16) return {"bastions", "crevasse", "catacombs", "railyard", "crossing"};
    if (players <= 48) return {"bastions", "crevasse", "crossing"};
  } else {
    if (players <= 8) return {"courtyard", "assembly", "cisterns", "floes"};
    if (players <= 16) return {"cisterns", "floes", "assembly", "courtyard", "bastions"};
    if (players <= 40) return {"bastions", "cisterns"};
  }
  return {"frontier"};
}

std::array<std::vector<std::string>, mode_names.size()> maps_by_mode(const MapLibrary& library) {
  std::vector<std::string> own;
  std::ranges::set_difference(library.names(), MapLibrary().names(), std::back_inserter(own));

  std::array<std::vector<std::string>, mode_names.size()> maps;
  for (std::size_t mode = 0; mode < maps.size(); ++mode) {
    std::vector<std::string>& names = maps[mode];
    for (const int players : {1, 16, max_players}) {
      for (const std::string& name : maps_for(static_cast<ModeKind>(mode), players)) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
      }
    }
    names.insert(names.end(), own.begin(), own.end());
  }
  return maps;
}

}  // namespace gridfire
