#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/ids.hpp"
#include "common/core/last_enumerator.hpp"
#include "common/map/art.hpp"
#include "common/map/grid.hpp"

namespace gridfire {

constexpr int max_markers = 50'000;
constexpr int max_marker_name_bytes = 200;
constexpr int max_briefing_bytes = 240;
/// An enemy's marker whose name begins with this word is for an elite.
constexpr std::string_view elite_word = "elite";

enum class MarkerKind : std::uint8_t { spawn, enemy, pickup, flag, exit, hint, aim };

/// Something that a map places on a cell.
struct Marker {
  MarkerKind kind = MarkerKind::spawn;
  Cell cell;
  /// Whose spawn or flag it is. A spawn of `none` is anyone's.
  Team team = Team::none;
  /// An enemy's kind in the rules (empty for any); "health", "ammo" or a weapon's name in the rules (empty for any
  /// weapon); the map that an exit leads to (empty for the end of the campaign); a hint's text; one of `aim_names`.
  std::string name;

  friend bool operator==(const Marker&, const Marker&) = default;
};

/// Returns the kind that an elite's marker names, which may be empty, or nothing for any other marker's name.
constexpr std::optional<std::string_view> elite_kind_in(std::string_view name) {
  if (name == elite_word) return std::string_view();
  if (!name.starts_with(elite_word) || name[elite_word.size()] != ' ') return std::nullopt;
  return name.substr(elite_word.size() + 1);
}

/// It decides how a map looks and sounds, and nothing of how it plays. Bundles hold these positions, so a new one goes
/// last. docs/reference/themes.md lists what it needs.
enum class Theme : std::uint8_t { meadow, foundry, crypt, glacier };
constexpr auto theme_names = std::to_array<std::string_view>({"meadow", "foundry", "crypt", "glacier"});
constexpr auto last_theme = static_cast<Theme>(theme_names.size() - 1);
static_assert(is_last_enumerator<last_theme>(), "Each theme needs a name.");

constexpr std::string_view name_of(Theme theme) { return theme_names[static_cast<std::size_t>(theme)]; }
/// It takes any letter case.
std::optional<Theme> theme_named(std::string_view word);

constexpr std::size_t max_thing_name_bytes = 24;
/// Things that have a link.
constexpr std::size_t max_linked_things = 50'000;

/// A map as it is drawn. Its ground never changes, and what play does to its things is kept in a `Terrain`.
struct Map {
  Grid grid;
  std::vector<Marker> markers;
  Art art;
  Theme theme = Theme::meadow;
  /// What the rules call the things of `grid`.
  std::vector<std::string> thing_names;
  /// The words that join keys and switches to doors, and teleporters to each other. Those without one are joined too.
  std::map<Cell, std::string> links;
  /// A party reads this as it arrives in a campaign.
  std::string briefing;

  friend bool operator==(const Map&, const Map&) = default;
};

/// Puts a thing on grass, in place of whatever the cell held. An empty name leaves bare grass. Throws `Error` if the
/// map would have too many kinds or links, or if a word is too long.
void put_thing(Map& map, Cell cell, std::string_view name, std::string_view link = {});
/// Both are empty where there is none.
std::string_view thing_name_at(const Map& map, Cell cell);
std::string_view link_at(const Map& map, Cell cell);
std::size_t count_things(const Map& map);
int count_markers(const Map& map, MarkerKind kind);

constexpr std::size_t max_map_title_bytes = 64;

struct NamedMap {
  /// The title that players see. No other map of the server has it, and it loads this map again.
  std::string name;
  std::shared_ptr<const Map> map;
};

/// The map that is generated anew for each royale. Its full name is `island:PLAYERS:SEED`.
constexpr std::string_view island_name = "island";

}  // namespace gridfire
