#include "server/sim/modes/campaign_exits.hpp"

#include <algorithm>
#include <tuple>

#include "server/sim/modes/party.hpp"

namespace gridfire {

CampaignExits::CampaignExits(const Map& map, const CampaignProgress& progress) {
  for (const Marker& marker : map.markers) {
    if (marker.kind == MarkerKind::exit) exits_.push_back({marker.cell, marker.name});
  }
  if (exits_.empty()) return;
  std::ranges::sort(exits_, {},
                    [](const CampaignExit& exit) { return std::tie(exit.cell.y, exit.cell.x, exit.leads_to); });

  const auto recency = [&](const CampaignExit& exit) {
    const VisitedMap* visit = progress.visit_to(exit.leads_to);
    return visit == nullptr ? -1 : visit - progress.visited.data();
  };
  const auto least = recency(std::ranges::min(exits_, {}, recency));
  for (CampaignExit& exit : exits_) {
    exit.onward = recency(exit) == least;
    if (!exit.onward || signposted_.size() == most_signposts) continue;
    if (std::ranges::count(signposted_, exit.leads_to, &CampaignExit::leads_to) == 0) signposted_.push_back(exit);
  }
}

const CampaignExit* CampaignExits::at(Cell cell) const {
  const auto found = std::ranges::lower_bound(exits_, cell, std::less<>{}, &CampaignExit::cell);
  return found != exits_.end() && found->cell == cell ? &*found : nullptr;
}

std::vector<Cell> CampaignExits::cells_near_way_to(std::string_view map_name, const Grid& grid) const {
  std::vector<Cell> doors;
  for (const CampaignExit& exit : exits_) {
    if (!exit.leads_to.empty() && exit.leads_to == map_name) doors.push_back(exit.cell);
  }
  FlowField field;
  field.aim_at(grid, doors);
  field.search(static_cast<int>(doors.size()) + 40);
  std::vector<Cell> cells;
  for (const Cell cell : field.found()) {
    if (field.steps_from(cell) >= 3 && cells.size() < 8 && at(cell) == nullptr) cells.push_back(cell);
  }
  return cells;
}

}  // namespace gridfire
