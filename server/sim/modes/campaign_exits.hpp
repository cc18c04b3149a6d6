#pragma once

#include <span>

#include "server/sim/campaign_progress.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

struct CampaignExit {
  Cell cell;
  std::string leads_to;  ///< It is empty for the end of the campaign.
  /// It leads to a new map or, if no exit does, to the one that the party left longest ago.
  bool onward = true;
};

/// The exits of a campaign's map.
class CampaignExits {
 public:
  CampaignExits() = default;
  CampaignExits(const Map& map, const CampaignProgress& progress);

  [[nodiscard]] bool empty() const { return exits_.empty(); }
  /// Returns null for a cell without an exit.
  [[nodiscard]] const CampaignExit* at(Cell cell) const;
  /// These get beacons: one onward exit to each of the first few maps.
  [[nodiscard]] std::span<const CampaignExit> signposted() const { return signposted_; }
  /// Returns some cells that are a few steps from the exits to the named map. There may be none.
  [[nodiscard]] std::vector<Cell> cells_near_way_to(std::string_view map_name, const Grid& grid) const;

 private:
  std::vector<CampaignExit> exits_;  ///< They are sorted by cell.
  std::vector<CampaignExit> signposted_;
};

}  // namespace gridfire
