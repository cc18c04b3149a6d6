#include "tests/support/arena/terrain_audit.hpp"

#include <utility>

namespace gridfire {

void TerrainAudit::note(const World& world) {
  if (std::exchange(match_began_, world.first_tick) != world.first_tick) {
    truth_.clear();
    noted_ = world.first_tick;
    edits_ = 0;
  }
  if (std::exchange(noted_, world.now) == world.now) return;
  edits_ += static_cast<std::int64_t>(world.things.changes_of_last_tick);
  // An order that followed the tick may have made edits that are not yet counted.
  if (edits_ == 0 || world.things.changes.size() != world.things.changes_of_last_tick) return;
  truth_[world.now] = {edits_, world.things.terrain.hash()};
  if (truth_.size() > 2 * max_snapshot_age.count()) truth_.erase(truth_.begin());
}

bool TerrainAudit::agrees(const Playfield& field) {
  const auto truth = truth_.find(field.views().newest()->tick);
  if (truth == truth_.end() || truth->second.edits != field.terrain().count()) return true;
  ++comparisons;
  return field.terrain().newest().hash() == truth->second.hash;
}

}  // namespace gridfire
