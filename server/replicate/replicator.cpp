#include "server/replicate/replicator.hpp"

namespace gridfire {

WrittenSnapshot Replicator::write(Viewer& viewer, const World& world, const SnapshotOrder& order, ByteSpan out) {
  snapshot_.input_timing = order.input_timing;
  snapshot_.edits = order.edits;
  const Viewpoint viewpoint = choose_viewpoint(viewer, world, order.lag, snapshot_);
  interest_.choose(viewer, viewpoint, world, snapshot_.view);
  event_replicator_.report(viewer, viewpoint, snapshot_.view, world);
  viewer.events.list_due(world.now, snapshot_.events);

  const auto [newer, older] = viewer.views.baselines(world.history, world.now);
  Baselines baselines{newer.rebuild(baselines_[0]), older.rebuild(baselines_[1])};
  for (;;) {
    const WrittenSnapshot written = write_snapshot(snapshot_, baselines, world.rules, out);
    const int bodies = static_cast<int>(snapshot_.view.bodies.size());
    if (!written.bytes.empty()) {
      // Bodies give way to events, down to half of the room, and take it back when it is free.
      const bool squeezed = written.event_count < snapshot_.events.size();
      if (squeezed && written.body_bytes > out.size() / 2) viewer.body_limit = std::max(1, bodies * 15 / 16);
      if (!squeezed) viewer.body_limit = std::min(viewer.body_limit + 4, max_bodies_in_view);
      return written;
    }
    // Even naming the bodies that are gone can take more than a congested link allows.
    if (bodies <= 1) {
      baselines = {};
      snapshot_.edits = {};
    }
    viewer.body_limit = std::max(1, static_cast<int>(bodies * out.size() * 7 / 8 / written.body_bytes));
    interest_.choose(viewer, viewpoint, world, snapshot_.view);
  }
}

}  // namespace gridfire
