#include "client/scene/tile_ring.hpp"

#include <algorithm>

namespace gridfire {

TileRing::TileRing(const Map& map, Depth depth, const ThingLayer* things)
    : map_(&map), depth_(depth), things_(things), slots_(std::size_t{columns} * rows) {
  const int most = most_quads(map, depth);
  for (Slot& slot : slots_) {
    slot.quads.reserve(most);
    slot.thing_quads.reserve(most_thing_quads);
  }
  fresh_.reserve(std::max(most, most_thing_quads));
  rewritten_.reserve(slots_.size());
}

void TileRing::note_edit(Cell cell) {
  for (int step = 0; step < 9; ++step) {
    const Cell near = cell + Cell{step % 3 - 1, step / 3 - 1};
    if (holds(near)) slots_[index_of_slot(near)].thing_changes = true;
  }
}

bool TileRing::holds(Cell cell) const {
  const Cell offset = cell - first_;
  return filled_ && offset.x >= 0 && offset.x < columns && offset.y >= 0 && offset.y < rows;
}

std::span<const Cell> TileRing::update(Cell centre, std::chrono::milliseconds time) {
  const Cell first = centre - Cell{camera_columns / 2, camera_rows / 2};
  rewritten_.clear();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Cell cell = first + Cell{column, row};
      Slot& slot = slots_[index_of_slot(cell)];
      const bool held = holds(cell);
      bool changed = !held;
      const auto refresh = [&](std::vector<Quad>& quads, bool& changes, const auto& append) {
        if (held && !changes) return;
        fresh_.clear();
        changes = append();
        changed = changed || fresh_ != quads;
        quads = fresh_;
      };
      refresh(slot.quads, slot.animated, [&] { return append_quads(*map_, cell, depth_, time, fresh_); });
      refresh(slot.thing_quads, slot.thing_changes,
              [&] { return things_ != nullptr && append_flat_thing(*things_, cell, time, fresh_); });
      if (changed) rewritten_.push_back(cell);
    }
  }
  first_ = first;
  filled_ = true;
  return rewritten_;
}

}  // namespace gridfire
