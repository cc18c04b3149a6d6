#pragma once

#include <array>
#include <span>

#include "common/rules/thing_kind.hpp"

namespace gridfire {

/// From the end of `tick` on, the cell holds `thing`.
struct Edit {
  Tick tick;
  Cell cell;
  ThingId thing = ThingId::none;

  friend bool operator==(const Edit&, const Edit&) = default;
};

/// A map as play has left it. Its grid has the things by their numbers in the rules, and under each the ground that
/// it acts as, so whatever tests ground follows an edit without knowing of things.
class Terrain {
 public:
  Terrain() = default;
  /// A thing that `kinds` lacks is left out. Teleporters of one kind and link are twins in pairs, row by row.
  Terrain(const Map& map, std::span<const ThingKind> kinds);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// What the map has on the cell.
  [[nodiscard]] ThingId original(Cell cell) const { return numbers_[static_cast<std::size_t>(drawn_.thing(cell))]; }
  /// Whether the cell is on the map and the thing is in the rules.
  [[nodiscard]] bool accepts(const Edit& edit) const {
    return grid_.contains(edit.cell) && static_cast<std::size_t>(edit.thing) <= kinds_;
  }

  /// Returns what the cell held.
  ThingId set(Cell cell, ThingId thing);

  /// Two terrains of one map hold the same things if this is the same.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  Grid drawn_;
  Grid grid_;
  std::size_t kinds_ = 0;
  std::array<ThingId, max_thing_kinds + 1> numbers_{};  ///< The rules' number for each of the map's.
  std::array<Ground, max_thing_kinds + 1> grounds_{};
  std::uint64_t hash_ = 0;
};

/// The ground that a player can always make of a thing, by breaking it, touching it or waiting, whatever has been done
/// to it before. A harmful thing counts as water.
Ground surest_ground(std::span<const ThingKind> kinds, ThingId thing);

}  // namespace gridfire
