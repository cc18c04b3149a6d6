#include "client/session/terrain_track.hpp"

#include <ranges>
#include <utility>

namespace gridfire {
namespace {

/// No server has more than its log holds in flight.
constexpr std::size_t most_early_edits = 1 << 16;
/// With more than this between two frames, the scene starts afresh.
constexpr std::size_t most_shown_edits = 1 << 16;
/// With more than this waiting, the oldest is shown early.
constexpr std::size_t most_unshown_edits = 1 << 14;
constexpr Ticks fresh_for{20};

}  // namespace

TerrainTrack::Newest::Newest(TerrainTrack& track) : track_(track) {
  for (Edit& edit : track_.unshown_) edit.thing = track_.terrain_.set(edit.cell, edit.thing);
}

TerrainTrack::Newest::~Newest() {
  for (auto& edit : track_.unshown_ | std::views::reverse) edit.thing = track_.terrain_.set(edit.cell, edit.thing);
}

bool TerrainTrack::receive(const EditRun& run, bool first) {
  if (run.edits.empty()) return false;
  if (first) count_ = run.after;
  const std::int64_t before = count_;
  for (std::int64_t number = run.after; const Edit& edit : run.edits) {
    if (++number == count_ + 1) {
      add(edit);
      ++count_;
    } else if (number > count_ && early_.size() < most_early_edits) {
      early_.emplace(number, edit);
    }
  }
  for (; !early_.empty() && early_.begin()->first <= count_ + 1; early_.erase(early_.begin())) {
    if (early_.begin()->first <= count_) continue;
    add(early_.begin()->second);
    ++count_;
  }
  return count_ != before;
}

void TerrainTrack::add(const Edit& edit) {
  if (terrain_.accepts(edit)) unshown_.push_back(edit);
  if (unshown_.size() > most_unshown_edits) show(unshown_.front().tick + fresh_for);
}

void TerrainTrack::show(Tick tick) {
  for (; !unshown_.empty() && unshown_.front().tick <= tick; unshown_.pop_front()) {
    const Edit& edit = unshown_.front();
    const ThingId was = terrain_.set(edit.cell, edit.thing);
    if (!drawn_ || was == edit.thing) continue;
    overflowed_ = overflowed_ || shown_.size() == most_shown_edits;
    if (!overflowed_) shown_.push_back({edit.cell, was, edit.thing, edit.tick > tick - fresh_for});
  }
}

void TerrainTrack::fill(Frame& frame) {
  drawn_ = true;
  frame.terrain = &grid();
  frame.edits.swap(shown_);
  shown_.clear();
  if (std::exchange(overflowed_, false)) ++frame.scene_number;
}

Terrain TerrainTrack::newest() const {
  Terrain terrain = terrain_;
  for (const Edit& edit : unshown_) terrain.set(edit.cell, edit.thing);
  return terrain;
}

}  // namespace gridfire
