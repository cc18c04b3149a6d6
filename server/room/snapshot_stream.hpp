#pragma once

#include "server/replicate/viewer.hpp"

namespace gridfire {

/// What is kept of the snapshots to one client.
struct SnapshotStream {
  bool bears_full_rate = true;  ///< What its link looked like at the last snapshot.
  Viewer viewer;
};

}  // namespace gridfire
