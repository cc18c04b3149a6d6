#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/map/grid.hpp"

namespace gridfire {

constexpr std::size_t max_campaign_maps = 256;
constexpr std::size_t max_saved_builds = 1024;
/// This limits the text form. It holds every marker of some thirty of the fullest maps.
constexpr std::size_t max_campaign_bytes = 16 << 20;

/// A map that the party has been through.
struct VisitedMap {
  std::string name;
  std::vector<Cell> dead;  ///< The markers of the enemies that it killed there.

  friend bool operator==(const VisitedMap&, const VisitedMap&) = default;
};

struct SavedWeapon {
  std::string name;
  int ammo = 0;
  int tier = 0;

  friend bool operator==(const SavedWeapon&, const SavedWeapon&) = default;
};

/// What a player had on leaving a map. It holds names, so that it outlasts a change of the rules.
struct SavedBuild {
  std::string player;    ///< This is the name that the player chose, folded.
  std::string identity;  ///< A bot has none.
  std::string ability;
  std::vector<std::string> perks;
  std::vector<SavedWeapon> weapons;
  int score = 0;
  int kills = 0;
  int deaths = 0;

  friend bool operator==(const SavedBuild&, const SavedBuild&) = default;
};

/// What a campaign carries from map to map, and saves.
struct CampaignProgress {
  std::string came_from;            ///< The map before this one; empty at the start.
  std::vector<VisitedMap> visited;  ///< The one left longest ago is first, and is the first to be forgotten.
  std::vector<SavedBuild> builds;   ///< The room fills these in, because a match knows no names.
  /// These two are the party's totals, failed tries included.
  std::int64_t seconds = 0;
  std::int64_t kills = 0;

  /// Returns null if the party has not been through the map.
  [[nodiscard]] const VisitedMap* visit_to(std::string_view map_name) const;

  friend bool operator==(const CampaignProgress&, const CampaignProgress&) = default;
};

/// Replaces each map's name. A match knows a map by its title, and a save knows it by its source.
CampaignProgress with_map_names(CampaignProgress progress,
                                const std::function<std::string(const std::string&)>& rename);

/// Lines of text, the first of which gives the format's version.
std::string to_text(const CampaignProgress& progress);
/// Throws `Error`, naming the line, unless `to_text` could have written it.
CampaignProgress parse_campaign(std::string_view text);

/// How a campaign goes on from a finished map.
struct NextLevel {
  std::string map_name;  ///< The same map again, after a wipe.
  CampaignProgress campaign;
  bool keep_weapons = false;
};

}  // namespace gridfire
