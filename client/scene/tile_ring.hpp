#pragma once

#include <span>
#include <vector>

#include "client/scene/camera.hpp"
#include "common/map/quads.hpp"
#include "common/map/thing_tiles.hpp"

namespace gridfire {

/// The cells around the camera, in slots that are recycled. A cell's slot is its place modulo the ring's size, so
/// nothing moves when the camera does: the strip that left is rewritten as the strip that enters.
class TileRing {
 public:
  /// The ring holds the camera's own cell, as many on each side as the view can reach, and one spare.
  static constexpr int columns = camera_columns + 2;
  static constexpr int rows = camera_rows + 2;

  /// The map and the things, if there are any, must outlive the ring. Nothing is allocated after this.
  TileRing(const Map& map, Depth depth, const ThingLayer* things = nullptr);

  static constexpr Cell slot_of(Cell cell) {
    return {(cell.x % columns + columns) % columns, (cell.y % rows + rows) % rows};
  }

  /// Centres the ring on a cell. Returns the cells that were rewritten: those that entered, and those that an animation
  /// or an edit has changed.
  std::span<const Cell> update(Cell centre, std::chrono::milliseconds time);
  /// Makes the next update look again at a cell whose thing has changed, and at the eight that may join it.
  void note_edit(Cell cell);
  /// Makes the next update rewrite every cell.
  void forget() { filled_ = false; }

  /// Returns what is held in the cell's slot.
  [[nodiscard]] std::span<const Quad> quads(Cell cell) const { return slots_[index_of_slot(cell)].quads; }
  /// These lie on top, and are cut from the theme's tiles whatever art the map has.
  [[nodiscard]] std::span<const Quad> thing_quads(Cell cell) const { return slots_[index_of_slot(cell)].thing_quads; }

 private:
  struct Slot {
    std::vector<Quad> quads;
    std::vector<Quad> thing_quads;
    bool animated = false;
    bool thing_changes = false;
  };

  static constexpr int index_of_slot(Cell cell) { return slot_of(cell).y * columns + slot_of(cell).x; }
  [[nodiscard]] bool holds(Cell cell) const;

  const Map* map_;
  Depth depth_;
  const ThingLayer* things_;
  std::vector<Slot> slots_;
  /// This is the top left cell that is held, once `filled_` is set.
  Cell first_;
  bool filled_ = false;
  std::vector<Quad> fresh_;
  std::vector<Cell> rewritten_;
};

}  // namespace gridfire
