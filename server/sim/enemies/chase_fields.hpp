#pragma once

#include <vector>

#include "common/core/ids.hpp"
#include "common/core/time.hpp"
#include "common/map/flow_field.hpp"

namespace gridfire {

struct World;

/// The flow fields that enemies share: a small one round each player, and one over the whole map for hunters.
/// Each is made only when an enemy asks.
class ChaseFields {
 public:
  /// Returns the next cell towards `player`, from within a screen or so of it.
  std::optional<Cell> towards(const World& world, EntityId player, Cell from);

  /// Returns the next cell towards the nearest player, from anywhere, once the search has reached `from`.
  std::optional<Cell> towards_anyone(const World& world, Cell from);

  /// Takes in an edit to the cell. The fields that it spoils are made again when they are next asked.
  void follow(Cell edited);

 private:
  struct Near {
    NearFlowField field;
    Tick stale_at = Tick::min();
    bool spoilt = false;
  };

  std::vector<Near> near_;  ///< By player.
  FlowField far_;
  std::vector<Cell> goals_;
  Tick far_stale_at_ = Tick::min();
  Tick searched_at_ = Tick::min();
};

}  // namespace gridfire
