#include "server/sim/campaign_progress.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr std::string_view campaign_heading = "gridfire-campaign";
constexpr int campaign_version = 2;

/// The limit leaves room to go on adding to each.
void read_totals(std::istream& words, auto&... totals) {
  constexpr int most = 1'000'000'000;
  (words >> ... >> totals);
  if (((totals < -most || totals > most) || ...)) words.setstate(std::ios::failbit);
}

}  // namespace

const VisitedMap* CampaignProgress::visit_to(std::string_view map_name) const {
  const auto found = std::ranges::find(visited, map_name, &VisitedMap::name);
  return map_name.empty() || found == visited.end() ? nullptr : &*found;
}

CampaignProgress with_map_names(CampaignProgress progress,
                                const std::function<std::string(const std::string&)>& rename) {
  if (!progress.came_from.empty()) progress.came_from = rename(progress.came_from);
  for (VisitedMap& map : progress.visited) map.name = rename(map.name);
  return progress;
}

std::string to_text(const CampaignProgress& progress) {
  std::ostringstream text;
  text << campaign_heading << ' ' << campaign_version << "\nfrom " << std::quoted(progress.came_from) << '\n';
  if (progress.seconds > 0) text << "totals " << progress.seconds << ' ' << progress.kills << '\n';
  for (const VisitedMap& map : progress.visited) {
    text << "map " << std::quoted(map.name) << '\n';
    for (const Cell cell : map.dead) text << "dead " << cell.x << ' ' << cell.y << '\n';
  }
  for (const SavedBuild& build : progress.builds) {
    text << "player " << std::quoted(build.player) << ' ' << std::quoted(build.ability) << '\n';
    if (!build.identity.empty()) text << "identity " << std::quoted(build.identity) << '\n';
    text << "score " << build.score << ' ' << build.kills << ' ' << build.deaths << '\n';
    for (const std::string& perk : build.perks) text << "perk " << std::quoted(perk) << '\n';
    for (const auto& [name, ammo, tier] : build.weapons)
      text << "weapon " << std::quoted(name) << ' ' << ammo << ' ' << tier << '\n';
  }
  text << "end\n";
  return text.str();
}

CampaignProgress parse_campaign(std::string_view text) {
  if (text.size() > max_campaign_bytes) throw Error("a saved campaign is at most {} MiB", max_campaign_bytes >> 20);
  std::istringstream words{std::string(text)};
  std::string word;
  int version = 0;
  if (!(words >> word >> version) || word != campaign_heading) throw Error("this is not a saved campaign");
  if (version < 1 || version > campaign_version) {
    throw Error("the campaign was saved in format {}, and this version of Gridfire reads up to format {}", version,
                campaign_version);
  }

  CampaignProgress progress;
  while (words >> word && word != "end") {
    const auto before = text.substr(0, words.eof() ? text.size() : static_cast<std::size_t>(words.tellg()));
    if (word == "from") {
      words >> std::quoted(progress.came_from);
    } else if (word == "map" && progress.visited.size() < max_campaign_maps) {
      words >> std::quoted(progress.visited.emplace_back().name);
    } else if (word == "dead" && !progress.visited.empty()) {
      Cell& cell = progress.visited.back().dead.emplace_back();
      words >> cell.x >> cell.y;
    } else if (word == "player" && progress.builds.size() < max_saved_builds) {
      SavedBuild& build = progress.builds.emplace_back();
      words >> std::quoted(build.player) >> std::quoted(build.ability);
    } else if (word == "totals") {
      read_totals(words, progress.seconds, progress.kills);
    } else if (word == "identity" && !progress.builds.empty()) {
      words >> std::quoted(progress.builds.back().identity);
    } else if (word == "score" && !progress.builds.empty()) {
      SavedBuild& build = progress.builds.back();
      read_totals(words, build.score, build.kills, build.deaths);
    } else if (word == "perk" && !progress.builds.empty()) {
      words >> std::quoted(progress.builds.back().perks.emplace_back());
    } else if (word == "weapon" && !progress.builds.empty()) {
      auto& [name, ammo, tier] = progress.builds.back().weapons.emplace_back();
      words >> std::quoted(name) >> ammo >> tier;
    } else {
      words.setstate(std::ios::failbit);
    }
    if (!words) throw Error("line {} of the saved campaign is damaged", std::ranges::count(before, '\n') + 1);
  }
  if (!words) throw Error("the saved campaign is cut short");
  if (words >> word) throw Error("the saved campaign goes on after its end");
  return progress;
}

}  // namespace gridfire
