#pragma once

#include <list>
#include <vector>

#include "common/core/time.hpp"
#include "common/map/flow_field.hpp"

namespace gridfire {

/// Cells to pass through, the next one last. A gap between two of them is water to hop over.
using CellPath = std::vector<Cell>;

/// Whether a player can run in a straight line between two places, and not step onto a harmful thing or a teleporter.
bool clear_run(const Grid& grid, Vec from, Vec to);

/// Finds paths for all the pilots on one map; make a new one for the next. Near goals are searched for on the spot. The
/// paths to far ones are shared, and grow by a bounded amount each tick, so no map is large enough to stall a server.
class Pathfinder {
 public:
  /// Returns a flow field to `from` that covers a few screens. It is valid until the next call of any member.
  FlowField& survey(const Grid& grid, Cell from);

  /// Finds a path to `goal`, or the first part of one. While the search is unfinished, the path leads as near as is
  /// known. It is empty if no cell is nearer. If it `insists` and there is no free way, the path goes through things
  /// that yield, or else to a key or a switch.
  void find_path(const Grid& grid, Cell from, Cell goal, Tick now, CellPath& path, bool insists = false);

  /// Adds a way on foot to the next cell of `path`, and returns false if there is none nearby.
  bool add_walk(const Grid& grid, Cell from, CellPath& path);

  /// Takes in an edit to the cell. It forgets the shared paths that the edit closes.
  void follow(Cell edited);

 private:
  struct SharedField {
    Cell goal;
    FlowField field;
  };

  FlowField& shared_field(const Grid& grid, Cell from, Cell goal);
  bool find_far_path(const Grid& grid, Cell from, Cell goal, Tick now, CellPath& path);
  bool force_way(const Grid& grid, Cell from, Cell goal, CellPath& path);
  void trace_back(const Grid& grid, Cell goal, CellPath& path);

  FlowField nearby_;
  std::list<SharedField> shared_;  ///< The most recently used is first.
  std::int64_t effort_left_ = 0;
  Tick effort_granted_;
};

}  // namespace gridfire
