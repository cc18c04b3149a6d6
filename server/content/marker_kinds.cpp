#include "server/content/marker_kinds.hpp"

#include <algorithm>
#include <set>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_unknown_kinds_listed = 20;

/// A marker may name several kinds, as in "flamer or shotgun". Returns the first that is in `keys`, or else the last.
std::string_view first_known(std::string_view names, const std::vector<std::string>& keys) {
  constexpr std::string_view separator = " or ";
  for (std::size_t end = 0; (end = names.find(separator)) != std::string_view::npos;
       names.remove_prefix(end + separator.size())) {
    if (std::ranges::count(keys, folded(names.substr(0, end))) > 0) return names.substr(0, end);
  }
  return names;
}

void match_kind(LoadedMap& loaded, MarkerKind kind, const std::vector<std::string>& names) {
  std::vector<std::string> keys;
  std::ranges::transform(names, std::back_inserter(keys), folded);
  std::set<std::string> unknown;
  for (Marker& marker : loaded.map.markers) {
    if (marker.kind != kind || marker.name.empty() || std::ranges::count(names, marker.name) > 0) continue;
    const std::string written = folded(marker.name);
    const bool may_be_elite = kind == MarkerKind::enemy && std::ranges::count(keys, written) == 0;
    const std::optional<std::string_view> elite = may_be_elite ? elite_kind_in(written) : std::nullopt;
    if (const auto key = std::ranges::find(keys, first_known(elite.value_or(written), keys)); key != keys.end()) {
      marker.name = elite ? fmt::format("{} {}", elite_word, names[key - keys.begin()]) : names[key - keys.begin()];
    } else if (elite && elite->empty()) {
      marker.name = elite_word;
    } else if (unknown.size() < most_unknown_kinds_listed && unknown.insert(marker.name).second) {
      loaded.problems.push_back(
          fmt::format(R"(the rules have no {} "{}", so any kind stands in for it; did you mean "{}"?)",
                      marker_kind_names[static_cast<int>(kind)], marker.name, nearest_word(marker.name, names)));
    }
  }
}

void match_things(LoadedMap& loaded, const Rules& rules) {
  std::vector<std::string> names;
  for (const ThingKind& thing : rules.things) names.emplace_back(thing.name.str());
  for (const std::string& name : loaded.map.thing_names) {
    if (std::ranges::count(names, name) > 0) continue;
    loaded.problems.push_back(fmt::format(R"(the rules have no thing "{}", so it is left out; did you mean "{}"?)",
                                          name, nearest_word(name, names)));
  }
}

}  // namespace

void match_kinds_to_rules(LoadedMap& loaded, const Rules& rules) {
  std::vector<std::string> enemies;
  for (const EnemyKind& enemy : rules.enemies) {
    enemies.emplace_back(enemy.name.str());
    if (!enemy.alias.empty()) enemies.emplace_back(enemy.alias.str());
  }
  match_kind(loaded, MarkerKind::enemy, enemies);

  std::vector<std::string> pickups{"health", "ammo"};
  for (const Weapon& weapon : rules.player_weapons()) pickups.emplace_back(weapon.name.str());
  match_kind(loaded, MarkerKind::pickup, pickups);
  match_things(loaded, rules);
}

}  // namespace gridfire
