#pragma once

#include "server/sim/modes/wave_deck.hpp"

namespace gridfire {

/// Brings a wave's enemies onto the map, out of the party's sight.
class WaveSender {
 public:
  static constexpr Ticks period{45};

  /// Enemies come in at these where they can.
  void add_gate(Cell cell) { gates_.push_back(cell); }
  /// Sends one group for every few players, unless `others` and a field's worth are alive already. `crowding` is the
  /// per cent of a horde's field.
  void send_groups(World& world, Wave& wave, int others = 0, int crowding = 100);
  /// Where the living players stood at the last call.
  [[nodiscard]] std::span<const Cell> living() const { return living_; }

 private:
  Cell entry_cell(World& world, Cell player);

  std::vector<Cell> gates_;
  std::vector<Cell> living_;
  FlowField around_;
};

}  // namespace gridfire
