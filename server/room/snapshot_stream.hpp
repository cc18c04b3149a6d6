#pragma once

#include "server/replicate/viewer.hpp"

namespace gridfire {

/// What is kept of the snapshots to one client.
struct SnapshotStream {
  int credit = 0;  ///< Grows by the snapshot rate on each tick. See `LoadShedder`.
  Viewer viewer;
};

}  // namespace gridfire
