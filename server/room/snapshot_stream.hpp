#pragma once

#include "server/replicate/snapshot_pacer.hpp"
#include "server/replicate/viewer.hpp"

namespace gridfire {

/// What is kept of the snapshots to one client.
struct SnapshotStream {
  FullRateBackoff backoff;
  Viewer viewer;
};

}  // namespace gridfire
