#pragma once

#include <array>

#include "common/map/grid.hpp"

namespace gridfire {

/// Decides whether a player may be sent an opponent. Its client draws it up to `lead` from where the server has it, so
/// the answer is yes if the opponent's edge shows from anywhere that it could have run to.
class Sight {
 public:
  Sight(const Grid& grid, Vec eye, Fixed lead) : grid_(grid), eye_(eye), lead_(lead) {}

  bool may_see(Vec opponent);

 private:
  const Grid& grid_;
  Vec eye_;
  Fixed lead_;
  /// Where it could have run to, in eight directions. Each is worked out when it is first needed.
  std::array<Vec, 8> outposts_;
  int outposts_known_ = 0;
};

}  // namespace gridfire
