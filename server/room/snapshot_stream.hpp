#pragma once

#include "server/replicate/edit_stream.hpp"
#include "server/replicate/snapshot_pacer.hpp"
#include "server/replicate/viewer.hpp"

namespace gridfire {

/// What is kept of the snapshots to one client.
struct SnapshotStream {
  FullRateBackoff backoff;
  Viewer viewer;
  EditStream edits;
};

}  // namespace gridfire
