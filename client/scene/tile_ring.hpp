#pragma once

#include <span>
#include <vector>

#include "client/scene/camera.hpp"
#include "common/map/quads.hpp"

namespace gridfire {

/// The cells around the camera, in slots that are recycled. A cell's slot is its place modulo the ring's size, so
/// nothing moves when the camera does: the strip that left is rewritten as the strip that enters.
class TileRing {
 public:
  /// The ring holds the camera's own cell, as many on each side as the view can reach, and one spare.
  static constexpr int columns = camera_columns + 2;
  static constexpr int rows = camera_rows + 2;

  /// The map must outlive the ring. Nothing is allocated after this.
  TileRing(const Map& map, Depth depth);

  static constexpr Cell slot_of(Cell cell) {
    return {(cell.x % columns + columns) % columns, (cell.y % rows + rows) % rows};
  }

  /// Centres the ring on a cell. Returns the cells that were rewritten: those that entered, and those whose animation
  /// moved on.
  std::span<const Cell> update(Cell centre, std::chrono::milliseconds time);
  /// Makes the next update rewrite every cell.
  void forget() { filled_ = false; }

  /// Returns what is held in the cell's slot.
  [[nodiscard]] std::span<const Quad> quads(Cell cell) const { return slots_[index_of_slot(cell)].quads; }

 private:
  struct Slot {
    std::vector<Quad> quads;
    bool animated = false;
  };

  static constexpr int index_of_slot(Cell cell) { return slot_of(cell).y * columns + slot_of(cell).x; }
  [[nodiscard]] bool holds(Cell cell) const;

  const Map* map_;
  Depth depth_;
  std::vector<Slot> slots_;
  /// This is the top left cell that is held, once `filled_` is set.
  Cell first_;
  bool filled_ = false;
  std::vector<Quad> fresh_;
  std::vector<Cell> rewritten_;
};

}  // namespace gridfire
