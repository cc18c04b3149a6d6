#pragma once

#include <list>
#include <vector>

#include "common/core/time.hpp"
#include "common/map/flow_field.hpp"

namespace gridfire {

/// Cells to pass through, the next one last. A gap between two of them is water to hop over.
using Trail = std::vector<Cell>;

/// Whether a player can run in a straight line between two places.
bool clear_run(const Grid& grid, Vec from, Vec to);

/// Finds ways for all the pilots on one map; make a new one for the next. Near goals are searched for on the spot. The
/// ways to far ones are shared, and grow by a bounded amount each tick, so no map is large enough to stall a server.
class Wayfinder {
 public:
  /// The ways to `from` from the cells around it, a few screens' worth. It lasts until the next call of any member.
  FlowField& survey(const Grid& grid, Cell from);

  /// Lays a trail to `goal`, or the first part of one. While no way is known, it leads as near as it can. It is empty
  /// if there is no getting nearer.
  void lay(const Grid& grid, Cell from, Cell goal, Tick now, Trail& trail);

 private:
  struct SharedField {
    Cell goal;
    FlowField field;
  };

  FlowField& shared_field(const Grid& grid, Cell from, Cell goal);
  bool lay_far(const Grid& grid, Cell from, Cell goal, Tick now, Trail& trail);

  FlowField nearby_;
  std::list<SharedField> shared_;  ///< The last used first.
  std::int64_t effort_left_ = 0;
  Tick effort_granted_;
};

}  // namespace gridfire
