#include "client/scene/tile_ring.hpp"

namespace gridfire {

TileRing::TileRing(const Map& map, Depth depth) : map_(&map), depth_(depth), slots_(std::size_t{columns} * rows) {
  const int most = most_quads(map, depth);
  for (Slot& slot : slots_) slot.quads.reserve(most);
  fresh_.reserve(most);
  rewritten_.reserve(slots_.size());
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
      if (held && !slot.animated) continue;
      fresh_.clear();
      slot.animated = append_quads(*map_, cell, depth_, time, fresh_);
      if (held && fresh_ == slot.quads) continue;
      slot.quads.swap(fresh_);
      rewritten_.push_back(cell);
    }
  }
  first_ = first;
  filled_ = true;
  return rewritten_;
}

}  // namespace gridfire
